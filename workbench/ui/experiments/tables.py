"""The table of combinations, and the table of runs."""

import numpy as np

from workbench.data.dataset import Indices
from workbench.experiments import stopped
from workbench.experiments.reading import Reading
from workbench.experiments.telling import describe_stop
from workbench.experiments.variables import label as describe_values
from workbench.project.wording import count
from workbench.ui.experiments.results import CLICK_TO_OPEN, ResultCard, Results
from workbench.ui.experiments.table import Column, ResultTable
from workbench.ui.widgets.controls import Button, label


def _rank(order: Indices, items: int) -> Column:
    ranks = np.zeros(items, np.int64)
    ranks[order] = np.arange(1, len(order) + 1)
    return Column("Rank", ranks)


class _TablePage(ResultCard):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.table = ResultTable(results.workspace, self._explain)
        self.copy = Button("Copy", clicked=self.table.copy_all, role="quiet")
        self.notes = label(role="caption", wrap=True)
        self.arrange(self.table, (self.copy,))
        self.legend.hide()
        if layout := self.layout():
            layout.addWidget(self.notes)

    def refresh(self) -> None:
        if not self.is_new("table", reading := self.results.reading, self.workspace.theme):
            return
        if reading:
            self._show(reading)
        else:
            self.table.show_items(None, [], np.zeros(0, np.int64), (), None)

    def _show(self, reading: Reading) -> None:
        raise NotImplementedError

    def _explain(self, item: int) -> str:
        raise NotImplementedError


class SummaryPage(_TablePage):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.table.opened.connect(results.open_trial)

    def _show(self, reading: Reading) -> None:
        summary, experiment = reading.summary, reading.experiment
        several = experiment.runs_per_trial > 1
        figures = {
            name: Column(
                title, summary.mean[name], name, summary.spread[name] if several and name != "success" else None
            )
            for name, title in reading.figures.items()
        }
        columns = [_rank(summary.order, len(experiment.trials))]
        columns += [Column(one.title, one.levels, names=one.texts) for one in reading.factors]
        columns += [Column("Diverged", summary.diverged)] * bool(summary.diverged.any())
        columns += [*figures.values(), *[Column("Runs", summary.finished)] * (not experiment.complete)]
        best = int(summary.order[0]) if len(summary.order) > 1 else None
        self.table.show_items(experiment.identity, columns, summary.order, summary.diverged == summary.finished, best)
        runs = count(experiment.runs_per_trial, "run") if experiment.complete else "its finished runs"
        self.set_title(f"Each combination: mean ± standard deviation of {runs}" if several else "Each combination")
        skipped = [f"Skipped: {count(len(experiment.skipped), 'combination')}."] * bool(experiment.skipped)
        needed = "What was needed counts only the successes."
        click = "Point at a row for its settings, or click it to open its best run."
        self.notes.setText(" ".join([reading.remarks[0], needed, *reading.remarks[1:], *skipped, click]))

    def _explain(self, item: int) -> str:
        if (reading := self.results.reading) is None:
            return ""
        trial = reading.experiment.trials[item]
        settings = describe_values({**trial.values, **trial.changes})
        return f"{settings}. Click to open its best run."


class RunsPage(_TablePage):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.table.opened.connect(results.open_run)
        self.notes.setText("Click a heading, or press S, to sort. Click a row, or press Enter, to open that run.")

    def _show(self, reading: Reading) -> None:
        experiment, results = reading.experiment, reading.experiment.results
        trials, within = np.divmod(np.arange(experiment.runs), experiment.runs_per_trial)
        folds, restarts = np.divmod(within, experiment.plan.restarts)
        # Runs with one stop and one success ended for one reason, so only the first of each kind is asked.
        kinds = np.nan_to_num(2 * results["stop"] + results["success"], nan=-1)
        _, firsts, places = np.unique(kinds, return_index=True, return_inverse=True)
        ends = [describe_stop(stopped(experiment, run) or "") for run in firsts.tolist()]
        columns = [_rank(reading.ranking, experiment.runs)]
        columns += [Column(one.title, one.levels[trials], names=one.texts) for one in reading.factors]
        columns += [Column("Fold", folds + 1)] * bool(experiment.plan.folds)
        if "seed" not in experiment.plan.varied:
            columns.append(Column("Seed", (experiment.seed(0) + restarts) % 2**32))
        for name, title in reading.figures.items():
            if name == "success":
                columns.append(Column("Ended by", places, names=ends))
                columns.append(Column(title, np.nan_to_num(results[name]), names=("no", "yes")))
            else:
                columns.append(Column(title, results[name], "" if name.startswith(("epochs", "updates")) else name))
        diverged = np.array([end == "diverged" for end in ends])[places]
        self.table.show_items(experiment.identity, columns, reading.ranking, diverged, reading.best)
        self.set_title(count(len(reading.ranking), "run"))

    def _explain(self, item: int) -> str:
        return f"{self.results.reading.run_name(item)}. {CLICK_TO_OPEN}" if self.results.reading else ""
