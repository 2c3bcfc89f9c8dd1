"""Gets a data set from files or pasted text: through the preview, or at once."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench import api
from workbench.formats.sources import Source
from workbench.ui.importing.attempt import Outcome, Request, attempt
from workbench.ui.importing.preview import Preview
from workbench.ui.jobs import Progress
from workbench.ui.workspace import Workspace


class Importer(QObject):
    imported = Signal(object, object)
    """The sources, and their data set."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def preview(self, sources: Sequence[Source]) -> None:
        request = Request(tuple(sources))
        self._dialog(request).read(request)

    def read_at_once(self, source: str | Path) -> None:
        """The preview opens only for a file that cannot be read."""
        path, progress = Path(source).absolute(), Progress()
        request = Request((path,))

        def read() -> Outcome:
            if not path.is_file():
                return Outcome(request, api.load(source))  # which says what is wrong
            return attempt(request, None, progress)

        def arrive(outcome: Outcome) -> None:
            if outcome.dataset:
                self.imported.emit(request.sources, outcome.dataset)
            else:
                self._workspace.refused.emit(outcome.failure)
                self._dialog(request).show_outcome(outcome)

        self._workspace.work_slowly(f"Open {path.name}", read, arrive, progress=progress)

    def _dialog(self, request: Request) -> Preview:
        preview = Preview(self._workspace, request, self._window)
        preview.imported.connect(partial(self.imported.emit, request.sources))
        preview.open()
        return preview
