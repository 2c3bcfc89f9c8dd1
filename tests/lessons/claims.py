"""Built-in lessons' scenes and keys, for checking what the lessons say. Steps and questions count from 1."""

from dataclasses import replace

import numpy as np

from workbench import api
from workbench.data.dataset import Part
from workbench.learning.network import Weight
from workbench.lessons.files import built_in
from workbench.lessons.measures import Measure
from workbench.lessons.questions import Choice
from workbench.lessons.scenes import Scenes, can_vary
from workbench.project import edits, weights
from workbench.project.time_travel import stepped


class Claims:
    def __init__(self, name, nudge=0.0, other_seed=0):
        self.lesson = next(one for one in built_in().values() if one.id == name)
        self._scenes, self._nudge, self._other_seed = Scenes(self.lesson), nudge, other_seed
        self.unchecked = {one.number for one in self.lesson.asked() if getattr(one.question, "prediction", False)}

    def scene(self, step, **settings):
        """Untrained. It takes the other seed only where a student could press New start."""
        project = self._scenes.untrained(step - 1, "")
        if can_vary(project) and "start" not in self.lesson.steps[step - 1].locks:
            project = edits.change(project, seed=project.settings.seed + self._other_seed)
        project = edits.change(project, **settings)
        start, random = project.start, np.random.default_rng(step)
        nudged = [one + self._nudge * random.choice([-1, 1], one.shape) for one in start.matrices]
        return replace(project, start=start.with_weights(start.shape.pack(nudged)))

    def trained(self, step, **settings):
        return trained(self.scene(step, **settings))

    def key(self, step, question=1):
        """The right option's words, or the number."""
        self.unchecked.discard(f"{step}.{question}")
        asked = self.lesson.steps[step - 1].questions[question - 1]
        if isinstance(asked, Choice):
            return asked.options[asked.answer - 1]
        return asked.answer.of(self.scene(step)) if isinstance(asked.answer, Measure) else asked.answer


def trained(project):
    return api.finish(project).project


def after_one_step(project, sample=1):
    return stepped(project, sample - 1)


def with_unit(project, row, layer=1):
    return weights.set_weights(project, Weight(layer, 0, 0), [row])


def measured(project, measure, **details):
    return Measure(measure=measure, **details).of(project)


def wrong(project):
    return measured(project, "wrong")


def mse(project):
    return project.score(Part.TRAIN).mse


def unit(project, layer=1, number=1):
    return project.network.matrices[layer - 1][number - 1]


def layer_outputs(project, layer):
    return project.network.respond_from(0, project.samples.inputs)[layer].outputs
