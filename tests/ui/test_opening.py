"""Opening data through the preview, and refusing it."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

import workbench
from tests.formats.manifest import MANIFEST, NAMED_TARGETS, assert_as_listed
from workbench.ui.importing import attempt

TABLE = "width;height;price;fruit\n" + "".join(
    f"{i % 7},5;{i % 5 + 3 * (i % 2)};{i * 1.3 % 9:.1f};{('pear', 'plum')[i % 2]}\n".replace(".", ",")
    for i in range(40)
)


@pytest.fixture
def fruit(tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text(TABLE)
    return path


def preview_of(user, *paths):
    user.window.files.open_many(paths)
    user.settle()
    return user.preview


def pick(user, box, text):
    user.pick(box, text)
    user.settle()


def test_a_file_from_the_dialog_gets_a_layer_and_trains(user, fruit):
    user.window.files.ask_to_open()
    user.name_file(fruit)
    assert "40 rows, 3 inputs, 2 classes" in user.preview.summary.text()
    user.qtbot.keyClick(user.preview, Qt.Key.Key_Return)
    user.settle()
    user.click(user.window.designer.more_layers)
    user.train()
    history = user.project.run.history
    assert len(user.project.settings.hidden) == 2
    assert history.mse[-1] < history.mse[0] / 2


def test_a_dropped_file_opens(user, fruit):
    user.drop(fruit)
    user.settle()
    user.accept_preview()
    assert user.project.dataset.classes == ("pear", "plum")


def test_the_target_can_be_corrected_without_reading_again(user, fruit):
    preview = preview_of(user, fruit)
    fruit.unlink()
    pick(user, preview.form.target, "price")
    assert preview.form.task.currentText() == "Regression (guessed)"
    user.accept_preview()
    assert (user.project.dataset.task, user.project.targets.names) == ("regression", ("price",))


def test_roles_and_kinds_change_in_place_and_several_at_once(user, fruit):
    sheet = preview_of(user, fruit).sheet
    headings = sheet.table.headings
    user.click(headings.viewport(), headings.pickers(1)[1].center())
    user.choose(user.dialog(QMenu), "Category")
    user.settle()
    for section, keys in ((0, Qt.KeyboardModifier.NoModifier), (2, Qt.KeyboardModifier.ControlModifier)):
        name = headings.pickers(section)[0].translated(0, -24).center()
        user.qtbot.mouseClick(headings.viewport(), Qt.MouseButton.LeftButton, keys, name)
    pick(user, sheet.role, "Ignored")
    sheet.table.setFocus()
    user.qtbot.keyClick(sheet.table, Qt.Key.Key_Return)
    user.settle()
    assert [(column.name, column.kind) for column in user.project.dataset.inputs] == [("height", "category")]


def test_a_file_that_cannot_be_read_is_cured_in_the_preview(user, tmp_path):
    (tmp_path / "odd.txt").write_text("w:h:kind\n1:2:a\n3:-99:b\n5:6:a\n")
    preview = preview_of(user, tmp_path / "odd.txt")
    assert preview.failure.isVisible()
    assert preview.sheet.text.isVisible()
    assert "3:-99:b" in preview.sheet.text.toPlainText()
    pick(user, preview.form.dialect.choices["separator"], "Colon")
    assert preview.sheet.table.isVisible()
    user.type(preview.form.dialect.missing, "-99")
    user.settle()
    assert preview.sheet.table.model().index(1, 1).data() == "missing"
    user.accept_preview()
    assert (user.project.dataset.classes, user.project.dataset.inputs[1].missing.sum()) == (("a", "b"), 1)


def test_roles_that_do_not_work_can_be_taken_back(user, fruit):
    preview = preview_of(user, fruit)
    pick(user, preview.form.task, "Regression")
    assert "Regression needs numbers" in preview.failure.text()
    pick(user, preview.form.target, "price")
    assert preview.ok.isEnabled()


def test_the_controls_show_the_guesses(user, fruit):
    choices = preview_of(user, fruit).form.dialect.choices
    shown = [box.currentText() for box in choices.values() if box.isVisible()]
    assert shown == [f"{guess} (guessed)" for guess in ("Semicolon", "Comma", "Yes", "UTF-8")]


def test_another_sheet_is_chosen_even_after_one_that_fails(user, tmp_path):
    book = openpyxl.Workbook()
    for title, kinds in (("one", "ab"), ("two", "cd")):
        sheet = book.create_sheet(title)
        for row in (["x", "kind"], [1, kinds[0]], [2, kinds[1]]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    preview = preview_of(user, tmp_path / "book.xlsx")
    assert preview.form.dialect.choices["sheet"].currentText() == "one (guessed)"
    pick(user, preview.form.dialect.choices["sheet"], "Sheet")
    assert "empty" in preview.failure.text()
    pick(user, preview.form.dialect.choices["sheet"], "two")
    user.accept_preview()
    assert user.project.dataset.classes == ("c", "d")


def test_a_test_file_is_chosen_and_dropped(user, fruit, tmp_path):
    (tmp_path / "more.csv").write_text("\n".join(TABLE.splitlines()[:6]))
    preview = preview_of(user, fruit)
    user.click(preview.form.test)
    user.name_file(tmp_path / "more.csv")
    assert "45 rows (5 for the test)" in preview.summary.text()
    assert "Also in the training data: 5 of the 5" in preview.notes.toPlainText()
    user.click(preview.form.drop_test)
    user.settle()
    assert preview.summary.text().startswith("40 rows,")


def test_several_files_are_one_class_each(user, tmp_path):
    (tmp_path / "a<b.csv").write_text("w,h\n1.5,2.5\n1.7,2.1\n")
    (tmp_path / "c&d.csv").write_text("w,h\n4.5,6.5\n4.1,6.2\n")
    form = preview_of(user, *tmp_path.glob("*.csv")).form
    pick(user, form.target, "h")
    assert "1 number to learn" in user.preview.summary.text()
    pick(user, form.target, "The files' names")
    user.accept_preview()
    assert user.project.dataset.classes == ("a<b", "c&d")


def test_the_clipboard_is_imported_even_if_enter_comes_before_the_reading_ends(user):
    QApplication.clipboard().setText(" ")
    user.window.files.import_clipboard()
    assert "no table" in user.window.refusal.text()
    QApplication.clipboard().setText(TABLE.replace(";", "\t"))
    user.window.files.import_clipboard()
    user.preview.ok.click()
    user.settle()
    assert (user.project.dataset.name, user.project.dataset.rows) == ("Pasted data", 40)


def test_cancel_ends_the_reading_itself(user, fruit, monkeypatch):
    def endless(sources, dialect, progress, opened):
        while True:
            progress(0.5)

    monkeypatch.setattr(attempt.sources, "load", endless)
    before = user.project
    user.window.files.open(fruit)
    user.until(lambda: "50%" in user.preview.status.text())
    user.click(user.preview.cancel)
    user.settle()
    assert (user.project, user.preview) == (before, None)


def test_a_file_from_the_command_line_is_previewed_only_if_it_cannot_be_read(user, fruit):
    user.window.files.open(str(fruit))
    user.settle()
    assert (user.project.dataset.rows, user.preview) == (40, None)
    fruit.write_text(TABLE + "1;2\n")
    user.window.files.open(str(fruit))
    user.settle()
    assert "Line 42" in user.preview.failure.text()


def test_exported_data_reads_back(user, fruit, tmp_path):
    user.open(fruit)
    user.window.files.ask_to_export_data()
    user.name_file(tmp_path / "out.csv")
    pairs = zip(workbench.load(tmp_path / "out.csv").columns, user.project.dataset.columns, strict=True)
    assert all((one.values == other.values).all() for one, other in pairs)


def test_every_real_file_opens_as_its_manifest_says(user, real_data):
    for name in MANIFEST:
        preview = preview_of(user, real_data / name)
        for number in NAMED_TARGETS.get(name, ()):
            pick(user, preview.form.target, f"column {number}")
        columns = [shown.column for shown in preview.sheet.table.model().shown]
        user.accept_preview()
        assert_as_listed(name, user.project.dataset, columns)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 8, "text"),
        (b"a,b,c\n1,2,x\n3,4,y\n5,6,7,8,x\n1,1,y\n", "line 4"),
        (b"a,b,kind\n1,2,x\n3,4,x\n5,7,x\n", "one class"),
    ],
)
def test_a_bad_file_is_refused_and_the_run_goes_on(user, tmp_path, content, cause):
    user.start_endless_run()
    dataset, reached = user.project.dataset, user.project.run.epoch
    (tmp_path / "bad.csv").write_bytes(content)
    user.drop(tmp_path / "bad.csv")
    user.until(user.preview.failure.text)
    assert cause in user.preview.failure.text().lower()
    assert not user.preview.ok.isEnabled()
    user.click(user.preview.cancel)
    assert user.project.dataset is dataset
    user.until(lambda: user.project.run.epoch > reached)


def test_undo_brings_back_the_trained_network(user):
    user.set(epochs="5")
    user.train()
    trained = user.project.network
    user.open("wine")
    user.window.menus.undo.trigger()
    assert user.project.network is trained
