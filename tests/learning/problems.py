"""Small problems for the tests to train on."""

import json
from itertools import product
from pathlib import Path

import numpy as np

import workbench
from tests.learning import reference

WORKED_EXAMPLES = json.loads(Path(__file__).with_name("worked-examples.json").read_text("utf-8"))
BY_HAND = {"split": (100, 0, 0), "scale": "none", "order": "fixed", "momentum": 0, "l2": 0, "decay": "none"}


def blobs(rows=90, inputs=3, classes=3, noise=1.0, seed=0):
    random = np.random.default_rng(seed)
    labels = np.arange(rows) % classes
    return random.normal(size=(classes, inputs))[labels] + noise * random.normal(size=(rows, inputs)), labels


def parity(bits):
    inputs = np.array(list(product((0, 1), repeat=bits)))
    return workbench.dataset_of(inputs, inputs.sum(axis=1) % 2)


def random_net(random, sizes, activations, shortcuts=False, frozen=False):
    widths = [1 + (sum(sizes[:layer]) if shortcuts else sizes[layer - 1]) for layer in range(1, len(sizes))]
    weights = [random.normal(0, width**-0.5, (units, width)) for units, width in zip(sizes[1:], widths, strict=True)]
    masks = [random.random(matrix.shape) < 0.3 for matrix in weights] if frozen else None
    return reference.Net(weights, activations, shortcuts, masks)


def train_like(net, inputs, targets, **options):
    """The engine's run from the reference network `net`, on targets exactly as given."""
    return workbench.train(
        workbench.dataset_of(inputs, targets, "regression"),
        weights=net.weights,
        frozen=net.frozen,
        shortcuts=net.shortcuts,
        activation=net.activations[:-1] or "tanh",
        output_activation=net.activations[-1],
        **options,
    )


def flat(matrices):
    return np.concatenate([np.ravel(matrix) for matrix in matrices])
