"""What a clicker's two buttons step through."""

from collections.abc import Callable

from workbench.ui.workspace import Workspace

Turn = Callable[[int], bool]
"""Goes on by 1 or back by −1, if it has steps to turn just now, and says whether it had."""


def click(turn: Turn, workspace: Workspace, by: int) -> None:
    """With no steps to turn, a click is an epoch of training."""
    if not turn(by):
        _on(workspace) if by > 0 else _back(workspace)


def _on(workspace: Workspace) -> None:
    project = workspace.project
    if project.run and project.run.ahead:  # retracing keeps the rest of the run, where training would branch
        workspace.rewinder.go_to(project.run.epoch + 1)
    elif project.stopped in (None, "epochs"):
        workspace.runner.step_epoch()
    else:
        workspace.say("The run is over. Page Up rewinds it, and Restart begins it again.")


def _back(workspace: Workspace) -> None:
    if run := workspace.project.run:
        workspace.rewinder.go_to(run.epoch if run.learnt else max(0, run.epoch - 1))
