"""Which classes one unit can separate from the rest, by linear programming.

With each row written a = d·[1, x], for d = ±1, a unit separates the class if a·w > 0 on every row. Either there is
such a w, or some rows cancel out: Σ λ·a = 0 with λ > 0, so that no w can have them all right (Gordan's theorem).
The solver only proposes one or the other. Each answer is then checked on the inputs themselves.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.learning.margin import WidestMargin

_TIE = 1e-12
"""Rows cancel if they do to this share of their size: a threshold unit counts so small a net input as 0."""
_CLEAR = 1e-7
"""A margin that the solver can tell from none."""
_MOST_ZOOMS = 40
_BLOCK_CELLS = 1 << 18
_NO_ROWS = np.zeros(0, np.int64)


class Separation(NamedTuple):
    """One class against the rest.

    `identical` is the plainest kind of `overlapping`. An `absent` class has no training rows. `unsure` is left when
    neither answer passes its check.
    """

    verdict: Literal["separable", "overlapping", "identical", "absent", "unsure"]
    weights: Floats | None = None
    """If separable: [w₀, w₁, … wₙ] on the encoded inputs, with net > 0 for this class and net < 0 for the rest."""
    rows: Indices = _NO_ROWS
    """If overlapping or identical: a few of the data set's rows, from 0, that no unit can all get right."""


def separability(samples: Samples, progress: Callable[[float], object] = lambda _: None) -> tuple[Separation, ...]:
    """An answer for each class, on the training rows. `progress` is told the share done, and may raise to cancel."""
    classes = len(samples.dataset.classes)
    if not classes:
        raise InputError("Separability is about classes, and this data's target is a number.")
    rows = _Rows(samples)
    twins = rows.twins(partial(progress, 0.0))
    present = np.unique(rows.labels).tolist()
    answers = [Separation("absent")] * classes
    for done, label in enumerate(present):
        if label in twins:
            answers[label] = Separation("identical", rows=twins[label])
        elif len(present) == 2 and done:
            other = answers[present[0]]
            answers[label] = other if other.weights is None else other._replace(weights=-other.weights)
        else:
            share = done / len(present)
            answers[label] = _separate(rows, np.where(rows.labels == label, 1.0, -1.0), partial(progress, share))
    progress(1.0)
    return tuple(answers)


class _Rows:
    """The training rows. They are never copied whole, as they may fill much of the memory."""

    def __init__(self, samples: Samples) -> None:
        self.inputs, self.train = samples.inputs, samples.rows(Part.TRAIN)
        self.labels = samples.labels[self.train]
        self.largest = np.maximum(self.inputs.max(axis=0), -self.inputs.min(axis=0))
        self.frame = _centring(self.inputs[_spread_out(self.train, 500)])

    def with_bias(self, places: Indices) -> Floats:
        return np.column_stack([np.ones(len(places)), self.inputs[self.train[places]]])

    def _blocks(self, rows: Indices) -> Iterator[Floats]:
        for block in np.array_split(rows, 1 + len(rows) * self.inputs.shape[1] // _BLOCK_CELLS):
            yield self.inputs[block]

    def twins(self, tick: Callable[[], object]) -> dict[int, Indices]:
        """For each class that has them, two rows with the same inputs, of which only one is of that class."""
        factors = np.random.default_rng(0).integers(2**63, size=self.inputs.shape[1], dtype=np.uint64) * 2 + 1
        prints = []
        for block in self._blocks(self.train):
            tick()
            bits = (block + 0.0).view(np.uint64)  # + 0.0 makes −0 into 0
            prints.append((bits ^ bits >> 32) @ factors)
        keys = np.concatenate(prints)
        order = np.lexsort((self.labels, keys))
        clashes = np.flatnonzero((np.diff(keys[order]) == 0) & (np.diff(self.labels[order]) != 0))
        pairs = np.sort(np.column_stack([order[clashes], order[clashes + 1]]))
        pairs = pairs[np.argsort(pairs[:, 0])]
        labels, firsts = np.unique(self.labels[pairs], return_index=True)
        found = zip(labels.tolist(), self.train[pairs[firsts // 2]], strict=True)
        return {label: pair for label, pair in found if np.array_equal(*self.inputs[pair])}

    def mistakes(self, weights: Floats, sides: Floats) -> Indices:
        """The rows that are not right by more than rounding could account for, worst first."""
        leads = sides * (weights[0] + np.einsum("si,i->s", self.inputs, weights[1:])[self.train])
        bias, others = abs(weights[0]), np.abs(weights[1:])
        rounding = len(weights) * np.finfo(float).eps / 2
        close = np.flatnonzero((leads > 0) & (leads <= rounding * (bias + self.largest @ others)))
        sizes = np.concatenate([np.abs(block) @ others for block in self._blocks(self.train[close])])
        leads[close] -= rounding * (bias + sizes)
        wrong = np.flatnonzero(~(leads > 0))
        return wrong[np.argsort(leads[wrong])]


def _separate(rows: _Rows, sides: Floats, tick: Callable[[], object]) -> Separation:
    """Solves for a few rows, and adds those that the answer gets wrong, until none is or the few cancel out."""
    batch = min(10 + len(rows.frame), 200)
    chosen = np.concatenate([_spread_out(np.flatnonzero(sides == side), batch) for side in (1, -1)])
    frame = rows.frame

    def signed(places: Indices) -> Floats:
        return sides[places, None] * rows.with_bias(places)

    for _ in range(_MOST_ZOOMS):
        problem = WidestMargin(len(frame))
        problem.add(signed(chosen) @ frame)
        while True:
            margin, direction, shares = problem.solve(tick)
            weights = frame @ direction
            if margin < _CLEAR:
                break
            wrong = rows.mistakes(weights, sides)
            if len(wrong) == 0:
                return Separation("separable", weights)
            wrong = wrong[~np.isin(wrong, chosen)]
            if len(wrong) == 0:
                break
            worst = np.concatenate([wrong[sides[wrong] == side][:batch] for side in (1, -1)])
            problem.add(signed(worst) @ frame)
            chosen = np.concatenate([chosen, worst])
        tight, shares = chosen[shares > 0], shares[shares > 0]
        if len(tight) == 0:
            break
        if len(proof := _cancelling(signed(tight), shares)):
            return Separation("overlapping", rows=np.sort(rows.train[tight[proof]]))
        frame = _zoomed(frame, signed(tight))
    return Separation("unsure")


def _cancelling(signed: Floats, shares: Floats) -> Indices:
    """Those rows that cancel out once the solver's rough shares are made exact; none if they do not."""
    kept = np.arange(len(signed))
    for _ in range(4):
        terms = shares[:, None] * signed[kept]
        sizes = np.abs(terms).sum(axis=0)
        terms = terms[:, sizes > 0] / sizes[sizes > 0]
        if np.all(np.abs(terms.sum(axis=0)) <= _TIE):
            return kept
        factors = 1 - np.linalg.lstsq(terms.T, terms.sum(axis=0), rcond=_TIE / 10)[0]
        needed = factors > 1e-6
        if not needed.any():
            break
        kept, shares = kept[needed], (shares * factors)[needed]
    return _NO_ROWS


def _centring(inputs: Floats) -> Floats:
    """The matrix that takes [1, x] to [1, (x − centre) / spread], with both unmoved by outliers."""
    centres = np.median(inputs, axis=0)
    distances = np.abs(inputs - centres)
    spreads = np.quantile(distances, 0.9, axis=0, method="lower")
    spreads = np.where(spreads > 0, spreads, distances.max(axis=0))
    spreads[spreads < 1e-150] = 1
    frame = np.diag([1, *(1 / spreads)])
    frame[0, 1:] = -centres / spreads
    return frame


def _zoomed(frame: Floats, signed: Floats) -> Floats:
    """Rows that nearly cancel leave a gap too thin for the solver. This frame is stretched across it."""
    seen = signed @ frame
    _, widths, axes = np.linalg.svd(seen / np.abs(seen).max(axis=1, keepdims=True), full_matrices=False)
    stretches = 1 / np.clip(widths, 1e-3, 1)
    return frame + (frame @ axes.T * (stretches - 1)) @ axes


def _spread_out(rows: Indices, most: int) -> Indices:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]
