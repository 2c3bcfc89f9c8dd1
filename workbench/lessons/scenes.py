"""From a step's scene to the project that one student gets."""

import hashlib
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from workbench import api
from workbench.data.arrays import dataset_of
from workbench.errors import InputError
from workbench.learning.trainer import Trainer
from workbench.lessons.lesson import Lesson, Scene
from workbench.project import edits
from workbench.project.examples import EXAMPLES
from workbench.project.notebook import EMPTY
from workbench.project.project import Project


def same_name(student: str) -> str:
    """Letter case and spaces make no difference."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def captured(project: Project) -> Project:
    """Without the earlier runs and experiments, which could give an answer away."""
    run = project.run and replace(project.run, ahead=None)
    return replace(project, run=run, previous=None, before_rewinding=None, notebook=EMPTY)


def can_vary(project: Project) -> bool:
    """Whether another seed gives other weights, without losing any that were set or trained."""
    return project.run is None and not project.own_weights and project.settings.start != "zeros"


class Scenes:
    """Makes each of a lesson's scenes once, for any number of students."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._made: dict[int, Project] = {}

    def untrained(self, step: int, student: str) -> Project:
        lesson, step = self.lesson, self.lesson.scene_step(step)
        if step not in self._made:
            try:
                self._made[step] = self._make(lesson.scene_of(step))
            except InputError as error:
                raise InputError(f"The scene of step {step + 1} cannot be set. {error}") from None
        project = self._made[step]
        if not (lesson.varies and can_vary(project)):
            return project
        digest = hashlib.sha256(f"{lesson.id} {same_name(student)}".encode(errors="replace")).digest()
        return edits.change(project, seed=(project.settings.seed + int.from_bytes(digest[:4])) % 2**32)

    def project(self, step: int, student: str, progress: Callable[[float], None] = lambda _: None) -> Project:
        project = self.untrained(step, student)
        if not self.lesson.scene_of(step).trained:
            return project

        def carry_on(trainer: Trainer) -> bool:
            progress(trainer.epoch / max(1, project.settings.epochs))
            return True

        return api.finish(project, carry_on).project

    def _make(self, scene: Scene) -> Project:
        if scene.project:
            return self.lesson.projects[scene.project]
        if scene.inputs:
            dataset = replace(dataset_of(scene.inputs, scene.targets), name="A worked example", built_in=True)
            return Project.suggested(dataset, scene.settings, scene.weights, scene.frozen)
        if scene.data not in EXAMPLES:
            raise InputError(f"There is no built-in set called “{scene.data}”.")
        example = EXAMPLES[scene.data].using(**scene.values)
        settings = example.options(scene.settings) if scene.weights is None else scene.settings
        return Project.suggested(example.dataset(), settings, scene.weights, scene.frozen)
