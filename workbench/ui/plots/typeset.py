"""Setting formulas and lines of working, with indices stacked as in the lecture. Text is only ever drawn as text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from workbench.project.wording import rounded
from workbench.project.working.notation import Line, Piece, Symbol, Value, with_numbers, with_symbols, written
from workbench.ui.theme import Theme, font
from workbench.ui.widgets.controls import shortened

Style = Literal["plain", "result", "note"]
_LINE_HEIGHT, _SCRIPT = 1.85, 0.68


class Word(NamedTuple):
    shown: str | Symbol
    piece: Piece
    style: Style = "plain"


class Placed(NamedTuple):
    word: Word
    box: QRectF
    size: int


def formula_words(pieces: Sequence[Piece]) -> list[Word]:
    return [Word(*pair) for pair in with_symbols(pieces)]


def line_words(line: Line, places: int) -> list[Word]:
    """All that follows the line's name."""
    terms = []
    for shown, piece in with_numbers(line.terms, places):
        # Among decimal points, a dot is lost.
        terms.append(Word(shown.replace("·", "\u2009×\u2009") if isinstance(shown, str) else shown, piece))
        if isinstance(piece, Value) and piece.is_rest:
            terms.append(Word(f"\u2009[{piece.symbol.base.removesuffix(' terms')}]", piece, "note"))
    words = [Word("= ", ""), *terms, Word(" = ", "")] if len(terms) > 1 else [Word("= ", "")]
    words.append(Word(written(line.result.number, places), line.result, "result"))
    if line.gives:
        words += [Word("   w → ", line.gives, "note"), Word(rounded(line.gives.number, places), line.gives, "note")]
    return words + [Word(f"   {shortened(line.note, 60)}", "", "note")] * bool(line.note)


def width_of(word: Word, size: int) -> float:
    if isinstance(word.shown, str):
        return _advance(word.shown, size, word.style == "result")
    base, below, above = word.shown
    scripts = max(_advance(below, round(size * _SCRIPT), False), _advance(above, round(size * _SCRIPT), False))
    return _advance(base, size, False) + scripts + 1.5 * bool(scripts)


def set_words(words: Sequence[Word], size: int, left: float, top: float, right: float) -> list[Placed]:
    """From (left, top) on, breaking before a sign where a line would pass `right`."""
    groups: list[list[Word]] = []
    for word in words:
        if groups and isinstance(base := groups[-1][-1].shown, str) and base.endswith("^"):
            groups[-1][-1] = groups[-1][-1]._replace(shown=base.removesuffix("^"))
            word = word._replace(shown=Symbol("", above=str(word.shown)))
        if not groups or (isinstance(word.shown, str) and word.shown.startswith(" ")):
            groups.append([])
        groups[-1].append(word)
    placed, x, height = [], left, round(size * _LINE_HEIGHT)
    for group in groups:
        widths = [width_of(word, size) for word in group]
        if x + sum(widths) > right and x > left + size:
            x, top = left + size * (group[0].shown != " = ") - _advance(" ", size, False), top + height
        for word, width in zip(group, widths, strict=True):
            placed.append(Placed(word, QRectF(x, top, width, height), size))
            x += width
    return placed


def draw_words(painter: QPainter, theme: Theme, placed: Iterable[Placed]) -> None:
    colours = {"plain": QColor(theme.text), "result": QColor(theme.ink), "note": QColor(theme.muted)}
    for (shown, _, style), box, size in placed:
        painter.setPen(colours[style])
        painter.setFont(_face(size, style == "result"))
        foot = QPointF(box.left(), round(box.center().y() + 0.36 * size))
        painter.drawText(foot, shown if isinstance(shown, str) else shown.base)
        if isinstance(shown, Symbol):
            painter.setFont(_face(round(size * _SCRIPT), False))
            beside = _advance(shown.base, size, False) + 0.7
            painter.drawText(foot + QPointF(beside, round(0.3 * size)), shown.below)
            painter.drawText(foot + QPointF(beside, -round(0.48 * size)), shown.above)


def _face(size: int, bold: bool) -> QFont:
    return font(size, bold=bold)


@lru_cache(maxsize=4096)
def _advance(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(_face(size, bold)).horizontalAdvance(text)
