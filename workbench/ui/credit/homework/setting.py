"""A quiz's givens and questions, set in type. The screen and the printed page share them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from workbench.project.quiz.questions import Matrix, Question, Quiz, as_printed, printed, values_in
from workbench.project.working.notation import Piece, Symbol, Value
from workbench.ui.plots.typeset import Placed, Style, Word, draw_words, formula_words, line_words, set_words, width_of
from workbench.ui.theme import Theme


@dataclass
class Block:
    """Lines of type, from (0, 0) down."""

    width: float
    size: int
    height: float = 0
    placed: list[Placed] = field(default_factory=list)
    rules: list[QLineF] = field(default_factory=list)

    def add(self, words: Sequence[Word], left: float = 0, smaller: int = 0) -> None:
        self.placed += set_words(words, self.size - smaller, left, self.height, self.width)
        self.height = self.placed[-1].box.bottom()

    def add_prose(self, text: str, style: Style = "note") -> None:
        self._flow(([Word(word, "", style)] for word in text.split()), self.size - 1, 0, 0.28, 1.45)

    def add_values(self, values: Iterable[Value], places: int, style: Style = "plain", left: float = 0) -> None:
        pairs = (
            [Word(one.symbol, one, style), Word(f" = {printed(one.number, places)}", one, style)] for one in values
        )
        self._flow(pairs, self.size - (style == "note"), left, 1.3, 1.85)

    def _flow(self, groups: Iterable[list[Word]], size: int, left: float, gap: float, leading: float) -> None:
        """Each group stays on one line. `gap` and `leading` are in sizes of the type."""
        x, height = left, round(size * leading)
        for group in groups:
            if x > left and x + sum(width_of(word, size) for word in group) > self.width:
                x, self.height = left, self.height + height
            for word in group:
                self.placed.append(Placed(word, QRectF(x, self.height, width_of(word, size), height), size))
                x = self.placed[-1].box.right()
            x += gap * size
        self.height += height

    def draw(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y)
        painter.setPen(QColor(theme.border))
        for rule in self.rules:
            painter.drawLine(rule)
        draw_words(painter, theme, self.placed)
        painter.restore()


def set_givens(quiz: Quiz, places: int, width: float, size: int) -> Block:
    block = Block(width, size)
    groups = quiz.given if width < 30 * size else [[value for group in quiz.given for value in group]]
    for group in groups:
        block.add_values(group, places)
    x, top = 0.0, block.height + size / 2
    for matrix in quiz.matrices:  # side by side where they fit
        for table in _tables(quiz, matrix, places, width, size):
            if x and x + table.width > width:
                x, top = 0, block.height + size / 2
            block.placed += [one._replace(box=one.box.translated(x, top)) for one in table.placed]
            block.rules += [rule.translated(x, top) for rule in table.rules]
            x, block.height = x + table.width + 2 * size, max(block.height, top + table.height)
    block.height += size * 0.7
    block.add_prose(" ".join(quiz.about))
    return block


def _tables(quiz: Quiz, matrix: Matrix, places: int, width: float, size: int) -> list[Block]:
    """A layer's weights, in several parts if one would be too wide."""
    size, height = size - 1, round(size * 1.7)
    corner = Word(Symbol("w", "j,i", f"({matrix.layer},{'·' if quiz.shape.shortcuts else matrix.layer - 1})"), "")
    names = [corner, *(Word(f"j = {unit + 1}", "", "note") for unit in range(len(matrix.rows)))]

    def put(table: Block, words: list[Word]) -> None:
        table.width += wide(words) - size * (not table.placed)
        for at, word in enumerate(words):
            box = QRectF(table.width - width_of(word, size), at * height + 3 * bool(at), width_of(word, size), height)
            table.placed.append(Placed(word, box, size))

    def wide(words: list[Word]) -> float:
        return max(width_of(word, size) for word in words) + size

    tables: list[Block] = []
    for at, (source, *weights) in enumerate(zip(matrix.sources, *matrix.rows, strict=True)):
        words = [Word(source if at else "bias", "", "note")]
        words += [Word(printed(one.number, places) + "*" * (one.part in quiz.frozen), one) for one in weights]
        if not tables or tables[-1].width + wide(words) > width:
            tables.append(Block(0, size, len(names) * height + 3))
            put(tables[-1], names)
        put(tables[-1], words)
    for table in tables:
        table.rules.append(QLineF(0, height + 2, table.width, height + 2))
    return tables


def set_question(question: Question, places: int, width: float, size: int, *, worked: bool = False) -> Block:
    """Its formula and what only it is given; if `worked`, the numbers and the result too."""
    block, line = Block(width, size), question.line
    name = Word(line.result.symbol, line.result)
    left = width_of(name, size) + 0.35 * size
    block.placed += set_words([name], size, 0, 0, width)
    block.add([Word("= ", ""), *formula_words(line.terms)], left)
    if question.given:
        block.add_values(question.given, places, "note", left)
    if worked:
        # Each number as the givens print it, so that a small δ keeps its digits.
        def short(value: Value) -> Value:
            return value._replace(number=as_printed(value.number, places))

        terms: list[Piece] = [short(one) if isinstance(one, Value) else one for one in line.terms]
        line = line._replace(result=short(line.result), terms=tuple(terms), gives=line.gives and short(line.gives))
        largest = max(1, *(abs(one.number) for one in values_in((line.result, *terms))))
        block.add(line_words(line, max(1, 14 - int(math.log10(largest)))), left)
    return block
