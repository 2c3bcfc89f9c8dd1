"""Results arrive between edits, so undo must take back only what its own step did to the notebook."""

from dataclasses import replace

from workbench.project.experiment import Experiment
from workbench.project.notebook import Notebook


def rebased(wanted: Notebook, base: Notebook, now: Notebook) -> Notebook:
    """`now`, with the step from `base` to `wanted`: a pin, a removal, another name, or nothing."""
    if now.experiments == base.experiments:
        return wanted
    before, latest = _by_identity(base), _by_identity(now)
    kept = {
        identity: _carried(one, before.get(identity), latest.get(identity, one))
        for identity, one in _by_identity(wanted).items()
        if identity in latest or identity not in before
    }
    newer = [one for identity, one in latest.items() if identity not in before and identity not in kept]
    return replace(wanted, experiments=(*kept.values(), *newer))


def _by_identity(notebook: Notebook) -> dict[object, Experiment]:
    return {one.identity: one for one in notebook.experiments}


def _carried(wanted: Experiment, before: Experiment | None, latest: Experiment) -> Experiment:
    if latest is before:
        return wanted
    return latest if latest.name == wanted.name else replace(latest, name=wanted.name)
