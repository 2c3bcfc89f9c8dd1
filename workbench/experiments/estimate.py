"""How long an experiment will take."""

import time

import numpy as np

from workbench.data.dataset import Part
from workbench.experiments.bench import Bench
from workbench.experiments.rig import Rig
from workbench.experiments.running import all_cores
from workbench.learning import kernels
from workbench.learning.plans import seconds_per_row
from workbench.learning.starting import shape_for
from workbench.project.experiment import Experiment

_PILOT_SECONDS, _PILOTS = 0.02, 8


def estimate(experiment: Experiment, workers: int | None = None) -> float:
    """Seconds for the runs that are left, from a few brief ones. Long runs that stop early take less."""
    kernels.load()
    bench, workers = Bench(experiment), workers or all_cores()
    # At random, because evenly spaced trials could all share one value of the last variable.
    trials = np.random.default_rng(0).permutation(len(experiment.trials))[:200].tolist()
    guesses = [_guess(bench, trial) for trial in trials]
    pilots = [_pilot(bench, experiment.runs_of(trial)[0]) for trial in trials[:_PILOTS]]
    each = sum(pilots) / sum(guesses[:_PILOTS]) * float(np.mean(guesses))
    left = experiment.runs - len(experiment.finished)
    return each * left / max(1, min(workers, all_cores(), left))


def _pilot(bench: Bench, run: int) -> float:
    began = time.perf_counter()
    project = bench.project(run)
    rig = Rig(project, bench.experiment.plan.tolerance, _PILOT_SECONDS / 2)
    ready = time.perf_counter()

    def carry_on() -> bool:
        return time.perf_counter() - ready < _PILOT_SECONDS

    with np.errstate(all="ignore"):
        finished = rig.train(project.start.packed, project.settings.seed, carry_on, curve=False)
    training = (time.perf_counter() - ready) / (1 if finished else rig.share_done)
    return training + (ready - began) / (1 if bench.experiment.plan.generator else bench.experiment.plan.restarts)


def _guess(bench: Bench, trial: int) -> float:
    """At one run's time. It is good only for comparing trials."""
    settings = bench.experiment.trial_settings(trial)
    samples = bench.samples(bench.experiment.trials[trial].values, settings.scale, 0, bench.experiment.settings.seed)
    rows = 4 * len(samples.rows(Part.TRAIN)) + len(samples.rows(Part.VALIDATION))
    return (settings.epochs + 1) * rows * seconds_per_row(shape_for(samples, settings))
