"""Lessons and hand-ins on disk. docs/lesson-files.md describes them."""

import json
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from workbench.errors import InputError
from workbench.formats.atomic import atomic_write
from workbench.formats.nnwb import archive
from workbench.formats.nnwb.archive import Arrays, Folder, Zipped
from workbench.formats.project_file import project_in, put_project
from workbench.formats.sources import explained
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.endings import HAND_IN, LESSON
from workbench.lessons.lesson import Lesson, Title, first_fault
from workbench.lessons.measures import Model
from workbench.project.project import Project
from workbench.resources import RESOURCES

_LESSON, _HAND_IN = "lesson.toml", "hand-in.json"
_LONGEST_TEXT = 2_000_000
LONGEST_ANSWER = 20_000
_Name = Annotated[str, Field(pattern=r"^\d{1,4}$")]


class _SavedAnswer(Model):
    text: Annotated[str, Field(max_length=LONGEST_ANSWER)]
    project: _Name | None
    right: bool | None


class _SavedAttempt(Model):
    format: Literal["neural-workbench-hand-in"]
    version: Literal[1]
    lesson: str
    student: Title
    step: int = Field(ge=0)
    answers: dict[str, _SavedAnswer]
    benches: dict[int, _Name]


@cache
def built_in() -> dict[Path, Lesson]:
    """Each lesson by its folder, in the order of teaching."""
    files = sorted((RESOURCES / "lessons").glob(f"*/{_LESSON}"))
    return {file.parent: _parsed_lesson(file.read_bytes()) for file in files}


def open_lesson(path: Path) -> Lesson:
    with explained(path), archive.opened(path, _LESSON, "It is not a Neural Workbench lesson.") as zipped:
        return _take_lesson(zipped)


def save_lesson(lesson: Lesson, path: Path) -> None:
    arrays = Arrays()
    _write(path, LESSON, _put_lesson(arrays, lesson), arrays)


def open_hand_in(path: Path, lab: Lesson | None = None) -> Attempt:
    """Given the instructor's `lab`, only the answers are read, and the copy of the lab inside is ignored."""
    with explained(path), archive.opened(path, _HAND_IN, "It is not a Neural Workbench hand-in.") as zipped:
        try:
            saved = _SavedAttempt.model_validate(_parsed(zipped.text(_HAND_IN), json.loads))
        except ValidationError as failure:
            raise InputError(f"The file is damaged. {first_fault(failure)}") from None
        lesson, project = lab or _take_lesson(zipped), cache(lambda name: project_in(zipped, f"work/{name}"))
        if saved.lesson != lesson.id:
            raise InputError("It is a hand-in for another lab.")
        answers = {
            question.id: Answer(one.text, project(one.project) if one.project else None, one.right)
            for _, _, question in lesson.asked()
            if (one := saved.answers.get(question.id))
        }
        steps = range(0 if lab else len(lesson.steps))
        benches = {step: project(name) for step, name in saved.benches.items() if step in steps}
        return Attempt(lesson, saved.student, min(saved.step, len(lesson.steps) - 1), answers, benches)


def save_hand_in(attempt: Attempt, path: Path) -> None:
    arrays = Arrays()
    texts = _put_lesson(arrays, attempt.lesson.for_students())
    names: dict[Project, str] = {}

    def put(project: Project) -> str:
        if project not in names:
            names[project] = name = str(len(names) + 1)
            texts.update(_put_project(arrays, f"work/{name}", project))
        return names[project]

    description = {
        "format": "neural-workbench-hand-in",
        "version": 1,
        "lesson": attempt.lesson.id,
        "student": attempt.student,
        "step": attempt.step,
        "answers": {
            key: {"text": one.text, "project": one.project and put(one.project), "right": one.right}
            for key, one in attempt.answers.items()
        },
        "benches": {step: put(project) for step, project in attempt.benches.items()},
    }
    _write(path, HAND_IN, {_HAND_IN: json.dumps(description, indent=1).encode()} | texts, arrays)


def _write(path: Path, ending: str, texts: Mapping[str, bytes], arrays: Arrays) -> None:
    if not path.name.lower().endswith(ending):  # or it could replace another kind of file
        raise InputError(f"The name must end in {ending}, so {path.name} was not written.")
    archive.check_size(texts, arrays)
    with atomic_write(path) as file:
        archive.write(file, texts, arrays)


def _put_project(arrays: Arrays, folder: str, project: Project) -> dict[str, bytes]:
    return {f"{folder}/{archive.TEXT}": put_project(Folder(arrays, folder), project)}


def _put_lesson(arrays: Arrays, lesson: Lesson) -> dict[str, bytes]:
    import tomli_w

    content = lesson.model_dump(exclude_defaults=True, exclude_none=True)
    texts = {_LESSON: tomli_w.dumps(content, multiline_strings=True).encode(errors="replace")}
    _parsed_lesson(texts[_LESSON])  # what could not be opened again is not saved
    for name in _captured(lesson):
        texts |= _put_project(arrays, f"scenes/{name}", lesson.projects[name])
    return texts


def _take_lesson(zipped: Zipped) -> Lesson:
    lesson = _parsed_lesson(zipped.text(_LESSON))
    projects = {name: project_in(zipped, f"scenes/{name}") for name in _captured(lesson)}
    return lesson.model_copy(update={"projects": projects})


def _captured(lesson: Lesson) -> list[str]:
    return sorted({step.scene.project for step in lesson.steps if step.scene and step.scene.project})


def _parsed_lesson(text: bytes | bytearray) -> Lesson:
    return Lesson.of(_parsed(text, tomllib.loads))


def _parsed(text: bytes | bytearray, parse: Callable[[str], Any]) -> dict[str, Any]:
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"Its text is longer than the limit of {_LONGEST_TEXT:,} bytes.")
    try:
        content = parse(text.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise archive.damaged(str(error)[:200].rstrip(".")) from None
    archive.require(isinstance(content, dict), "its text is not a table")
    if isinstance(version := content.get("version"), int) and version > 1:
        raise InputError("It was saved by a newer Neural Workbench. Update the workbench to open it.")
    return content
