"""What a reader must be told about an experiment."""

from workbench.experiments.ranking import has_validation
from workbench.experiments.rig import GOOD_FIT
from workbench.learning.targets import target_range
from workbench.project.experiment import Experiment

_SCORES = {"mse": "MSE", "accuracy": "accuracy", "rmse": "RMSE"}


def figures_of(experiment: Experiment) -> dict[str, str]:
    """The figures worth showing, with their titles."""
    parts = {"train": "Training", "validation": "Validation"} if has_validation(experiment) else {"train": "Training"}
    scores = ("mse", "accuracy" if experiment.ground.dataset.classes else "rmse")
    return {f"{part}_{score}": f"{title} {_SCORES[score]}" for part, title in parts.items() for score in scores} | {
        "success": "Success",
        "epochs_needed": "Epochs needed",
        "updates_needed": "Updates needed",
        "epochs": "Epochs run",
        "updates": "Updates made",
    }


def success_means(experiment: Experiment) -> str:
    if (tolerance := experiment.plan.tolerance) is not None:
        return (
            f"A run succeeds, and ends, once every output is within {tolerance:g} of its target on every training row."
        )
    usual = "every training row is classified correctly at its end"
    if not experiment.ground.dataset.classes:
        usual = f"its training MSE ends at {GOOD_FIT:.0%} or less of that of always answering the mean"
    base = experiment.settings
    goals = {
        (trial.changes.get("stop_mse", base.stop_mse), trial.changes.get("stop_change", base.stop_change))
        for trial in experiment.trials
    }
    if goals == {(None, None)}:
        return f"A run succeeds if {usual}."
    if len(goals) > 1:
        otherwise = f"; or, with neither set, if {usual}" if (None, None) in goals else ""
        return f"A run succeeds if it reaches its “Stop at MSE” or its “Stop at change”{otherwise}."
    ((mse, change),) = goals
    ways = [] if mse is None else [f"its training MSE falls to {mse:g}"]
    ways += [] if change is None else [f"no weight moves more than {change:g} in an epoch"]
    return f"A run succeeds once {' or '.join(ways)}."


def ranked_by(experiment: Experiment) -> str:
    figure = "accuracy, then by MSE on 0/1 targets" if experiment.ground.dataset.classes else "RMSE"
    if folds := experiment.plan.folds:
        return f"Ranked over {folds} folds by mean validation {figure}."
    if has_validation(experiment):
        return f"Ranked by validation {figure}."
    return f"There are no validation rows, so runs are ranked by training error: by {figure}."


def remarks(experiment: Experiment) -> list[str]:
    """Whatever else would not be guessed from the table."""
    said, start, plan = [], experiment.start, experiment.plan
    if experiment.own_weights:
        said.append("The first restart of a network with these layers starts from your weights. The others are drawn.")
    if start is not None and any(mask[:, 0 if experiment.settings.bias else 1 :].any() for mask in start.frozen_marks):
        said.append("Frozen weights stay in every network with these layers. Networks with other layers have none.")
    if "rule" in plan.varied:
        said.append("Another rule gets the units, error, batch and rate that suit it, unless they are varied too.")
        if experiment.settings.hidden and any(trial.changes.get("hidden") == () for trial in experiment.trials):
            said += ["Rules that train one layer get no hidden layers."] * ("hidden" not in plan.varied)
    elif "rate" not in plan.varied and plan.varied.keys() & {"activation", "output_activation"}:
        said.append("Another activation gets a rate that suits it.")
    if False in plan.varied.get("bias", ()) and "standard" in plan.varied.get("scale", [experiment.settings.scale]):
        said.append("Standard scaling centres the inputs, which hides much of what a bias is for. Try Scaling none.")
    usual = experiment.settings.output_activation
    ranges = {target_range(trial.changes.get("output_activation", usual)) for trial in experiment.trials}
    if len(ranges) > 1:
        said.append("Each MSE is on its own units' targets, and on ±1 it is four times what it would be on 0/1.")
    if "perceptron" in plan.varied.get("rule", [experiment.settings.rule]):
        said.append("A perceptron's updates are the samples that it had to correct its weights for.")
    if plan.generator:
        said.append("Each restart draws its own data from the generator.")
    elif plan.restarts > 1 and experiment.settings.start == "zeros" and "start" not in plan.varied:
        same = "differ only in the order of the rows" if experiment.settings.order == "shuffled" else "are all the same"
        said.append(f"The weights start at zero, so restarts {same}.")
    return said
