"""One page of the manual, set in the window's type and colours."""

from collections.abc import Iterator

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from workbench.ui.manual.pages import anchor_of
from workbench.ui.plots.marks import faded
from workbench.ui.theme import Theme, font

_SIZES = {0: 14, 1: 24, 2: 18}
"""Of type, by the heading's level."""
_FEATURES = QTextDocument.MarkdownFeature


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("reader")
        self.setAccessibleName("Page of the manual")
        self.setOpenLinks(False)
        self.setFont(font(_SIZES[0]))
        self.document().setUndoRedoEnabled(False)

    def loadResource(self, _kind: int, _name: QUrl | str) -> None:
        """Nothing is fetched, from anywhere."""

    def show_page(self, markdown: str, theme: Theme) -> None:
        document = QTextDocument(self, undoRedoEnabled=False, documentMargin=20, indentWidth=24)
        document.setDefaultFont(font(_SIZES[0]))
        document.setMarkdown(markdown, _FEATURES.MarkdownDialectGitHub | _FEATURES.MarkdownNoHTML)
        for block in _blocks(document):
            _set_block(block, theme)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _set_table(table, theme)
        before = self.document()
        is_own = before.parent() is self
        self.setDocument(document)
        if is_own:
            before.deleteLater()

    def headings(self) -> dict[str, QTextBlock]:
        return {anchor_of(one.text()): one for one in _blocks(self.document()) if one.blockFormat().headingLevel()}

    def go_to(self, anchor: str) -> None:
        if heading := self.headings().get(anchor):
            self.setTextCursor(QTextCursor(heading))
            top = self.document().documentLayout().blockBoundingRect(heading).top()
            self.verticalScrollBar().setValue(round(top) - 10)

    def mark(self, words: list[str], theme: Theme) -> None:
        marks = []
        for word in words:
            found = QTextCursor(self.document())
            while not (found := self.document().find(word, found)).isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = found
                mark.format.setBackground(faded(theme.ink, 0.25))
        self.setExtraSelections(marks)

    def find_next(self, word: str) -> None:
        """After the last comes the first."""
        if not self.find(word):
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.find(word)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _set_block(block: QTextBlock, theme: Theme) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    level, is_code = look.headingLevel(), look.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    margins = (0, 0) if is_code or cursor.currentTable() else (18 * (level > 1), 6) if level else (8, 8)
    look.setTopMargin(margins[0])
    look.setBottomMargin(margins[1])
    if is_code:
        look.setBackground(QColor(theme.ground))
        look.setNonBreakableLines(False)
    else:
        look.setLineHeight(115, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(look)
    for run in block.textFormats():
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(_type_for(QTextCharFormat(run.format), level, is_code, theme))


def _type_for(look: QTextCharFormat, level: int, is_code: bool, theme: Theme) -> QTextCharFormat:
    look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
    look.clearProperty(QTextFormat.Property.FontPointSize)
    size = _SIZES.get(level, 15)
    if is_code or look.fontFixedPitch():
        look.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
        look.setBackground(QColor(theme.ground))
        size -= 1
    look.setProperty(QTextFormat.Property.FontPixelSize, size)
    if look.isAnchor():
        look.setForeground(QColor(theme.ink))
    return look


def _set_table(table: QTextTable, theme: Theme) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(QColor(theme.border))
    look.setCellPadding(5)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    if table.columns() == 2:  # so that one table lines up with the next
        look.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, share) for share in (32, 68)])
    table.setFormat(look)
