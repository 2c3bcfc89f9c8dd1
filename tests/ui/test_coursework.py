"""The exercises of docs/coursework.md, made smaller, through the widgets and against plain NumPy."""

import numpy as np
import openpyxl
import pytest

from tests.ui.test_credit_over_a_run import show
from tests.ui.test_experiments import cell, checked, run, shown
from tests.ui.test_exporting import rows_in, saved, texts_in, views
from tests.ui.test_pixels import LETTERS, draw, picture, press
from tests.ui.test_report import text_of
from tests.ui.test_trying import trying
from workbench.data.dataset import Part
from workbench.formats.project_file import open_project
from workbench.project.examples import EXAMPLES


def generate(user, name, **typed):
    user.choose(user.window.menus.data, "Generate data…")
    user.settle()
    gallery = user.window.data.gallery
    press(user, gallery.shelf.tiles[name])
    for field, text in typed.items():
        user.type(gallery.form.fields[field], text)
    press(user, gallery.use)


def plan(user, preset, restarts):
    user.window.show_tab("Experiments")
    tab = user.window.experiments
    shown(user, tab, "Set-up")
    press(user, tab.set_up.presets[preset])
    user.type(tab.set_up.form.restarts, str(restarts))
    return tab, tab.set_up.form


def summary(tab):
    """Its rows, each by heading, as Copy gives them."""
    assert tab.summary.table.horizontalScrollBar().maximum() == 0
    headings, *rows = tab.summary.table.numbers()
    return [dict(zip(headings, row, strict=True)) for row in rows]


def with_bias(inputs):
    return np.column_stack([np.ones(len(inputs)), inputs])


def logistic(net):
    return 1 / (1 + np.exp(-net))


def forward(project, inputs, hidden=np.tanh, output=logistic):
    first, second = project.network.matrices
    return output(with_bias(hidden(with_bias(inputs) @ first.T)) @ second.T)


def perceptron_updates(dataset):
    inputs = with_bias(np.column_stack([column.values for column in dataset.inputs]))
    signed, weights, updates = inputs * (2 * dataset.targets[0].values[:, None] - 1), np.zeros(3), 0
    while np.any(signed @ weights <= 0):
        for sample in signed:
            if sample @ weights <= 0:
                weights, updates = weights + sample, updates + 1
    return updates


def test_mean_perceptron_updates_on_a_random_line(user, tmp_path):
    generate(user, "line", margin="0.02")
    user.set(epochs="100000", order="fixed")
    tab, form = plan(user, "Restarts only", 12)
    user.choose(form.add.menu(), "Generated rows")
    user.type(form.fields["data_rows"].editor, "10, 100")
    assert "margin 0.02" in checked(user, tab).form.drawn.text()
    run(user, tab)
    found = {int(row["Generated rows"]): row["Updates needed"] for row in summary(tab)}
    lines = {n: [EXAMPLES["line"].using(rows=n, margin=0.02, seed=seed) for seed in range(12)] for n in (10, 100)}
    assert found == pytest.approx({n: np.mean([perceptron_updates(one.dataset()) for one in lines[n]]) for n in lines})

    user.choose(user.window.menus.file, "Save")
    user.name_file(tmp_path / "line.nnwb")
    user.until((tmp_path / "line.nnwb").exists)
    assert open_project(tmp_path / "line.nnwb").dataset.generated_with == {"margin": 0.02}


def test_perceptron_against_the_delta_rule_on_two_clouds(user):
    generate(user, "clouds", classes="2", **{"x₂": "-3"})
    user.set(scale="none")
    tab, form = plan(user, "Compare the rules", 2)
    for rule, tick in form.fields["rule"].ticks.items():
        if rule not in ("perceptron", "adaline"):
            user.click(tick, tick.rect().adjusted(8, 8, 0, 0).topLeft())
    for title in ("Batch", "Biases", "Generated noise"):
        user.choose(form.add.menu(), title)
    user.type(form.fields["batch"].editor, "1, all")
    user.type(form.fields["data_noise"].editor, "0.16, 1")
    run(user, tab)
    rows = summary(tab)
    assert len(rows) == 16
    for row in rows:
        assert row["Success"] == ((row["Biases"], row["Generated noise"]) == ("yes", "0.16"))

    # In batch, the delta rule heads for the least-squares line.
    wanted = {"Rule": "Adaline", "Batch": "all", "Biases": "yes", "Generated noise": "1"}
    table, place = tab.summary.table, next(n for n, row in enumerate(rows) if row.items() >= wanted.items())
    user.click(table.viewport(), cell(table, place))
    user.settle()
    samples = user.project.samples
    inputs, desired = with_bias(samples.inputs), 2 * samples.labels - 1
    training = samples.rows(Part.TRAIN)
    least = np.linalg.lstsq(inputs[training], desired[training])[1][0] / len(training)
    assert user.project.score(Part.TRAIN).mse == pytest.approx(least, rel=0.01)


def settling(pictures, rate):
    inputs, desired = with_bias(pictures), 2 * np.eye(4) - 1
    weights = np.zeros((4, inputs.shape[1]))
    for epoch in range(1, 201):
        before = weights
        for x, d in zip(inputs, desired, strict=True):
            weights = weights + rate * np.outer(d - weights @ x, x)
        if np.abs(weights - before).max() <= 0.02:
            return epoch, weights
    raise AssertionError("The weights never settled.")


def test_four_adalines_settle_on_drawn_letters_and_read_damaged_ones(user):
    user.window.show_tab("Data")
    user.choose(user.window.data.new.menu(), "Draw pictures…")
    pixels = user.window.data.pixels
    press(user, pixels.shapes.start)
    for name, strokes in LETTERS.items():
        if name != "A":
            press(user, pixels.editor.new)
            pixels.editor.picker.pick(name)
        for cells in strokes:
            draw(user, *cells)
            user.settle()
    letters = np.array([picture(user, row).ravel() for row in range(4)])

    rates = ("0.005", "0.01", "0.02", "0.04", "0.08")
    tab, form = plan(user, "Learning rate", 1)
    user.type(form.fields["rate"].editor, ", ".join(rates))
    user.pick(form.goal, "No weight moves more than")
    run(user, tab)
    found = {row["Rate η"]: row["Epochs needed"] for row in summary(tab)}
    assert found == {rate: settling(letters, float(rate))[0] for rate in rates}
    press(user, tab.banner.open_best)
    weights = settling(letters, user.project.settings.rate)[1]

    user.window.show_tab("Data")
    press(user, pixels.open_copies)
    user.pick(pixels.copies.part, "Test rows")
    press(user, pixels.copies.add)
    samples = user.project.samples
    outputs, labels = with_bias(samples.inputs[4:]) @ weights.T, samples.labels[4:]
    score = user.project.score(Part.TEST)
    assert (score.rows, score.accuracy) == (20, np.mean(outputs.argmax(axis=1) == labels))
    assert score.mse == pytest.approx(np.mean((2 * np.eye(4)[labels] - 1 - outputs) ** 2))

    user.window.show_tab("Decisions")
    user.window.decisions.show_page("Try")
    user.settle()
    page = user.window.decisions.trying
    press(user, page.drawing.damage)
    assert page.answer.adding.add.text().strip() == "Add as A"
    press(user, page.drawing.clear)
    assert page.answer.adding.add.text().strip() == "Add to the data"


def test_one_chart_of_early_stopping_on_iris(user, tmp_path):
    user.open("iris")
    user.type(user.window.designer.layer_bar.layers[1].units, "8")
    user.set(patience="20")
    user.train()
    user.pick(user.window.training.curve.figure, "MSE and accuracy")
    menu = views(user)["MSE and accuracy by epoch"]
    table = np.genfromtxt(saved(user, menu, tmp_path / "chart.csv"), delimiter=",", names=True)
    best, samples = int(table["validation_mse"].argmin()), user.project.samples
    assert table["epoch"][-1] == best + 20
    legend = {"training MSE", "validation MSE", "validation accuracy", f"weights kept, epoch {best}"}
    assert legend <= set(texts_in(saved(user, menu, tmp_path / "chart.svg")))
    rows = samples.rows(Part.VALIDATION)
    errors = np.eye(3)[samples.labels[rows]] - forward(user.project, samples.inputs[rows])
    assert user.project.network.shape.sizes == (4, 8, 3)
    assert table["validation_mse"][best] == pytest.approx(np.mean(errors**2))


def test_the_encoders_hidden_codes(user):
    user.open("encoder")
    user.train()
    _, *rows = show(user, "Hidden layers").codes.table.numbers()
    hidden = logistic(with_bias(np.eye(8)) @ user.project.network.matrices[0].T)
    np.testing.assert_allclose([row[3:] for row in rows], hidden)
    assert [row[2] for row in rows] == [" ".join(str(int(one > 0.5)) for one in code) for code in hidden]
    assert forward(user.project, np.eye(8), logistic).argmax(axis=1).tolist() == list(range(8))


def test_a_bump_needs_several_hidden_units(user):
    user.open("bump")
    user.set(epochs="100")
    own = user.project
    tab, form = plan(user, "Hidden size", 2)
    user.type(form.fields["hidden"].editor, "1 to 2; 12")
    run(user, tab)
    errors = {row["Hidden units"]: row["Validation RMSE"] for row in summary(tab)}
    assert 2 * errors["12"] < min(errors["1"], errors["2"])
    shown(user, tab, "Maps")
    user.pick(tab.wall.order, "The best of each")
    assert (tab.wall.runs // 2).tolist() == [0, 1, 2]

    press(user, tab.banner.open_best)
    plan(user, "Learning rate", 1)
    assert "Hidden units is 12, not 8" in checked(user, tab).drift.text()
    press(user, tab.set_up.put_back)
    assert (user.project.settings, user.project.run, tab.set_up.drift.text()) == (own.settings, None, "")
    assert np.array_equal(user.project.start.packed, own.start.packed)
    assert len(user.project.notebook.experiments) == 1


def marks(random, count):
    for number in range(count):
        hours, course = round(random.uniform(0, 20), 1), ("Art", "Law", "Zoology")[number % 3]
        result = "pass" if hours + 4 * (course == "Law") > 11 else "fail"
        yield [f"S{number:03}", None if number % 15 == 7 else hours, None if number % 20 == 9 else course, result]


def test_from_a_spreadsheet_to_predictions_and_a_report(user, tmp_path):
    random, headings = np.random.default_rng(0), ["Student", "Hours", "Course", "Result"]
    old, new = list(marks(random, 120)), [row[:3] for row in marks(random, 12)]
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, [headings, *old]), (book.create_sheet("This year"), [headings[:3], *new])):
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "marks.xlsx")
    user.open(tmp_path / "marks.xlsx")
    file = trying(user, way="File").file
    user.click(file.open)
    user.name_file(tmp_path / "marks.xlsx")
    user.click(file.read_as)
    user.pick(file.dialect.choices["sheet"], "This year")
    user.settle()
    user.click(file.save)
    user.name_file(tmp_path / "out.csv")

    known = [old[row] for row in user.project.samples.rows(Part.TRAIN)]
    hours, courses = np.array([row[1] for row in known], float), [row[2] for row in known]
    names, mean = ("Art", "Law", "Zoology"), np.nanmean(hours)
    scaled = (np.array([row[1] or mean for row in new]) - mean) / np.nanstd(hours)
    chosen = np.array([row[2] or max(names, key=courses.count) for row in new])
    outputs = forward(user.project, np.column_stack([scaled, *(chosen == name for name in names)]))[:, 0]
    _, *written = rows_in(tmp_path / "out.csv")
    np.testing.assert_allclose([float(row[2]) for row in written], outputs)
    assert [row[0] for row in written] == np.where(outputs >= 0.5, "pass", "fail").tolist()

    user.window.exports.report.trigger()
    user.name_file(tmp_path / "report.pdf")
    user.until((tmp_path / "report.pdf").exists)
    report = text_of(tmp_path / "report.pdf")
    assert [part for part in ("120 rows", "14 gaps filled", "Course = Law", "Confusion") if part not in report] == []
