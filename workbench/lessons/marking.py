"""Whether an answer is right. The panel and `grade` both ask here."""

import math
from typing import NamedTuple

from workbench.errors import InputError
from workbench.lessons import locks
from workbench.lessons.attempt import Answer, chosen_option, numbers_meant
from workbench.lessons.measures import Measure
from workbench.lessons.questions import Choice, Condition, Goal, Number, Question
from workbench.lessons.scenes import Scenes
from workbench.project.project import Project
from workbench.project.wording import number

OTHER_ROWS = "The rows or their split are not the ones that this step set."


class Reading(NamedTuple):
    """One condition of a goal, as it stands."""

    met: bool
    wanted: str
    found: str


class Verdict(NamedTuple):
    right: bool | None
    """None where only a person can say, or where this copy has no key."""
    note: str = ""
    readings: tuple[Reading, ...] = ()
    truth: str = ""
    """The number that was wanted of this student. It is for the instructor's eyes."""

    @property
    def measured(self) -> str:
        return " ".join(filter(None, [self.note, *(f"{one.wanted} (was {one.found})." for one in self.readings)]))


def needs_work(question: Question) -> bool:
    """Whether its answer comes with the student's project."""
    return isinstance(question, Goal) or (isinstance(question, Number) and question.of == "work")


class Marker(NamedTuple):
    scenes: Scenes
    student: str

    def mark(self, step: int, question: Question, answer: Answer) -> Verdict:
        match question:
            case Choice(answer=int(key)):
                return Verdict(chosen_option(question, answer) == key)
            case Number(answer=key) if key is not None:
                return self._mark_number(step, question, key, answer)
            case Goal():
                return self._mark_goal(step, question, answer.project) if answer.project else Verdict(False)
        return Verdict(None)

    def _mark_goal(self, step: int, goal: Goal, work: Project) -> Verdict:
        readings = tuple(_read(condition, work) for condition in goal.conditions)
        fault = self._fault(step, work, own_data=goal.own_data)
        return Verdict(not fault and all(one.met for one in readings), fault, readings)

    def _mark_number(self, step: int, question: Number, key: float | Measure, answer: Answer) -> Verdict:
        if not (meant := numbers_meant(answer.text)):
            return Verdict(False, "That is not a number." * bool(answer.text))
        if isinstance(key, Measure):
            project = self.scenes.project(step, self.student) if question.of == "scene" else answer.project
            if project is None:
                return Verdict(False, "The network that it is about is missing.")
            if question.of == "work" and (fault := self._fault(step, project, own_data=question.own_data)):
                return Verdict(False, fault)
            try:
                truth = key.of(project)
            except InputError as error:
                return Verdict(False, str(error))
        else:
            truth = key
        is_right = not isinstance(truth, str) and any(one.is_near(truth, truth, question.tolerance) for one in meant)
        return Verdict(is_right, truth=truth if isinstance(truth, str) else number(truth, 8))

    def _fault(self, step: int, work: Project, *, own_data: bool) -> str:
        given = self.scenes.untrained(step, self.student)
        if not (own_data or locks.same_rows(given, work)):
            return OTHER_ROWS
        lesson = self.scenes.lesson
        held = lesson.locks_throughout(step) - ({"training"} if lesson.scene_of(step).trained else set())
        lock = locks.broken(held, given, work)
        return f"The work does not keep to the lock on {locks.LOCKS[lock]}." if lock else ""


def wanted_by(condition: Condition) -> str:
    if (condition.measure, condition.must_be, condition.value) == ("stopped", "other than", "not yet"):
        return "The run has ended"
    words, relation = condition.words, {"equal to": "", "other than": "not "}.get(condition.must_be)
    name = words[0].upper() + words[1:] if words[0].isascii() else words
    return f"{name}: {f'{condition.must_be} ' if relation is None else relation}{_shown(condition.value)}"


def _read(condition: Condition, project: Project) -> Reading:
    try:
        found = condition.of(project)
    except InputError as error:
        return Reading(False, wanted_by(condition), str(error).removesuffix("."))
    return Reading(_holds(condition, found), wanted_by(condition), _shown(found))


def _holds(condition: Condition, found: float | str) -> bool:
    wanted = condition.value
    if isinstance(found, str) or isinstance(wanted, str):
        same = "".join(_shown(found).split()).casefold() == "".join(_shown(wanted).split()).casefold()
        return {"equal to": same, "other than": not same}.get(condition.must_be, False)
    same = math.isclose(found, wanted, rel_tol=1e-9, abs_tol=1e-12)  # another processor must not tip the mark
    outcomes = {"at most": same or found < wanted, "at least": same or found > wanted, "equal to": same}
    return outcomes.get(condition.must_be, not same and math.isfinite(found))


def _shown(value: float | str) -> str:
    return value if isinstance(value, str) else number(value, 4)
