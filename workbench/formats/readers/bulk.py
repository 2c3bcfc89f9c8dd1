"""Splits many regular lines at once, making strings only of the cells that are not plain numbers.

Whatever is irregular gives None, and is left to the row-by-row reader.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Indices
from workbench.formats.readers import digits
from workbench.formats.readers.digits import Bytes
from workbench.formats.readers.grid import COMMENT_MARKS, Mixed, Notation

Flags = NDArray[np.bool_]

END, TAB, SPACE, QUOTE, MINUS, ZERO = b'\n\t "-0'
MOST_PADDING = 30
BLANK = ' \t\n\xa0,;|"'
"""A line of nothing else is an empty row."""

_OPENS_COMMENT = np.isin(np.arange(256), [ord(mark[0]) for mark in COMMENT_MARKS])
_OPENS_BLANK = np.isin(np.arange(256), [sign.encode()[0] for sign in BLANK])


def split(text: bytes, separator: str, notations: Sequence[Notation]) -> list[Mixed] | None:
    """`text` is UTF-8, with a line end after each row."""
    if (found := _cells(text, separator, len(notations))) is None:
        return None
    data, starts, ends = found
    first, stops = starts, ends
    if separator != " " and b" " in text:
        first = _past_spaces(data, starts, 1)
        stops = _past_spaces(data, ends - 1, -1) + 1
    openings = data[first[:, 0]]
    if _OPENS_COMMENT[openings].any() or _OPENS_BLANK[data[first[_OPENS_BLANK[openings]]]].all(axis=1).any():
        return None
    numbers = _short_numbers(data, first, stops, notations)
    _add_long_numbers(numbers, data, starts, ends, stops, notations)

    numbers = np.ascontiguousarray(numbers.T)
    columns, rows = np.divmod(np.flatnonzero(np.isnan(numbers)), len(ends))
    cells = rows * len(notations) + columns
    others = data[_spans(starts.take(cells), ends.take(cells) + 1)].tobytes().decode().split("\n")
    bounds = pairwise(np.searchsorted(columns, np.arange(len(notations) + 1)).tolist())
    return [Mixed(values, others[low:high]) for values, (low, high) in zip(numbers, bounds, strict=True)]


def _cells(text: bytes, separator: str, width: int) -> tuple[Bytes, Indices, Indices] | None:
    """The bytes with a line end after every cell, and where each cell starts and ends, by row and column."""
    data = np.frombuffer(text, np.uint8)
    if separator == " ":
        if b'"' in text and (b"  " in text or b"\t" in text):  # they might be inside a cell
            return None
        data = _single_spaced(data)
    is_end = data == END
    rows = text.count(b"\n") if separator == " " else np.count_nonzero(is_end)
    is_end |= data == ord(separator)
    if b'"' in text:
        if (bare := _unquoted(data, is_end)) is None:
            return None
        data, is_end = bare
    ends = np.flatnonzero(is_end)
    if len(ends) != rows * width or (data[ends[width - 1 :: width]] != END).any():
        return None
    data = data.copy()
    data[ends] = END
    return data, np.concatenate(([0], ends[:-1] + 1)).reshape(rows, width), ends.reshape(rows, width)


def _single_spaced(data: Bytes) -> Bytes:
    blank = (data == SPACE) | (data == TAB)
    data = data[~(blank & np.roll(blank | (data == END), 1))]
    data[data == TAB] = SPACE
    trailing = (data == SPACE) & np.roll(data == END, -1)
    return data[~trailing] if trailing.any() else data


def _unquoted(data: Bytes, is_end: Flags) -> tuple[Bytes, Flags] | None:
    """If each quotation is a whole cell on one line."""
    is_quote = data == QUOTE
    inside = np.logical_xor.accumulate(is_quote)
    if (inside & (data == END)).any():
        return None
    is_end = is_end & ~inside
    opening, closing, edge = is_quote & inside, is_quote & ~inside, is_end | is_quote
    if (opening & ~np.roll(edge, 1)).any() or (closing & ~np.roll(edge, -1)).any():
        return None
    kept = ~is_quote | (opening & np.roll(closing, 1))  # two in a row stand for one
    return data[kept], is_end[kept]


def _past_spaces(data: Bytes, places: Indices, step: int) -> Indices:
    for _ in range(MOST_PADDING):
        if not (padded := data[places] == SPACE).any():
            break
        places = places + padded * step
    return places


def _short_numbers(data: Bytes, starts: Indices, stops: Indices, notations: Sequence[Notation]) -> Floats:
    negative = data.take(starts) == MINUS
    lengths = stops - starts - negative
    tried = np.array([notation is not None for notation in notations]) & (lengths <= digits.SHORT)
    marks = np.array([ord(notation or "\n") for notation in notations], np.uint8)
    if np.count_nonzero(tried) > tried.size / 2:
        numbers = digits.short_numbers(data, stops, lengths * tried, marks)
    else:
        cells = np.flatnonzero(tried)
        numbers = np.full(stops.shape, np.nan)
        numbers.put(
            cells, digits.short_numbers(data, stops.take(cells), lengths.take(cells), marks[cells % len(marks)])
        )
    numbers *= 1 - 2 * negative.view(np.int8)
    return numbers


def _add_long_numbers(
    numbers: Floats, data: Bytes, starts: Indices, ends: Indices, stops: Indices, notations: Sequence[Notation]
) -> None:
    """Tries the cells that are left and end in a digit."""
    for mark in {".", ","}.intersection(notations):
        tried = np.isnan(numbers) & np.array([notation == mark for notation in notations])
        if tried.any() and (tried := tried & (data.take(stops - 1) - np.uint8(ZERO) < 10)).any():
            count = int(np.count_nonzero(tried))
            if count < tried.size / 2:
                lines = data[_spans(starts[tried], ends[tried] + 1)]
            else:
                lines = data.copy()
                lines[_spans(starts[~tried], ends[~tried] + 1)] = SPACE
            if (found := digits.long_numbers(lines.tobytes(), count, mark)) is not None:
                numbers[tried] = found


def _spans(starts: Indices, stops: Indices) -> Indices:
    """Every index from each start up to its stop."""
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)
