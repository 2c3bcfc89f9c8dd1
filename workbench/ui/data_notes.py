"""How the open data was read, with the means to correct the target."""

from workbench import api
from workbench.formats.reading import ReadOptions, with_roles
from workbench.project.wording import count
from workbench.ui.document import Edit
from workbench.ui.widgets.controls import Choice, column, holding, label, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_MOST_NOTES = 5


class DataNotes(View):
    """Opens by itself on a file, so that no guess goes unseen, and gives its room back to training."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.target = Choice("Target column", self._choose_target)
        self.task = Choice("Kind of target", self._choose_task)
        pickers = holding(row(label("Learn"), self.target, label("as"), self.task, gap=6))
        self.notice = Notice("note", pickers, closable=True)
        self.notice.dismissed.connect(self.hide)
        self.setLayout(column(self.notice))
        self.hide()
        self._dataset = workspace.project.dataset
        workspace.document.edited.connect(self._follow_data)
        workspace.runner.started.connect(self.hide)

    def _follow_data(self) -> None:
        dataset, before = self.workspace.project.dataset, self._dataset
        self._dataset = dataset
        if dataset is not before and dataset.name != before.name:
            self.setVisible(not dataset.built_in and self.workspace.document.home.path is None)

    def refresh(self) -> None:
        dataset = self.workspace.project.dataset
        names = [(one.name, index) for index, one in enumerate(dataset.columns)]
        self.target.offer(names, dataset.columns.index(dataset.targets[0]))
        self.task.offer([("classes", "classification"), ("a number", "regression")], dataset.task)
        task = count(len(dataset.classes), "class") if dataset.classes else "a number to predict"
        notes = list(dataset.notes[:_MOST_NOTES])
        if len(dataset.notes) > len(notes):
            notes.append(f"({count(len(dataset.notes) - len(notes), 'more note')}: point here to read them.)")
        inputs, encoded = count(len(dataset.inputs), "input"), self.workspace.project.samples.inputs.shape[1]
        inputs += f" ({encoded:,} with their categories spelt out)" * (encoded != len(dataset.inputs))
        summary = f"{dataset.name}: {count(dataset.rows, 'row')}, {inputs}, {task}."
        self.notice.say(" ".join([summary, *notes]), details=" ".join(dataset.notes[_MOST_NOTES:]))

    def _choose_target(self, index: object) -> None:
        if isinstance(index, int):
            self._change_roles(ReadOptions(targets=(self.workspace.project.dataset.columns[index].name,)))

    def _choose_task(self, task: object) -> None:
        targets = tuple(one.name for one in self.workspace.project.dataset.targets)
        self._change_roles(
            ReadOptions(targets, task="regression" if task == "regression" else "classification"),
        )

    def _change_roles(self, options: ReadOptions) -> None:
        """Another target is another problem, so it gets a set-up of its own."""
        dataset = self.workspace.project.dataset

        def prepare() -> Edit:
            project = api.set_up(with_roles(dataset, options))
            return lambda _: project

        self.workspace.edit_slowly("Change target", prepare)
