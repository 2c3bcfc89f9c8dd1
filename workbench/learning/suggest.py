"""A network and settings that simply work, going by the data and by whatever the user has chosen."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from workbench.data.dataset import Dataset, Floats, Indices, Part
from workbench.data.samples import Samples, image_shape_of
from workbench.data.split import split_rows
from workbench.learning.settings import ADALINE_RULES, GRADIENT_RULES, THRESHOLDS, Settings

_FEWEST_TO_SPLIT = 20
_LARGE_ROWS, _LARGE_WORK = 5_000, 1_000_000
"""Past either (rows × inputs × classes, for the second), the lectures' algorithm is slow or clearly worse."""
_MANY_CLASSES = 48
"""Past this, squared error drives every logistic output to 0, where it has no slope left to learn by."""
_UNBOUNDED = {"relu", "linear"}
_TANGLED: WeakKeyDictionary[Samples, bool] = WeakKeyDictionary()


class _Choices:
    """Settings being filled in, each in the light of those before. The user's choices always stand."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        checked = Settings.of(given)
        self.given = {name: getattr(checked, name) for name in given}
        self.values = dict(self.given)

    def offer(self, **values: Any) -> None:
        self.values = values | self.values

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name, Settings.model_fields[name].default)


def suggest(
    data: Dataset | Samples, given: Mapping[str, Any], weights: Sequence[Floats] | None = None
) -> tuple[Settings, Samples]:
    """Complete `given`. Data that is already split and scaled stays so; `given` must say how it was."""
    dataset = data.dataset if isinstance(data, Samples) else data
    choices = _Choices(given)
    if weights is not None:
        choices.offer(hidden=tuple(len(matrix) for matrix in weights[:-1]), share_unit=len(weights[-1]) == 1)
    by_hand = weights is not None or is_truth_table(dataset) or _has_one_row_per_class(dataset)
    if by_hand:
        choices.offer(split=(100, 0, 0), scale="none", batch=1, order="fixed", momentum=0, l2=0, decay="none")
        if choices["rule"] == "rprop":
            choices.values["batch"] = choices.given.get("batch", "all")
    choices.offer(split=_split(dataset), order="shuffled")
    parts = data.parts if isinstance(data, Samples) else split_rows(dataset, choices["split"], choices["split_seed"])
    # A pixel that is nearly always blank has next to no deviation, so standard scaling would make a speck enormous.
    choices.offer(scale="minmax" if image_shape_of(dataset, np.flatnonzero(parts == Part.TRAIN)) else "standard")
    samples = data if isinstance(data, Samples) else Samples.fitted(dataset, parts, choices["scale"])

    rows, inputs = len(samples.rows(Part.TRAIN)), samples.inputs.shape[1]
    classes = len(dataset.classes)
    large = not by_hand and (rows > _LARGE_ROWS or rows * inputs * classes > _LARGE_WORK or classes > _MANY_CLASSES)
    _offer_rule(choices, large)
    if choices["rule"] not in GRADIENT_RULES:
        _offer_single_layer(choices, rows)
    elif large:
        _offer_large_network(choices, samples)
    else:
        _offer_small_network(choices, samples)
    shallow = len(choices["hidden"]) <= (choices["rule"] in GRADIENT_RULES)
    if shallow and choices["output_activation"] == "linear" and inputs > max(50, rows / 4):
        _offer_start(choices, 0.01)  # so few rows would never unlearn what larger random weights say
    choices.offer(rate=_rate(choices, samples))
    if "epochs" in given:  # it is to be run in full
        choices.values["patience"] = choices.given.get("patience")

    settings = Settings.of(choices.values)
    settings.check()
    return settings, samples


def is_truth_table(dataset: Dataset) -> bool:
    """Whether the rows are all different settings of two-valued inputs: few of them, or every one."""
    rows = _without_test_file(dataset)
    if len(rows) > 16 and len(rows) != 2 ** len(dataset.inputs):
        return False
    columns = [column.values[rows] for column in dataset.inputs]
    if any(len(np.unique(values)) > 2 for values in columns):
        return False
    return len(np.unique(columns, axis=1).T) == len(rows)


def _without_test_file(dataset: Dataset) -> Indices:
    """The labelled rows that a choice may go by before they are split."""
    return np.flatnonzero(dataset.labelled & (True if dataset.assigned is None else dataset.assigned != Part.TEST))


def _has_one_row_per_class(dataset: Dataset) -> bool:
    labels = dataset.targets[0].values[_without_test_file(dataset)]
    return bool(dataset.classes) and len(np.unique(labels)) == len(labels)


def _split(dataset: Dataset) -> tuple[int, int, int]:
    rows = len(_without_test_file(dataset))
    if rows < _FEWEST_TO_SPLIT:
        return 100, 0, 0
    return (85, 15, 0) if rows < dataset.labelled.sum() else (70, 15, 15)


def _offer_rule(choices: _Choices, large: bool) -> None:
    if {choices["output_activation"], *choices["activation"]} & set(THRESHOLDS):
        choices.offer(rule="perceptron")
    # A rate or a momentum that the user names is surely meant for plain backprop.
    choices.offer(rule="adam" if large and not choices.given.keys() & {"rate", "momentum"} else "backprop")
    if choices["rule"] == "rprop":
        choices.offer(batch="all")


def _offer_single_layer(choices: _Choices, rows: int) -> None:
    choices.offer(hidden=(), epochs=_round(np.clip(1_000_000 / rows, 10, 100) * _slowing(choices, rows)))
    if choices["rule"] == "perceptron":
        choices.offer(output_activation="sign", decision="strict")
        choices.offer(activation=(choices["output_activation"],))
    choices.offer(output_activation="linear")


def _offer_small_network(choices: _Choices, samples: Samples) -> None:
    """The lectures' algorithm: sigmoid-shaped units and squared error, sample by sample."""
    rows, inputs, classes = (
        len(samples.rows(Part.TRAIN)),
        samples.inputs.shape[1],
        len(samples.dataset.classes),
    )
    units = int(np.clip(2 + 1.3 * classes + inputs / 4, 4, 48)) if classes else min(32, 10 + inputs // 2)
    units -= units % 4 if units > 12 else 0
    if is_truth_table(samples.dataset):
        units = int(np.clip(3 * inputs - 2, max(4, classes), 48))  # enough for parity, the hardest of them
    tangled = "hidden" not in choices.values and bool(classes) and _is_tangled(samples)
    choices.offer(hidden=(units + 15, units + 11) if tangled else (units,))
    choices.offer(output_activation="logistic" if classes or choices["loss"] == "cross-entropy" else "linear")
    long_table = _is_long_truth_table(samples)
    bounded = not {*choices["activation"], choices["output_activation"]} & _UNBOUNDED
    if bounded and (long_table or (tangled and inputs <= 3)):
        # Small starting weights make a nearly linear network, which finds no slope to follow on parity or a spiral.
        _offer_start(choices, 2 if long_table else 1.2)
    epochs = np.clip(1_000_000 / rows, 100, 3000) if tangled or long_table else np.clip(200_000 / rows, 100, 1000)
    choices.offer(epochs=_round(epochs * _slowing(choices, rows)))
    # On a tangle, a few validation rows can get worse by chance for long before the network finds its way.
    if len(samples.rows(Part.VALIDATION)) >= (50 if tangled else 10):
        choices.offer(patience=max(50, choices["epochs"] // (3 if tangled else 10)))


def _offer_large_network(choices: _Choices, samples: Samples) -> None:
    rows, classes = len(samples.rows(Part.TRAIN)), len(samples.dataset.classes)
    units = 64 if classes < 5 else 128 if classes <= 128 else 256
    # ReLU would pass an outlying row's size on to a linear output, and its error would drown all the others.
    lengths = _input_lengths(samples)
    outliers = not classes and lengths.max() > 100 * lengths.mean()
    choices.offer(hidden=(units, units), activation=("tanh" if outliers else "relu",), batch=32)
    choices.offer(output_activation="softmax" if classes else "linear")
    if classes and choices["output_activation"] in ("softmax", "logistic"):
        choices.offer(loss="cross-entropy")
    if choices["rule"] == "backprop" and "rate" not in choices.given:
        choices.offer(momentum=0.9)
    updates = rows / _batch(choices, rows)  # in an epoch
    epochs = _round(max(np.clip(300_000 / rows, 5, 60), min(1500 / updates, 200)))
    # By the last suggested epoch the rate has fallen to a twentieth. More rows need less help from L2.
    choices.offer(epochs=epochs, decay="exponential", decay_rate=_round(3 / epochs, 2))
    choices.offer(l2=_round(min((3 if classes else 0.3) / rows, 0.001), 1))


def _offer_start(choices: _Choices, reach: float) -> None:
    if not {"start", "start_range"} & choices.given.keys():
        choices.offer(start="uniform", start_range=(-reach, reach))


def _batch(choices: _Choices, rows: int) -> int:
    return rows if choices["batch"] == "all" else min(choices["batch"], rows)


def _slowing(choices: _Choices, rows: int) -> float:
    """How many times more epochs a batch needs than single samples, for its fewer steps."""
    return 1 if choices["rule"] in ("perceptron", "rprop") else min(np.sqrt(_batch(choices, rows)), 5)


def _rate(choices: _Choices, samples: Samples) -> float:
    rule, rows = choices["rule"], samples.rows(Part.TRAIN)
    if rule in ("perceptron", "rprop"):
        return 1.0 if rule == "perceptron" else 0.1
    batch = _batch(choices, len(rows))
    if rule == "adam":
        return 0.005 if samples.inputs.shape[1] <= 100 else 0.002

    # A mean over many samples is steadier, so it bears a longer step.
    steadier = min(np.sqrt(batch), 10)
    lengths = _squared_lengths(choices, samples) ** {"normalised-lms": 0, "widrow-hoff": 0.5}.get(rule, 1)
    usual, longest = lengths.mean(), lengths.mean() + (lengths.max() - lengths.mean()) / batch
    if rule in ADALINE_RULES or choices["output_activation"] == "linear":
        # A linear unit has no flat ends to hold it back: it overshoots once η‖x‖² passes 1.
        rate = min(steadier * (0.3 if choices["hidden"] and rule in GRADIENT_RULES else 0.1) / usual, 1 / longest)
    elif choices["hidden"] and set(choices["activation"]) & _UNBOUNDED:
        rate = steadier * min(0.05 if len(rows) > 16 else 0.1, 3 / usual)
    elif choices["loss"] == "cross-entropy":
        rate = steadier * (0.05 if len(rows) > 16 else 0.1)
    else:
        rate = steadier * (0.3 if _is_long_truth_table(samples) else 0.5 if len(rows) <= 32 else 0.1)
        rate *= 0.5 if len(choices["hidden"]) > 1 else 1
        rate *= 1 if choices["output_activation"] in ("logistic", "softmax") else 0.3  # ±1 targets pull harder
    rate /= batch if choices["batch_gradient"] == "sum" else 1
    # Momentum lengthens the step by 1 / (1 − α). Up to twice is let through.
    return _round(rate * min(max(1 - choices["momentum"], 0.2), 2 * (1 - choices["momentum"])), 1)


def _input_lengths(samples: Samples) -> Floats:
    """‖x‖² of each training row."""
    return 1 + np.einsum("ij,ij->i", samples.inputs, samples.inputs)[samples.rows(Part.TRAIN)]


def _squared_lengths(choices: _Choices, samples: Samples) -> Floats:
    """For each training row, about how large ‖x‖² is at the start, summed over the layers that learn."""
    lengths = _input_lengths(samples)
    inputs, below = samples.inputs.shape[1], np.zeros_like(lengths)
    for units, activation in zip(choices["hidden"], cycle(choices["activation"])):
        if activation in _UNBOUNDED:  # these pass their inputs' size on
            below += lengths
            lengths = 1 + lengths * units / (inputs if activation == "relu" else (inputs + units) / 2)
        else:  # large inputs only drive these onto their flat ends
            below += np.minimum(lengths, 1 + inputs) / (16 if activation == "logistic" else 1)
            lengths = np.full_like(lengths, 1 + units / (2 if activation == "logistic" else 1))
        inputs = units
    return lengths + below if choices["rule"] in GRADIENT_RULES else lengths


def _is_long_truth_table(samples: Samples) -> bool:
    inputs = len(samples.dataset.inputs)
    return inputs > 3 and len(samples.rows(Part.TRAIN)) == 2**inputs and is_truth_table(samples.dataset)


def _is_tangled(samples: Samples) -> bool:
    if samples not in _TANGLED:  # a search asks for each of its combinations
        _TANGLED[samples] = _neighbours_beat_lines(samples)
    return _TANGLED[samples]


def _neighbours_beat_lines(samples: Samples) -> bool:
    """Whether a row's nearest neighbour tells its class far better than straight boundaries can."""
    train = samples.rows(Part.TRAIN)
    if samples.inputs.shape[1] > 100 or len(train) < 50:
        return False
    rows = np.random.default_rng(0).permutation(train)[:600]
    x, (_, labels) = samples.inputs[rows], np.unique(samples.labels[rows], return_inverse=True)
    x = (x - x.mean(axis=0)) / np.where(x.std(axis=0) > 0, x.std(axis=0), 1)

    distances = np.sum(x * x, axis=1) - 2 * x @ x.T
    np.fill_diagonal(distances, np.inf)
    by_neighbour = np.mean(labels[distances.argmin(axis=1)] == labels)

    # Linear discriminant analysis.
    means = np.array([x[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    within = x - means[labels]
    normals = np.linalg.solve(within.T @ within / len(x) + 1e-3 * np.eye(x.shape[1]), means.T)
    scores = x @ normals - np.sum(means.T * normals, axis=0) / 2 + np.log(np.bincount(labels))
    return bool(by_neighbour > np.mean(scores.argmax(axis=1) == labels) + 0.1)


def _round(value: float, digits: int = 1) -> Any:
    """To so many significant digits; whole numbers come back as int."""
    rounded = float(f"{value:.{digits}g}")
    return int(rounded) if rounded >= 1 and rounded.is_integer() else rounded
