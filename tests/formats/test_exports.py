import csv
import io
import json
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import onnx
import pytest

import workbench
from tests.formats.projects import table
from workbench.data.dataset import Column, Dataset, Formula
from workbench.data.derived import brought_up_to_date, name_of
from workbench.errors import InputError
from workbench.formats.exports.known import EXPORTS
from workbench.formats.weights_file import read_weights
from workbench.learning.settings import THRESHOLDS, choices

NAMES = ("<b>x</b>", "=1+1", 'a"b', 'two\nlines """ {x} \\', "''' #\r")


def by_onnx(result, rows, folder):
    runtime = pytest.importorskip("onnxruntime")
    result.export(folder / "network.onnx")
    session = runtime.InferenceSession(folder / "network.onnx")
    about = {key: json.loads(value) for key, value in session.get_modelmeta().custom_metadata_map.items()}
    codes = [about["categories"].get(name) for name in about["inputs"]]
    numbers = [[c.get(x, np.nan) if c else x for c, x in zip(codes, row, strict=True)] for row in rows]
    answers = session.run(None, {"inputs": np.array(numbers, float)})
    return answers[0], answers[1] if answers[1:] else None


def by_script(result, rows, folder):
    result.export(folder / "network.py")
    script = runpy.run_path(str(folder / "network.py"))
    return script["outputs"](rows), script["predict"](rows)


@pytest.fixture(params=[by_onnx, by_script])
def agrees(request, tmp_path):
    def check(result, rows=None):
        rows = given_rows(result) if rows is None else rows
        outputs, predictions = request.param(result, rows, tmp_path)
        np.testing.assert_allclose(outputs, result.outputs(rows), rtol=0, atol=1e-9, equal_nan=False, strict=True)
        if not result.project.dataset.classes:
            np.testing.assert_allclose(predictions, result.predict(rows), rtol=0, atol=1e-7, strict=True)
        elif request.param is by_script:
            assert predictions == result.predict(rows)
        return outputs

    return check


def given_rows(result):
    columns = result.project.dataset.given
    cells = [one.values if one.kind == "number" else np.array([*one.categories, ""])[one.values] for one in columns]
    return [list(row) for row in zip(*(one.tolist() for one in cells), strict=True)]


def with_derived(dataset, *formulas, role="input"):
    added = [Column(name_of(one), "number", role, np.zeros(0), formula=one) for one in formulas]
    return replace(dataset, columns=brought_up_to_date([*dataset.columns, *added]))


def run_script(*words):
    return subprocess.run([sys.executable, "-I", *words], capture_output=True)


@pytest.mark.parametrize("shortcuts", [False, True])
@pytest.mark.parametrize("activation", choices("activation"))
def test_every_hidden_activation(agrees, activation, shortcuts):
    rule = "adaline" if activation in THRESHOLDS else "backprop"
    agrees(workbench.train("iris", rule=rule, hidden=(5, 4), activation=activation, shortcuts=shortcuts, epochs=5))


@pytest.mark.parametrize("decision", choices("decision"))
@pytest.mark.parametrize("activation", choices("output_activation"))
@pytest.mark.parametrize("data", ["iris", "xor"])
def test_every_output_activation_and_decision(agrees, data, activation, decision):
    rule = "perceptron" if activation in THRESHOLDS else "backprop"
    agrees(workbench.train(data, rule=rule, output_activation=activation, decision=decision, epochs=3))


@pytest.mark.parametrize(("activation", "low"), [("step", 0), ("sign", -1)])
def test_a_tie_on_paper_fires(agrees, activation, low):
    assert 0.3 + 0.6 - 0.9 < 0
    result = workbench.train(
        "and", rule="perceptron", output_activation=activation, weights=[[[-0.9, 0.3, 0.6]]], epochs=0
    )
    assert agrees(result, [[1, 1], [1, 1 - 1e-9], [3, 0]]).ravel().tolist() == [1, low, 1]


def test_equal_units_are_undecided(agrees):
    result = workbench.train("iris", hidden="none", start="zeros", epochs=0)
    assert result.predict([5, 3, 1, 1]) == [None]
    agrees(result)


@pytest.mark.parametrize("scale", choices("scale"))
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_gaps_categories_and_derived_inputs_under_each_scaling(agrees, task, scale):
    dataset = with_derived(table(task=task), Formula("square", ("size",)), role="ignored")
    dataset = with_derived(dataset, Formula("sine", ("size²",)), Formula("product", ("size", "sin(size²)")))
    result = workbench.train(dataset, scale=scale, hidden=3, epochs=3, rate=0.001)
    agrees(result, [*given_rows(result), [np.nan, "never seen"]])


def test_a_constant_column_and_one_far_from_0(agrees):
    steps = np.arange(40.0)
    dataset = workbench.dataset_of(np.column_stack([np.full(40, 7.0), 1.7e9 + steps]), np.column_stack([steps, -steps]))
    agrees(workbench.train(dataset, scale="standard", epochs=5), [[7, 1.7e9 + 3], [9, 1.7e9 + 4]])


def test_a_layer_too_large_to_write_as_lists(agrees):
    result = workbench.train("digits", hidden=400, epochs=0)
    agrees(result, given_rows(result)[:20])


@pytest.mark.parametrize("seed", range(25))
def test_any_network_on_any_table(agrees, seed):
    random = np.random.default_rng(seed)

    def pick(options):
        return options[random.integers(len(options))]

    def category(name, role, gaps):
        count = random.integers(2, 5)
        return Column(name, "category", role, random.integers(-gaps, count, 60).astype(np.int32), NAMES[:count])

    def number(name):
        values = random.normal(random.normal(0, 5), random.uniform(0.1, 3), 60)
        return Column(name, "number", "input", np.where(random.random(60) < 0.1, np.nan, values))

    columns = [number(name) if random.random() < 0.7 else category(name, "input", 1) for name in NAMES]
    columns = [number("x"), *columns[: random.integers(6)]]
    columns.append(pick([category("d", "target", 0), Column("d", "number", "target", random.normal(50, 9, 60))]))
    dataset = with_derived(Dataset("any", tuple(columns)), *[Formula(pick(["sine", "square"]), ("x",))] * (seed % 2))
    output, hidden = pick(choices("output_activation")[seed % 2 :]), random.integers(1, 9, random.integers(4)).tolist()
    output = "linear" if output == "softmax" and not dataset.classes else output
    rule = "perceptron" if output in THRESHOLDS else "adaline" if output == "linear" else "backprop"
    allowed = [name for name in choices("activation") if rule != "backprop" or name not in THRESHOLDS]
    settings = {name: pick(choices(name)) for name in ("scale", "decision")}
    settings |= {name: pick([False, True]) for name in ("shortcuts", "share_unit", "bias")}
    settings |= {"activation": [pick(allowed) for _ in hidden] or "tanh", "output_activation": output}
    agrees(workbench.train(dataset, rule=rule, hidden=hidden, start="uniform", seed=seed, epochs=0, **settings))


def test_categories_that_are_numbers_stand_for_themselves_in_onnx(tmp_path):
    cylinders = Column("cylinders", "category", "input", np.int32([0, 1, 2, 2]), ("4", "6", "8"))
    doors = Column("doors", "category", "input", np.int32([0, 1, 1, 0]), ("few", "many"))
    dataset = Dataset("cars", (cylinders, doors, Column("price", "number", "target", np.arange(4.0))))
    workbench.train(dataset, epochs=1).export(tmp_path / "cars.onnx")
    model = onnx.load(tmp_path / "cars.onnx")
    onnx.checker.check_model(model, full_check=True)
    assert (model.ir_version, model.opset_import[0].version) == (7, 13)
    assert [one.name for one in model.graph.output] == ["outputs", "predictions"]
    categories = json.loads(next(one.value for one in model.metadata_props if one.key == "categories"))
    assert categories == {"cylinders": {"4": 4, "6": 6, "8": 8}, "doors": {"few": 0, "many": 1}}


def test_the_script_runs_on_a_file_and_names_stay_text(tmp_path):
    names = NAMES[:4]
    inputs = [Column(name, "number", "input", np.eye(4)[index]) for index, name in enumerate(names)]
    dataset = Dataset('"""\nraise SystemExit', (Column("d", "category", "target", np.int32(range(4)), names), *inputs))
    result = workbench.train(dataset, hidden="none", rate=2, epochs=200)
    result.export(tmp_path / "network.py")
    rows = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, "", 1]]
    files = {
        "by name": [names[::-1], *(row[::-1] for row in rows)],
        "only inputs": rows,
        "as trained on": [["label", *row] for row in rows],
    }
    for name, lines in files.items():
        with (tmp_path / name).open("w", newline="") as file:
            csv.writer(file).writerows(lines)
        outcome = run_script(tmp_path / "network.py", tmp_path / name)
        assert outcome.stderr == b""
        heading, *answers = csv.reader(io.StringIO(outcome.stdout.decode(), newline=None))
        assert heading == ["prediction", *(f"output {name}" for name in names)]
        assert [row[0] for row in answers] == [names[0], "'=1+1", *names[2:]]
        expected = result.outputs([*rows[:3], [0, 0, np.nan, 1]])
        np.testing.assert_allclose(np.array(answers)[:, 1:].astype(float), expected)


@pytest.mark.parametrize("content", ["", "1,2,3\n", "a,b\n1,2\n", "1,2\n1\n"])
def test_the_script_says_in_one_line_what_it_cannot_read(tmp_path, content):
    workbench.train(workbench.dataset_of([[0, 1], [1, 0]], [[1.0, 2], [2, 1]]), epochs=1).export(
        tmp_path / "network.py"
    )
    (tmp_path / "bad.csv").write_text(content)
    outcome = run_script(tmp_path / "network.py", tmp_path / "bad.csv")
    assert (outcome.returncode, outcome.stdout, outcome.stderr.count(b"\n")) == (1, b"", 1)
    assert outcome.stderr.startswith(b"Cannot use")


def test_weights_and_history(tmp_path):
    result = workbench.train("iris", epochs=7)
    result.export(tmp_path / "weights.JSON")
    result.export(str(tmp_path / "history.csv"))
    assert [one.tolist() for one in read_weights(tmp_path / "weights.JSON")] == [one.tolist() for one in result.weights]
    history = np.genfromtxt(tmp_path / "history.csv", delimiter=",", names=True)
    assert history["epoch"].tolist() == list(range(8))
    for part in ("train", "validation"):
        score = getattr(result, part)
        assert history[[f"{part}_mse", f"{part}_accuracy"]][-1].item() == pytest.approx((score.mse, score.accuracy))


def test_other_endings_are_refused(tmp_path):
    result = workbench.train("xor", epochs=1)
    with pytest.raises(InputError, match=r"must end in \.onnx"):
        result.export(tmp_path / "network.txt")
    with pytest.raises(InputError, match="only for a report"):
        result.export(tmp_path / "network.py", author="Me")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("ending", EXPORTS)
def test_an_export_that_is_given_up_leaves_the_file_as_it_was(ending, tmp_path):
    def give_up(_share):
        raise KeyboardInterrupt

    (path := tmp_path / f"out{ending}").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        EXPORTS[ending].write(workbench.train("xor", epochs=1).project, path, give_up)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["earlier"]
