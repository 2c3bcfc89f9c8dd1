"""A network and settings that simply work, going by the data and by whatever the user has chosen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from workbench.data.dataset import Dataset, Floats, Part
from workbench.data.samples import Samples
from workbench.learning.settings import ADALINE_RULES, GRADIENT_RULES, THRESHOLDS, Settings

_FEWEST_TO_SPLIT = 20
_LARGE_ROWS, _LARGE_WORK = 5_000, 1_000_000
"""Past either (rows × inputs × classes, for the second), the lectures' algorithm is slow or clearly worse."""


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
    choices.offer(split=_split(dataset), scale="standard", order="shuffled")
    samples = (
        data
        if isinstance(data, Samples)
        else Samples.of(dataset, choices["split"], choices["split_seed"], choices["scale"])
    )

    rows, inputs = len(samples.rows(Part.TRAIN)), samples.inputs.shape[1]
    large = not by_hand and (rows > _LARGE_ROWS or rows * inputs * len(dataset.classes) > _LARGE_WORK)
    _offer_rule(choices, large)
    if choices["rule"] not in GRADIENT_RULES:
        _offer_single_layer(choices, rows)
    elif large:
        _offer_large_network(choices, samples)
    else:
        _offer_small_network(choices, samples)
    choices.offer(rate=_rate(choices, samples))
    if "epochs" in given:  # it is to be run in full
        choices.values["patience"] = choices.given.get("patience")

    settings = Settings.of(choices.values)
    settings.check()
    return settings, samples


def is_truth_table(dataset: Dataset) -> bool:
    """Whether the rows are all different settings of two-valued inputs: few of them, or every one."""
    if dataset.rows > 16 and dataset.rows != 2 ** len(dataset.inputs):
        return False
    if any(len(np.unique(column.values)) > 2 for column in dataset.inputs):
        return False
    return len(np.unique([column.values for column in dataset.inputs], axis=1).T) == dataset.rows


def _has_one_row_per_class(dataset: Dataset) -> bool:
    return int(dataset.labelled.sum()) == len(dataset.classes)


def _split(dataset: Dataset) -> tuple[int, int, int]:
    tested = 0 if dataset.assigned is None else int(np.sum(dataset.assigned == Part.TEST))
    if dataset.labelled.sum() - tested < _FEWEST_TO_SPLIT:
        return 100, 0, 0
    return (85, 15, 0) if tested else (70, 15, 15)


def _offer_rule(choices: _Choices, large: bool) -> None:
    if {choices["output_activation"], *choices["activation"]} & set(THRESHOLDS):
        choices.offer(rule="perceptron")
    # A rate or a momentum that the user names is surely meant for plain backprop.
    choices.offer(rule="adam" if large and not choices.given.keys() & {"rate", "momentum"} else "backprop")
    if choices["rule"] == "rprop":
        choices.offer(batch="all")


def _offer_single_layer(choices: _Choices, rows: int) -> None:
    choices.offer(hidden=(), epochs=_round(np.clip(1_000_000 / rows, 10, 100)))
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
    choices.offer(hidden=(units + 8, units + 4) if tangled else (units,))
    choices.offer(output_activation="logistic" if classes or choices["loss"] == "cross-entropy" else "linear")
    choices.offer(epochs=_round(np.clip((500_000 if tangled else 200_000) / rows, 100, 1000)))
    if len(samples.rows(Part.VALIDATION)) >= 10:
        choices.offer(patience=max(50, choices["epochs"] // 10))


def _offer_large_network(choices: _Choices, samples: Samples) -> None:
    rows, classes = len(samples.rows(Part.TRAIN)), len(samples.dataset.classes)
    units = 64 if classes < 5 else 128 if classes <= 128 else 256
    choices.offer(hidden=(units, units), activation=("relu",), batch=32)
    choices.offer(output_activation="softmax" if classes else "linear")
    if classes and choices["output_activation"] in ("softmax", "logistic"):
        choices.offer(loss="cross-entropy")
    if choices["rule"] == "backprop" and "rate" not in choices.given:
        choices.offer(momentum=0.9)
    epochs = _round(np.clip(300_000 / rows, 5, 60))
    # By the last suggested epoch the rate has fallen to a twentieth. More rows need less help from L2.
    choices.offer(epochs=epochs, decay="exponential", decay_rate=_round(3 / epochs, 2))
    choices.offer(l2=_round((3 if classes else 0.3) / rows, 1))
    if choices["rule"] == "rprop":
        choices.values["epochs"] = choices.given.get("epochs", 200)


def _rate(choices: _Choices, samples: Samples) -> float:
    rule, rows = choices["rule"], samples.rows(Part.TRAIN)
    if rule in ("perceptron", "rprop"):
        return 1.0 if rule == "perceptron" else 0.1
    batch = len(rows) if choices["batch"] == "all" else min(choices["batch"], len(rows))
    if rule == "adam":
        return 0.005 if samples.inputs.shape[1] <= 100 else 0.002

    # ‖x‖² at the output layer limits the rate of a linear unit, which has no flat ends to hold it back.
    lengths = 1 + np.einsum("ij,ij->i", samples.inputs, samples.inputs)[rows]
    if choices["hidden"]:
        lengths = np.array([1.0 + choices["hidden"][-1]])
    if rule == "normalised-lms":
        rate = 0.1
    elif rule == "widrow-hoff":
        rate = min(0.1 / np.sqrt(lengths.mean()), 1 / np.sqrt(lengths.max()))
    elif rule in ADALINE_RULES or choices["output_activation"] == "linear":
        rate = min((0.2 if choices["hidden"] else 0.1) / lengths.mean(), 1 / lengths.max())
    elif "relu" in choices["activation"] or choices["loss"] == "cross-entropy":
        rate = 0.05 if len(rows) > 16 else 0.1
    else:
        rate = 0.5 if len(rows) <= 32 else 0.1
        rate *= 1 if choices["output_activation"] in ("logistic", "softmax") else 0.3  # ±1 targets pull harder
    # A mean over many samples is steadier, so it bears a longer step; momentum lengthens the step itself.
    rate *= min(np.sqrt(batch), 10) / (batch if choices["batch_gradient"] == "sum" else 1)
    return _round(rate * max(1 - choices["momentum"], 0.2), 1)


def _is_tangled(samples: Samples) -> bool:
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
