"""How the rows are shared between training, validation and test, and how they are scaled."""

from functools import partial

import numpy as np

from workbench.data.dataset import Dataset, Part
from workbench.editing import rows
from workbench.project.wording import PART_NAMES, count
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row, tip
from workbench.ui.widgets.setting_field import Field, change_setting
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class SplitDetails(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._take = partial(change_setting, workspace, workspace.data_refused.emit)
        self.fields = {
            name: Field(name, workspace, workspace.data_refused.emit) for name in ("split", "split_seed", "scale")
        }
        self.sizes, self.remarks = label(wrap=True), label(role="caption", wrap=True)
        self.again = Button("Split again", "dice", self._split_again, "quiet")
        self.again.setToolTip(tip("Share the rows out anew, in these proportions. The run starts again."))
        self.release = Button(
            "Release the fixed rows", clicked=partial(workspace.edit_data, "Release", _released), role="quiet"
        )
        fields = row(*self.fields.values(), gap=6)
        for index, share in enumerate((7, 4, 5)):
            fields.setStretch(index, share)
        self.setLayout(column(fields, self.sizes, self.remarks, STRETCH, row(self.again, self.release, STRETCH), gap=5))

    def refresh(self) -> None:
        project = self.workspace.project
        samples, assigned = project.samples, project.dataset.assigned
        if not self.is_new("split", samples, project.settings):
            return
        for field in self.fields.values():
            field.show_value(project.settings)
        sizes = {name: len(samples.rows(part)) for part, name in PART_NAMES.items()}
        self.sizes.setText(" · ".join(f"{size:,} {name}" for name, size in sizes.items() if size))
        remarks = ["To choose by hand, select rows and open the Rows menu."]
        if assigned is not None:
            remarks = [f"Fixed, and in bold in the table: {count(int(np.sum(assigned != Part.NONE)), 'row')}."]
            remarks += ["As some are test rows, a split adds no others."] * bool(np.any(assigned == Part.TEST))
        remarks += ["The scaling is held from before your edits, until Restart."] * samples.held
        self.remarks.setText(" ".join(remarks))
        self.release.setVisible(assigned is not None)

    def _split_again(self) -> None:
        self._take("split_seed", (self.workspace.project.settings.split_seed + 1) % 2**32)


def _released(dataset: Dataset) -> Dataset:
    return rows.assign(dataset, np.arange(dataset.rows), Part.NONE)
