"""Each way of being undecided has its own hatching."""

from workbench.learning.decisions import UNDECIDED, possible_reasons
from workbench.learning.kernels.records import NONE_FIRED, SEVERAL_FIRED, TOO_CLOSE
from workbench.ui.plots.legend import Entry, Key
from workbench.ui.plots.map.picture import MapPicture

HATCHING: dict[int, Key] = {NONE_FIRED: "hatch", SEVERAL_FIRED: "cross-hatch", TOO_CLOSE: "back-hatch"}


def undecided_entries(picture: MapPicture) -> list[Entry]:
    """Under `largest` only exact ties are undecided, so they are named only where the map has some."""
    project, colour = picture.request.project, picture.request.theme.muted
    if not project.dataset.classes or (project.settings.decision == "largest" and not picture.reasons):
        return []
    reasons = possible_reasons(project.settings, project.targets.units)
    return [Entry(UNDECIDED[reason], colour, HATCHING[reason]) for reason in reasons]
