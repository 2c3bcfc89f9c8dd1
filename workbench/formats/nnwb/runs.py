"""Networks, runs and histories in a project file: as layer matrices and named figures, whatever the kernels use."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Part
from workbench.data.samples import Samples
from workbench.formats.nnwb.archive import Arrays, require
from workbench.formats.nnwb.description import SavedHistory, SavedProgress, SavedRun
from workbench.learning.history import History, empty_table
from workbench.learning.kernels import records
from workbench.learning.kernels.records import CLASS_COLUMNS, State, Stop, code
from workbench.learning.network import Network, Shape
from workbench.learning.plans import first_state
from workbench.learning.settings import Settings
from workbench.learning.timeline import Checkpoint, Moment, Timeline
from workbench.learning.trainer import Run

_FIGURES = {
    "epoch": records.EPOCH,
    "mistakes": records.MISTAKES,
    "mse": records.MSE,
    "lowest_mse": records.LOWEST_MSE,
    "highest_mse": records.HIGHEST_MSE,
    "validation_mse": records.VALIDATION_MSE,
    "accuracy": records.ACCURACY,
    "validation_accuracy": records.VALIDATION_ACCURACY,
}
_STORED_WEIGHTS = 500_000
_MEMORIES = {
    "none": (),
    "momentum": ("change",),
    "adam": ("mean", "square"),
    "rprop": ("direction", "size", "change"),
}
"""The rows of `State.memory`. As in the trainer, their number says whose they are."""


def put_network(arrays: Arrays, folder: str, network: Network) -> None:
    _put_layers(arrays, f"{folder}/weights", network.matrices)
    _put_layers(arrays, f"{folder}/frozen", network.frozen_marks, "?")


def take_network(arrays: Arrays, folder: str, shape: Shape) -> Network:
    weights = _take_layers(arrays, f"{folder}/weights", shape, finite=True)
    return Network.of(shape, weights, _take_layers(arrays, f"{folder}/frozen", shape, "?"))


def put_history(arrays: Arrays, folder: str, history: History) -> dict[str, Any]:
    _put_figures(arrays, f"{folder}/history", history.kept)
    _put_figures(arrays, f"{folder}/latest", history.latest[None])
    return {"rows": len(history.kept), "classes": _classes_in(history.kept)}


def take_history(arrays: Arrays, folder: str, saved: SavedHistory) -> History:
    kept = _take_figures(arrays, f"{folder}/history", saved.rows, saved.classes)
    history = History(kept, _take_figures(arrays, f"{folder}/latest", 1, saved.classes)[0])
    epochs = history.epochs
    require(np.isfinite(epochs).all() and np.all(np.diff(epochs, prepend=-1) > 0), "a history's epochs do not rise")
    return history


def put_run(arrays: Arrays, run: Run, start: Network, folder: str = "run") -> dict[str, Any]:
    state, shape = run.state, run.network.shape
    put_network(arrays, folder, run.network)
    _put_figures(arrays, f"{folder}/tally", state.tally[None])
    _put_figures(arrays, f"{folder}/best", state.best[None])
    memory = next(rule for rule, names in _MEMORIES.items() if len(names) == len(state.memory))
    for name, packed in [
        ("sound-weights", state.sound_weights),
        ("best-weights", state.best_weights),
        ("gradient", state.gradient),
        *((f"{memory}-{name}", row) for name, row in zip(_MEMORIES[memory], state.memory, strict=True)),
    ]:
        if len(packed):
            _put_layers(arrays, f"{folder}/{name}", shape.unpack(packed))
    replay = _replay_from(start, run)
    progress = {name: state.progress[name].item() for name in SavedProgress.model_fields}
    return {
        "stopped": run.stopped,
        # Strict JSON has no NaN or infinity, so these go as text.
        "progress": {name: value if math.isfinite(value) else str(value) for name, value in progress.items()},
        "history": put_history(arrays, folder, run.history),
        "gradient": len(state.gradient) > 0,
        "best_weights": len(state.best_weights) > 0,
        "memory": memory if state.memory.shape[1] else None,
        "replay": [moment._asdict() | {"settings": dict(settings)} for moment, settings in replay],
        "stored": [] if replay else _put_stored(arrays, folder, run),
        "ahead": run.ahead and put_run(arrays, run.ahead, start, "ahead"),
    }


def _replay_from(start: Network, run: Run) -> Sequence[tuple[Moment, Settings]]:
    """What gives the run again from the starting weights, unless an edit came between."""
    first = run.timeline.exact[:1]
    is_start = first and first[0].moment.epoch < 0 and np.array_equal(first[0].network.packed, start.packed)
    return run.timeline.settings if is_start else ()


def _put_stored(arrays: Arrays, folder: str, run: Run) -> list[dict[str, int]]:
    """Some of the checkpoints of a run that cannot be replayed."""
    past, weights = (*run.timeline.stored, *run.timeline.exact), run.network.shape.weight_count
    chosen = np.unique(np.linspace(0, len(past) - 1, min(len(past), 64, _STORED_WEIGHTS // weights)).astype(int))
    for number, at in enumerate(chosen, 1):
        put_network(arrays, f"{folder}/stored-{number}", past[at].network)
        _put_figures(arrays, f"{folder}/stored-{number}/latest", past[at].state.latest[None])
    return [past[at].moment._asdict() | {"updates": int(past[at].state.progress[0].updates)} for at in chosen]


def _take_stored(arrays: Arrays, folder: str, saved: SavedRun, shape: Shape) -> Timeline:
    stored = []
    for number, one in enumerate(saved.stored, 1):
        network = take_network(arrays, f"{folder}/stored-{number}", shape)
        latest = _take_figures(arrays, f"{folder}/stored-{number}/latest", 1, saved.history.classes)[0]
        fits = one.epoch <= saved.progress.epoch and (one.epoch < 0 or latest[records.EPOCH] == one.epoch)
        require(fits, "a stored checkpoint does not fit its run")
        state = first_state(network, one.learnt, saved.history.classes)._replace(latest=latest)
        state.progress.epoch, state.progress.updates = one.epoch, one.updates
        stored.append(Checkpoint.of(network, state))
    return Timeline(tuple(stored))


def _timeline(saved: SavedRun, start: Network, samples: Samples) -> Timeline:
    changes = tuple((Moment(one.epoch, one.learnt), Settings.of(one.settings)) for one in saved.replay)
    moments, rows = [moment for moment, _ in changes], len(samples.rows(Part.TRAIN))
    in_order = moments == sorted(moments) and moments[0] == (-1, 0) and all(one.learnt <= rows for one in moments)
    require(in_order, "the run's changes of settings are out of order")
    first = Checkpoint.of(start, first_state(start, rows, len(samples.dataset.classes)))
    return Timeline(exact=(first,), settings=changes)


def take_run(arrays: Arrays, saved: SavedRun, start: Network, samples: Samples, folder: str = "run") -> Run:
    shape = start.shape

    def packed(name: str, *, finite: bool = False) -> Floats:
        return shape.pack(_take_layers(arrays, f"{folder}/{name}", shape, finite=finite))

    network, history = take_network(arrays, folder, shape), take_history(arrays, folder, saved.history)
    _check_history(saved, history, len(samples.dataset.classes))
    _check_progress(saved, samples)
    progress = np.zeros(1, records.PROGRESS).view(np.recarray)
    for name, value in saved.progress:
        progress[name] = value
    progress.stop, progress.recorded = code(Stop, saved.stopped or "running"), saved.history.rows
    memory = np.zeros((0, 0))
    if saved.memory:
        rows = [packed(f"{saved.memory}-{name}") for name in _MEMORIES[saved.memory]]
        memory = np.reshape(rows, (len(rows), shape.packed_size))
    state = State(
        progress=progress,
        gradient=packed("gradient") if saved.gradient else np.zeros(0),
        memory=memory,
        sound_weights=packed("sound-weights", finite=True),
        best_weights=packed("best-weights", finite=True) if saved.best_weights else np.zeros(0),
        tally=_take_figures(arrays, f"{folder}/tally", 1, saved.history.classes)[0],
        latest=history.latest,
        best=_take_figures(arrays, f"{folder}/best", 1, saved.history.classes)[0],
        history=history.kept,
    )
    timeline = _timeline(saved, start, samples) if saved.replay else _take_stored(arrays, folder, saved, shape)
    require(saved.ahead is None or folder == "run", "a rewound run lies ahead of another")
    ahead = take_run(arrays, saved.ahead, start, samples, "ahead") if saved.ahead else None
    return Run(network, state, timeline, ahead)


def _check_progress(saved: SavedRun, samples: Samples) -> None:
    """The kernels use these as indices, and check none of them."""
    at, training = saved.progress, len(samples.rows(Part.TRAIN))
    require(
        at.gathered <= at.learnt <= training
        and at.scored < training + len(samples.rows(Part.VALIDATION))
        and (at.scored == 0 or at.learnt == training)
        and (at.gathered == 0 or (saved.gradient and at.learnt < training))
        and at.sample < samples.dataset.rows
        and at.best_epoch <= max(0, at.epoch),
        "the run's progress does not fit its data",
    )


def _check_history(saved: SavedRun, history: History, classes: int) -> None:
    at, rows = saved.progress, saved.history.rows
    require(
        saved.history.classes == classes
        and rows < len(empty_table(classes))
        and rows == at.epoch // at.record_every + 1
        and np.array_equal(history.kept[:, records.EPOCH], np.arange(rows) * at.record_every)
        and (history.epochs[-1] == at.epoch if rows else saved.stopped in (None, "diverged")),
        "the run's history does not fit its progress",
    )


def _put_layers(arrays: Arrays, name: str, matrices: Sequence[NDArray[Any]], dtype: str = "<f8") -> None:
    for layer, matrix in enumerate(matrices, 1):
        arrays.put(f"{name}-{layer}", matrix, dtype)


def _take_layers(
    arrays: Arrays, name: str, shape: Shape, dtype: str = "<f8", *, finite: bool = False
) -> list[NDArray[Any]]:
    matrices = [arrays.take(f"{name}-{layer}", dtype, *shape.matrix_shape(layer)) for layer in shape.layers]
    require(not finite or all(np.isfinite(matrix).all() for matrix in matrices), f"{name} are not all finite numbers")
    return matrices


def _classes_in(table: Floats) -> int:
    return (table.shape[1] - CLASS_COLUMNS) // 2


def _columns(classes: int) -> dict[str, int | slice]:
    rivals = CLASS_COLUMNS + classes
    return {**_FIGURES, "own_output": slice(CLASS_COLUMNS, rivals), "rival_output": slice(rivals, None)}


def _record(classes: int) -> np.dtype[Any]:
    return np.dtype([(name, "<f8", () if name in _FIGURES else (classes,)) for name in _columns(classes)])


def _put_figures(arrays: Arrays, name: str, table: Floats) -> None:
    classes = _classes_in(table)
    arrays[name] = named = np.zeros(len(table), _record(classes))
    for figure, column in _columns(classes).items():
        named[figure] = table[:, column]


def _take_figures(arrays: Arrays, name: str, rows: int, classes: int) -> Floats:
    named = arrays.take(name, _record(classes), rows)
    table = np.zeros((rows, CLASS_COLUMNS + 2 * classes))
    for figure, column in _columns(classes).items():
        table[:, column] = named[figure]
    return table
