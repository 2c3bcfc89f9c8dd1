"""Experiments and pinned runs in a project file. Their results are stored, not replayed."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from workbench.data.dataset import Dataset
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.experiments.variables import checked_plan, variables
from workbench.formats.nnwb import data, runs
from workbench.formats.nnwb.archive import Arrays, Folder, damaged, require
from workbench.formats.nnwb.description import SavedExperiment, SavedGround, SavedNotebook, SavedPin, SavedScore
from workbench.formats.nnwb.state import put_state, take_state
from workbench.learning.evaluation import Score
from workbench.learning.kernels.records import Stop
from workbench.learning.network import Shape
from workbench.learning.settings import LAST_EPOCH, Settings
from workbench.project.experiment import RESULT, Curve, Experiment, Plan, Results, Skipped, Trial
from workbench.project.ground import Ground
from workbench.project.notebook import Detour, Notebook, Pin
from workbench.project.project import Project


def put_notebook(arrays: Arrays, project: Project) -> dict[str, Any]:
    notebook, own = project.notebook, Ground(project.dataset, project.samples.parts)
    grounds: dict[str, dict[str, Any]] = {}

    def put_ground(ground: Ground) -> int:
        """Each is stored once, and without its data if that is the project's."""
        if ground.fingerprint not in grounds:
            folder = f"ground-{len(grounds) + 1}"
            data.put_parts(arrays, f"{folder}/parts", ground.parts)
            same = Ground(ground.dataset, own.parts).fingerprint == own.fingerprint
            grounds[ground.fingerprint] = {"data": None if same else data.put_dataset(arrays, ground.dataset, folder)}
        return list(grounds).index(ground.fingerprint) + 1

    experiments = [
        _put_experiment(arrays, f"experiment-{number}", one) | {"ground": put_ground(one.ground)}
        for number, one in enumerate(notebook.experiments, 1)
    ]
    detour = notebook.detour
    return {
        "experiments": experiments,
        "pins": [
            _put_pin(Folder(arrays, f"pin-{number}"), pin, project.samples)
            for number, pin in enumerate(notebook.pins, 1)
        ],
        "detour": put_ground(detour.ground) if detour and detour.fingerprint == own.fingerprint else None,
        "grounds": list(grounds.values()),
    }


def take_notebook(arrays: Arrays, saved: SavedNotebook, samples: Samples) -> Notebook:
    own = Ground(samples.dataset, samples.parts)
    grounds = [_take_ground(arrays, f"ground-{n}", one, own.dataset) for n, one in enumerate(saved.grounds, 1)]

    def ground(number: int) -> Ground:
        require(number <= len(grounds), "an experiment's data is missing")
        return grounds[number - 1]

    return Notebook(
        tuple(
            _take_experiment(arrays, f"experiment-{number}", one, ground(one.ground))
            for number, one in enumerate(saved.experiments, 1)
        ),
        tuple(_take_pin(Folder(arrays, f"pin-{number}"), one, samples) for number, one in enumerate(saved.pins, 1)),
        Detour(own.fingerprint, ground(saved.detour)) if saved.detour else None,
    )


def _take_ground(arrays: Arrays, folder: str, saved: SavedGround, own: Dataset) -> Ground:
    dataset = data.take_dataset(arrays, saved.data, folder) if saved.data else own
    return Ground(dataset, data.take_split(arrays, f"{folder}/parts", dataset))


def _put_experiment(arrays: Arrays, folder: str, experiment: Experiment) -> dict[str, Any]:
    plan, start, curves = experiment.plan, experiment.start, sorted(experiment.curves.items())
    arrays.put(f"{folder}/results", experiment.results, RESULT)
    points = [np.column_stack([np.full(len(curve.epochs), run), *curve]) for run, curve in curves]
    arrays.put(f"{folder}/curves", table := np.concatenate([np.zeros((0, 1 + len(Curve._fields))), *points]), "<f8")
    if start is not None:
        runs.put_network(arrays, f"{folder}/start", start)
    return {
        "name": experiment.name,
        "varied": dict(plan.varied),
        "restarts": plan.restarts,
        "folds": plan.folds,
        "tolerance": plan.tolerance,
        "generator": plan.generator,
        "generator_values": data.put_generator_values(plan.generator_values),
        "settings": dict(experiment.settings),
        "start_ends": start and (start.shape.sizes[0], start.shape.sizes[-1]),
        "own_weights": experiment.own_weights,
        "trials": [{"values": dict(one.values), "changes": dict(one.changes)} for one in experiment.trials],
        "skipped": [{"values": dict(one.values), "reason": one.reason} for one in experiment.skipped],
        "curve_points": len(table),
        "test": _put_score(experiment.test),
        "seconds": experiment.seconds,
    }


def _take_experiment(arrays: Arrays, folder: str, saved: SavedExperiment, ground: Ground) -> Experiment:
    try:
        plan, settings = _plan(saved), Settings.of(saved.settings)
        settings.check()
        trials = tuple(Trial(_values(plan, one.values), _changes(settings, one.changes)) for one in saved.trials)
        skipped = tuple(Skipped(_values(plan, one.values), one.reason) for one in saved.skipped)
    except InputError, TypeError, IndexError:
        raise damaged("an experiment's settings are wrong") from None
    require(0 < len(trials) <= math.prod(map(len, plan.varied.values())), "an experiment's trials do not fit its plan")
    results = arrays.take(f"{folder}/results", RESULT, len(trials) * plan.restarts * (plan.folds or 1))
    _check_results(results, ground.dataset)
    points = arrays.take(f"{folder}/curves", "<f8", saved.curve_points, 1 + len(Curve._fields))
    numbers, firsts = np.unique(points[:, 0], return_index=True)
    in_order = np.isin(numbers, np.arange(len(results))).all() and np.all(np.diff(points[:, 0]) >= 0)
    require(in_order, "an experiment's curves do not fit its runs")
    curves = {int(run): _curve(rows) for run, rows in zip(numbers, np.split(points[:, 1:], firsts)[1:], strict=True)}
    start = None
    if saved.start_ends:
        sizes = (saved.start_ends[0], *settings.hidden, saved.start_ends[1])
        start = runs.take_network(arrays, f"{folder}/start", Shape(sizes, settings.activations, settings.shortcuts))
    kept = (saved.name, plan, ground, settings, start, saved.own_weights, trials, skipped, results, curves)
    return Experiment(*kept, test=_score(saved.test) if saved.test else None, seconds=saved.seconds)


def _plan(saved: SavedExperiment) -> Plan:
    values = data.take_generator_values(saved.generator_values)
    return checked_plan(Plan(saved.varied, saved.restarts, saved.folds, saved.tolerance, saved.generator, values))


def _values(plan: Plan, saved: Mapping[str, Any]) -> dict[str, Any]:
    require(saved.keys() == plan.varied.keys(), "a trial has other values than its plan")
    return {name: variables(plan.generator)[name].checked(value) for name, value in saved.items()}


def _changes(settings: Settings, saved: Mapping[str, Any]) -> dict[str, Any]:
    changed = settings.changed(**saved)
    return {name: getattr(changed, name) for name in saved}


def _check_results(results: Results, dataset: Dataset) -> None:
    done = results[~np.isnan(results["stop"])]
    counts = [done[name] for name in ("epochs", "train_rows", "validation_rows")]
    if dataset.classes:
        counts += [done[f"{part}_undecided"][done[f"{part}_rows"] > 0] for part in ("train", "validation")]
    require(
        np.isin(done["stop"], [one for one in Stop if one != Stop.RUNNING]).all()
        and np.isin(done["success"], (0, 1)).all()
        and all(np.all((one >= 0) & (one <= LAST_EPOCH)) for one in counts),
        "an experiment's results are wrong",
    )


def _curve(rows: Any) -> Curve:
    rising = np.isfinite(rows[:, 0]).all() and np.all(np.diff(rows[:, 0], prepend=-1) > 0)
    require(rising, "a curve's epochs do not rise")
    return Curve(*rows.T.copy())


def _put_pin(arrays: Arrays, pin: Pin, shared: Samples) -> dict[str, Any]:
    arrays.put("curve", np.column_stack(pin.curve), "<f8")
    return {name: getattr(pin, name) for name in ("name", "epochs", "updates", "stopped", "fingerprint")} | {
        "project": put_state(arrays, pin.project, shared),
        "train": _put_score(pin.train),
        "validation": _put_score(pin.validation),
        "curve_points": len(pin.curve.epochs),
    }


def _take_pin(arrays: Arrays, saved: SavedPin, shared: Samples) -> Pin:
    return Pin(
        saved.name,
        take_state(arrays, saved.project, shared),
        saved.epochs,
        saved.updates,
        saved.stopped,
        _score(saved.train),
        _score(saved.validation) if saved.validation else None,
        _curve(arrays.take("curve", "<f8", saved.curve_points, len(Curve._fields))),
        saved.fingerprint,
    )


def _put_score(score: Score | None) -> dict[str, Any] | None:
    figures = {name: getattr(score, name) for name in SavedScore.model_fields} if score else {}
    return {name: one if one is None or math.isfinite(one) else str(one) for name, one in figures.items()} or None


def _score(saved: SavedScore) -> Score:
    return Score(**dict(saved))
