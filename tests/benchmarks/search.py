"""Experiments: two workers against one, scikit-learn's grid search, memory, and the published results' peer."""

import time
import tracemalloc
import warnings

import numpy as np

from workbench import experiments, searching
from workbench.data.dataset import Part
from workbench.learning import kernels

XOR = {"hidden": 2, "epochs": 2000, "restarts": 1000}
GRID = {
    "hidden": [(2,), (4,), (8,), (4, 4), (8, 8), (8, 8, 8)],
    "activation": ["tanh", "logistic", "relu"],
    "rate": [0.003, 0.01, 0.03, 0.1],
}
POINTS = {"generate": {"per_class": 313}, "split": (80, 20, 0), "epochs": 200, "batch": 1, "restarts": 5}
"""500 training rows, and 126 to validate on."""
ROUNDS = 3


def seconds(data, workers, **options):
    began = time.perf_counter()
    searching.search(data, workers=workers, **options)
    return time.perf_counter() - began


def one_and_two(title, data, **options):
    """The best of several rounds, taking turns."""
    one, two = np.min([[seconds(data, workers, **options) for workers in (1, 2)] for _ in range(ROUNDS)], axis=0)
    guess = experiments.estimate(searching.set_up(data, **options)[1], 2)
    print(f"{title:52} {one:9.2f} {two:9.2f} {one / two:8.2f}× {guess:9.2f}", flush=True)
    return two


def grid_search_seconds(samples):
    """For the whole grid, from one restart of each architecture for a tenth of the epochs, on both cores."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.neural_network import MLPClassifier

    def timed(epochs):
        plain = {"solver": "sgd", "batch_size": 1, "momentum": 0, "alpha": 0, "n_iter_no_change": 10**6}
        sample = [
            {"hidden_layer_sizes": [hidden], "activation": [GRID["activation"][i % 3]], "learning_rate_init": [0.03]}
            for i, hidden in enumerate(GRID["hidden"])
        ]
        split = [(samples.rows(Part.TRAIN), samples.rows(Part.VALIDATION))]
        search = GridSearchCV(MLPClassifier(max_iter=epochs, **plain), sample, cv=split, n_jobs=2, refit=False)
        with warnings.catch_warnings(action="ignore"):
            search.fit(samples.inputs, samples.labels)
        return search.cv_results_["mean_fit_time"].mean()

    timed(1)  # which starts its workers
    return timed(20) * 10 * 72 * 5 / 2


def peak_megabytes(**options):
    tracemalloc.start()
    searching.search("xor", workers=2, **options)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return peak


def xor_in_numpy(runs=1000, epochs=20_000, rate=0.5):
    """The share of 2-2-1 networks that never get within 0.4, by a backprop that shares no code with the engine."""
    random = np.random.default_rng(1)
    hidden, output = random.uniform(-1, 1, (runs, 2, 3)), random.uniform(-1, 1, (runs, 3))
    rows, wanted = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]), [0, 1, 1, 0]
    solved = np.zeros(runs, bool)

    def forward(x):
        h = np.column_stack([np.ones(runs), 1 / (1 + np.exp(-hidden @ x))])
        return h, 1 / (1 + np.exp(-np.sum(output * h, axis=1)))

    for _ in range(epochs):
        for x, d in zip(rows, wanted, strict=True):
            h, o = forward(x)
            delta = ((d - o) * o * (1 - o))[:, None]
            hidden += rate * (delta * output * h * (1 - h))[:, 1:, None] * x
            output += rate * delta * h
        solved |= np.all([abs(d - forward(x)[1]) <= 0.4 for x, d in zip(rows, wanted, strict=True)], axis=0)
    return 1 - solved.mean()


def main(_data):
    kernels.load()
    print(f"\n{'Search: seconds':52} {'1 worker':>9} {'2 workers':>9} {'gain':>9} {'estimate':>9}")
    one_and_two("1,000 XOR restarts of 2,000 epochs", "xor", **XOR)
    one_and_two("10,000 XOR restarts of 100 epochs", "xor", hidden=2, epochs=100, restarts=10_000)
    ours = one_and_two("72 settings × 5 restarts, 500 points, 200 epochs", "moons", vary=GRID, **POINTS)
    one_and_two("digits, 3 sizes × 5 folds, 30 epochs", "digits", vary={"hidden": [16, 32, 64]}, folds=5, epochs=30)
    theirs = grid_search_seconds(searching.set_up("moons", **POINTS)[0].samples)
    print(f"GridSearchCV on the 72 settings, from a sample: {theirs:,.0f} s, or {theirs / ours:.0f} times as long")
    for epochs, restarts in ((10_000, 4), (1_000_000, 4), (10, 10_000), (10, 100_000)):
        peak = peak_megabytes(epochs=epochs, restarts=restarts)
        print(f"Peak memory, {restarts:,} runs of {epochs:,} epochs: {peak:.1f} MB", flush=True)
    print(f"2-2-1 XOR unsolved after 20,000 epochs, in plain NumPy: {xor_in_numpy():.1%} of 1,000")
