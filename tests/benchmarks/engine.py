"""Microseconds a sample, beside the peers, on one thread."""

import time

from threadpoolctl import threadpool_limits

from tests.benchmarks import peers

NETWORKS = [(2, 2, 1), (2, 8, 8, 1), (35, 10, 26), (16, 64, 26), (784, 100, 10)]
OTHER_NETWORKS = [(4, 8, 3), (13, 30, 3), (64, 40, 20, 10), (300, 300, 300, 50)]
"""The kernels were not tuned on these."""
ROWS, ROUNDS = 2000, 7


def compare(sizes, batch, programs):
    """The best of several rounds, with the programs taking turns so that noise falls on all alike."""
    work = peers.generated(sizes, ROWS, seed=1)
    runs = {program.__name__: program(sizes, batch, *work) for program in programs}
    best = {}
    with threadpool_limits(1):
        for name, run in runs.items():
            run(1)
            best[name] = seconds(run, 1)
        for _ in range(ROUNDS):
            for name, run in runs.items():
                if best[name] < 1:  # a slow peer's first time is sure enough
                    best[name] = min(best[name], seconds(run, 1 + int(0.05 / best[name])))
    return {name: 1e6 * epoch / ROWS for name, epoch in best.items()}


def seconds(run, epochs):
    began = time.perf_counter()
    run(epochs)
    return (time.perf_counter() - began) / epochs


def main(_data):
    import torch

    torch.set_num_threads(1)
    for title, batch, others in [
        ("Sample by sample", 1, [peers.fann, peers.scikit_learn, peers.pytorch]),
        ("Batches of 32", 32, [peers.scikit_learn, peers.pytorch]),
    ]:
        names = ["workbench", *(peer.__name__ for peer in others)]
        print(f"\n{title}: µs a sample\n{'':16}", *(f"{name:>13}" for name in names), " against the fastest")
        for sizes in NETWORKS + OTHER_NETWORKS:
            ours, *theirs = compare(sizes, batch, [peers.workbench, *others]).values()
            times = (f"{microseconds:13.3g}" for microseconds in (ours, *theirs))
            print(f"{'-'.join(map(str, sizes)):16}", *times, f"{min(theirs) / ours:8.2f}×", flush=True)
