"""The designer: the diagram, with its layers' controls above and the learning settings below."""

from functools import partial

from workbench.project import layers
from workbench.project.wording import count, why_no_credit
from workbench.ui.designer.diagram import Diagram
from workbench.ui.designer.layer_bar import LayerBar
from workbench.ui.designer.settings_form import SettingsForm
from workbench.ui.plots.legend import Entry, Legend
from workbench.ui.widgets.controls import Button, ShortLabel, column, divider, label, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Designer(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self.setMinimumWidth(400)
        self.refusal, self.note = Notice("error", closable=True), Notice("note")
        workspace.document.edited.connect(self.refusal.clear)
        self.title = ShortLabel("title")
        self.fewer_layers = Button("Remove a hidden layer", "minus", self._remove_layer, "small")
        self.more_layers = Button("Add a hidden layer", "plus", self._add_layer, "small")
        self._layer_count = label(role="caption")
        self.diagram = Diagram(workspace)
        self.layer_bar = LayerBar(workspace, self.diagram, self.refusal.say)
        self.legend = Legend()
        self.form = SettingsForm(workspace, self.refusal.say)

        header = row(self.title, self.fewer_layers, self._layer_count, self.more_layers, gap=4)
        header.setStretch(0, 1)
        drawing = column(self.layer_bar, self.diagram, self.legend, gap=0)
        drawing.setStretch(1, 1)
        layout = column(
            header, drawing, self.note, divider(None, 1), self.refusal, self.form, gap=6, margins=(12, 9, 12, 11)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        project, theme = self.workspace.project, self.workspace.theme
        if self.is_new("network", project.settings, project.network.shape, theme):
            shape, layers = project.network.shape, len(project.settings.hidden)
            self.title.set_text(f"Network {shape} · {count(shape.weight_count, 'weight')}")
            self._layer_count.setText(count(layers, "hidden layer"))
            self.note.say(why_no_credit(project))
            signs = [Entry("negative", theme.negative), Entry("positive", theme.positive)]
            self.legend.show_entries(theme, [*signs, Entry("bias", theme.muted, "dot")])

    def _add_layer(self) -> None:
        self.workspace.edit("Add layer", layers.insert_layer, self.refusal.say)

    def _remove_layer(self) -> None:
        if last := len(self.workspace.project.settings.hidden):
            self.workspace.edit("Remove layer", partial(layers.remove_layer, layer=last), self.refusal.say)
        else:
            self.refusal.say("There is no hidden layer to remove.")
