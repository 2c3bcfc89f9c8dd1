"""What the tests of experiments share."""

from workbench import experiments
from workbench.experiments import Plan
from workbench.project import edits
from workbench.project.examples import EXAMPLES


def example(name, **changes):
    return edits.change(EXAMPLES[name].project(), **changes)


def finished(project, varied=None, workers=1, **plan):
    *_, last = experiments.run(experiments.design(project, Plan(varied or {}, **plan)), workers)
    return last


def reproduced(experiment, run, project=None):
    return experiments.to_end(experiments.reproduce(experiment, run, project))


def outcome(experiment):
    """Equal only if every figure and curve is, to the last bit."""
    curves = {run: [line.tobytes() for line in curve] for run, curve in experiment.curves.items()}
    return experiment.results.tobytes(), curves, experiment.test
