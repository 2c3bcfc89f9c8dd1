"""Runs an experiment on this machine's cores, or on a cluster."""

import os
import threading
import time
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace

from workbench.errors import InputError
from workbench.experiments.batches import Done, Waiting, train_batch, without_results
from workbench.experiments.bench import Bench
from workbench.experiments.opening import tested
from workbench.experiments.ranking import best_run
from workbench.learning import kernels
from workbench.project.experiment import Experiment
from workbench.project.parameters import Number

_WORKERS = Number("Workers", "How many runs are trained at once.", 1, 1, 1024)
_REPORT_SECONDS = 0.1


def all_cores() -> int:
    return os.process_cpu_count() or 1


def run(
    experiment: Experiment,
    workers: int | None = None,
    scheduler: str | None = None,
    cancel: threading.Event | None = None,
) -> Generator[Experiment]:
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
        try:
            for finished in source:
                fresh += finished
                if (now := time.perf_counter()) - reported >= _REPORT_SECONDS:
                    experiment, fresh, reported = _with(experiment, fresh, now - began), [], now
                    yield experiment
        except InputError:  # what has finished is not lost with a cluster
            yield _with(experiment, fresh, time.perf_counter() - began)
            raise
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


def _on_threads(bench: Bench, workers: int, cancel: threading.Event) -> Generator[list[Done]]:
    closed, waiting = threading.Event(), Waiting(bench.experiment)

    def carry_on() -> bool:
        return not (cancel.is_set() or closed.is_set())

    with ThreadPoolExecutor(workers, "experiment") as pool:
        try:
            busy: set[Future[Done]] = set()
            while True:
                more = waiting.batches(2 * workers - len(busy) if carry_on() else 0, workers)
                busy |= {pool.submit(train_batch, bench, runs, carry_on) for runs in more}
                if not busy:
                    return
                finished, busy = wait(busy, _REPORT_SECONDS / 2, FIRST_COMPLETED)
                results = [future.result() for future in finished]
                waiting.take_back(results)
                yield results
        finally:
            closed.set()
