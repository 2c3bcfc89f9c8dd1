"""Grading a folder of hand-ins, and reading the result."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from workbench.lessons.grading import Grades, grade
from workbench.lessons.lesson import Lesson
from workbench.lessons.markup import plain
from workbench.lessons.questions import Sentence
from workbench.project.wording import count
from workbench.ui.files import Files
from workbench.ui.jobs import Progress
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row
from workbench.ui.widgets.file_dialog import FileDialog
from workbench.ui.widgets.table import Cell, Table, TableModel
from workbench.ui.workspace import Workspace


def ask_to_grade(workspace: Workspace, files: Files, over: QWidget, lab: Lesson | Path) -> None:
    def mark(folder: Path) -> None:
        def show(grades: Grades) -> None:
            GradeBook(workspace, files, over.window(), grades, folder).show()

        work = partial(grade, lab, folder, progress := Progress())
        workspace.work_slowly("Grade the hand-ins", work, show, progress=progress)

    files.ask_for_folder("Choose the folder of hand-ins", mark)


class _Marks(TableModel):
    def __init__(self, table: Table, workspace: Workspace, grades: Grades) -> None:
        super().__init__(table)
        self._workspace, self._grades = workspace, grades
        self.numbers = [
            one.number for one in grades.lab.asked() if one.question.marks and one.question.kind != "sentence"
        ]
        self.show_names(range(1, len(grades.hand_ins) + 1), ["Student", f"Total of {grades.out_of:g}", *self.numbers])

    def value(self, row: int, column: int) -> float | str:
        one = self._grades.hand_ins[row]
        if column == 0:
            return "⚠ " * bool(one.problem) + (one.student or one.file)
        figure = one.total if column == 1 else one.marks.get(self.numbers[column - 2])
        return "" if figure is None else figure

    def cell(self, row: int, column: int) -> Cell:
        value, theme = self.value(row, column), self._workspace.theme
        is_bad = value == 0 or (column == 0 and self._grades.hand_ins[row].problem)
        text = value if isinstance(value, str) else f"{value:g}"
        return Cell(text, theme.bad if is_bad else theme.text, figures_font(12, bold=column == 1))

    def explain(self, row: int, column: int) -> str:
        return self._grades.hand_ins[row].problem or self._grades.hand_ins[row].file


class GradeBook(QDialog):
    def __init__(self, workspace: Workspace, files: Files, window: QWidget, grades: Grades, folder: Path) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Grades")
        self._workspace, self._files, self.grades, self._folder = workspace, files, grades, folder
        self.table, self.answers = Table(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.table.setAccessibleName("Marks")
        self.answers.setAccessibleName("The selected student's answers")
        self.table.setModel(marks := _Marks(self.table, workspace, grades))
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self.table.fit_columns([170, 84, *[44] * len(marks.numbers)])
        self.table.selectionModel().currentRowChanged.connect(self._show_answers)
        self.table.selectRow(0)
        problems = sum(bool(one.problem) for one in grades.hand_ins)
        by_hand = sum(one.question.marks for one in grades.lab.asked() if isinstance(one.question, Sentence))
        summary = [count(len(grades.hand_ins), "hand-in"), *[f"{problems} to look into"] * bool(problems)]
        summary += [f"{by_hand:g} more for written answers, for you to give"] * bool(by_hand)
        self.save = Button("Save as CSV…", clicked=self._ask_to_save, role="action")
        self.look = Button("Open this hand-in", clicked=self._open, role="framed")
        self.note = label(role="caption")
        body = row(self.table, self.answers)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        foot = row(self.note, STRETCH, self.look, Button("Close", clicked=self.close, role="framed"), self.save)
        title = label(grades.lab.title, "heading", wrap=True)
        self.setLayout(column(title, label(" · ".join(summary), "caption"), body, foot, margins=(16,) * 4))
        self.resize(940, 560)

    def _show_answers(self, index: QModelIndex) -> None:
        one = self.grades.hand_ins[index.row()]
        parts = [one.file, one.problem]
        for _, number, question in self.grades.lab.asked() if one.answers else ():
            marks = f"  [{one.marks[number]:g} of {question.marks:g}]" if number in one.marks else ""
            answer = f"{one.answers[number] or 'Not answered.'}\n{one.reasons.get(number, '')}".rstrip()
            parts.append(f"{number}  {plain(question.prompt).strip()}{marks}\n→ {answer}")
        self.answers.setPlainText("\n\n".join(filter(None, parts)))

    def _open(self) -> None:
        self._files.open(self._folder / self.grades.hand_ins[self.table.currentIndex().row()].file)

    def _ask_to_save(self) -> None:
        def write(path: Path) -> None:
            saved = lambda: self.note.setText(f"Saved {path.name}.")  # noqa: E731
            self._files.write(path, partial(self.grades.save, path), saved)

        name = self._files.name_for(f"{self.grades.lab.title} grades", ".csv")
        FileDialog(self, "Save the grades", "CSV (*.csv)", self._folder).ask(write, name, ".csv")
