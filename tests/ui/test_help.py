import re
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QGuiApplication, QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.fitting import cut_off, every_page
from workbench.learning import settings as declared
from workbench.resources import MANUAL
from workbench.ui.manual.keys import sheet
from workbench.ui.theme import DARK
from workbench.ui.widgets.explanation import Explanation

ROOT = Path(__file__).parents[2]


def open_manual(user, entry="Manual"):
    user.choose(user.window.menus.help, entry)
    assert user.window.help.manual.isVisible()
    return user.window.help.manual


def explanation_shown(user):
    popup = user.dialog(Explanation)
    assert cut_off(popup) == []
    texts = [one.text() for one in popup.findChildren(QLabel)]
    user.qtbot.keyClick(popup, Qt.Key.Key_Escape)
    assert QApplication.activePopupWidget() is None
    return texts


def press_f1(user, control):
    user.window.activateWindow()
    control.setFocus()
    user.until(control.hasFocus)
    user.qtbot.keyClick(control, Qt.Key.Key_F1)


@pytest.mark.parametrize("name", declared.Settings.model_fields)
def test_every_setting_has_a_short_explanation_with_something_to_try(name):
    advice = declared.advice(name)
    assert 100 < len(advice) < 300
    assert re.search(r"\b[Tt]ry\b", advice)


def test_every_field_explains_its_setting_on_a_click(user):
    form = user.window.designer.form
    user.click(form.more)
    for name, field in form.fields.items():
        user.click(field.explain)
        assert explanation_shown(user)[:3] == [declared.title(name), declared.description(name), declared.advice(name)]


def test_f1_explains_the_setting_that_has_the_focus(user):
    designer = user.window.designer
    hidden, output = designer.layer_bar.layers[1], designer.layer_bar.layers[3]
    controls = {
        "rate": designer.form.fields["rate"].editor,
        "hidden": hidden.units,
        "activation": hidden.activation,
        "output_activation": output.activation,
    }
    for name, control in controls.items():
        press_f1(user, control)
        assert declared.advice(name) in explanation_shown(user)


def test_the_networks_switches_are_explained_from_their_menu(user):
    user.choose(user.window.menus.network, "What these do")
    assert user.window.help.manual.reader.textCursor().block().text() == "Shortcuts"


def test_f1_elsewhere_opens_the_page_of_the_tab(user):
    user.window.show_tab("Decisions")
    press_f1(user, user.window)
    assert user.window.help.manual.page.title == "The Decisions tab"


def test_every_page_is_listed_and_every_link_arrives(user):
    manual = open_manual(user)
    assert {page.name for page in manual.pages} >= {path.name for path in MANUAL.glob("*.md")}
    assert manual.titles.count() == len(manual.pages)
    links = {(page.name, to) for page in manual.pages for to in re.findall(r"\]\((?!https:)([^)]+)\)", page.text)}
    assert len(links) > 30
    for origin, to in sorted(links):
        path, _, anchor = to.partition("#")
        if not path:
            manual.follow(QUrl(origin))
        manual.follow(QUrl(to))
        assert (manual.page.name, manual.note.text()) == (path or origin, "")
        assert not anchor or anchor in manual.reader.headings(), to


def test_a_clicked_link_leads_on_and_back_returns(user):
    manual = open_manual(user)
    reader = manual.reader
    link = reader.document().find("rewind", 0)
    link.movePosition(QTextCursor.MoveOperation.Left, n=2)
    link.movePosition(QTextCursor.MoveOperation.Right, n=4)
    reader.setTextCursor(link)
    user.qtbot.wait(1)
    scrolled = reader.verticalScrollBar().value()
    user.click(reader.viewport(), reader.cursorRect().center())
    assert (manual.page.name, reader.textCursor().block().text()) == ("credit.md", "Rewinding")
    assert reader.viewport().rect().contains(reader.cursorRect())
    user.click(manual.back)
    assert (manual.page.name, reader.verticalScrollBar().value()) == ("window.md", scrolled)


def test_an_outside_link_is_only_copied(user):
    manual = open_manual(user)
    manual.follow(QUrl("https://example.invalid/page"))
    assert manual.page.name == "window.md"
    assert QGuiApplication.clipboard().text() == "https://example.invalid/page"
    assert "outside the manual" in manual.note.text()


def test_search_lists_the_pages_with_every_word_best_first(user):
    manual = open_manual(user)
    user.qtbot.keyClicks(manual.search, "MOMENTUM zigzags")
    assert [manual.titles.item(at).text() for at in range(manual.titles.count())] == ["Settings"]
    assert manual.reader.textCursor().block().text() == "Momentum α"
    user.qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.reader.textCursor().block().text().startswith("momentum takes")
    user.type(manual.search, "<b>[(*")
    assert (manual.titles.count(), manual.found.text()) == (0, "No page has all these words.")
    manual.search.clear()
    assert manual.titles.count() == len(manual.pages)


def test_the_manual_follows_the_theme(user):
    manual = open_manual(user)
    user.workspace.appearance.choose("dark")
    assert manual.reader.document().find("other edits").charFormat().foreground().color().name() == DARK.ink


def test_the_sheet_has_every_key_of_every_page(user):
    for _ in every_page(user):
        pass
    window = user.window
    bound = [one.shortcut() for one in window.findChildren(QAction)] + [
        one.key() for one in window.findChildren(QShortcut)
    ]
    names = {keys.toString(keys.SequenceFormat.NativeText).replace("Return", "Enter") for keys in bound} - {""}
    text = open_manual(user, "Keyboard shortcuts").page.text
    assert len(names) > 20
    assert {name for name in names if f"`{name}`" not in text} == set()


def test_the_sheet_follows_the_menus(user):
    user.window.menus.training.restart.setShortcut("F8")
    assert "| `F8` | Restart |" in sheet(user.window.menuBar())


def test_the_wheel_carries_the_manual():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["force-include"]["docs"] == wheel["force-include"]["resources"] + "/docs"
