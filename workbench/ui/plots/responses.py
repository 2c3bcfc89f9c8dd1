"""Turning units' outputs into pictures."""

from collections.abc import Sequence

import numpy as np

from workbench.data.dataset import Floats


def grid_over(low: Sequence[float] | Floats, high: Sequence[float] | Floats, shape: tuple[int, int]) -> Floats:
    """The centres of rows × columns pixels, as (x, y), row by row from the bottom."""
    rows, columns = shape
    grid = np.empty((rows, columns, 2))
    grid[..., 0] = low[0] + (high[0] - low[0]) * (np.arange(columns) + 0.5) / columns
    grid[..., 1] = (low[-1] + (high[-1] - low[-1]) * (np.arange(rows) + 0.5) / rows)[:, None]
    return grid.reshape(-1, 2)


def as_sign(outputs: Floats, activation: str) -> Floats:
    """Outputs brought within −1…1, keeping their sign, for the sign palette."""
    return np.tanh(outputs / 1.5) if activation in ("linear", "relu") else outputs
