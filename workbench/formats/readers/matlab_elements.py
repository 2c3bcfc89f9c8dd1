"""Checks the structure of a MAT-file of version 5 to 7, as SciPy trusts it and crashes on a wrong type or size."""

import math
import struct
import zlib
from collections.abc import Iterator

from workbench import limits

HEADER_BYTES = 128

# Types of element
MATRIX, COMPRESSED = 14, 15
PLAIN_TYPES = frozenset({1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18})
# Classes of matrix
CELL, STRUCT, CHAR, SPARSE, OPAQUE = 1, 2, 4, 5, 17
NUMERIC = range(6, 16)
COMPLEX_FLAG = 0x800


def checked(content: bytes) -> tuple[bytes, list[str]]:
    """The file unpacked and with only its sound, plain variables; and the names of the others, such as objects.

    Damage raises whatever it happens to.
    """
    walk = _Walk({b"IM": "<", b"MI": ">"}[content[HEADER_BYTES - 2 : HEADER_BYTES]])
    kept: list[bytes | memoryview] = [content[:HEADER_BYTES]]
    others = []
    for kind, body in walk.elements(memoryview(content)[HEADER_BYTES:], padded=False):
        if kind == COMPRESSED:
            kind, body = walk.unpacked(body)
        _require(kind == MATRIX)
        name, is_plain = walk.matrix(body)
        if name and is_plain:
            kept += struct.pack(walk.order + "II", MATRIX, len(body)), body
        elif name:
            others.append(name)
    return b"".join(kept), others


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("not the structure of a MAT-file")


class _Walk:
    def __init__(self, order: str) -> None:
        self.order = order
        self.cells = 0
        self.unpacked_bytes = 0

    def elements(self, data: memoryview, padded: bool = True) -> Iterator[tuple[int, memoryview]]:
        """The type and the content of each."""
        at = 0
        while at < len(data):
            kind, size = struct.unpack_from(self.order + "II", data, at)
            if kind >> 16:  # up to four bytes fit into the tag
                _require(kind >> 16 <= 4 and kind & 0xFFFF in PLAIN_TYPES)
                yield kind & 0xFFFF, data[at + 4 : at + 4 + (kind >> 16)]
                at += 8
            else:
                _require(at + 8 + size <= len(data))
                yield kind, data[at + 8 : at + 8 + size]
                at += 8 + size + (-size % 8 if padded else 0)

    def unpacked(self, packed: memoryview) -> tuple[int, memoryview]:
        stream = zlib.decompressobj()
        kind, size = struct.unpack(self.order + "II", stream.decompress(packed, 8))
        self.unpacked_bytes += size
        limits.FILE_BYTES._replace(what="bytes once unpacked").check(self.unpacked_bytes)
        # Asking for a little more takes zlib as far as the checksum.
        body = stream.decompress(stream.unconsumed_tail, size + 8)
        _require(len(body) <= size if stream.eof else len(body) == size)
        return kind, memoryview(body)

    def matrix(self, body: memoryview) -> tuple[str, bool]:
        """Its name, and whether it holds only numbers, text, cells and structs."""
        if not body:
            return "", True
        (_, flag_bytes), (_, second), (_, third), *parts = self.elements(body)
        flags, _ = struct.unpack(self.order + "II", flag_bytes)
        kind = flags & 0xFF
        name = bytes(second if kind == OPAQUE else third).decode("latin-1")
        if kind not in (CELL, STRUCT, CHAR, SPARSE, *NUMERIC):
            _require(0 < kind <= OPAQUE + 1)
            return name, False
        shape = struct.unpack(f"{self.order}{len(second) // 4}i", second)
        _require(len(shape) > 1 and min(shape) >= 0)
        size = math.prod(shape)
        # An empty matrix may still make room along its other side.
        self.cells += size or max(shape)
        limits.CELLS.check(self.cells)

        if kind in (CELL, STRUCT):
            if kind == STRUCT:
                (_, name_length), (_, names), *parts = parts
                fields = len(names) // max(struct.unpack(self.order + "i", name_length)[0], 1)
                if not fields:
                    return name, False
                size *= fields
            _require(len(parts) == size and all(part == MATRIX for part, _ in parts))
            return name, all(self.matrix(inner)[1] for _, inner in parts)
        expected = (3 if kind == SPARSE else 1) + bool(flags & COMPLEX_FLAG)
        _require(len(parts) == expected and all(part in PLAIN_TYPES for part, _ in parts))
        _require(kind == SPARSE or size <= max(len(parts[0][1]), 1))
        return name, True
