import csv
import runpy
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.fitting import every_page
from workbench import api
from workbench.data.dataset import Part
from workbench.ui.exporting.figure import figures_in_sight
from workbench.ui.plots.plot import Plot
from workbench.ui.theme import DARK, LIGHT
from workbench.ui.widgets.sight import cards_in_sight

NAMES = ("<b>x</b>", "=1+1", 'a"b')
COMMANDS = {"png": "Save as PNG…", "svg": "Save as SVG…", "pdf": "Save as PDF…", "csv": "Save its numbers as CSV…"}


def views(user):
    menu = user.window.exports.views
    menu.aboutToShow.emit()
    return {one.text().split("  ", 1)[1]: one.menu() for one in menu.actions()}


def saved(user, menu, path):
    user.choose(menu, COMMANDS[path.suffix[1:]])
    user.name_file(path)
    assert user.workspace.news == f"Saved {path}."
    return path


def rows_in(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def texts_in(path):
    return [one.text or "" for one in ElementTree.parse(path).findall(".//{*}text")]


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 0xFFFFFF


def share_of(colour, pixels):
    return np.mean(pixels == int(colour[1:], 16))


def trained(user, source="iris", **settings):
    user.open(source)
    user.set(epochs="30", **settings)
    user.train()


def experimented(user):
    user.window.menus.training.pin.trigger()
    user.window.show_tab("Experiments")
    user.settle()
    tab = user.window.experiments
    user.click(tab.set_up.presets["Restarts only"])
    for name, (title, text) in {"rate": ("Rate η", "0.1, 0.3"), "momentum": ("Momentum α", "0, 0.5")}.items():
        user.choose(tab.set_up.form.add.menu(), title)
        user.type(tab.set_up.form.fields[name].editor, text)
    user.type(tab.set_up.form.restarts, "2")
    user.qtbot.wait(300)
    user.settle()
    user.click(tab.set_up.run)
    user.until(lambda: tab.page != "Set-up" and tab.results.reading and not tab.results.running)


def every_view(user, folder, source, endings):
    """Exports each, and yields its title and the stem of its files."""
    trained(user, source)
    experimented(user)
    done = set()
    # The other tests go through the file dialog.
    user.window.files.ask = lambda _title, _kinds, chosen, ending, **_: chosen(folder / f"{len(done):02}{ending}")
    for page in every_page(user):
        figures = figures_in_sight(user.window)
        plots = [one for card in cards_in_sight(user.window) for one in card.findChildren(Plot) if one.isVisible()]
        assert all(any(figure.card.isAncestorOf(plot) for figure in figures) for plot in plots), page
        for title, menu in views(user).items():
            if (key := (title, "Pins" in page, page.startswith("Credit"))) not in done:
                done.add(key)
                for ending in endings:
                    user.choose(menu, COMMANDS[ending])
                    user.settle()
                yield title, folder / f"{len(done):02}"
    assert len(done) > 25


@pytest.mark.parametrize("source", ["digits", "wave"])
def test_every_view_of_every_page_in_every_format(user, tmp_path, source):
    for title, stem in every_view(user, tmp_path, source, COMMANDS):
        assert share_of(LIGHT.surface, pixels_of(QImage(f"{stem}.png"))[110:]) < 0.999, title
        assert texts_in(stem.with_suffix(".svg"))[0][:12] == title[:12]
        assert stem.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
        assert len(rows_in(stem.with_suffix(".csv"))) > 1, title


def test_every_view_of_a_dark_window_comes_out_light(user, tmp_path):
    user.workspace.appearance.choose("dark")
    for title, stem in every_view(user, tmp_path, "iris", ["png"]):
        pixels = pixels_of(QImage(f"{stem}.png"))
        assert share_of(LIGHT.surface, pixels) > 0.15, title
        assert max(share_of(one, pixels) for one in (DARK.surface, DARK.ground, DARK.ink, DARK.muted)) < 1e-4, title


def test_mse_and_accuracy_in_one_chart(user, tmp_path):
    user.open("iris")
    user.set(patience="10")
    user.train()
    curve, history = user.window.training.curve, user.project.run.history
    user.pick(curve.figure, "MSE and accuracy")
    user.click(curve.log)
    heights = np.interp(curve.accuracy.yData, curve.plot.box.viewRange()[1], curve.accuracy_axis.range)
    np.testing.assert_allclose(heights, 100 * history.validation_accuracy[curve.accuracy.xData.astype(int)])

    menu = views(user)["MSE and accuracy by epoch"]
    texts = texts_in(svg := saved(user, menu, tmp_path / "chart.svg"))
    assert {"training MSE", "validation MSE", "validation accuracy", "accuracy, %", "epoch"} <= set(texts)
    assert "Log" not in texts
    assert b"<image" not in svg.read_bytes()
    lines = [line for group in ElementTree.parse(svg).iter() if group.get("stroke", "none") != "none" for line in group]
    assert {line.get("vector-effect") for line in lines} - {None} == {"none"}  # they all scale with the picture
    table = np.genfromtxt(saved(user, menu, tmp_path / "chart.csv"), delimiter=",", names=True)
    assert table["validation_mse"].tolist() == history.validation_mse.tolist()


def test_a_dark_window_gives_the_light_picture_and_stays_as_it_was(user):
    trained(user)

    def copied():
        user.settle()
        user.choose(views(user)["Decision map"], "Copy the picture")
        user.settle()
        return QGuiApplication.clipboard().image()

    light = copied()
    assert light.width() > 2 * user.window.training.map.width()
    user.workspace.appearance.choose("dark")
    user.qtbot.wait(50)
    user.settle()
    before = user.window.tabs.grab().toImage()
    assert copied() == light
    assert user.window.tabs.grab().toImage() == before


def test_cancelling_brings_the_dark_theme_and_the_training_back(user):
    user.workspace.appearance.choose("dark")
    user.start_endless_run()
    views(user)["Decision map"].actions()[0].trigger()
    user.until(lambda: user.workspace.theme is LIGHT)
    user.workspace.stop_waiting()
    user.until(lambda: user.workspace.theme is DARK and user.workspace.runner.running)
    assert not user.window.training.map.styleSheet()


def test_the_right_button_and_the_menu_key_offer_the_view(user, tmp_path):
    trained(user)
    popup, curve = user.window.exports.popup, user.window.training.curve
    user.right_click(curve.plot.viewport(), QPoint(150, 80))
    assert popup.isVisible()
    assert texts_in(saved(user, popup, tmp_path / "a.svg"))[0] == "MSE by epoch"

    user.window.activateWindow()
    (field := user.window.training.sample.findChildren(type(curve.log))[0]).setFocus(Qt.FocusReason.TabFocusReason)
    user.until(field.hasFocus)
    QApplication.sendEvent(field, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    assert popup.isVisible()
    assert rows_in(saved(user, popup, tmp_path / "a.csv"))[0] == ["unit", "output", "desired"]

    user.right_click(user.window.designer.diagram, QPoint(3, 3))
    assert len(rows_in(saved(user, popup, tmp_path / "weights.csv"))) == 1 + user.project.network.shape.weight_count

    user.window.show_tab("Data")
    user.right_click(user.window.data.canvas.plot.viewport(), QPoint(150, 80))
    assert not popup.isVisible()  # there the right button pans


def test_names_stay_text_and_the_map_gives_its_samples(user, tmp_path):
    with (data := tmp_path / "names.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [["@x", "<i>y", "kind"], *([i % 3 + i / 99, i % 7, NAMES[i % 3]] for i in range(60))]
        )
    trained(user, str(data))
    menu = views(user)["Decision map"]
    assert {*NAMES, "@x", "<i>y"} <= set(texts_in(saved(user, menu, tmp_path / "map.svg")))
    heading, *rows = rows_in(saved(user, menu, tmp_path / "map.csv"))
    assert heading[:6] == ["sample", "split", "kind", "'@x", "<i>y", "decided"]
    assert {row[2] for row in rows} == {"<b>x</b>", "'=1+1", 'a"b'}
    assert len(rows) == 60 - len(user.project.samples.rows(Part.TEST))
    table = np.array(rows)
    outputs = api.Result(user.project, 0).outputs(table[:, 3:5].astype(float))
    np.testing.assert_allclose(table[:, 6:].astype(float), outputs)


def test_the_file_menu_exports_the_network(user, tmp_path):
    menu = user.window.exports.menu
    user.choose(menu, "The history as CSV…")
    user.name_file(tmp_path / "none.csv")
    assert "Train the network first" in user.window.refusal.text()
    assert not (tmp_path / "none.csv").exists()
    user.choose(views(user)["MSE by epoch"], COMMANDS["csv"])
    assert "no numbers yet" in user.window.refusal.text()
    assert not user.window.findChildren(QFileDialog) or not user.window.findChild(QFileDialog).isVisible()

    trained(user)
    result = api.Result(user.project, 0)
    commands = {"onnx": "network as ONNX", "py": "network as NumPy script", "json": "weights as JSON"}
    for ending, text in (commands | {"csv": "history as CSV"}).items():
        user.choose(menu, f"The {text}…")
        user.name_file(tmp_path / "window")
        result.export(tmp_path / f"python.{ending}")
        assert (tmp_path / f"window.{ending}").read_bytes() == (tmp_path / f"python.{ending}").read_bytes()
    assert runpy.run_path(str(tmp_path / "window.py"))["predict"]([5, 3.4, 1.4, 0.2]) == ["setosa"]


def test_a_maximised_view_gives_a_larger_picture(user, tmp_path):
    trained(user)
    small = QImage(str(saved(user, views(user)["MSE by epoch"], tmp_path / "small.png")))
    user.window.hall.stage.maximise(user.window.training.curve)
    user.settle()
    assert list(views(user)) == ["MSE by epoch"]
    large = QImage(str(saved(user, views(user)["MSE by epoch"], tmp_path / "large.png")))
    assert large.width() > 2 * small.width()
