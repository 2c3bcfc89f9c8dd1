"""What the user can ask for, as actions that menus, buttons and keys share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from workbench.project import edits
from workbench.project.notebook import Pin
from workbench.project.wording import describe_test_score
from workbench.ui.widgets.controls import finish_typing
from workbench.ui.workspace import Refused, Workspace

Keys = str | QKeySequence.StandardKey


def action(parent: QObject, text: str, do: Callable[[], object], keys: Keys = "", hint: str = "") -> QAction:
    made = QAction(text, parent)
    made.triggered.connect(finish_typing)
    made.triggered.connect(lambda: do())
    made.setShortcut(QKeySequence(keys))
    shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(f"{hint} ({shown})" if hint and shown else hint)
    return made


def undo_or_redo(workspace: Workspace, by: int) -> None:
    """−1 undoes, and 1 redoes."""
    name, stack = "Undo" if by < 0 else "Redo", workspace.document.undo_stack
    if not (workspace.data_is_large and (work := workspace.document.slow_step(by))):
        stack.undo() if by < 0 else stack.redo()
    elif workspace.waiting_for:
        workspace.refused.emit(f"“{name}” was not done, as “{workspace.waiting_for}” is still in hand.")
    else:
        workspace.work_slowly(name, work, lambda finish: finish())


def pin_run(workspace: Workspace, name: str = "", refused: Refused | None = None) -> None:
    """Without a name, it is called after its layers, rule and rate."""
    from workbench.experiments import pin_of, pins, with_pin

    project, home = workspace.project, workspace.document.home

    def keep(pin: Pin) -> None:
        if workspace.document.home is home:
            workspace.edit("Pin the run", partial(with_pin, pin=pin), refused)
        if pin in workspace.project.notebook.pins:
            workspace.say(f"Pinned as “{pin.name}”. Compare or rename it under Pins, in the Experiments tab.")

    work = partial(pin_of, project, name.strip() or pins.suggested_name(project))
    workspace.work_slowly("Pin the run", work, keep, refused)


class TrainingCommands(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, runner = workspace, workspace.runner
        self.train = action(self, "&Train or pause", runner.toggle, "Space", "Train, or pause")
        self.step_sample = action(
            self, "Step one &sample", runner.step_sample, "Ctrl+Right", "Learn from one sample, or one batch"
        )
        self.step_epoch = action(
            self, "Step one &epoch", runner.step_epoch, "Ctrl+Shift+Right", "Learn to the end of this epoch"
        )
        self.test = action(self, "Score the test r&ows", self._score_test_rows)
        self.pin = action(self, "&Pin this run", partial(pin_run, workspace), "Ctrl+K")
        self.restart = action(self, "&Restart", self._restart, "Ctrl+R", "Go back to the same starting weights")
        self.new_start = action(self, "&New start", self._new_start, "Ctrl+Shift+R", "Draw other starting weights")

    def _score_test_rows(self) -> None:
        project = self._workspace.project
        self._workspace.work_slowly("Score the test rows", partial(describe_test_score, project), self._workspace.say)

    def _restart(self) -> None:
        self._workspace.edit("Restart", edits.restart)

    def _new_start(self) -> None:
        self._workspace.edit("New start", edits.new_start)
