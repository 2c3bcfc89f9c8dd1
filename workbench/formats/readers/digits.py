"""Reads many numbers at once from a text's bytes, with exactly the result that `float` would give."""

import struct

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from workbench.data.dataset import Floats, Indices

Bytes = NDArray[np.uint8]

SHORT = 8
"""The characters that fit in a 64-bit word."""

_EACH_BYTE = 0x0101010101010101
_ZEROS = np.uint64(ord("0") * _EACH_BYTE)
_LAST_BYTES = np.array([2**64 - 2 ** (64 - 8 * count) for count in range(SHORT + 1)], np.uint64)
_DIVISORS = np.append(10.0 ** np.arange(SHORT - 1, -1, -1), 1).repeat(8)
"""By the number of bits before the decimal mark, which is 64 if there is none."""
_SWAP_MARKS = bytes.maketrans(b",.\n", b".,,")


def short_numbers(data: Bytes, stops: Indices, lengths: Indices, marks: Bytes) -> Floats:
    """The cells that are up to eight digits, one of which may be their decimal mark instead. The others give NaN.

    A cell is handled as one word, with its first character in the lowest byte. Its digits make a whole number that
    a float holds exactly, as it does the power of ten, so the one division rounds correctly.
    """
    padded = np.concatenate((np.zeros(SHORT, np.uint8), data))
    word = np.ndarray(len(data), "<u8", padded, strides=1)[stops]
    word ^= _ZEROS
    word &= _LAST_BYTES.take(lengths, mode="clip")

    # Adding 118 sets the top bit of each byte that is over 9.
    other = (((word + np.uint64(118 * _EACH_BYTE)) | word) >> 7) & np.uint64(_EACH_BYTE)
    before = other - 1
    word ^= other * (marks ^ np.uint8(ord("0")))
    has_mark = other != 0
    valid = ((other & before) | (word & (other * 255)) == 0) & (lengths > has_mark) & (lengths <= SHORT)
    word += (word & before) * has_mark * 255  # moves the digits before the mark up into its place

    # Neighbouring digits join into twos, then fours, then all eight.
    word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF
    word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF
    word = word * (10_000 << 32 | 1) >> 32
    numbers = word.view(np.int64) / _DIVISORS.take(np.bitwise_count(before))
    numbers[~valid] = np.nan
    return numbers


def long_numbers(lines: bytes, count: int, mark: str) -> Floats | None:
    """A number on each line, if all of them are plain. The JSON parser is several times as fast as `float`."""
    listed = lines.translate(_SWAP_MARKS) if mark == "," else lines.replace(b"\n", b",")
    try:
        found = from_json(b"".join((b"[", listed, b"0]")))
        numbers = np.frombuffer(struct.Struct(f"{count + 1}d").pack(*found))[:-1]
    except ValueError, struct.error:
        return None
    return numbers if np.isfinite(numbers).all() else None
