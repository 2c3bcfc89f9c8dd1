"""Reading a class from the output layer."""

import numpy as np

from workbench.data.dataset import Indices
from workbench.learning import kernels
from workbench.learning.kernels.records import NONE_FIRED, SEVERAL_FIRED, TOO_CLOSE, Decision, Judge, code
from workbench.learning.network import Response
from workbench.learning.settings import THRESHOLDS, Settings
from workbench.learning.targets import target_range

UNDECIDED = {NONE_FIRED: "none fired", SEVERAL_FIRED: "several fired", TOO_CLOSE: "too close"}


def judge_for(settings: Settings) -> Judge:
    middle = sum(target_range(settings.output_activation)) / 2
    by_net = settings.output_activation in THRESHOLDS
    return Judge(code(Decision, settings.decision), float(settings.margin), middle, by_net)


def possible_reasons(settings: Settings, units: int) -> tuple[int, ...]:
    """The keys of `UNDECIDED` that this rule can give."""
    if units == 1 and settings.decision != "margin":
        return ()
    return (NONE_FIRED, SEVERAL_FIRED) if settings.decision == "strict" else (TOO_CLOSE,)


def compares_nets(settings: Settings) -> bool:
    """Then the outputs, being only high or low, do not show why a class was decided."""
    return settings.output_activation in THRESHOLDS and settings.decision != "strict"


def decide(response: Response, settings: Settings) -> Indices:
    """Each sample's class, or a negative key of `UNDECIDED`."""
    verdicts = np.empty(len(response.outputs), np.int64)
    outputs, nets = np.ascontiguousarray(response.outputs), np.ascontiguousarray(response.nets)
    kernels.load().decide(judge_for(settings), outputs, nets, verdicts)
    return verdicts
