"""The designer: the diagram, with its layers' controls above and the learning settings below."""

from functools import partial

from workbench.formats.csv_tables import Rows
from workbench.formats.exports.weights import weight_rows
from workbench.project import layers, weights
from workbench.project.wording import count, why_no_credit
from workbench.ui.designer.gestures import ZOOM_STEP, EditableDiagram
from workbench.ui.designer.layer_bar import LayerBar
from workbench.ui.designer.settings_form import SettingsForm
from workbench.ui.plots.legend import Entry, Legend
from workbench.ui.widgets.controls import Button, ShortLabel, column, divider, label, row, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Designer(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self.setMinimumWidth(336)
        self.refusal, self.note = Notice("error", closable=True), Notice("note")
        workspace.edit_refused.connect(self.refusal.say)
        workspace.document.edited.connect(self.refusal.clear)
        self.title = ShortLabel("title")
        self.fewer_layers = Button("Remove a hidden layer", "minus", self._remove_layer, "small")
        self.more_layers = Button("Add a hidden layer", "plus", self._add_layer, "small")
        self._layer_count = label(role="caption")
        self.diagram = EditableDiagram(workspace)
        self.layer_bar = LayerBar(workspace, self.diagram, self.refusal.say, after=self.more_layers)
        self.legend = Legend()
        self.zoom_out = Button("Zoom out", "zoom-out", partial(self.diagram.zoom_by, 1 / ZOOM_STEP), "small")
        self.zoom_in = Button(
            "Zoom in (Ctrl and the wheel)", "zoom-in", partial(self.diagram.zoom_by, ZOOM_STEP), "small"
        )
        self.fit = Button("Fit the whole network", "fit", self.diagram.fit, "small")
        self.which_weights = label(role="badge")
        self.which_weights.setFixedHeight(23)
        self.which_explained = ShortLabel("caption")
        self.keep = Button(
            "Keep as start", clicked=partial(workspace.edit, "Keep as start", weights.keep_as_start), role="quiet"
        )
        self.keep.setToolTip(tip("Make these trained weights the ones that Restart goes back to."))
        self.form = SettingsForm(workspace, self.refusal.say)

        self.pictured = [self.layer_bar, self.diagram, self.legend]
        header = row(self.title, self.fewer_layers, self._layer_count, self.more_layers, gap=4)
        header.setStretch(0, 1)
        key = row(self.legend, self.zoom_out, self.zoom_in, self.fit, gap=2)
        key.setStretch(0, 1)
        which = row(self.which_weights, self.which_explained, self.keep, gap=6)
        which.setStretch(1, 1)
        drawing = column(self.layer_bar, self.diagram, key, 3, which, gap=0)
        drawing.setStretch(1, 1)
        layout = column(
            header, drawing, self.note, divider(None, 1), self.refusal, self.form, gap=6, margins=(12, 9, 12, 11)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        project, theme = self.workspace.project, self.workspace.theme
        thresholds = self.workspace.selection.threshold_form
        flow = self.workspace.selection.flow and self.workspace.selection.flow.caption
        if self.is_new("network", project.settings, project.network.shape, project.start, theme, thresholds, flow):
            shape, layers = project.network.shape, len(project.settings.hidden)
            sizes = f"Network {shape}" if len(str(shape)) <= 14 else str(shape) if len(str(shape)) <= 22 else "Network"
            self.title.set_text(f"{sizes} · {count(shape.weight_count, 'weight')}", sizes)
            self._layer_count.setText(count(layers, "hidden layer"))
            self.note.say(why_no_credit(project))
            signs = [Entry("negative", theme.negative), Entry("positive", theme.positive)]
            biases = [Entry("threshold" if thresholds else "bias", theme.muted, "dot")] * project.settings.bias
            frozen = [Entry("frozen", theme.muted, "dashed")] * any(
                one[:, 1:].any() for one in project.network.frozen or ()
            )
            self.legend.show_entries(theme, [*signs, *([Entry(flow, key="none")] if flow else [*biases, *frozen])])
        trained = project.run is not None and (project.run.ahead is None or project.run.updates > 0)
        if self.is_new("which", trained, locked := self.workspace.why_locked("weights")):
            self.which_weights.setText("Trained weights" if trained else "Starting weights")
            if trained:
                self.which_explained.set_text("Restart returns to the starting weights.", "Until Restart.")
            elif locked:
                self.which_explained.set_text(locked, "Locked in this step.")
            else:
                self.which_explained.set_text(
                    "Click a weight to type it, or drag or scroll it.", "Click one to type it."
                )
            self.keep.setVisible(trained)

    def numbers(self) -> Rows:
        project = self.workspace.project
        return weight_rows(project, project.network.shape.layers)

    def _add_layer(self) -> None:
        self.workspace.edit_layers("Add layer", layers.insert_layer, self.refusal.say)

    def _remove_layer(self) -> None:
        if last := len(self.workspace.project.settings.hidden):
            self.workspace.edit_layers("Remove layer", partial(layers.remove_layer, layer=last), self.refusal.say)
        else:
            self.refusal.say("There is no hidden layer to remove.")
