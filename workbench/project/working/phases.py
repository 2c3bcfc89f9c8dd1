"""The phases of one learning step, in their order."""

from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.trace import Trace
from workbench.project.working import blame, changes, forward
from workbench.project.working.notation import Phase, Step
from workbench.project.working.values import Room, Values

_WRITERS = {
    "inputs": forward.inputs,
    "forward": forward.forward,
    "error": forward.error,
    "blame": blame.blame,
    "change": changes.change,
    "after": forward.after,
}
ON_SCREEN = Room()


def steps_for(settings: Settings) -> list[Step]:
    layers = range(1, len(settings.hidden) + 2)
    trained, blamed = (layers, layers) if settings.rule in GRADIENT_RULES else (layers[-1:], layers[-2:])
    return [
        Step("inputs"),
        *(Step("forward", layer) for layer in layers),
        Step("error"),
        *(Step("blame", layer) for layer in reversed(blamed)),
        *(Step("change", layer) for layer in reversed(trained)),
        Step("after"),
    ]


def phase_of(trace: Trace, step: Step, room: Room = ON_SCREEN) -> Phase:
    return _WRITERS[step.kind](Values(trace, room), step)


def all_phases(trace: Trace, room: Room = ON_SCREEN) -> list[Phase]:
    return [phase_of(trace, step, room) for step in steps_for(trace.settings)]
