"""A lesson's words and formulas. They are never read as HTML."""

import math
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QPointF, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPalette,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextListFormat,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.lessons.markup import Block, Span, blocks, plain
from workbench.ui.lessons.formulas import Formula, typeset

_PARAGRAPH_GAP, _DISPLAY_GAP, _LEADING = 7, 9, 2
_BLANK = "blank"


class Prose(QWidget):
    """As tall as its text needs, and hidden when it has none."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._text = ""
        self._laid_for: object = None
        self._formulas: dict[int, Formula] = {}
        self._document = QTextDocument(self, documentMargin=0, indentWidth=16, undoRedoEnabled=False)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_text(text)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(plain(text))
        if self.parent() or not text:
            self.setVisible(bool(text))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._laid_out(width).size().height())

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height())

    def paintEvent(self, _: QEvent) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, self._ink)
        with QPainter(self) as painter:
            self._laid_out(self.width()).documentLayout().draw(painter, context)
            for position, formula in self._formulas.items():
                self._draw(painter, position, formula)

    @property
    def _ink(self) -> QColor:
        return self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.WindowText)

    def _laid_out(self, width: int) -> QTextDocument:
        wanted = (self._text, width, self.font().key())
        if wanted != self._laid_for:
            self._laid_for = wanted
            self._formulas.clear()
            self._document.clear()
            (blank := QImage(1, 1, QImage.Format.Format_ARGB32)).fill(Qt.GlobalColor.transparent)
            self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(_BLANK), blank)
            self._document.setDefaultFont(self.font())
            cursor = QTextCursor(self._document)
            for index, block in enumerate(blocks(self._text)):
                self._add(cursor, block, width, is_first=index == 0)
            self._document.setTextWidth(width)
        return self._document

    def _add(self, cursor: QTextCursor, block: Block, width: int, *, is_first: bool) -> None:
        style = QTextBlockFormat()
        style.setTopMargin(0 if is_first else 3 if block.kind == "item" else _PARAGRAPH_GAP)
        style.setLineHeight(_LEADING, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        if block.kind == "display":
            style.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            style.setTopMargin(_DISPLAY_GAP * (not is_first))
            style.setBottomMargin(_DISPLAY_GAP)
        cursor.setBlockFormat(style) if is_first else cursor.insertBlock(style, QTextCharFormat())
        if block.kind == "item":
            cursor.createList(QTextListFormat.Style.ListDisc)
        for span in block.spans:
            self._write(cursor, span, block.kind == "display", width)

    def _write(self, cursor: QTextCursor, span: Span, display: bool, width: int) -> None:
        if span.kind == "formula" and (formula := typeset(span.text, display)):
            formula = formula.scaled(min(1, max(width, 40) / formula.width))
            self._formulas[cursor.position()] = formula
            cursor.insertImage(self._room_for(formula))
            cursor.insertText("\N{WORD JOINER}", QTextCharFormat())  # or a full stop could wrap by itself
        else:
            style = QTextCharFormat()
            style.setFontWeight(QFont.Weight.DemiBold if span.kind == "bold" else QFont.Weight.Normal)
            cursor.insertText(f"${span.text}$" if span.kind == "formula" else span.text, style)

    def _room_for(self, formula: Formula) -> QTextImageFormat:
        """A blank: Qt cannot stand a picture on the baseline, so the formula is drawn over it."""
        room, aligned, descent = QTextImageFormat(), QTextCharFormat.VerticalAlignment, self.fontMetrics().descent()
        hangs_low = formula.descent > descent + _LEADING + 2
        room.setName(_BLANK)
        room.setWidth(formula.width)
        # The outlines come with a pixel to spare.
        room.setHeight(max(formula.ascent + descent - 1, 2 * (formula.descent + 1) * hangs_low))
        room.setVerticalAlignment(aligned.AlignMiddle if hangs_low else aligned.AlignBaseline)
        return room

    def _draw(self, painter: QPainter, position: int, formula: Formula) -> None:
        block = self._document.findBlock(position)
        layout, within = block.layout(), position - block.position()
        line = layout.lineForTextPosition(within)
        left = cast(tuple[float, int], line.cursorToX(within))[0]
        foot = layout.position() + QPointF(left, round(line.y() + line.ascent()))
        outlines = QSvgRenderer(QByteArray(formula.svg.replace(b'"black"', f'"{self._ink.name()}"'.encode())))
        outlines.render(painter, QRectF(foot.x(), foot.y() - formula.ascent, formula.width, formula.height))
