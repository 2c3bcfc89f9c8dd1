"""A lesson's words and formulas. They are never read as HTML."""

import math

from PySide6.QtCore import QByteArray, QEvent, QRectF, QSize, Qt, QUrl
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

_PARAGRAPH_GAP, _LEADING = 7, 2


class Prose(QWidget):
    """As tall as its text needs, and hidden when it has none."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._text, self._laid_for = "", None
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
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._laid_out(self.width()).documentLayout().draw(painter, context)

    @property
    def _ink(self) -> QColor:
        return self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.WindowText)

    def _laid_out(self, width: int) -> QTextDocument:
        wanted = (self._text, width, self._ink.name(), self.devicePixelRatioF(), self.font().key())
        if wanted != self._laid_for:
            self._laid_for = wanted  # type: ignore[assignment]
            self._document.clear()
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
        cursor.setBlockFormat(style) if is_first else cursor.insertBlock(style, QTextCharFormat())
        if block.kind == "item":
            cursor.createList(QTextListFormat.Style.ListDisc)
        for span in block.spans:
            self._write(cursor, span, block.kind == "display", width)

    def _write(self, cursor: QTextCursor, span: Span, display: bool, width: int) -> None:
        if span.kind == "formula" and (formula := typeset(span.text, display)):
            picture, place = self._drawn(formula, min(1, max(width, 40) / formula.width)), QTextImageFormat()
            place.setName(f"formula-{cursor.position()}")
            place.setWidth(picture.deviceIndependentSize().width())
            place.setHeight(picture.deviceIndependentSize().height())
            place.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
            self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(place.name()), picture)
            cursor.insertImage(place)
        else:
            style = QTextCharFormat()
            style.setFontWeight(QFont.Weight.DemiBold if span.kind == "bold" else QFont.Weight.Normal)
            cursor.insertText(f"${span.text}$" if span.kind == "formula" else span.text, style)

    def _drawn(self, formula: Formula, scale: float) -> QImage:
        """Qt centres a picture a quarter of an x above the baseline, so it is padded to stand on the line."""
        width, ascent, descent = (scale * length for length in formula[1:])
        lift, sharpness = self.fontMetrics().xHeight() / 4, self.devicePixelRatioF()
        half = math.ceil(max(ascent - lift, descent + lift) - 1)  # the outlines come with a pixel to spare
        picture = QImage(QSize(math.ceil(width), 2 * half) * sharpness, QImage.Format.Format_ARGB32_Premultiplied)
        picture.setDevicePixelRatio(sharpness)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            QSvgRenderer(QByteArray(formula.svg)).render(
                painter, QRectF(0, half + lift - ascent, width, ascent + descent)
            )
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(picture.rect(), self._ink)
        return picture
