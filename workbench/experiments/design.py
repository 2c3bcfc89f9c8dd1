"""From a plan to its trials: the settings of each combination, and why some cannot be tried."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.experiments.bench import Bench, drawn_ground
from workbench.experiments.keeping import ground_of
from workbench.experiments.variables import checked_plan, title_of
from workbench.learning.settings import Settings
from workbench.learning.starting import shape_for
from workbench.learning.suggest import suggest
from workbench.project.edits import kept_under
from workbench.project.experiment import Experiment, Plan, Skipped, Trial, no_results
from workbench.project.project import Project

Complete = Callable[[Samples, Mapping[str, Any]], Settings]
"""All of a trial's settings, from its varied ones and the data as they scale it."""

_WITH_RULE = ("hidden", "activation", "output_activation", "loss", "decision", "batch", "momentum", "rate")


def design(project: Project, plan: Plan, name: str = "", complete: Complete | None = None) -> Experiment:
    """Raises `InputError` if the plan is wrong, or if none of its combinations can work."""
    plan, complete = checked_plan(plan), complete or partial(from_project, project)
    special = project.own_weights or project.start.frozen is not None
    name = name or ", ".join(title_of(one) for one, values in plan.varied.items() if len(values) > 1) or "Restarts"
    start, base = project.start if special else None, project.settings
    ground = drawn_ground(plan, base, {"seed": base.seed}) if plan.generator else ground_of(project)
    empty = Experiment(name, plan, ground, base, start, project.own_weights, (), (), no_results(0))
    bench, trials, skipped, seen = Bench(empty), [], [], set()
    for combination in product(*plan.varied.values()):
        values = dict(zip(plan.varied, combination, strict=True))
        try:
            settings = _settings(bench, values, complete)
        except InputError as error:
            skipped.append(Skipped(values, str(error)))
            continue
        idle = {one: reason for one in values if (reason := settings.why_unused(one))}
        if (key := tuple(item for item in values.items() if item[0] not in idle)) in seen:
            reason = next(reason for one, reason in idle.items() if len(plan.varied[one]) > 1)
            skipped.append(Skipped(values, f"It would repeat another combination. {reason}"))
            continue
        seen.add(key)
        trials.append(Trial(values, {one: value for one, value in settings if value != getattr(base, one)}))
    if not trials:
        raise InputError(skipped[0].reason if len(skipped) == 1 else f"No combination can work. {skipped[0].reason}")
    results = no_results(len(trials) * empty.runs_per_trial)
    return replace(empty, trials=tuple(trials), skipped=tuple(skipped), results=results)


def _settings(bench: Bench, values: Mapping[str, Any], complete: Complete) -> Settings:
    base = bench.experiment.settings
    varied = {name: value for name, value in values.items() if name in Settings.model_fields}
    scale = varied.get("scale", base.scale)
    settings = complete(bench.plain_samples(scale), varied)
    samples = bench.samples(values, scale, 0, base.seed)
    shape_for(samples, settings)
    if settings.patience and len(samples.rows(Part.VALIDATION)) == 0:
        raise InputError("Patience watches the validation rows, and this split has none.")
    return settings


def from_project(project: Project, samples: Samples, varied: Mapping[str, Any]) -> Settings:
    """The project's settings, but for those that must suit another rule or other units."""
    old = project.settings
    changed = {name for name, value in varied.items() if value != getattr(old, name)}
    if "rule" in changed:
        kept = kept_under(project, varied["rule"]) | {"batch_gradient": old.batch_gradient}
        suited, _ = suggest(samples, kept | dict(varied))
        return old.changed(**{name: getattr(suited, name) for name in _WITH_RULE} | dict(varied))
    settings = Settings.of(dict(old) | dict(varied))
    if "loss" not in varied and settings.why_unused("loss"):
        settings = settings.changed(loss="squared")
    settings.check()
    if (
        "rate" not in varied
        and changed & {"activation", "output_activation"}
        and settings.activations != old.activations
    ):
        return suggest(samples, {name: value for name, value in settings if name != "rate"})[0]
    return settings
