"""The samples as a layer sees them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Indices
from workbench.learning.targets import Targets

NARROW = 96
"""Up to so many units, a read-out is fitted without waking BLAS's threads, which would compete with training."""
WIDEST = 1024
FEWEST_TO_HOLD_OUT = 100
_PLENTY = 1000
"""Of so many rows, one quarter is enough to score."""
_ROUNDS, _CORRECTIONS = 24, 120


@dataclass(frozen=True, eq=False)
class Projection:
    centre: Floats
    basis: Floats
    """Two rows, of length 1 and at right angles."""
    share: float
    """Of the samples' variance, what lies in the plane; 0 if they have none."""

    def place(self, values: Floats) -> Floats:
        return np.einsum("su,du->sd", values - self.centre, self.basis)


def principal_plane(values: Floats, before: Projection | None = None) -> Projection:
    """Found by iterating from the plane `before`, and turned to match it, so that a picture neither flips nor spins."""
    centre = values[0] + (values - values[0]).mean(axis=0)  # exact, if the samples coincide
    centred = values - centre
    centred /= np.abs(centred).max() or 1.0
    total = float(np.einsum("su,su->", centred, centred))
    basis = before.basis.T if before else np.random.default_rng(0).normal(size=(values.shape[1], 2))
    for _ in range(_ROUNDS if before else 4 * _ROUNDS):
        stretched = np.einsum("su,ds->du", centred, np.einsum("su,du->ds", centred, basis.T.copy())).T
        basis = np.linalg.qr(stretched + 1e-9 * (total or 1.0) * basis).Q  # the addition holds still what has no spread
    within = np.einsum("su,ud->sd", centred, basis)
    if before:
        left, _, right = np.linalg.svd(basis.T @ before.basis.T)
        turn = left @ right
    else:
        turn = np.linalg.eigh(within.T @ within).eigenvectors[:, ::-1]
    return Projection(centre, (basis @ turn).T, min(1.0, float(np.sum(within**2)) / total) if total else 0.0)


def linear_score(values: Floats, targets: Targets, rows: Indices) -> float | None:
    """How well straight cuts do on a layer's outputs: Fisher's discriminant's accuracy, or a linear fit's R².

    In enough dimensions any rows can be cut apart, so unless they are few, those scored are kept out of the fit.
    """
    if len(rows) < FEWEST_TO_HOLD_OUT:
        return _score(values, targets, rows, np.ones(len(rows), bool))
    quarters = np.random.default_rng(0).permutation(len(rows)) % 4
    folds = range(4 if len(rows) < _PLENTY else 1)
    scores = [score for fold in folds if (score := _score(values, targets, rows, quarters == fold)) is not None]
    return float(np.mean(scores)) if scores else None


def _score(values: Floats, targets: Targets, rows: Indices, scored: NDArray[np.bool_]) -> float | None:
    fitted = scored if scored.all() else ~scored
    values = values - values[fitted].mean(axis=0)
    values /= np.abs(values).max() or 1.0
    if not targets.classes:
        wanted = targets.desired(rows)
        wanted = wanted - wanted[fitted].mean(axis=0)
        weights = _solve(values[fitted], np.einsum("su,st->ut", values[fitted], wanted[fitted]), 1e-9)
        errors, spread = np.einsum("su,ut->st", values[scored], weights) - wanted[scored], wanted[scored].var(axis=0)
        return float(1 - np.mean(errors**2) / spread.mean()) if spread.any() else None

    labels = targets.labels[rows]
    classes, places, sizes = np.unique(labels[fitted], return_inverse=True, return_counts=True)
    if len(classes) in (1, len(places)):  # one sample of each class can always be told apart
        return None
    starts = np.cumsum(sizes) - sizes
    means = np.add.reduceat(values[fitted][np.argsort(places)], starts) / sizes[:, None]
    weights = _solve(values[fitted] - means[places], means.T * len(places), 1e-4).T.copy()
    biases = np.log(sizes) - np.einsum("cu,cu->c", means, weights) / 2
    decided = classes[(np.einsum("su,cu->sc", values[scored], weights) + biases).argmax(axis=1)]
    score = float(np.mean(decided == labels[scored]))
    return max(score, _best_perceptron(values, places)) if scored.all() and score < 1 else score


def _best_perceptron(centred: Floats, labels: Indices) -> float:
    """Its best accuracy over a short run. On a few samples, the discriminant often misses a cut that is there."""
    pull = 1 + len(labels) * np.einsum("su,ut->st", centred, _solve(centred, centred.T, 1e-4))
    nets, best = np.tile(1e-6 * np.arange(labels.max() + 1), (len(labels), 1)), 0.0  # rounding must not break a tie
    for turn in range(_CORRECTIONS):
        decided = nets.argmax(axis=1)
        wrong = np.flatnonzero(decided != labels)
        if (best := max(best, 1 - len(wrong) / len(labels))) == 1:
            break
        sample = wrong[turn % len(wrong)]
        nets[:, labels[sample]] += pull[sample]
        nets[:, decided[sample]] -= pull[sample]
    return best


def _solve(centred: Floats, right: Floats, ridge: float) -> Floats:
    units = centred.shape[1]
    scatter = np.einsum("su,sv->uv", centred, centred, optimize=units > NARROW)
    return np.linalg.solve(scatter + (ridge * np.trace(scatter) / units + 1e-12) * np.eye(units), right)


def output_range(activation: str) -> tuple[float, float] | None:
    """None if it has no bounds."""
    return None if activation in ("relu", "linear") else (0.0 if activation in ("logistic", "step") else -1.0, 1.0)


def on_above(activation: str) -> float:
    return sum(output_range(activation) or (0.0, 0.0)) / 2


def shared_codes(codes: NDArray[np.bool_], labels: Indices) -> tuple[int, NDArray[np.bool_]]:
    """How many different codes there are, and which samples have theirs in common with another class."""
    keys = [code.tobytes() for code in codes]
    users: dict[bytes, set[int]] = {}
    for key, label in zip(keys, labels.tolist(), strict=True):
        users.setdefault(key, set()).add(label)
    return len(users), np.array([len(users[key]) > 1 for key in keys])
