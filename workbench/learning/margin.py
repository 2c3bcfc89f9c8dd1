"""The linear programme behind separability."""

from collections.abc import Callable

import numpy as np

from workbench.data.dataset import Floats

_PIVOTS_AT_A_TIME = 300


class WidestMargin:
    """The largest t with a·w ≥ t on every row a, for weights within ±1. It carries on when rows are added."""

    def __init__(self, weights: int) -> None:
        import highspy

        self._paused = highspy.HighsModelStatus.kIterationLimit
        self._solver = solver = highspy.Highs()
        options = {"output_flag": False, "presolve": "off", "solver": "simplex", "simplex_scale_strategy": 0}
        for name, value in (options | {"simplex_iteration_limit": _PIVOTS_AT_A_TIME}).items():
            solver.setOptionValue(name, value)
        reach = np.append(np.ones(weights), weights + 1)  # t comes last, and its bound is never met
        solver.addVars(weights + 1, -reach, reach)
        solver.changeColCost(weights, -1.0)
        self._sizes = np.zeros(0)

    def add(self, rows: Floats) -> None:
        """Each row is scaled to the same size, which leaves its sign under any weights as it was."""
        count, sizes = len(rows), np.abs(rows).max(axis=1)
        self._sizes = np.append(self._sizes, sizes)
        matrix = np.column_stack([rows / sizes[:, None], np.full(count, -1.0)])
        places, columns = np.nonzero(matrix)
        starts = np.searchsorted(places, np.arange(count))
        values = matrix[places, columns]
        self._solver.addRows(count, np.zeros(count), np.full(count, np.inf), len(values), starts, columns, values)

    def solve(self, tick: Callable[[], object]) -> tuple[float, Floats, Floats]:
        """(t, w, each row's share in holding t down). The solver releases the interpreter's lock while it runs."""
        while True:
            tick()
            self._solver.run()
            if self._solver.getModelStatus() != self._paused:
                break
        solution = self._solver.getSolution()
        *weights, margin = solution.col_value
        return margin, np.array(weights), np.array(solution.row_dual) / self._sizes
