"""Opening data: a file, or a built-in set. If it cannot be used, what was open stays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from workbench import api
from workbench.formats.reading import ReadOptions, with_roles
from workbench.project.examples import EXAMPLES
from workbench.project.project import Project
from workbench.ui.document import Edit
from workbench.ui.widgets.controls import menu_text
from workbench.ui.workspace import Workspace

_FILE_KINDS = "Data files (*.csv *.tsv *.txt *.data *.dat *.tab *.tra *.tes);;All files (*)"


def open_data(workspace: Workspace, source: str | Path) -> None:
    example = api.example_named(source)
    _replace_project(workspace, f"Open {example.title if example else Path(source).name}", partial(api.set_up, source))


def ask_for_data(workspace: Workspace, parent: QWidget) -> None:
    path, _ = QFileDialog.getOpenFileName(parent, "Open a data file", filter=_FILE_KINDS)
    if path:
        open_data(workspace, Path(path))


def change_roles(workspace: Workspace, options: ReadOptions) -> None:
    """Another target is another problem, so it gets a set-up of its own."""
    dataset = workspace.project.dataset
    _replace_project(workspace, "Change target", lambda: api.set_up(with_roles(dataset, options)))


def _replace_project(workspace: Workspace, name: str, make: Callable[[], Project]) -> None:
    def prepare() -> Edit:
        project = make()
        return lambda _: project

    workspace.edit_slowly(name, prepare)


def add_examples(menu: QMenu, workspace: Workspace) -> None:
    group = ""
    for name, example in EXAMPLES.items():
        if example.group != group:
            group = example.group
            menu.addSeparator()
            menu.addAction(group).setEnabled(False)
        menu.addAction("    " + menu_text(example.title), partial(_open_example, workspace, name))


def _open_example(workspace: Workspace, name: str) -> None:
    example = EXAMPLES[name]
    _replace_project(workspace, f"Open {example.title}", example.project)
