"""The notes on a reading, as a list."""

import html
import math

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QTextEdit

_MOST_NOTES, _TALLEST = 200, 136


class Notes(QTextEdit):
    """As tall as its text, up to a point."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setObjectName("notice")
        self.setAccessibleName("Notes on the reading")
        self.document().setDocumentMargin(8)
        self.document().setIndentWidth(18)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.hide()

    def say(self, notes: tuple[str, ...]) -> None:
        shown = list(notes[:_MOST_NOTES])
        if len(notes) > len(shown):
            shown.append(f"And {len(notes) - len(shown):,} more, which are kept with the data.")
        items = "".join(f'<li style="margin-bottom: 3px">{html.escape(note)}</li>' for note in shown)
        self.setHtml(f'<ul style="margin: 0">{items}</ul>')
        self.setVisible(bool(notes))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(min(math.ceil(size.height()) + 2 * self.frameWidth(), _TALLEST))
