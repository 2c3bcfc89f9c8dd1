"""Runs an experiment on this machine's cores, or on a cluster."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.experiments.batches import Done, batches, train_batch, trial_seconds, without_results
from workbench.experiments.bench import Bench
from workbench.experiments.opening import tested
from workbench.experiments.ranking import best_run
from workbench.experiments.rig import Rig
from workbench.learning import kernels
from workbench.project.experiment import Experiment
from workbench.project.parameters import Number

_WORKERS = Number("Workers", "How many runs are trained at once.", 1, 1, 1024)
_REPORT_SECONDS, _PILOT_SECONDS, _PILOTS = 0.1, 0.02, 8


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    experiment: Experiment,
    workers: int | None = None,
    scheduler: str | None = None,
    cancel: threading.Event | None = None,
) -> Generator[Experiment, None, None]:
    """Yields the experiment so far; the same object again if nothing has finished since."""
    cancel, bench = cancel or threading.Event(), Bench(without_results(experiment))
    if scheduler is None:
        kernels.load()
        source = _on_threads(bench, all_cores() if workers is None else int(_WORKERS.checked(workers)), cancel)
    else:
        from workbench.experiments.cluster import on_cluster

        source = on_cluster(bench, scheduler, cancel)
    began, reported, fresh = time.perf_counter() - experiment.seconds, time.perf_counter(), []
    with closing(source):
        for finished in source:
            fresh += finished
            if (now := time.perf_counter()) - reported >= _REPORT_SECONDS:
                experiment, fresh, reported = _with(experiment, fresh, now - began), [], now
                yield experiment
    experiment = _with(experiment, fresh, time.perf_counter() - began)

    testing = tested(experiment)
    while not cancel.is_set() or best_run(experiment) in experiment.weights:
        try:
            next(testing)
        except StopIteration as end:
            experiment = end.value
            break
        yield experiment
    yield experiment


def _with(experiment: Experiment, fresh: list[Done], seconds: float) -> Experiment:
    if not any(done.runs for done in fresh):
        return experiment
    results, curves, weights = experiment.results.copy(), dict(experiment.curves), dict(experiment.weights)
    for done in fresh:
        results[done.runs] = done.results
        curves |= done.curves
        weights |= done.weights
    return replace(experiment, results=results, curves=curves, weights=weights, test=None, seconds=seconds)


def _on_threads(bench: Bench, workers: int, cancel: threading.Event) -> Generator[list[Done], None, None]:
    closed, waiting = threading.Event(), batches(bench, workers)

    def carry_on() -> bool:
        return not (cancel.is_set() or closed.is_set())

    with ThreadPoolExecutor(workers, "experiment") as pool:
        try:
            busy: set[Future[Done]] = set()
            while True:
                more: Iterator[list[int]] = islice(waiting, 3 * workers - len(busy) if carry_on() else 0)
                busy |= {pool.submit(train_batch, bench, runs, carry_on) for runs in more}
                if not busy:
                    return
                finished, busy = wait(busy, _REPORT_SECONDS / 2, FIRST_COMPLETED)
                yield [future.result() for future in finished]
        finally:
            closed.set()


def estimate(experiment: Experiment, workers: int | None = None) -> float:
    """Seconds for the runs that are left, from a few brief ones. Long runs that stop early take less."""
    kernels.load()
    bench, workers = Bench(experiment), workers or all_cores()
    # At random, because evenly spaced trials could all share one value of the last variable.
    trials = np.random.default_rng(0).permutation(len(experiment.trials))[:200].tolist()
    guesses = [trial_seconds(bench, trial) for trial in trials]
    pilots = [_pilot(bench, experiment.runs_of(trial)[0]) for trial in trials[:_PILOTS]]
    each = sum(pilots) / sum(guesses[:_PILOTS]) * float(np.mean(guesses))
    left = experiment.runs - len(experiment.finished)
    return each * left / max(1, min(workers, all_cores(), left))


def _pilot(bench: Bench, run: int) -> float:
    began = time.perf_counter()
    project = bench.project(run)
    rig = Rig(project, bench.experiment.plan.tolerance, _PILOT_SECONDS / 2)
    ready = time.perf_counter()
    carry_on: Callable[[], bool] = lambda: time.perf_counter() - ready < _PILOT_SECONDS  # noqa: E731
    with np.errstate(all="ignore"):
        finished = rig.train(project.start.packed, project.settings.seed, carry_on, curve=False)
    training = (time.perf_counter() - ready) / (1 if finished else rig.share_done)
    return training + (ready - began) / (1 if bench.experiment.plan.generator else bench.experiment.plan.restarts)
