"""The largest jobs that the workbench accepts."""

from typing import NamedTuple

from workbench.errors import InputError


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise InputError(f"Too many {self.what}: {count:,}, and the limit is {self.most:,}.")


FILE_BYTES = Limit(1_000_000_000, "bytes in one file")
ROWS = Limit(1_000_000, "rows")
INPUTS = Limit(5_000, "inputs after encoding")
CELLS = Limit(100_000_000, "cells")
CLASSES = Limit(1_000, "classes")
HIDDEN_LAYERS = Limit(12, "hidden layers")
UNITS = Limit(2_048, "units in a layer")
WEIGHTS = Limit(10_000_000, "weights")
RUNS = Limit(100_000, "runs in one search")
