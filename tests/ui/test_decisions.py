"""The Decisions tab: the rule, and the pages that show what it decides."""

import csv
import io
import json
from collections import Counter
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from workbench.cli import main
from workbench.data.dataset import Part
from workbench.editing import rows as row_edits
from workbench.formats.project_file import save_project
from workbench.learning.decisions import decide
from workbench.learning.kernels.records import NONE_FIRED, SEVERAL_FIRED, TOO_CLOSE
from workbench.learning.network import Unit
from workbench.ui.decisions.sample_grid import SAMPLE

PAGES = ("Rule", "Confusion", "Units", "Outputs")


def decisions(user, page="Rule"):
    user.window.show_tab("Decisions")
    user.window.decisions.show_page(page)
    user.settle()
    return user.window.decisions


def counts(tab):
    return [int(value.replace(",", "")) for _, value, _, _ in tab.bar.figures.shown]


def choose_rows(user, name):
    box = user.window.decisions.bar.rows
    user.pick(box, next(text for text in map(box.itemText, range(box.count())) if name in text))
    user.settle()


def press(user, grid, row, column):
    user.click(grid.viewport(), grid.box(row, column).center().toPoint())
    user.settle()


def response(user, part=Part.TRAIN):
    rows = user.project.samples.rows(part)
    return rows, user.project.network.respond(user.project.samples.inputs, rows)


def half_trained(user, source="iris"):
    user.open(source)
    user.set(epochs="1")
    user.train()


def test_four_perceptrons_on_four_clouds(user):
    user.open("clouds")
    user.set(rule="Perceptron")
    user.train()
    tab = decisions(user)
    view, run = tab.rule.map, user.project.run
    assert tab.bar.rules["strict"].isChecked()
    assert set(np.unique(view.picture.values)) == {0, 1, 2, 3, NONE_FIRED, SEVERAL_FIRED}
    assert {"none fired", "several fired"} <= set(view.legend.texts)
    strict = view.plot.grab().toImage()

    user.click(tab.bar.rules["largest"])
    user.settle()
    assert set(np.unique(view.picture.values)) == {0, 1, 2, 3}
    assert "none fired" not in view.legend.texts
    assert view.plot.grab().toImage() != strict
    assert counts(tab) == [168, 0, 0]

    user.type(tab.bar.typed, "3")
    user.settle()
    assert view.picture.reasons == (TOO_CLOSE,)
    assert counts(tab)[2] > 0
    assert (user.project.run, user.project.stopped) == (run, "no-mistakes")


def test_a_drag_picks_margin_and_is_one_step_to_undo(user):
    user.open("iris")
    user.set(patience="2", rate="2")
    user.train()
    tab, stack, before = decisions(user), user.workspace.document.undo_stack, user.project
    slider, steps, status = tab.bar.slider, stack.index(), user.status
    assert before.stopped == "patience"
    user.drag(slider, QPoint(10, 10), QPoint(slider.width() + 30, 10))
    user.settle()
    assert (user.project.settings.decision, user.project.settings.margin, tab.bar.typed.text()) == ("margin", 1, "1")
    assert (stack.index(), user.project.run, user.status) == (steps + 1, before.run, status)

    curve = tab.rule.curve
    start, end = (curve.plot.mapFromScene(curve.plot.box.mapViewToScene(QPointF(x, 50))) for x in (1, 0.6))
    user.drag(curve.plot.viewport(), start, end)
    user.settle()
    assert (user.project.settings.margin, slider.value(), stack.index()) == (0.6, 60, steps + 2)
    assert counts(tab) == curve.tallies[60].tolist()
    user.qtbot.keyClick(slider, Qt.Key.Key_Right)
    assert user.project.settings.margin == 0.61
    stack.setIndex(steps)
    assert (user.project.settings, user.project.stopped) == (before.settings, "patience")


def test_a_bad_margin_is_refused_in_place(user):
    tab = decisions(user)
    user.type(tab.bar.typed, "-1")
    assert "a number from 0" in tab.bar.refusal.text()
    assert (user.project.settings.decision, tab.bar.typed.text()) == ("largest", "0.2")
    user.type(tab.bar.typed, "1e300")
    user.settle()
    assert (tab.bar.refusal.text(), counts(tab)) == ("", [0, 0, 210])


@pytest.mark.parametrize("rule", ["strict", "largest", "margin"])
def test_the_tab_and_both_commands_count_alike(user, rule, tmp_path, capsys):
    half_trained(user)
    tab, saved = decisions(user, "Confusion"), str(tmp_path / "iris.nnwb")
    user.click(tab.bar.rules[rule])
    save_project(user.project, tmp_path / "iris.nnwb")
    assert main(["train", saved, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert main(["predict", saved, "iris"]) == 0
    lines = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    samples, matrix = user.project.samples, tab.confusion.matrix
    for part, key in zip((Part.TRAIN, Part.VALIDATION, Part.TEST), ("train", "validation", "test"), strict=True):
        choose_rows(user, key)
        score, (correct, _, undecided) = report[key], counts(tab)
        assert sum(counts(tab)) == score["rows"] == matrix.counts.sum()
        assert (correct / score["rows"], undecided) == (score["accuracy"], score["undecided"])
        said = Counter((samples.labels[i], lines[i]["prediction"] or lines[i]["verdict"]) for i in samples.rows(part))
        assert score["confusion"] == [[said[i, name] for name in report["confusion_columns"]] for i in range(3)]
        assert matrix.counts.tolist() == [
            [said[i, matrix.judged.name_of(v)] for v in matrix.verdicts] for i in range(3)
        ]
        assert score["recall"] == matrix.recall.tolist()
        assert score["precision"] == [None if np.isnan(one) else one for one in matrix.precision]


def test_test_rows_are_shown_only_when_asked_for(user):
    tab = decisions(user)
    assert not tab.bar.test_warning.isVisible()
    assert set(user.project.samples.parts[tab.rule.map.picture.plane.rows]) == {Part.TRAIN}
    choose_rows(user, "test")
    assert "spoils" in tab.bar.test_warning.text()
    assert np.array_equal(tab.rule.map.picture.plane.rows, user.project.samples.rows(Part.TEST))
    user.open("iris")
    assert (tab.part(), tab.bar.test_warning.isVisible()) == (Part.TRAIN, False)
    choose_rows(user, "validation")
    user.set(split="100,0,0")
    user.settle()
    assert (sum(counts(tab)), tab.bar.rows.count()) == (150, 1)


@pytest.mark.parametrize("source", ["iris", "digits"])
def test_a_cell_lists_its_samples_and_one_is_selected_everywhere(user, source):
    half_trained(user, source)
    page, (rows, answers) = decisions(user, "Confusion").confusion, response(user)
    labels, verdicts = user.project.samples.labels[rows], decide(answers, user.project.settings)
    assert len(page.samples.lines.places) == np.sum(labels != verdicts)
    press(user, page.matrix, 2, 2)
    listed = rows[page.samples.lines.places]
    assert set(listed) == set(rows[(labels == 2) & (verdicts == 2)])
    if source == "digits":
        user.click(page.samples.gallery.viewport(), page.samples.gallery.tile(1).center().toPoint())
    else:
        press(user, page.samples.lines, 1, SAMPLE)
    assert user.workspace.selection.sample == listed[1]
    user.qtbot.keyClick(page.matrix, Qt.Key.Key_Left)
    assert page.samples.cell == (2, 1)
    user.qtbot.keyClick(page.matrix, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().splitlines()[3].split("\t")[3] == str(len(listed))


def test_26_classes_fit_and_1000_scroll(user, tmp_path):
    user.open("letters")
    matrix = decisions(user, "Confusion").confusion.matrix
    user.click(user.window.decisions.bar.rules["strict"])
    user.settle()
    assert (len(matrix.down.body), len(matrix.across.body)) == (26, 26)
    path = tmp_path / "many.csv"
    path.write_text("a,b,kind\n" + "".join(f"{i % 37},{i * 0.37 % 5},k{i % 1000}\n" for i in range(3000)))
    user.open(path)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_End):
        user.qtbot.keyClick(matrix, key)
    assert (matrix.chosen, matrix.down.body[-1]) == ((999, 0), 999)
    for page in PAGES:
        decisions(user, page).grab()
    assert len(user.window.decisions.units.card.histograms.boxes()) == 30


def test_a_unit_has_its_own_line_and_its_own_mistakes(user):
    user.open("three-arms")
    user.set(rule="Perceptron", epochs="3")
    user.train()
    page, (rows, answers) = decisions(user, "Units").units, response(user)
    user.click(page.card.histograms, page.card.histograms.boxes()[1].center().toPoint())
    user.settle()
    assert user.workspace.selection.unit == Unit(1, 1)
    wrong = (answers.outputs[:, 1] > 0) != (user.project.samples.labels[rows] == 1)
    spread = page.card.histograms.spread
    assert spread.missed[1] + spread.false_alarms[1] == wrong.sum() > 0
    assert np.array_equal(page.map.picture.wrong, np.flatnonzero(wrong))
    assert list(page.map.lines.lines()) == [1]


def test_outputs_sort_and_the_extremes_are_listed(user):
    half_trained(user)
    page, (rows, answers) = decisions(user, "Outputs").outputs, response(user)
    grid, ranked = page.heat_map.grid, np.sort(answers.outputs, axis=1)
    press(user, grid, -1, 1)
    assert np.all(np.diff(answers.outputs[grid.places, 1]) <= 0)
    press(user, grid, -1, 1)
    assert np.all(np.diff(answers.outputs[grid.places, 1]) >= 0)
    leads, wrong = ranked[:, -1] - ranked[:, -2], answers.outputs.argmax(axis=1) != user.project.samples.labels[rows]
    assert page.closest.grid.places[0] == leads.argmin()
    assert leads[page.worst.grid.places].tolist() == sorted(leads[wrong], reverse=True)
    press(user, page.worst.grid, 0, SAMPLE)
    assert user.workspace.selection.sample == rows[page.worst.grid.places[0]]
    assert grid.places[grid.current] == page.worst.grid.places[0]
    assert grid.current in grid.down.body


def test_a_click_before_the_view_has_caught_up_selects_nothing(user):
    grid = decisions(user, "Outputs").outputs.heat_map.grid
    user.workspace.edit_data("Delete", partial(row_edits.delete, rows=np.arange(0, 300, 2)))
    before = user.workspace.selection.sample
    grid.press(len(grid.places) - 1, SAMPLE)
    grid.press(20, SAMPLE)
    assert user.workspace.selection.sample == before
    user.workspace.document.undo_stack.undo()
    user.open("xor")
    grid.press(-1, 2)  # a unit of the earlier layer
    user.settle()
    assert grid.places.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_follows_a_run_and_other_data(user, page):
    tab = decisions(user, page)
    first = tab.scoring.judged
    user.start_endless_run()
    user.until(lambda: tab.scoring.judged is not first)
    user.click(tab.bar.rules["margin"])
    assert user.workspace.runner.running
    for source in ("xor", "letters", "wave", "not", "penguins"):
        user.open(source)
        decisions(user, page).grab()
        if source != "wave":
            assert sum(counts(tab)) == len(user.project.samples.rows(Part.TRAIN))


def test_regression_shows_the_fit_and_the_residuals(user):
    half_trained(user, "wave")
    tab = decisions(user)
    choose_rows(user, "validation")
    assert (tab.page, tab.bar.slider.isVisible()) == ("Fit", False)
    (true, predicted), residuals = tab.fit.fit.plot.points.T, tab.fit.residuals.plot.points[:, 1]
    assert residuals == pytest.approx(true - predicted)
    score = user.project.score(Part.VALIDATION)
    assert np.sqrt(np.mean(residuals**2)) == pytest.approx(score.rmse)
    shown = [float(value.replace("−", "-")) for _, value, _, _ in tab.bar.figures.shown]
    assert shown == pytest.approx([score.rmse, score.r2], abs=1e-3)
    user.open("iris")
    assert tab.page == "Rule"
