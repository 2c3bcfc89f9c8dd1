"""Against a real scheduler and workers, which these tests start on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest

from tests.experiments.running import example, outcome
from workbench import InputError, experiments
from workbench.experiments import Plan, cluster, design

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK, "--scheduler-file", "scheduler.json"]
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))
        return self.processes[-1]

    def start_worker(self):
        return self.start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder))

    def wait_for(self, words, times=1):
        deadline = time.monotonic() + 120
        while (self.folder / "0.log").read_text().count(words) < times:
            assert time.monotonic() < deadline, (self.folder / "0.log").read_text()
            time.sleep(0.1)

    @property
    def address(self):
        return json.loads((self.folder / "scheduler.json").read_text())["address"]


@pytest.fixture
def dask(tmp_path):
    started = Cluster(tmp_path)
    try:
        started.start("scheduler", "--port", "0")
        started.wait_for("Registering Worker plugin")
        yield started
    finally:
        for process in started.processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_results(dask, monkeypatch):
    project = example("moons", patience=None, epochs=400)
    experiment = design(project, Plan({"hidden": (3, 8), "noise": (0, 0.1), "rate": (0.05, 0.2)}, 10, folds=2))
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "WORKER_SECONDS", 0.2)
        with pytest.raises(InputError, match="has no workers"):
            list(experiments.run(experiment, scheduler=dask.address))

    doomed, _ = dask.start_worker(), dask.start_worker()
    dask.wait_for("Starting worker compute stream", 2)
    killed_at = None
    for remote in experiments.run(experiment, scheduler=dask.address):
        if killed_at is None and len(remote.finished) >= 20:
            doomed.kill()
            killed_at = len(remote.finished)
    assert killed_at < experiment.runs
    assert remote.complete
    for workers in (1, 2):
        *_, local = experiments.run(experiment, workers)
        assert outcome(remote) == outcome(local)

    # What has finished outlives the scheduler too.
    so_far = [design(project, Plan(restarts=5000))]

    def run_and_lose_the_scheduler():
        for one in experiments.run(so_far[0], scheduler=dask.address):
            so_far.append(one)
            if len(one.finished):
                dask.processes[0].kill()

    with pytest.raises(InputError, match="could not finish"):
        run_and_lose_the_scheduler()
    assert len(so_far[-1].finished) > 0


def test_no_scheduler_and_no_extra(monkeypatch):
    experiment = design(example("xor"), Plan())
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address, cause in (
            (f"tcp://127.0.0.1:{port}", "No Dask scheduler"),
            (f"odd://127.0.0.1:{port}", "is not a"),
            ("", "Give"),
        ):
            with pytest.raises(InputError, match=cause):
                list(experiments.run(experiment, scheduler=address))
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(InputError, match=r"neural-workbench\[cluster\]"):
            list(experiments.run(experiment, scheduler=f"tcp://127.0.0.1:{port}"))
