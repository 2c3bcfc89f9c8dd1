"""Adding the input to the data, with the answer that it should have got."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from workbench.data.dataset import Dataset, Part
from workbench.errors import InputError
from workbench.project.wording import PART_NAMES, count
from workbench.ui.decisions.trying.given import Given, Values
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.decisions.trying.typing_in import typed_number
from workbench.ui.plots.class_picker import ClassPicker
from workbench.ui.widgets.controls import Button, ShortLabel, column, menu_text, row, shortened
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace


class Adding(Way):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace, trial)
        self.picker, self.value = ClassPicker(workspace, may_be_blank=True), QLineEdit()
        self.value.setAccessibleName("Its true value")
        self.add = Button("Add to the data", "plus", self._add, "framed")
        self.refusal, self.outcome = Notice("error", closable=True), ShortLabel("caption")
        self._added: tuple[int, Values] | None = None
        """How many rows the last addition makes, and what was added."""
        self._is_picked = False
        """Whether the class is the user's choice, and not just the selected sample's."""
        self.picker.picked.connect(self._take_pick)
        self.value.returnPressed.connect(self._add)
        workspace.data_refused.connect(self._refuse)
        workspace.document.edited.connect(self.refusal.clear)
        trial.changed.connect(self.refusal.clear)
        bottom = row(self.add, self.outcome)
        bottom.setStretch(1, 1)
        self.setLayout(column(self.refusal, self.picker, self.value, bottom, gap=6))

    def _take_pick(self) -> None:
        self._is_picked = True
        self.refusal.clear()
        self.refresh_soon()

    def _refuse(self, message: str) -> None:
        if self.isVisible():
            self.refusal.say(message)

    def show_given(self, given: Given) -> None:
        samples, dataset = given.samples, given.samples.dataset
        self.picker.setVisible(bool(dataset.classes))
        self.value.setVisible(not dataset.classes)
        self.value.setPlaceholderText("True " + "; ".join(one.name for one in dataset.targets))
        if self.is_new("data", dataset.lineage):
            self.value.clear()
            self._added = None
        label = samples.labels[given.sample] if dataset.classes and given.sample is not None else -1
        if self.is_new("sample", dataset.lineage, given.sample) and label >= 0:
            self._is_picked = False
            self.picker.show_name(dataset.classes[label])
        if not (self._is_picked or self.trial.is_like_sample):
            self.picker.show_name("")
        if self.is_new("name", name := self.picker.name):
            self.add.setText(menu_text(f"Add as {shortened(name, 12)}") if name else "Add to the data")
        if self._added == (dataset.rows, given.values):
            self.outcome.set_text(f"Now sample {dataset.rows:,}, in {PART_NAMES[Part(samples.parts[-1])]}")
        else:
            self.outcome.set_text("")

    def _truth(self, dataset: Dataset) -> Values:
        names = [one.name for one in dataset.targets]
        if dataset.classes:
            if not self.picker.name:
                raise InputError("First pick its true class.")
            return {names[0]: self.picker.name}
        texts = [text for text in self.value.text().split(";") if text.strip()]
        if len(texts) != len(names):
            wanted = "its true value" if len(names) == 1 else f"{count(len(names), 'true value')}, with ; between them"
            raise InputError(f"First type {wanted}.")
        return {name: typed_number(text, name, self) for name, text in zip(names, texts, strict=True)}

    def _add(self) -> None:
        given = self.trial.given
        dataset = given.samples.dataset
        if self.shown is None or self.shown.dataset.lineage is not dataset.lineage:
            return
        try:
            if given.sample is not None:
                raise InputError(f"This is sample {given.sample + 1:,}, which is in the data already. Change it first.")
            if self.trial.has_typo:
                self.trial.has_typo = False
                raise InputError("The last value typed was not taken. Correct it, or click again to add what is shown.")
            if self._added == (dataset.rows, given.values):
                raise InputError(f"This input has just been added, as sample {dataset.rows:,}.")
            truth = self._truth(dataset)
        except InputError as error:
            self.refusal.say(str(error))
            return
        self._added = dataset.rows + 1, given.values
        self.workspace.edit_data("Add the tried input", partial(given.added_to, truth=truth))
