import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.learning.problems import WORKED_EXAMPLES, flat
from workbench import api
from workbench.data.dataset import Part
from workbench.learning.network import Unit, Weight
from workbench.project.working.notation import Step

KEY = Qt.Key
MAZUR, BYU = WORKED_EXAMPLES[:2]


def as_cells(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def enter(user, example):
    """Through the window alone."""
    window, clipboard = user.window, QGuiApplication.clipboard()
    window.show_tab("Data")
    user.choose(window.data.new.menu(), "Type a homework problem")
    user.settle()
    clipboard.setText(as_cells([example["inputs"][0] + example["targets"][0]]))
    user.qtbot.keyClick(window.data.sheet.table, KEY.Key_V, Qt.KeyboardModifier.ControlModifier)
    for _ in example["start"][2:]:
        user.click(window.designer.more_layers)
    user.set(rate=str(example["settings"]["rate"]))
    window.show_tab("Design")
    for layer, matrix in enumerate(example["start"], 1):
        user.workspace.selection.select_unit(Unit(layer, 0))
        user.settle()
        clipboard.setText(as_cells(matrix))
        user.click(window.design.matrix.paste)
    window.show_tab("Credit")
    user.pick(window.credit.digits, "10 decimals")
    user.settle()


def walk(user):
    """Each line's result as written, with the right arrow from the first phase to the last."""
    page, shown = user.window.credit.step, {}
    user.window.activateWindow()
    user.until(user.window.isActiveWindow)
    for _ in range(page.phases.count()):
        shown |= dict(text.split(" = ") for text in page.working.texts)
        user.qtbot.keyClick(QApplication.focusWidget() or user.window, KEY.Key_Right)
        user.settle()
    assert page.phase.step == Step("after")
    return shown


def test_the_byu_case_shows_its_published_figures(user):
    enter(user, BYU)
    before, shown = user.project, walk(user)
    assert [shown[f"o⁽³⁾{unit}"] for unit in "₁₂"] == ["0.5802212893", "0.4591181386"]
    deltas = [shown[f"δ⁽{layer}⁾{unit}"].replace("−", "-") for layer in "¹²³" for unit in "₁₂"]
    assert [float(delta) for delta in deltas] == pytest.approx(flat(BYU["first_deltas"]), abs=6e-11)
    assert user.project is before


def test_mazurs_case_with_frozen_biases(user):
    enter(user, MAZUR)
    user.choose(user.window.menus.network, "Freeze every bias")
    user.settle()
    shown = walk(user)
    assert (shown["E"], shown["Δw⁽²˒¹⁾₁,₀"]) == ("0.2983711088", "0")
    user.click(user.window.credit.step.apply)
    user.settle()
    for matrix, start, end in zip(user.project.network.matrices, MAZUR["start"], MAZUR["end"], strict=True):
        assert matrix[:, 1:] == pytest.approx(np.array(end)[:, 1:], abs=1e-10)
        assert matrix[:, 0].tolist() == [row[0] for row in start]


def test_applying_each_sample_in_turn_is_an_epoch_of_training(user):
    user.open("xor")
    user.window.show_tab("Credit")
    for _ in range(4):
        user.click(user.window.credit.step.apply)
        user.settle()
    assert user.project.run.epoch == 1
    assert flat(user.project.network.matrices).tolist() == flat(api.train("xor", epochs=1).weights).tolist()


def test_a_held_out_sample_is_not_applied(user):
    user.window.show_tab("Credit")
    user.type(user.window.credit.sample.number, str(user.project.samples.rows(Part.TEST)[0] + 1))
    user.click(user.window.credit.step.apply)
    user.settle()
    assert "kept for test" in user.window.credit.step.refusal.text()
    assert user.project.run is None


def test_pointing_at_a_term_lights_its_link_and_the_flow_leaves_with_the_tab(user):
    user.window.show_tab("Credit")
    page, selection = user.window.credit.step, user.workspace.selection
    page.phases.setCurrentRow(7)
    user.settle()
    assert (page.phase.step, selection.flow.direction) == (Step("blame", 1), -1)
    term = next(one for one in page.working.sheet.placed if getattr(one.word.piece, "part", None) == Weight(2, 1, 1))
    user.point(page.working.sheet, term.box.center())
    assert selection.lit == Weight(2, 1, 1)
    user.window.show_tab("Training")
    user.settle()
    assert selection.flow is None


@pytest.mark.parametrize("rule", ["Perceptron", "Adaline", "Widrow-Hoff", "Rprop", "Adam"])
def test_every_phase_and_kind_of_selection_for_each_rule(user, rule):
    user.set(rule=rule)
    if not user.project.settings.hidden:
        user.click(user.window.designer.more_layers)
    user.window.show_tab("Credit")
    user.settle()
    assert "ΔE" in walk(user)
    user.window.credit.show_page("Blame")
    for part in (Unit(0, 1), Unit(1, 1), Unit(len(user.project.settings.hidden) + 1, 1), Weight(1, 0, 1)):
        user.workspace.selection.select_part(part)
        user.settle()
        assert user.window.credit.blame.account.unit == part[:2]


def test_the_waterfall_ends_on_delta_and_a_click_on_a_share_gives_its_chain_rule(user):
    user.window.show_tab("Credit")
    user.window.credit.show_page("Blame")
    page = user.window.credit.blame
    user.pick(page.subject, "layer 1, unit 3")
    user.settle()
    *shares, total, delta = page.bars.bars
    assert len(shares) == 4
    assert shares[-1].end == pytest.approx(total.end)
    assert delta.end == pytest.approx(total.end * (1 - page.account.trace.signals.outputs[1][2] ** 2))
    assert [bar.name for bar in page.contributions.bars] == ["class A", "class B", "class C"]

    at = page.bars.row_box(1).center()
    user.point(page.bars, at)
    user.click(page.bars, at.toPoint())
    user.settle()
    assert user.workspace.selection.weight == Weight(2, 1, 3)
    *_, slope, measured = page.account.chain.lines
    assert slope.result.number == pytest.approx(measured.result.number, abs=1e-9)


def test_dragging_along_the_mse_curve_rewinds_and_training_branches(user):
    user.train()
    whole, plot = user.project, user.window.training.curve.plot
    steps = user.workspace.document.undo_stack.index()
    start, end = (plot.mapFromScene(plot.box.mapViewToScene(QPointF(epoch, 0.1))) for epoch in (150, 50))
    user.drag(plot.viewport(), start, end)
    epoch = user.project.run.epoch
    assert epoch == pytest.approx(50, abs=1)
    assert flat(user.project.network.matrices).tolist() == flat(api.train("three-arms", epochs=epoch).weights).tolist()
    assert user.status.startswith(f"Rewound to epoch {epoch} of 200")
    assert user.workspace.document.undo_stack.index() == steps + 1

    user.window.show_tab("Credit")
    slider = user.window.credit.epochs.slider
    user.click(slider, QPoint(slider.width() - 2, 8))
    user.settle()
    assert user.project.run is whole.run
    user.type(user.window.credit.epochs.number, "20")
    user.settle()
    user.set(rate="0.1")
    user.train()
    assert user.project.previous.mse.tolist() == whole.run.history.mse.tolist()
    assert (user.project.run.history.mse == whole.run.history.mse).tolist() == [True] * 21 + [False] * 180
