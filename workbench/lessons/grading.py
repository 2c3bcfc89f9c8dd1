"""Marks a folder of hand-ins afresh, by the instructor's copy of the lab."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.errors import InputError
from workbench.formats.atomic import write_bytes
from workbench.formats.csv_tables import line
from workbench.formats.project_file import is_project_file
from workbench.lessons.attempt import Attempt, in_words
from workbench.lessons.endings import HAND_IN, is_hand_in, is_lesson
from workbench.lessons.files import open_hand_in, open_lesson
from workbench.lessons.lesson import Lesson
from workbench.lessons.marking import Marker
from workbench.lessons.markup import plain
from workbench.lessons.questions import Goal, Sentence
from workbench.lessons.scenes import Scenes, same_name


@dataclass(frozen=True)
class Graded:
    """One hand-in. `marks` and `answers` go by the question's number, such as "2.1"."""

    file: str
    student: str = ""
    marks: dict[str, float] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    reasons: dict[str, str] = field(default_factory=dict)
    """Why a number got no marks."""

    @property
    def total(self) -> float | None:
        """None if the file could not be read."""
        return sum(self.marks.values()) if self.answers or not self.problem else None


@dataclass(frozen=True, eq=False, repr=False)
class Grades:
    lab: Lesson
    hand_ins: list[Graded]

    @property
    def out_of(self) -> float:
        return out_of(self.lab)

    def rows(self) -> Iterator[list[str]]:
        """A header, and a row for each hand-in."""
        header = ["student", "file", "total", "out of", "problem"]
        for _, number, question in self.lab.asked():
            by_hand = ", to give" * isinstance(question, Sentence)
            header += [f"{number} marks (of {question.marks:g}{by_hand})"] * bool(question.marks)
            header.append(f"{number} {' '.join(plain(question.prompt).split())}")
        yield header
        for one in self.hand_ins:
            cells = [one.student, one.file, _figure(one.total), _figure(self.out_of), one.problem]
            for _, number, question in self.lab.asked():
                cells += [_figure(one.marks.get(number))] * bool(question.marks) + [one.answers.get(number, "")]
            yield cells

    def csv(self) -> str:
        return "".join(map(line, self.rows()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As CSV, marked as UTF-8 for spreadsheets."""
        write_bytes(Path(path), self.csv().encode("utf-8-sig", errors="replace"))

    def __repr__(self) -> str:
        return f"<Grades of {len(self.hand_ins)} hand-ins>"


def out_of(lab: Lesson) -> float:
    """Sentences are left out: their marks are the instructor's to give."""
    return sum(one.question.marks for one in lab.asked() if not isinstance(one.question, Sentence))


def grade(
    lab: Lesson | str | os.PathLike[str],
    folder: str | os.PathLike[str],
    progress: Callable[[float], None] = lambda _: None,
) -> Grades:
    """Mark every hand-in in the folder, and in the folders within it."""
    lesson, folder = lab if isinstance(lab, Lesson) else open_lesson(Path(lab)), Path(folder)
    if not lesson.has_keys:
        raise InputError("That is the students' copy of the lab, which has no answers. Grade with your own copy.")
    if not folder.is_dir():
        raise InputError(f"There is no folder “{folder}”.")
    # A Mac's zip files come with a hidden twin of each file.
    paths = sorted(path for path in folder.rglob("*") if not path.name.startswith("._") and not path.is_dir())
    if not any(map(is_hand_in, paths)):
        raise InputError(f"There is no hand-in ({HAND_IN}) in “{folder}”.")
    paths = [path for path in paths if is_hand_in(path) or _is_stray(path, lab)]
    scenes, hand_ins = Scenes(lesson), []
    for step in range(len(lesson.steps)):
        scenes.untrained(step, "")  # a fault of the lab's own is not each student's
    for done, path in enumerate(paths):
        progress(done / len(paths))
        hand_ins.append(_grade_one(scenes, path, path.relative_to(folder).as_posix()))
    return Grades(lesson, _with_twins_noted(hand_ins))


def _is_stray(path: Path, lab: Lesson | str | os.PathLike[str]) -> bool:
    """A student may hand in the wrong file, and should not go missing for it."""
    if not is_lesson(path):
        return is_project_file(path) or path.suffix.lower() == ".zip"
    if not isinstance(lab, Lesson):
        return path.resolve() != Path(lab).resolve()
    try:
        return not open_lesson(path).shows_keys
    except InputError:
        return True


def _grade_one(scenes: Scenes, path: Path, name: str) -> Graded:
    try:
        attempt = open_hand_in(path, scenes.lesson)
    except InputError as error:
        return Graded(name, problem=str(error))
    return graded(scenes, attempt, name)


def graded(scenes: Scenes, attempt: Attempt, name: str = "") -> Graded:
    marker, marks, answers, reasons = Marker(scenes, attempt.student), {}, {}, {}
    for step, number, question in scenes.lesson.asked():
        answer = attempt.answer(question)
        if isinstance(question, Goal) or question.marks:
            verdict = marker.mark(step, question, answer)
            if question.marks and verdict.right is not None:
                marks[number] = question.marks * verdict.right
            if isinstance(question, Goal):
                answer = answer._replace(text=verdict.measured, right=verdict.right)
            elif not verdict.right and (verdict.note or verdict.truth):
                reasons[number] = verdict.note or f"Your key gives {verdict.truth}."
        answers[number] = in_words(question, answer)
    return Graded(name, attempt.student, marks, answers, reasons=reasons)


def _with_twins_noted(hand_ins: list[Graded]) -> list[Graded]:
    names = Counter(same_name(one.student) for one in hand_ins if one.student)
    twin = "Another hand-in has the same name or number."
    return [replace(one, problem=twin) if names[same_name(one.student)] > 1 else one for one in hand_ins]


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:g}"
