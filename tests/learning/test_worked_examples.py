"""Published and pencil calculations. The command line meets the same ones in tests/cli."""

import numpy as np
import pytest

import workbench
from tests.learning import reference
from tests.learning.problems import WORKED_EXAMPLES, flat


def named(examples):
    return pytest.mark.parametrize("example", examples, ids=[example["name"] for example in examples])


def train(example, **changes):
    options = {name.replace("-", "_"): value for name, value in example["settings"].items()} | changes
    data = workbench.dataset_of(example["inputs"], example["targets"], options.pop("task"))
    return workbench.train(data, weights=example["start"], **options)


@named(WORKED_EXAMPLES)
def test_the_engine_ends_on_the_same_weights(example):
    result = train(example)
    assert flat(result.weights) == pytest.approx(flat(example["end"]), abs=1e-9)
    assert result.train.mse == pytest.approx(example["mse"], abs=1e-9)
    assert result.history.mse[-1] == pytest.approx(example["mse"], abs=1e-9)


@named([example for example in WORKED_EXAMPLES if "first_outputs" in example])
def test_the_first_step(example):
    assert train(example, epochs=0).outputs(example["inputs"])[0] == pytest.approx(example["first_outputs"], abs=1e-9)
    stepped = train(example, epochs=1, rate=1).weights
    deltas = [after[:, 0] - np.array(before)[:, 0] for after, before in zip(stepped, example["start"], strict=True)]
    assert flat(deltas) == pytest.approx(flat(example["first_deltas"]), abs=1e-9)


@named([example for example in WORKED_EXAMPLES if example["settings"]["epochs"] < 1000])
def test_the_reference_agrees_with_them_too(example):
    settings = example["settings"]
    activations = [settings.get("activation")] * (len(example["start"]) - 1) + [settings["output-activation"]]
    net = reference.Net([np.array(matrix, float) for matrix in example["start"]], activations)
    options = {name: settings[name] for name in ("rule", "rate", "epochs")}
    reference.train(net, np.array(example["inputs"]), np.array(example["targets"]), **options)
    assert flat(net.weights) == pytest.approx(flat(example["end"]), abs=1e-9)
