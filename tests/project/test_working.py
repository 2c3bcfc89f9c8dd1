import math
import re

import numpy as np
import pytest

from tests.learning.problems import WORKED_EXAMPLES
from tests.learning.test_trace import RULES, example_project, random_project
from workbench import api
from workbench.learning.network import Unit
from workbench.project.time_travel import trace_of
from workbench.project.working.notation import Step, Value, as_text
from workbench.project.working.phases import all_phases, phase_of
from workbench.project.working.values import Room

SPELLINGS = {"·": "*", "−": "-", "²": "**2", "^": "**", "½": "0.5", "√": "sqrt", "≥": ">=", "≤": "<=", "10⁻⁸": "1e-8"}
SPELLINGS |= {"[": "(", "]": ")", ", else": " else"}
FUNCTIONS = {"exp": math.exp, "tanh": math.tanh, "ln": math.log, "sqrt": math.sqrt, "sign": np.sign}


def on_a_calculator(terms):
    text = "".join(f"({float(one.number)!r})" if isinstance(one, Value) else one for one in terms)
    return eval(re.sub("|".join(map(re.escape, SPELLINGS)), lambda found: SPELLINGS[found[0]], text), FUNCTIONS)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(16))
def test_every_line_works_out_to_the_kernels_number(rule, seed):
    lines = [line for phase in all_phases(trace_of(random_project(rule, seed), 1)) for line in phase.lines]
    worked = [line for line in lines if line.terms]
    assert len(worked) >= 4
    for line in worked:
        assert on_a_calculator(line.terms) == pytest.approx(line.result.number, abs=1e-11), as_text(line.terms)


def test_mazurs_first_lines_read_as_on_paper():
    trace = trace_of(example_project(WORKED_EXAMPLES[0]), 0)
    net = phase_of(trace, Step("forward", 1)).lines[0]
    assert as_text(net.terms) == "w⁽¹˒⁰⁾₁,₀ + w⁽¹˒⁰⁾₁,₁·x₁ + w⁽¹˒⁰⁾₁,₂·x₂"
    assert as_text([net.result, " = ", *net.terms], 4) == "0.3775 = 0.35 + 0.15·0.05 + 0.2·0.1"
    assert as_text(phase_of(trace, Step("change", 2)).lines[1].terms, 4) == "0.5·(−0.1385)·0.5933"
    assert phase_of(trace, Step("error")).lines[-1].result.number == pytest.approx(0.298371109, abs=1e-9)


def test_a_large_network_shows_its_largest_terms_and_the_selected_unit():
    trace = trace_of(api.set_up("digits", hidden=40), 0)
    least = Unit(1, int(np.abs(trace.signals.outputs[1]).argmin()))
    phase = phase_of(trace, Step("forward", 1), Room(focus=least))
    assert len(phase.lines) == 24
    assert least in [line.result.part for line in phase.lines]
    assert as_text(phase.lines[0].terms).endswith("+ 59 smaller terms")
    assert phase.left_out.startswith("The 12 largest of 40 units")


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ({"rule": "backprop", "output_activation": "logistic", "weights": [[[-40, 0, 0]]]}, "too small"),
        ({"rule": "adaline", "rate": 5, "weights": [[[0, 0, 0]]]}, "overshot"),
        ({"rule": "adaline", "rate": 0.1, "weights": [[[0, 0, 0]]]}, "has fallen"),
    ],
)
def test_what_is_said_of_the_error_afterwards(options, outcome):
    assert outcome in phase_of(trace_of(api.set_up("and", **options), 3), Step("after")).explanation
