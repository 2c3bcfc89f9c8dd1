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


def title_of(settings: Settings, step: Step) -> str:
    """Short, for a list."""
    layer = "Output" if step.layer > len(settings.hidden) else f"Layer {step.layer}"
    if step.kind == "blame" and step.layer <= len(settings.hidden) and settings.rule not in GRADIENT_RULES:
        return "Hidden: no δ"
    titles = {
        "forward": f"{layer}: net, o",
        "blame": f"{layer}: δ",
        "change": f"{layer}: Δw",
        "after": "Error afterwards",
    }
    return titles.get(step.kind, step.kind.capitalize())


def phase_of(trace: Trace, step: Step, room: Room = ON_SCREEN) -> Phase:
    return _WRITERS[step.kind](Values(trace, room), step)


def all_phases(trace: Trace, room: Room = ON_SCREEN) -> list[Phase]:
    return [phase_of(trace, step, room) for step in steps_for(trace.settings)]
