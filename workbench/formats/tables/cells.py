"""Collects the cells of one column, a block at a time, and says what kind of column they make."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, filterfalse
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import MISSING_CODE, Column, Floats
from workbench.formats import numerals
from workbench.formats.csv_cells import unguarded
from workbench.formats.numerals import Mark
from workbench.formats.readers.grid import Mixed, Notation
from workbench.formats.tables import missing
from workbench.formats.tables.categories import as_categories, categorical, spelling_key, tidied
from workbench.formats.tables.wording import listed, quoted

MOST_TYPOS = 0.2
"""The share of a column's cells that can be typos before it is no longer a column of numbers."""
FEW_VALUES = 12
TYPOS_SHOWN = 5


class Cells:
    """A number takes 8 bytes. Any other cell is a word: NaN among the numbers, plus a code."""

    def __init__(self, name: str, mark: Mark, doubtful: str, gaps: missing.Marks = missing.USUAL) -> None:
        self.name = name
        self.gaps = gaps
        self.mark = mark
        self.doubtful = doubtful
        """The signs that may mark either decimals or thousands, for all that the file has shown."""
        self.ambiguous: tuple[int, str] | None = None
        """The first row and cell for which that doubt matters."""
        self.has_percentages = False
        self._numbers = array("d")
        self._words: list[str] = []
        self._marks_among_numbers: list[int] = []
        self._codes: dict[str, int] = {}
        self._word_codes = array("i")

    def add(self, cells: Floats | list[str] | Mixed) -> None:
        if isinstance(cells, list):
            values = self._read(cells, range(len(cells)))
        elif isinstance(cells, Mixed):
            values = cells.numbers
            if cells.others and not self._add_known_words(cells.others):
                places = np.flatnonzero(np.isnan(values))
                values[places] = self._read(cells.others, places.tolist())
        else:
            values = cells.astype(np.float64, copy=False)
            if empty := np.count_nonzero(np.isnan(values)):
                self._word_codes.extend([self._code("")] * empty)
        self._numbers.frombytes(values.tobytes())

    def _add_known_words(self, cells: list[str]) -> bool:
        try:
            self._word_codes.fromlist(list(map(self._codes.__getitem__, cells)))
        except KeyError:
            return False
        return True

    def drop_marked_numbers(self) -> None:
        """A mark that the user chose may be a number, such as -999."""
        for word in self.gaps.chosen or ():
            number = numerals.parse(word, self.mark)
            if number is not None and (marked := self.values == number).any():
                codes = np.full(len(marked), self._code(word), np.int32)
                codes[np.isnan(self.values)] = self._word_codes
                self.values[marked] = np.nan
                self._word_codes = array("i", codes[np.isnan(self.values)].tobytes())

    def _code(self, cell: str) -> int:
        if cell not in self._codes:
            self._learn([cell])
        return self._codes[cell]

    def _learn(self, cells: list[str]) -> None:
        """Gives codes to new words."""
        guarded = self.gaps.guarded
        words = list(map(tidied, map(unguarded, cells) if guarded else cells))
        first = len(self._words)
        self._marks_among_numbers += [
            first + index for index in self.gaps.find(words) if not (guarded and cells[index].startswith("'"))
        ]
        self._codes.update(zip(cells, count(first)))
        self._words += words

    def _read(self, cells: list[str], places: Sequence[int]) -> Floats:
        """`places` are their rows within the block."""
        if self.ambiguous is None and any(sign in "".join(cells) for sign in self.doubtful):
            self._look_for_ambiguity(cells, places)
        known = self._codes.__contains__
        unknown = list(filterfalse(known, cells)) if self._codes else cells
        numbers = self._plain_numbers(unknown)
        if numbers is None:
            numbers = self._numbers_among_words(unknown)
        if len(numbers) == len(cells):
            return np.array(numbers)
        self._word_codes.extend(map(self._codes.__getitem__, filter(known, cells)))
        values = np.full(len(cells), np.nan)
        values[~np.fromiter(map(known, cells), np.bool_, len(cells))] = numbers
        return values

    def _plain_numbers(self, cells: list[str]) -> list[float] | None:
        """The fast way, for cells that `float` reads rightly. It would also take 1_2, inf and nan."""
        text = "\n".join(cells)
        if "_" in text or (self.mark == "," and "." in text):
            return None
        with suppress(ValueError):
            numbers = list(map(float, text.replace(",", ".").split("\n") if self.mark == "," else cells))
            if len(numbers) == len(cells) and isfinite(sum(numbers)):
                return numbers
        return None

    def _numbers_among_words(self, cells: list[str]) -> list[float]:
        """Gives each new word a code, and returns the other cells' numbers."""
        distinct = dict.fromkeys(cells)
        likely = list(filter(numerals.may_be_number, distinct))
        found = self._plain_numbers(likely) or map(self._number, likely)
        numbers = {cell: value for cell, value in zip(likely, found, strict=True) if value is not None}
        self._learn(list(filterfalse(numbers.__contains__, distinct)))
        self.has_percentages |= "%" in "".join(numbers)
        return [numbers[cell] for cell in cells if cell in numbers]

    def _number(self, cell: str) -> float | None:
        return plain[0] if (plain := self._plain_numbers([cell])) else numerals.parse(cell, self.mark)

    def _look_for_ambiguity(self, cells: list[str], places: Sequence[int]) -> None:
        for place, cell in zip(places, cells, strict=True):
            if any(sign in cell for sign in self.doubtful) and numerals.is_ambiguous(cell):
                self.ambiguous = len(self._numbers) + place, cell
                return

    @property
    def values(self) -> Floats:
        return np.frombuffer(self._numbers)

    @property
    def is_blank(self) -> bool:
        return len(self._word_codes) == len(self._numbers) and not any(self._words)

    @property
    def number_count(self) -> int:
        return len(self._numbers) - len(self._word_codes)

    @property
    def notation(self) -> Notation:
        """What its next cells are likely to be."""
        if len(self._word_codes) > self.number_count and len(self._words) > len(self._marks_among_numbers):
            return None
        return "" if self.ambiguous is None and self.mark in self.doubtful else self.mark

    def holds_numbers(self) -> bool:
        odd = self._odd_words()
        if not len(odd):
            return self.number_count > 0 or all(self.gaps.has(word, numeric=False) for word in self._words)
        if len(odd) == 1:
            return self.number_count > 1 or (self.number_count == 1 and numerals.is_mistyped(self._words[odd[0]]))
        if len(odd) > MOST_TYPOS * (len(odd) + self.number_count):
            return False
        # A word that keeps coming back among a few numbers is one more category: 1, 2, 3, more.
        commonest = np.bincount(odd)
        if commonest.max() < 3 or "inf" in self._words[commonest.argmax()].casefold():
            return True
        return len(np.unique(self.values)) > FEW_VALUES

    def as_numbers(self, lines: Sequence[int]) -> tuple[Column, list[str]]:
        """The column, and notes on what in it was not taken as written."""
        notes = []
        if typos := self._typos(lines):
            total = len(self._odd_words())
            more = f" and {total - len(typos):,} more" if total > len(typos) else ""
            found = ", ".join(typos) + more if more else listed(typos)
            verdict = "is not a usable number, and counts" if total == 1 else "are not usable numbers, and count"
            notes.append(f"In column {quoted(self.name)}, {found} {verdict} as missing.")
        if self.has_percentages:
            notes.append(f"Percentages in {quoted(self.name)} are read as fractions: 50% is 0.5.")
        return Column(self.name, "number", "input", self.values), notes

    def as_categories(self) -> tuple[Column, list[str]]:
        """The column, and notes on what in it was not taken as written."""
        words = self._words
        word_codes = np.frombuffer(self._word_codes, np.int32)
        # The commonest spelling goes first, which makes it the one that is kept.
        by_count = np.argsort(-np.bincount(word_codes, minlength=len(words)), kind="stable")
        gaps = [code for code in self._marks_among_numbers if self.gaps.has(words[code], numeric=False)]
        kept = by_count[~np.isin(by_count, gaps)].tolist()
        numbers = as_categories(Column(self.name, "number", "input", self.values))
        recode = np.full(len(words), MISSING_CODE, np.int32)
        recode[kept] = np.arange(len(kept)) + len(numbers.categories)
        numbers.values[np.isnan(self.values)] = recode[word_codes]
        labels = [words[code] for code in kept]
        column = categorical(self.name, numbers.values, [*numbers.categories, *labels])

        notes = []
        if len(numbers.categories) + len(labels) > len(column.categories):
            spelling = {spelling_key(label): label for label in column.categories}
            pairs = {label: spelling[spelling_key(label)] for label in labels}
            if merged := [f"{quoted(old)} as {quoted(new)}" for old, new in pairs.items() if old != new]:
                notes.append(f"In {quoted(self.name)}, spellings of one name are merged: {listed(merged)}.")
        return column, notes

    def why_not_numbers(self, lines: Sequence[int]) -> list[str]:
        """A note, if half of the cells or more are numbers."""
        if self.number_count >= len(self._word_codes) and (word := self.example_word(lines)):
            return [f"{quoted(self.name)} is not read as numbers, as it has words such as {word}."]
        return []

    def missing_marks(self, among_numbers: bool) -> list[str]:
        marks = (self._words[code] for code in self._marks_among_numbers)
        return [word for word in marks if self.gaps.has(word, among_numbers)]

    def example_word(self, lines: Sequence[int]) -> str | None:
        return next(iter(self._typos(lines)), None)

    def _is_odd(self) -> NDArray[np.bool_]:
        """For each cell that is a word, whether it is other than a missing mark."""
        odd = np.ones(len(self._words), np.bool_)
        odd[self._marks_among_numbers] = False
        return odd[np.frombuffer(self._word_codes, np.int32)]

    def _odd_words(self) -> NDArray[np.int32]:
        return np.frombuffer(self._word_codes, np.int32)[self._is_odd()]

    def _typos(self, lines: Sequence[int]) -> list[str]:
        if not self._words:
            return []
        rows = np.flatnonzero(np.isnan(self.values))[self._is_odd()][:TYPOS_SHOWN]
        found = zip(rows, self._odd_words(), strict=False)
        return [f"{quoted(self._words[code])} on line {lines[row]}" for row, code in found]
