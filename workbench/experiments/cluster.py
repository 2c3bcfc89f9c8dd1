"""Sends an experiment's runs to a Dask cluster. Nothing else in the program opens a network connection."""

import threading
import time
import warnings
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from workbench.errors import InputError
from workbench.experiments.batches import Done, Waiting, train_batch
from workbench.experiments.bench import Bench

CONNECT_SECONDS = 5.0
WORKER_SECONDS = 10.0
"""How long a cluster may be without workers."""
_POLL_SECONDS, _FETCH_SECONDS = 0.02, 10.0


def on_cluster(bench: Bench, address: str, cancel: threading.Event) -> Generator[list[Done]]:
    with _connected(address) as client:
        try:
            yield from _results(client, bench, address, cancel)
        except InputError:
            raise
        except Exception as error:  # anything can go wrong on another machine
            raise InputError(
                f"The cluster at {address} could not finish the runs. Its scheduler must stay up, and it and every "
                f"worker need this version of Neural Workbench. ({type(error).__name__}: {str(error)[:200]})"
            ) from None


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A cluster needs the optional extra: pip install 'neural-workbench[cluster]'") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("Give the scheduler's address, such as tcp://10.0.0.5:8786.")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    except ValueError, TypeError, RuntimeError:
        raise InputError(f"“{address}” is not a scheduler's address, such as tcp://10.0.0.5:8786.") from None


def _results(client: Any, bench: Bench, address: str, cancel: threading.Event) -> Generator[list[Done]]:
    threads = yield from _threads(client, address, cancel)
    # As a task's argument the data stays with the scheduler, which gives it to any worker that lacks it. Scattered
    # data would be lost with the workers that held it.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        shared = client.submit(Bench, bench.experiment, pure=False)
    waiting, busy = Waiting(bench.experiment), set[Any]()
    while not cancel.is_set():
        more = list(waiting.batches(4 * threads - len(busy), threads))
        busy.update(client.map(train_batch, [shared] * len(more), more, pure=False) if more else ())
        if not busy:
            return
        cancel.wait(_POLL_SECONDS)
        for future in [future for future in busy if future.status not in ("pending", "lost")]:
            with suppress(TimeoutError):  # its worker has just been lost, and another will do it again
                done = future.result(_FETCH_SECONDS)
                busy.remove(future)
                waiting.take_back([done])
                yield [done]
        yield []
        threads = yield from _threads(client, address, cancel)


def _threads(client: Any, address: str, cancel: threading.Event) -> Generator[list[Done], None, int]:
    """How many runs the cluster can train at once, as soon as that is any."""
    began = time.monotonic()
    while not (threads := sum(client.nthreads().values())) and not cancel.wait(_POLL_SECONDS):
        if time.monotonic() - began > WORKER_SECONDS:
            raise InputError(f"The scheduler at {address} has no workers. Start one with: dask worker {address}")
        yield []
    return threads
