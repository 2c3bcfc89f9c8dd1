"""Edits to a lab. Each gives a lab that can be saved and opened, or raises `InputError`."""

import secrets
from collections.abc import Sequence
from typing import Any

from workbench.errors import InputError
from workbench.lessons.lesson import MOST_QUESTIONS, MOST_STEPS, Lesson, Look, Scene, Step
from workbench.lessons.locks import LOCKS, Lock
from workbench.lessons.scenes import captured
from workbench.project.project import Project

Content = dict[str, Any]
"""A part of a lab, as it is in the file."""
_OF_ONE_STEP: set[Lock] = {"training", "tab"}
"""They hold a student back until a later step."""


def _name() -> str:
    return secrets.token_hex(6)


def new_lab(project: Project, look: Look) -> Lesson:
    step = Step(title="", scene=Scene(project=(name := _name())), look=look)
    content = {"format": "neural-workbench-lesson", "version": 1, "id": _name(), "title": "A new lab", "steps": [step]}
    return Lesson.of(content | {"projects": {name: captured(project)}})


def copy_of(lesson: Lesson) -> Lesson:
    """Hand-ins for the one are not taken for the other's."""
    return changed(lesson, id=_name())


def changed(lab: Lesson, **changes: Any) -> Lesson:
    return Lesson.of(dict(lab) | changes)


def with_step(lab: Lesson, at: int, **changes: Any) -> Lesson:
    return changed(lab, steps=replaced(lab.steps, at, dict(lab.steps[at]) | changes))


def with_scene(lab: Lesson, at: int, project: Project, look: Look) -> Lesson:
    used = {step.scene.project for step in lab.steps if step.scene}
    projects = {name: one for name, one in lab.projects.items() if name in used} | {
        (name := _name()): captured(project)
    }
    return with_step(changed(lab, projects=projects), at, scene=Scene(project=name), look=look)


def with_new_step(lab: Lesson, at: int, project: Project, look: Look) -> Lesson:
    if len(lab.steps) == MOST_STEPS:
        raise InputError(f"A lab has at most {MOST_STEPS} steps.")
    lab = changed(lab, steps=[*lab.steps[:at], Step(title=""), *lab.steps[at:]])
    return with_scene(lab, at, project, look)


def going_on(lab: Lesson, at: int) -> Lesson:
    """The step takes over the locks on the work that it shares, which students could otherwise change here."""
    held = {*lab.steps[at].locks, *(lab.locks_throughout(at - 1) - _OF_ONE_STEP)}
    return with_step(lab, at, scene=None, locks=[lock for lock in LOCKS if lock in held])


def ways_round(lab: Lesson, at: int) -> list[Lock]:
    """The step's locks that another step on the same work leaves open."""
    return [lock for lock in lab.steps[at].locks if lock not in lab.locks_throughout(at) | _OF_ONE_STEP]


def without_step(lab: Lesson, at: int) -> Lesson:
    """A step that went on from it takes over its scene."""
    if len(lab.steps) == 1:
        raise InputError("A lab needs one step at least.")
    if at + 1 < len(lab.steps) and lab.steps[at + 1].scene is None:
        lab = with_step(lab, at + 1, scene=lab.steps[at].scene)
    return changed(lab, steps=replaced(lab.steps, at))


def with_step_moved(lab: Lesson, at: int, to: int) -> Lesson:
    """A step that goes on from another keeps its data and network, though not the work done on them."""
    order = list(range(len(lab.steps)))
    order.insert(to, order.pop(at))
    steps = []
    for before, index in zip([None, *order], order, strict=False):
        follows = before is not None and lab.scene_step(before) == lab.scene_step(index)
        steps.append(dict(lab.steps[index]) | ({} if follows else {"scene": lab.scene_of(index)}))
    return changed(lab, steps=steps)


def with_new_question(lab: Lesson, at: int, kind: str, *, regression: bool) -> Lesson:
    if len(questions := lab.steps[at].questions) == MOST_QUESTIONS:
        raise InputError(f"A step has at most {MOST_QUESTIONS} questions.")
    first = {"measure": "mse", "value": 0.01} if regression else {"measure": "wrong", "value": 0}
    particulars: dict[str, Content] = {
        "choice": {"options": ["", ""], "answer": 1},
        "number": {"answer": 0},
        "sentence": {},
        "goal": {"conditions": [first | {"must_be": "at most"}]},
    }
    question = {"kind": kind, "id": _name(), "prompt": "", "marks": 1} | particulars[kind]
    return with_step(lab, at, questions=[*questions, question])


def with_question(lab: Lesson, at: int, index: int, **changes: Any) -> Lesson:
    questions = lab.steps[at].questions
    return with_step(lab, at, questions=replaced(questions, index, dict(questions[index]) | changes))


def with_key_from_scene(lab: Lesson, at: int, index: int, key: object) -> Lesson:
    """After New start, the weights on screen would not be those that the key is measured in."""
    lab = with_step(lab, at, locks=list(dict.fromkeys([*lab.steps[at].locks, "start"])))
    return with_question(lab, at, index, answer=key, of="scene")


def without_question(lab: Lesson, at: int, index: int) -> Lesson:
    return with_step(lab, at, questions=replaced(lab.steps[at].questions, index))


def unfinished(lab: Lesson) -> str:
    """The first thing that students would find blank."""
    for _, number, question in lab.asked():
        if not question.prompt.strip():
            return f"Question {number} has no words yet."
        if not all(option.strip() for option in getattr(question, "options", ())):
            return f"Question {number} has an empty option."
    return ""


def replaced(parts: Sequence[Any], at: int, *instead: Any) -> list[Any]:
    """With nothing instead, the part is left out."""
    return [*parts[:at], *instead, *parts[at + 1 :]]
