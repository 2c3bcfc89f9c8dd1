"""How well, and how quickly, the suggested set-up learns when given no options."""

import tempfile
import time
import warnings
from pathlib import Path
from statistics import median

import numpy as np

import workbench
from tests.benchmarks.commands import real_file, run_json

SEEDS = range(5)


def beside_scikit_learn(name, training, test, label_column):
    """The peer gets standardised inputs too, without which it does far worse on the letters."""
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    def read(path):
        cells = np.loadtxt(path, str, delimiter=",")
        return np.delete(cells, label_column, axis=1).astype(float), cells[:, label_column]

    ours, theirs, training_rows, test_rows = [], [], read(training), read(test)
    for seed in SEEDS:
        report = run_json("train", training, "--test", test, "--seed", seed)
        ours.append((report["test"]["accuracy"], report["seconds"], report["whole_seconds"]))
        began = time.perf_counter()
        with warnings.catch_warnings(action="ignore"):  # it often runs out of iterations
            model = make_pipeline(StandardScaler(), MLPClassifier(random_state=seed)).fit(*training_rows)
        theirs.append((time.perf_counter() - began, model.score(*test_rows)))
    accuracy, seconds, whole = map(median, zip(*ours, strict=True))
    their_seconds, their_accuracy = map(median, zip(*theirs, strict=True))
    print(f"{name:10} workbench {accuracy:.2%} in {seconds:.2f} s ({whole:.2f} s for the whole command);", end=" ")
    print(f"MLPClassifier {their_accuracy:.2%} in {their_seconds:.2f} s", flush=True)


def main(data):
    print(f"\nNo options: test accuracy and training time, median of {len(SEEDS)} seeds")
    if letters := real_file(data, "letter-recognition.data"):
        with tempfile.TemporaryDirectory() as folder:
            lines, training, test = letters.read_text().splitlines(True), Path(folder, "first"), Path(folder, "last")
            training.write_text("".join(lines[:16_000]))
            test.write_text("".join(lines[16_000:]))
            beside_scikit_learn("letters", training, test, 0)
    if digits := real_file(data, "optdigits.tra"):
        beside_scikit_learn("optdigits", digits, data / "optdigits.tes", -1)
    for name in ("xor", "two-spirals"):
        solved = sum(workbench.train(name, seed=seed).train.accuracy == 1 for seed in range(100, 200))
        print(f"{name}: every training row right for {solved} of 100 seeds", flush=True)
