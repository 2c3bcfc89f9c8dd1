"""Try many networks and starts, and pick the best honestly. Nothing here needs a window.

A *trial* is one combination of the varied values; a *run* is one trial on one fold from one start. Both are known by
their number from 0. The values (`Plan`, `Experiment`, `Trial`, `Curve`, `Pin`) are immutable, and lie in
`project.experiment` and `project.notebook`. Call whatever is marked SLOW on a worker.

Setting up
    `Plan(varied={"hidden": ("2", "4,4"), "share": (50, 100)}, restarts=5, folds=None, tolerance=None)`
    `variables(generator)`: what can be varied, as name → `Variable` (title, description, takes, choices, checked).
    `generator_of(dataset)`: the name for `Plan.generator`, if each restart could draw data of its own.
    `PRESETS`: title → function from a project to a plan.
    `design(project, plan, name)`: an `Experiment` with `.runs`, `.trials` and `.skipped`, and no results. SLOW.
    `estimate(experiment, workers)`: seconds, from a short pilot. SLOW.
    `label(values)`: a trial's or a skipped combination's values in words.
    `success_means(experiment)`, `ranked_by(experiment)`, `remarks(experiment)`: sentences to show.

Running
    `run(experiment, workers, scheduler, cancel)`: yields the experiment so far, about ten times a second. Progress is
    `len(.finished) / .runs`. Set the `cancel` event and read on to the end, or just close the generator and keep the
    last one. Running an incomplete experiment again does the rest. The last one yielded has `.test`.

Reading
    `experiment.results[figure]`: an array by run, for each of `FIGURES`. `experiment.curves`: run → `Curve`.
    `summarise(experiment)`: a `Summary`, with `.mean[figure]`, `.spread[figure]` and so on as arrays by trial.
    `figures_of(experiment)`: the figures that it has, as name → title.
    `ranking(experiment)`: the finished runs, best first. `best_run(experiment)`: the chosen one, or None.
    `score_of(experiment, run, part)`, `stopped(experiment, run)`, `experiment.run_settings(run)`.
    `experiment.test`: the best run's test score. If Cancel left it out, `tested(experiment)` adds it. SLOW.

Opening (generators that yield the share done, and return the answer; `to_end` runs one). SLOW.
    `reproduce(experiment, run, project)`: a `Reproduced`, with the run as a whole `.project`, and a `.difference`
    to show if this machine did not repeat it exactly. `with_run_opened(project, reproduced)` is the edit.
    `glimpse(experiment, run, bench)`: a project whose `.network` is the run's, for a thumbnail; at once if it is
    in `experiment.weights`. Share one `Bench(experiment)` between many.

Keeping (edits: each takes a project and gives the next)
    `project.notebook.experiments`, `project.notebook.pins`
    `with_experiment` (adds, or replaces an earlier snapshot), `without_experiment`, `with_pin`, `without_pin`.
    `pin_of(project, name)`: the current run as a `Pin`. SLOW with much data.
    `is_stale(project, experiment_or_pin)`: SLOW the first time with much data.
    `formats.experiment_csv`: `runs_csv(experiment)` gives the lines, as do `trials_csv` and `pins_csv`.
"""

from workbench.experiments.bench import Bench
from workbench.experiments.design import design
from workbench.experiments.estimate import estimate
from workbench.experiments.keeping import (
    is_stale,
    pin_of,
    with_experiment,
    with_pin,
    without_experiment,
    without_pin,
)
from workbench.experiments.opening import Reproduced, glimpse, reproduce, tested, to_end, with_run_opened
from workbench.experiments.presets import PRESETS
from workbench.experiments.ranking import Summary, best_run, ranking, score_of, stopped, summarise
from workbench.experiments.running import all_cores, run
from workbench.experiments.variables import Variable, generator_of, label, variables
from workbench.experiments.wording import figures_of, ranked_by, remarks, success_means
from workbench.project.experiment import FIGURES, Curve, Experiment, Plan, Skipped, Trial
from workbench.project.notebook import Pin

__all__ = [
    "FIGURES",
    "PRESETS",
    "Bench",
    "Curve",
    "Experiment",
    "Pin",
    "Plan",
    "Reproduced",
    "Skipped",
    "Summary",
    "Trial",
    "Variable",
    "all_cores",
    "best_run",
    "design",
    "estimate",
    "figures_of",
    "generator_of",
    "glimpse",
    "is_stale",
    "label",
    "pin_of",
    "ranked_by",
    "ranking",
    "remarks",
    "reproduce",
    "run",
    "score_of",
    "stopped",
    "success_means",
    "summarise",
    "tested",
    "to_end",
    "variables",
    "with_experiment",
    "with_pin",
    "with_run_opened",
    "without_experiment",
    "without_pin",
]
