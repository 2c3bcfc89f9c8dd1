"""The one input that every way of trying shows and changes."""

from PySide6.QtCore import QObject, Signal

from workbench.data.samples import Samples
from workbench.ui.decisions.trying.given import Given, Values, fitted_to, values_of
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Trial(QObject):
    """It is the selected sample until the user changes it."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._own: Values | None = None
        self._lineage = workspace.project.dataset.lineage
        self._given: Given | None = None
        self.is_like_sample = True
        """Whether the input is still the selected sample, if only touched up, and so has its class."""
        self.has_typo = False
        """Whether the last thing typed was refused, so that the input is not what the user meant."""

    @property
    def given(self) -> Given:
        """For the data as it is now. It stays the same object until something in it changes."""
        samples, given = self._workspace.project.samples, self._given
        if samples.dataset.lineage is not self._lineage:
            self._own, self._lineage, self.is_like_sample = None, samples.dataset.lineage, True
        sample = self._workspace.selection.sample if self._own is None else None
        if given is None or given.samples is not samples or given.sample != sample:
            values = (
                fitted_to(samples.dataset, self._own or {}) if sample is None else values_of(samples.dataset, sample)
            )
            given = self._given = Given(samples, values, sample)
        return given

    def change(self, shown: Samples | None, values: Values, *, touch_up: bool = False) -> None:
        """Some of the values, from a view that shows `shown`. One that still shows other data changes nothing."""
        if shown and shown.dataset.lineage is self._workspace.project.dataset.lineage:
            self._own, self._given = {**self.given.values, **values}, None
            self.is_like_sample &= touch_up
            self.has_typo = False
            self.changed.emit()

    def follow_selection(self) -> None:
        self._own = self._given = None
        self.is_like_sample = True
        self.has_typo = False
        self.changed.emit()


class Way(View):
    """Of giving an input."""

    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace)
        self.trial = trial
        self.shown: Samples | None = None
        trial.changed.connect(self.refresh_soon)

    def suits(self, samples: Samples) -> bool:
        return True

    def show_given(self, given: Given) -> None:
        """Called after any change, but only for data that this way suits."""
        raise NotImplementedError

    def refresh(self) -> None:
        given = self.trial.given
        if self.is_new("suits", given.samples):
            self.shown = given.samples if self.suits(given.samples) else None
        if self.shown:
            self.show_given(given)

    def change(self, values: Values, *, touch_up: bool = False) -> None:
        self.trial.change(self.shown, values, touch_up=touch_up)

    def hasHeightForWidth(self) -> bool:
        return False  # a wrapped line would otherwise ask for room
