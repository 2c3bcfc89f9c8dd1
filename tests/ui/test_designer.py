"""Building networks by hand, through the widgets."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication

from workbench.learning.network import Unit, Weight


@pytest.fixture
def designer(user):
    user.window.show_tab("Design")
    user.settle()
    return user


def weights(user):
    return [matrix.tolist() for matrix in user.project.network.matrices]


def ticks(user):
    user.settle()
    model = user.window.design.truth_table.table.model()
    return "".join(model.index(row, model.columnCount() - 1).data() for row in range(model.rowCount()))


def on_weight(user, *weight):
    user.settle()
    return user.window.designer.diagram.places.numbers[Weight(*weight)].toPoint()


def on_unit(user, layer, unit):
    user.settle()
    return user.window.designer.diagram.places.columns[layer].box(unit).center().toPoint()


def type_on_diagram(user, weight, text):
    diagram = user.window.designer.diagram
    user.click(diagram, on_weight(user, *weight))
    user.type(diagram.editor, text)


def type_in_inspector(user, *texts):
    for term, text in zip(user.window.design.inspector.terms, texts, strict=False):
        user.type(term.field, text)
    user.settle()


@pytest.mark.parametrize(("gate", "numbers"), [("or", "1 1 0.5"), ("and", "1 1 1,5"), ("not", "-1 -0.5")])
def test_a_gate_from_weights_and_a_threshold(designer, gate, numbers):
    designer.open(gate)
    designer.choose(designer.window.menus.network, "Set every weight to 0")
    assert "✗" in ticks(designer)
    designer.pick(designer.window.design.inspector.form, "Threshold t")
    designer.settle()
    type_in_inspector(designer, *numbers.split())
    assert set(ticks(designer)) == {"✓"}
    assert weights(designer)[0][0][0] == -float(numbers.split()[-1].replace(",", "."))


def test_xor_fails_with_one_unit_and_succeeds_with_three(designer):
    panel = designer.window.designer
    designer.open("xor")
    designer.choose(panel.layer_bar.layers[2].menu, "step (with the perceptron rule)")
    for column, text in enumerate(["-0.5", "1", "1"]):
        type_on_diagram(designer, (1, 0, column), text)
    assert ticks(designer) == "✓✓✓✗"

    designer.click(panel.more_layers)
    for unit, texts in {(1, 0): "-0.5 1 1", (1, 1): "-1.5 1 1", (2, 0): "-0.5 1 -1"}.items():
        for column, text in enumerate(texts.split()):
            type_on_diagram(designer, (*unit, column), text)
    assert ticks(designer) == "✓✓✓✓"
    assert designer.window.transport.training.value.text() == "100%"


def test_xor_trains_with_one_hidden_unit_and_shortcuts(designer):
    designer.open("xor")
    designer.type(designer.window.designer.layer_bar.layers[1].units, "1")
    designer.choose(designer.window.menus.network, "Shortcuts from every earlier layer")
    assert designer.project.network.shape.weight_count == 7
    for _ in range(8):  # some starts stick
        designer.train()
        if ticks(designer) == "✓✓✓✓":
            return
        designer.click(designer.window.transport.new_start)
    pytest.fail("no start solved it")


def test_a_dragged_weight_follows_and_undoes_in_one_step(designer):
    designer.open("or")
    before, at = weights(designer), on_weight(designer, 1, 0, 1)
    designer.drag(designer.window.designer.diagram, at, at - QPoint(0, 50))
    assert weights(designer)[0][0][1] == round(before[0][0][1] + 1, 2)
    assert designer.window.design.map.picture.request.project is designer.project
    assert designer.window.menus.undo.text() == "&Undo Set w⁽¹˒⁰⁾₁,₁"
    designer.window.menus.undo.trigger()
    assert weights(designer) == before


def test_the_wheel_nudges_a_weight(designer):
    designer.open("or")
    before = weights(designer)[0][0][2]
    designer.scroll(designer.window.designer.diagram, on_weight(designer, 1, 0, 2), -3)
    assert weights(designer)[0][0][2] == pytest.approx(before - 0.3)


def test_a_weight_that_is_no_number_is_refused(designer):
    designer.open("or")
    before = designer.project
    type_on_diagram(designer, (1, 0, 1), "much")
    assert "“much”" in designer.window.designer.refusal.text()
    assert designer.project is before


def test_pointing_names_a_link_and_shows_a_unit_on_the_map(designer):
    designer.open("xor")
    diagram = designer.window.designer.diagram
    designer.point(diagram, on_weight(designer, 2, 0, 3))
    name, value = diagram.readout.text().splitlines()[0].split(" = ")
    assert name == "w⁽²˒¹⁾₁,₃"
    assert float(value.replace("−", "-")) == pytest.approx(weights(designer)[1][0][3])
    designer.point(diagram, on_unit(designer, 1, 1))
    designer.settle()
    assert designer.window.design.map.title.text() == "Output of layer 1, unit 2"


def test_the_inspector_shows_the_sum(designer):
    designer.click(designer.window.designer.diagram, on_unit(designer, 2, 1))
    designer.choose(designer.window.menus.view, "10 decimals")
    designer.settle()
    first, second, _ = map(np.array, weights(designer))
    x = np.append(1, designer.project.samples.inputs[designer.workspace.selection.sample])
    net = second[1] @ np.append(1, np.tanh(first @ x))
    inspector = designer.window.design.inspector
    shown = [float(figure.text().replace("−", "-")) for figure in (inspector.net, inspector.output)]
    assert shown == pytest.approx([net, np.tanh(net)], abs=1e-10)


def test_a_line_is_dragged_in_the_datas_own_units(designer, tmp_path):
    rows = (f"{1000 + 37 * i % 900},{i * 0.013 % 0.5:.3f},{'ab'[i % 2]}\n" for i in range(40))
    (tmp_path / "far.csv").write_text("mass,ratio,kind\n" + "".join(rows))
    designer.open(tmp_path / "far.csv")
    designer.click(designer.window.designer.fewer_layers)
    designer.settle()
    view = designer.window.design.map

    def net_at(point):
        centres, spreads = designer.project.samples.input_scaling
        bias, *slopes = weights(designer)[0][0]
        return bias + (view.plot.to_data(point).toTuple() - centres) / spreads @ slopes

    slopes, foot = weights(designer)[0][0][1:], QPointF(*view.lines.lines()[0].foot).toPoint()
    goal = designer.on_map(1400, 0.25)
    designer.drag(view.plot.viewport(), foot, goal)
    assert net_at(goal) == pytest.approx(0, abs=0.03)
    assert weights(designer)[0][0][1:] == slopes

    line = view.lines.lines()[0]
    handle, pivot = (QPointF(*point).toPoint() for point in (view.lines.handles(line)[0], line.foot))
    goal = QPointF(*(line.foot + 60 * line.along + 30 * line.positive)).toPoint()
    designer.drag(view.plot.viewport(), handle, goal)
    assert [net_at(goal), net_at(pivot)] == pytest.approx([0, 0], abs=0.03)
    assert view.lines.lines()[0].positive @ line.positive > 0.8


def test_cut_and_frozen_weights_do_not_learn(designer):
    designer.open("xor")
    diagram = designer.window.designer.diagram
    for weight, command in (((1, 0, 1), "Cut this link"), ((1, 1, 0), "Freeze this bias")):
        designer.right_click(diagram, on_weight(designer, *weight))
        designer.choose(diagram.menu, command)
    designer.choose(designer.window.designer.layer_bar.layers[2].menu, "Freeze this layer")
    start = weights(designer)
    designer.train()
    end = weights(designer)
    assert (end[0][0][1], end[0][1][0], end[1]) == (0, start[0][1][0], start[1])
    assert end[0][2] != start[0][2]


def test_biases_off_and_two_output_units(designer):
    designer.open("moons")
    designer.choose(designer.window.menus.network, "Biases")
    designer.choose(designer.window.menus.network, "One output unit for two classes")
    designer.set(epochs="5")
    designer.train()
    assert designer.project.network.shape.sizes[-1] == 2
    assert not any(row[0] for matrix in weights(designer) for row in matrix)


def test_one_particular_unit_is_removed_by_keyboard(designer, qtbot):
    designer.set(epochs="5")
    designer.train()
    before, diagram = weights(designer), designer.window.designer.diagram
    diagram.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Delete):
        qtbot.keyClick(diagram, key)
    assert weights(designer)[0] == before[0][:2] + before[0][3:]
    assert weights(designer)[1] == [row[:3] + row[4:] for row in before[1]]
    assert designer.project.run.epoch == 5


def test_it_is_clear_which_weights_are_edited(designer):
    designer.open("xor")
    panel, start = designer.window.designer, weights(designer)
    assert panel.which_weights.text() == "Starting weights"
    designer.train()
    assert panel.which_weights.text() == "Trained weights"
    type_on_diagram(designer, (1, 0, 1), "7")
    edited = weights(designer)
    designer.click(designer.window.transport.restart)
    assert weights(designer) == start
    assert "set aside" in designer.status

    designer.click(designer.window.status.undo)
    designer.click(panel.keep)
    assert (weights(designer), panel.which_weights.text()) == (edited, "Starting weights")


def test_a_weight_typed_while_it_trains_is_taken(designer):
    designer.open("xor")
    diagram = designer.window.designer.diagram
    designer.right_click(diagram, at := on_weight(designer, 2, 0, 1))
    designer.choose(diagram.menu, "Freeze this link")
    designer.start_endless_run()
    designer.click(designer.window.designer.form.more)
    designer.until(lambda: diagram.places.numbers.get(Weight(2, 0, 1), QPointF()).toPoint() == at)
    designer.click(diagram, at)
    designer.type(diagram.editor, "2.5")
    reached = designer.project.run.epoch
    designer.until(lambda: designer.project.run.epoch > reached)
    assert weights(designer)[1][0][1] == 2.5


def test_a_matrix_goes_to_a_spreadsheet_and_back(designer):
    matrix, clipboard, before = designer.window.design.matrix, QGuiApplication.clipboard(), weights(designer)
    designer.click(matrix.copy)
    copied = clipboard.text()
    clipboard.setText("\tw0\tw1\r\nfirst\t1,5\t−2\r\nsecond\t0\t3e-2\r\n")
    designer.click(matrix.paste)
    assert [row[:2] for row in weights(designer)[0][:2]] == [[1.5, -2], [0, 0.03]]
    clipboard.setText(copied)
    designer.click(matrix.paste)
    assert weights(designer) == before

    clipboard.setText("1\t2\t3\t4")
    designer.click(matrix.paste)
    assert "do not fit" in designer.window.designer.refusal.text()
    assert weights(designer) == before


def test_a_cell_of_the_matrix_is_typed_into(designer, qtbot):
    table = designer.window.design.matrix.table
    designer.click(table.viewport(), table.visualRect(table.model().index(1, 2)).center())
    assert designer.workspace.selection.weight == Weight(1, 1, 2)
    qtbot.keyClick(table, Qt.Key.Key_F2)
    designer.type(table.focusWidget(), "0.125")
    assert weights(designer)[0][1][2] == 0.125


def test_the_weights_json_is_written_and_read(designer, tmp_path):
    before = weights(designer)
    designer.choose(designer.window.menus.network, "Write the weights…")
    designer.name_file(tmp_path / "mine")
    assert json.loads((tmp_path / "mine.json").read_text()) == before
    designer.click(designer.window.designer.fewer_layers)
    designer.choose(designer.window.menus.network, "Read starting weights…")
    designer.name_file(tmp_path / "mine.json")
    assert weights(designer) == before


def test_a_large_layer_opens_as_a_heat_map_or_by_zooming(user):
    user.open("digits")
    panel = user.window.designer
    user.type(panel.layer_bar.layers[1].units, "100")
    user.settle()
    assert not panel.diagram.places.columns[1].is_open
    user.click(panel.diagram, panel.diagram.places.bundles[1].map_box.center().toPoint())
    user.settle()
    assert user.window.design.matrix.heat_map.isVisible()
    assert user.window.design.matrix.heat_map.picture.pixels.shape == (10, 101)

    user.scroll(panel.diagram, QPoint(200, 200), 5, Qt.KeyboardModifier.ControlModifier)
    assert panel.diagram.scene.pictures[1].shape == (100, 8, 8)  # each unit's weights as an image
    top = panel.diagram.places.columns[1].ys[0]
    user.drag(panel.diagram, QPoint(3, 100), QPoint(3, 160))
    assert panel.diagram.places.columns[1].ys[0] == pytest.approx(top + 60, abs=1)
    user.click(panel.fit)
    assert not panel.diagram.places.columns[1].is_open


def test_twelve_hidden_layers_and_no_more(user):
    for _ in range(11):
        user.click(user.window.designer.more_layers)
    user.workspace.selection.inspect(Unit(12, 0))
    user.settle()
    user.window.grab()
    assert len(user.project.settings.hidden) == 12
    assert "limit is 12" in user.window.designer.refusal.text()


def test_a_losing_softmax_units_graph_shows_its_rise(designer):
    designer.open("clouds")
    designer.choose(designer.window.designer.layer_bar.layers[1].menu, "softmax")
    QGuiApplication.clipboard().setText("0\n30")
    designer.click(designer.window.design.matrix.paste)
    designer.settle()
    _, heights = designer.window.design.inspector.working.graph
    assert heights[0] < 0.01
    assert heights[-1] > 0.99
