"""Going back to an earlier epoch of a run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.learning.kernels.records import MSE
from workbench.learning.network import Network
from workbench.learning.settings import LAST_EPOCH, Settings
from workbench.learning.targets import Targets
from workbench.learning.timeline import MOST_BYTES, Checkpoint, Moment
from workbench.learning.trainer import Run, Trainer

Progress = Callable[[float], object]
_STAGES, _FIRST_STEPS, _SMALL_BYTES = 64, 400, 50_000

_filled: WeakKeyDictionary[Network, dict[int, Checkpoint]] = WeakKeyDictionary()
"""By a checkpoint's network, the epochs that have been replayed in the gap before it."""
_first_steps: WeakKeyDictionary[Checkpoint, list[tuple[Moment, Network]]] = WeakKeyDictionary()


class Stage(NamedTuple):
    epoch: float
    network: Network


def rewound(run: Run, targets: Targets, settings: Settings, epoch: int, progress: Progress = lambda _: None) -> Run:
    """The run as it was after `epoch`; from before an edit, as at the nearest stored checkpoint."""
    whole = run.ahead or run
    timeline, wanted = whole.timeline, Moment(max(0, epoch), 0)
    if epoch >= whole.epoch and (epoch > whole.epoch or not whole.learnt):
        return whole
    if timeline.exact and timeline.exact[0].moment <= wanted:
        start, end = next(gap for gap in pairwise(_ends(whole)) if gap[1].moment > wanted)
        nearest = [start, *_fill(start, end, wanted.epoch + 1, whole, targets, progress)][-1]
        back = _restored(next(_replay(nearest, whole, targets, [wanted.epoch], progress)), whole)
        _check_same(back, whole)
        return replace(back.reopened(settings), ahead=whole)

    rows = len(targets.samples.rows(Part.TRAIN))
    stored = [*timeline.stored, *timeline.exact[:1], whole.checkpoint]
    nearest = min(stored, key=lambda one: abs(_in_epochs(one.moment, rows) - epoch))
    if len(stored) == 1:
        raise InputError("This run's units, inputs or classes have changed, so its earlier epochs cannot be shown.")
    if nearest is whole.checkpoint:
        return whole
    back = _restored(nearest, whole).on_other_data(rows, 0, range(len(targets.classes)), settings)
    return replace(back.with_network(back.network, settings), ahead=whole)


def stages(run: Run, targets: Targets, progress: Progress = lambda _: None) -> list[Stage]:
    """The network at some dozens of moments over the whole run, which share their objects from call to call."""
    whole = run.ahead or run
    rows, ends, step = len(targets.samples.rows(Part.TRAIN)), _ends(whole), _step(whole, _STAGES)
    passed = [*whole.timeline.stored, ends[0]]
    for start, end in pairwise(ends):
        if end.moment.epoch - start.moment.epoch > 2 * step:
            passed += _fill(start, end, end.moment.epoch, whole, targets, progress)
        passed.append(end)
    firsts: dict[float, Checkpoint] = {}
    for one in passed:
        epoch = _in_epochs(one.moment, rows)
        firsts.setdefault(epoch // step if step > 1 else epoch // 0.5, one)
    kept = dict.fromkeys([*firsts.values(), whole.checkpoint])
    return [Stage(_in_epochs(one.moment, rows), one.network) for one in kept]


def first_steps(run: Run, targets: Targets) -> list[Stage]:
    """A small network after each of the run's first changes of the weights, which is where it moves furthest."""
    whole = run.ahead or run
    timeline, rows = whole.timeline, len(targets.samples.rows(Part.TRAIN))
    if not timeline.exact or (first := timeline.exact[0]).moment.epoch >= 0 or first.size > _SMALL_BYTES:
        return []
    if first not in _first_steps:
        settings = timeline.settings[0][1].model_copy(update={"epochs": LAST_EPOCH})
        trainer = Trainer(targets, settings, first.network)
        steps: list[tuple[Moment, Network]] = []
        while len(steps) < _FIRST_STEPS and trainer.epoch < 20 and not trainer.finished:
            if trainer.advance(1) and not trainer.gathered:
                steps.append((trainer.moment, trainer.snapshot().network))
        _first_steps[first] = steps
    end = min(whole.checkpoint.moment, *(moment for moment, _ in timeline.settings[1:2]), Moment(LAST_EPOCH, 0))
    return [Stage(_in_epochs(moment, rows), network) for moment, network in _first_steps[first] if moment < end]


def _ends(whole: Run) -> list[Checkpoint]:
    """Between each and the next, the run can be replayed."""
    return [*(one for one in whole.timeline.exact if one.moment < whole.checkpoint.moment), whole.checkpoint]


def _step(whole: Run, fewest: int) -> int:
    """A power of two, so that the epochs chosen stay the same as the run grows."""
    return 1 << (whole.epoch // (2 * fewest)).bit_length()


def _fill(
    start: Checkpoint, end: Checkpoint, before: int, whole: Run, targets: Targets, progress: Progress
) -> list[Checkpoint]:
    """Evenly spaced checkpoints in a wide gap, as a run leaves that was trained in one go. They are kept."""
    step = _step(whole, max(1, min(2 * _STAGES, MOST_BYTES // (4 * end.size))))
    if end.moment.epoch - start.moment.epoch <= 2 * step:
        return []
    epochs = range((start.moment.epoch // step + 1) * step, before, step)
    known = _filled.setdefault(end.network, {})
    missing = [epoch for epoch in epochs if epoch not in known]
    if missing:
        nearest = known.get(missing[0] - step, start)
        known.update(zip(missing, _replay(nearest, whole, targets, missing, progress), strict=True))
    return [known[epoch] for epoch in epochs]


def _in_epochs(moment: Moment, rows: int) -> float:
    return 0.0 if moment.epoch < 0 else moment.epoch + min(1.0, moment.learnt / rows)


def _replay(
    start: Checkpoint, whole: Run, targets: Targets, epochs: Sequence[int], progress: Progress
) -> Iterator[Checkpoint]:
    """The end of each of `epochs`, with every change of settings made where it was made then."""
    log, rows = whole.timeline.settings, len(targets.samples.rows(Part.TRAIN))
    changes = [change for change in log if change[0] >= start.moment]
    settings = log[max(0, len(log) - len(changes) - 1)][1]
    run, trainer = _restored(start, whole), None
    for epoch in epochs:
        while True:
            now = trainer.moment if trainer else run.checkpoint.moment
            stop = min(changes[0][0] if changes else Moment(LAST_EPOCH, 0), Moment(epoch, 0))
            if now >= Moment(epoch, 0):
                break
            if trainer and (now >= stop or trainer.finished):
                run, trainer = trainer.snapshot(), None
            if run.stopped == "diverged":
                raise InputError(_DIFFERS)
            if now >= stop:
                settings = changes.pop(0)[1]
                run = Trainer(targets, settings, run).snapshot()  # which forgets what these settings do not need
                continue
            endless = settings.model_copy(update={"epochs": LAST_EPOCH})
            trainer = trainer or Trainer(targets, endless, run.reopened(endless))
            trainer.advance(
                max(0, (stop.epoch - max(0, now.epoch)) * rows + stop.learnt - now.learnt - trainer.gathered)
            )
            progress(max(0, now.epoch) / max(1, whole.epoch))
        yield (trainer.snapshot() if trainer else run).checkpoint


def _restored(checkpoint: Checkpoint, whole: Run) -> Run:
    """With the run's history up to there."""
    progress, every = checkpoint.state.progress.copy(), whole.state.progress[0].record_every
    progress.record_every, progress.recorded = every, checkpoint.moment.epoch // every + 1
    state = checkpoint.state._replace(progress=progress, history=whole.state.history[: progress[0].recorded])
    return Run(checkpoint.network, state, whole.timeline.until(checkpoint.moment))


_DIFFERS = "This run was made on another kind of processor, and replays differently here. Restart it to rewind."


def _check_same(back: Run, whole: Run) -> None:
    recorded = whole.history.mse[whole.history.epochs == back.epoch]
    if not np.allclose(recorded, back.state.latest[MSE], rtol=1e-6, atol=0):
        raise InputError(_DIFFERS)
