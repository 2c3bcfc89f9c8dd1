"""Edits that move the run: back to an earlier epoch, or on by one chosen step."""

from dataclasses import replace

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.learning.settings import Settings
from workbench.learning.trace import Trace, after_step, trace_step
from workbench.learning.trainer import Run
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES

_OF_THE_STEP = ("rate", "decay", "decay_rate", "momentum", "l2")


def trace_of(project: Project, row: int) -> Trace:
    return trace_step(project.targets, project.settings, project.run or project.start, row)


def back_at(project: Project, run: Run) -> Project:
    """Take what `rewound` gave, with the rate that it had then. The whole run stays on the plot, to compare with."""
    if run is project.run or project.run is None:
        return project
    whole, settings = run.ahead or run, project.settings
    previous, last = project.previous, settings
    if project.run.ahead:
        previous, last = project.before_rewinding or (None, _settings_in(whole, settings))
    then = _settings_in(run, last) if run.ahead else last
    if then.rule == settings.rule:
        settings = settings.model_copy(update={name: getattr(then, name) for name in _OF_THE_STEP})
    if run.ahead is None:
        return replace(project, settings=settings, run=run, previous=previous, before_rewinding=None)
    return replace(project, settings=settings, run=run, previous=whole.history, before_rewinding=(previous, last))


def _settings_in(run: Run, if_unknown: Settings) -> Settings:
    return run.timeline.settings[-1][1] if run.timeline.settings else if_unknown


def stepped(project: Project, row: int) -> Project:
    """After the step that the trace shows. In its turn, that is a step of training like any other."""
    trace, part = trace_of(project, row), Part(project.samples.parts[row])
    if part != Part.TRAIN:
        raise InputError(f"Sample {row + 1:,} is kept for {PART_NAMES[part]}, and learning from it would spoil that.")
    if project.stopped == "diverged":
        raise InputError("This run has diverged. Restart it first.")
    trainer = project.trainer()
    while trainer.unsettled and not trainer.gathered:
        trainer.advance(0)
    if not trace.is_next or trainer.finished:
        return replace(project, run=after_step(trainer.snapshot(), trace))
    wanted = len(trace.batch) - trainer.gathered
    while not trainer.finished and (wanted > 0 or trainer.unsettled):
        wanted -= trainer.advance(max(0, wanted))
    return replace(project, run=trainer.snapshot())
