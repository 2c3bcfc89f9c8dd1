"""What the network says of one input. Worked out off the window's thread."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.data.dataset import Floats, Part
from workbench.learning.decisions import compares_nets, decide
from workbench.project.project import Project
from workbench.project.verdict_wording import Explanation, explain_verdict
from workbench.project.wording import number

_MOST_TARGETS = 4


@dataclass(frozen=True)
class Answer:
    project: Project
    outputs: Floats
    """Or the nets, where the rule compares those."""
    verdict: str
    reason: str
    decided: int | None = None
    """A class, or a negative key of `UNDECIDED`. Regression has none."""
    desired: Floats | None = None
    truth: str = ""
    right: bool | None = None

    @property
    def sentence(self) -> str:
        return str(Explanation(self.verdict, self.reason))


def answer_to(project: Project, inputs: Floats) -> Answer:
    """For one row of encoded inputs."""
    targets, response = project.targets, project.network.respond(inputs)
    outputs = response.outputs[0]
    if targets.classes:
        verdict = int(decide(response, project.settings)[0])
        outputs = response.nets[0] if compares_nets(project.settings) else outputs
        return Answer(project, outputs, *explain_verdict(project, response, verdict), verdict)
    with np.errstate(over="ignore", invalid="ignore"):
        predicted = _listed(targets.in_own_units(outputs))
    names = ", ".join(targets.names[:_MOST_TARGETS])
    source = f", from the scaled output {_listed(outputs)}" if targets.are_scaled else ", as the output is not scaled"
    return Answer(project, outputs, f"Predicted {predicted}", f"{names} in the data's own units{source}")


def answer_for(project: Project, sample: int) -> Answer:
    """For a row of the data, whose target may be known."""
    samples, targets, rows = project.samples, project.targets, np.array([sample])
    answer = answer_to(project, samples.inputs[rows])
    if samples.parts[sample] == Part.NONE:
        return answer
    answer = replace(answer, desired=targets.desired(rows)[0])
    true = "Test row, true" if samples.parts[sample] == Part.TEST else "True"
    if not targets.classes:
        return replace(answer, truth=f"{true} value {_listed(samples.values[sample])}")
    label = int(samples.labels[sample])
    return replace(answer, truth=f"{true} class {targets.classes[label]}", right=answer.decided == label)


def _listed(values: Floats) -> str:
    return ", ".join(number(value, 4) for value in values[:_MOST_TARGETS]) + ", …" * (len(values) > _MOST_TARGETS)
