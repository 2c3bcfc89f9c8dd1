"""The menu that copies the trace, and saves a worksheet and its key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from workbench.formats.atomic import write_bytes
from workbench.formats.trace_latex import as_latex
from workbench.formats.trace_text import MOST_IN_FULL, as_markdown, as_table, one_line
from workbench.learning.trace import Trace
from workbench.project.quiz.questions import FEWEST_PLACES, Quiz, quiz_on
from workbench.project.time_travel import trace_of
from workbench.ui.credit.homework.worksheet import as_pdf
from workbench.ui.files import Files
from workbench.ui.jobs import Job, in_one_step
from workbench.ui.plots.card import WAITING
from workbench.ui.workspace import Workspace


def fill_share_menu(menu: QMenu, workspace: Workspace, files: Files) -> None:
    if not workspace.engine.ready:
        menu.addAction(WAITING).setEnabled(False)
        return
    table = partial(as_table, decimal_mark=menu.locale().decimalPoint())
    for name, write in (("a table", table), ("Markdown", as_markdown), ("LaTeX", as_latex)):
        menu.addAction(f"Copy as {name}", partial(_copy, workspace, name, write))
    menu.addSeparator()
    menu.addAction("Save a worksheet…", partial(_save, workspace, files, (False,)))
    menu.addAction("Save an answer key…", partial(_save, workspace, files, (True,)))
    menu.addAction("Save both, as two files…", partial(_save, workspace, files, (False, True)))


def _copy(workspace: Workspace, name: str, write: Callable[[Trace, int], str]) -> None:
    project, sample, places = workspace.project, workspace.selection.sample, workspace.selection.decimals

    def done(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        in_part = ", with its largest terms only" * (project.network.shape.weight_count > MOST_IN_FULL)
        workspace.say(f"Copied the step on sample {sample + 1:,} as {name}{in_part}.")

    _off_thread(workspace, lambda: write(trace_of(project, sample), places), done)


def _save(workspace: Workspace, files: Files, keys: tuple[bool, ...]) -> None:
    """Every file is of the step as it is now, even if training goes on while they are named."""
    project, sample = workspace.project, workspace.selection.sample
    places = max(FEWEST_PLACES, workspace.selection.decimals)
    source = one_line(project.dataset.name) + (f", epoch {project.run.epoch:,}" if project.run else "")

    def ask(quiz: Quiz, keys: tuple[bool, ...] = keys, beside: Path | None = None) -> None:
        def write(path: Path) -> None:
            def done(_: None) -> None:
                workspace.say(f"Saved {path}.")
                if keys[1:]:
                    ask(quiz, keys[1:], path)

            _off_thread(workspace, partial(write_bytes, path, as_pdf(quiz, source, places, key=keys[0])), done)

        kind = "answer key" if keys[0] else "worksheet"
        name = beside.with_stem(f"{beside.stem} (key)") if beside else f"{kind}.pdf"
        files.ask(f"Save the {kind}", "PDF (*.pdf)", write, save_as=name, ending=".pdf")

    _off_thread(workspace, lambda: quiz_on(trace_of(project, sample)), ask)


def _off_thread[T](workspace: Workspace, work: Callable[[], T], done: Callable[[T], None]) -> None:
    workspace.saving.submit(Job(in_one_step(work), done, workspace.refuse))
