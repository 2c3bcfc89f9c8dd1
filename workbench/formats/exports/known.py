"""The files that a project is exported as, by their endings. The PDF report needs Qt, so `ui.exporting` has it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from workbench.errors import InputError
from workbench.formats.atomic import write_bytes
from workbench.formats.csv_tables import write_rows
from workbench.formats.exports.history import history_rows
from workbench.formats.exports.script import as_script
from workbench.formats.readers.grid import Progress, no_progress
from workbench.formats.weights_file import write_weights
from workbench.project.project import Project

REPORT = ".pdf"


class Export(NamedTuple):
    what: str
    kind: str
    writer: Callable[[Project, Path, Progress], None]

    def write(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        """If `progress` raises, the file stays as it was."""
        self.writer(project, path, progress)


def _write_onnx(project: Project, path: Path, progress: Progress) -> None:
    from workbench.formats.exports.onnx_model import as_onnx

    model = as_onnx(project)
    progress(1)
    write_bytes(path, model)


def _write_script(project: Project, path: Path, progress: Progress) -> None:
    write_bytes(path, as_script(project, progress).encode())


def _write_weights(project: Project, path: Path, progress: Progress) -> None:
    write_weights(project.network.matrices, path, progress)


def _write_history(project: Project, path: Path, progress: Progress) -> None:
    if project.run is None:
        raise InputError("There is no history to export yet. Train the network first.")
    write_rows(history_rows(project, project.run.history), path, lambda _: progress(0))


EXPORTS = {
    ".onnx": Export("network", "ONNX", _write_onnx),
    ".py": Export("network", "NumPy script", _write_script),
    ".json": Export("weights", "JSON", _write_weights),
    ".csv": Export("history", "CSV", _write_history),
}


def ending_of(path: Path, *, report_options: bool = False) -> str:
    """A key of `EXPORTS`, or `REPORT`."""
    ending = path.suffix.lower()
    if ending not in (*EXPORTS, REPORT):
        known = ", ".join(f"{one} ({export.what})" for one, export in EXPORTS.items())
        raise InputError(f"Cannot export “{path}”: its name must end in {known} or {REPORT} (report).")
    if report_options and ending != REPORT:
        raise InputError(f"A heading, an author and test rows are only for a report, whose name ends in {REPORT}.")
    return ending
