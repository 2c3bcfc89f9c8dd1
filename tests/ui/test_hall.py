import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.lessons.labs import lesson_of
from tests.ui.fitting import cut_off, every_page
from workbench.lessons.files import save_lesson
from workbench.ui.hall import zoom
from workbench.ui.hall.presenting import LEAST_ROOM
from workbench.ui.hall.stage import _tab_stops
from workbench.ui.widgets.sight import cards_in_sight

KEYS = Qt.Key


def press(user, *keys):
    for key in keys:
        user.window.activateWindow()
        user.until(user.window.isActiveWindow)
        user.qtbot.keyClick(QApplication.focusWidget() or user.window, key)
        user.settle()


def layout_of(user):
    window = user.window
    cards = [(card, card.mapTo(window, QPoint()), card.size()) for card in cards_in_sight(window)]
    return window.size(), window.windowState(), window.devicePixelRatioF(), cards


def curve_width(user):
    return max(item.opts["pen"].widthF() for item in user.window.training.curve.plot.items() if hasattr(item, "opts"))


def test_presenting_fills_the_screen_at_another_scale_and_leaves_no_trace(user):
    window, screen = user.window, user.window.screen()
    user.train()
    before, room, thin = layout_of(user), screen.size(), curve_width(user)
    press(user, KEYS.Key_F5)
    assert window.isFullScreen()
    assert window.devicePixelRatioF() == pytest.approx(room.width() / LEAST_ROOM.width(), abs=0.01)
    assert window.width() * window.devicePixelRatioF() == pytest.approx(room.width(), abs=1)
    assert curve_width(user) >= 1.5 * thin
    assert cut_off(window) == []
    press(user, KEYS.Key_Escape)
    assert (layout_of(user), screen.size(), curve_width(user)) == (before, room, thin)


@pytest.mark.parametrize("source", ["three-arms", "letters"])
def test_every_page_is_whole_in_the_least_room_that_presenting_gives(user, source):
    user.window.resize(LEAST_ROOM)
    user.open(source)
    for page in every_page(user):
        assert cut_off(user.window) == [], page


def test_without_a_way_to_zoom_it_is_still_full_screen_and_says_so(user, monkeypatch):
    monkeypatch.setattr(zoom, "_set_screen_factor", lambda: None)
    press(user, KEYS.Key_F11)
    assert (user.window.isFullScreen(), user.window.devicePixelRatioF()) == (True, 1)
    assert "cannot enlarge" in user.status


def test_closing_while_presenting_remembers_the_everyday_window(launch):
    user = launch()
    press(user, KEYS.Key_F5, KEYS.Key_F6)
    user.window.close_unasked()
    assert user.window.screen().devicePixelRatio() == 1
    assert not user.window.isFullScreen()
    assert min(launch().window.splitter.sizes()[:2]) >= 400


def test_a_blank_screen_swallows_the_key_that_ends_it(user):
    blank = user.window.hall.presenting.blank
    press(user, KEYS.Key_B)
    assert not blank.isVisible()
    press(user, KEYS.Key_F5, KEYS.Key_Period)
    assert user.window.grab().toImage().pixelColor(50, 50).name() == "#000000"
    press(user, KEYS.Key_PageDown)
    assert (blank.isVisible(), user.project.run) == (False, None)
    user.type(user.window.designer.form.fields["rate"].editor, ".5")
    assert (blank.isVisible(), user.project.settings.rate) == (False, 0.5)


def test_every_view_of_every_page_is_maximised_and_put_back(user):
    window, stage, seen = user.window, user.window.hall.stage, set()
    for page in every_page(user):
        before, stops = layout_of(user), _tab_stops(window.tabs)
        for view, title in stage.views().items():
            stage.maximise(view)
            user.qtbot.wait(1)
            assert view.size() == window.splitter.size(), (page, title)
            assert view is window.tabs or cards_in_sight(window) == [view]
            seen.add(title)
        stage.restore()
        user.settle()
        assert (layout_of(user), _tab_stops(window.tabs)) == (before, stops), page
    assert {"The network", "Decision map", "Confusion matrix", "Table of the data", "The whole Credit tab"} <= seen


def test_a_double_click_on_a_title_maximises_and_training_goes_on_in_it(user):
    card = user.window.training.curve
    for is_maximised in (True, False, True):
        user.qtbot.mouseDClick(card.title, Qt.MouseButton.LeftButton)
        assert (user.window.hall.stage.view is card) == is_maximised
    empty = card.grab().toImage()
    user.train()
    assert user.window.transport.epoch.value.text() == f"{user.project.run.epoch:,}"
    assert card.grab().toImage() != empty
    user.click(user.window.hall.restore)
    assert user.window.designer.isVisible()


def test_the_keys_and_the_menu_maximise_and_escape_goes_back_a_level(user):
    window, hall = user.window, user.window.hall
    press(user, KEYS.Key_F5, KEYS.Key_F6)
    assert hall.stage.view is window.designer
    press(user, KEYS.Key_F6)
    assert hall.stage.view is window.training.map
    user.choose(hall.maximise.menu(), "4  MSE by epoch")
    assert hall.stage.view is window.training.curve
    for _ in range(12):
        press(user, KEYS.Key_Tab)
        focused = QApplication.focusWidget()
        assert window.training.curve.isAncestorOf(focused) or not window.tabs.isAncestorOf(focused)
    press(user, KEYS.Key_Escape)
    assert (hall.stage.view, hall.presenting.is_on) == (None, True)
    window.designer.diagram.setFocus()
    press(user, KEYS.Key_F9)
    assert hall.stage.view is window.designer
    press(user, KEYS.Key_F9, KEYS.Key_Escape)
    assert (hall.stage.view, hall.presenting.is_on) == (None, False)


def test_a_maximised_card_gives_way_when_its_page_or_its_use_goes(user):
    window, stage = user.window, user.window.hall.stage
    stage.maximise(window.training.class_outputs)
    user.open("wave")
    assert (stage.view, window.training.class_outputs.isVisible(), window.training.fit.isVisible()) == (
        None,
        False,
        True,
    )
    window.show_tab("Decisions")
    user.settle()
    stage.maximise(list(stage.views())[1])
    window.decisions.show_page("Tests")
    user.settle()
    assert stage.view is None
    stage.maximise(window.designer)
    window.show_tab("Data")
    assert window.data.isVisible()


def test_the_clicker_steps_the_training_and_rewinds_it(user):
    press(user, KEYS.Key_PageUp, KEYS.Key_PageDown, KEYS.Key_PageDown)
    second = user.project.network.matrices[0].copy()
    press(user, KEYS.Key_PageDown)
    assert user.project.run.epoch == 3
    press(user, KEYS.Key_PageUp, KEYS.Key_PageUp, KEYS.Key_PageDown)
    assert (user.project.run.epoch, user.project.run.ahead.epoch) == (2, 3)
    assert (user.project.network.matrices[0] == second).all()
    press(user, *[KEYS.Key_PageUp] * 3)
    assert user.project.run.epoch == 0


def test_one_click_too_many_does_not_restart_a_finished_run(user):
    user.open("and")
    user.train()
    run = user.project.run
    press(user, KEYS.Key_PageDown)
    assert user.project.run is run
    assert user.status.startswith("The run is over.")


def test_the_clicker_turns_the_phases_while_they_are_in_sight(user):
    user.window.show_tab("Credit")
    user.settle()
    press(user, KEYS.Key_PageUp, KEYS.Key_PageDown, KEYS.Key_PageDown, KEYS.Key_PageUp)
    assert (user.window.credit.step.phases.currentRow(), user.project.run) == (1, None)


def test_a_focused_table_keeps_the_page_keys_unless_presenting(user):
    user.window.show_tab("Data")
    user.settle()
    table = user.window.data.sheet.table
    table.setFocus()
    press(user, KEYS.Key_PageDown)
    assert (table.currentIndex().row() > 5, user.project.run) == (True, None)
    press(user, KEYS.Key_F5, KEYS.Key_PageDown)
    assert user.project.run.epoch == 1


@pytest.fixture
def lesson(tmp_path):
    first = {"title": "First", "scene": {"data": "or"}, "look": {"tab": "Training"}}
    save_lesson(
        lesson_of(first, {"title": "Second", "look": {"tab": "Credit"}}, {"title": "Third"}), tmp_path / "a.nnlab"
    )
    return tmp_path / "a.nnlab"


def test_the_clicker_turns_a_lesson_and_the_phases_on_the_way(user, lesson):
    user.open(lesson)
    press(user, KEYS.Key_PageDown)
    lessons, phases = user.window.lessons, user.window.credit.step.phases
    press(user, *[KEYS.Key_PageDown] * (phases.count() - 1))
    assert (lessons.attempt.step, phases.currentRow()) == (1, phases.count() - 1)
    press(user, KEYS.Key_PageDown)
    assert (lessons.attempt.step, user.project.run) == (2, None)


def test_presenting_makes_room_for_a_lesson_unless_a_view_is_maximised(user, lesson):
    window = user.window
    press(user, KEYS.Key_F5)
    alone = window.devicePixelRatioF()
    user.open(lesson)
    assert window.devicePixelRatioF() < alone
    assert (window.tabs.width() >= 600, cut_off(window)) == (True, [])
    press(user, KEYS.Key_F6)
    assert (window.devicePixelRatioF(), window.lessons.isVisible(), cut_off(window)) == (alone, True, [])
