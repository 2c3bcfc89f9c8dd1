"""Recognises a file's format from its first bytes."""

import re
import struct
from codecs import BOM_UTF8, BOM_UTF16
from itertools import accumulate

HEAD_BYTES = 65_536


def is_spreadsheet(head: bytes) -> bool:
    """Zip (xlsx, ods) or OLE (xls). Only the rest of the file tells a workbook from other things in them."""
    return head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_archive(head: bytes) -> bool:
    """Gzip, compress, bzip2, xz, 7z, rar or tar."""
    packed = re.match(rb"\x1f[\x8b\x9d]|BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a", head)
    return packed is not None or head[257:263] == b"ustar\0"


def is_matlab(head: bytes) -> bool:
    """The text at the start of version 5 and later is free, so the version mark after it counts too."""
    return head.startswith(b"MATLAB 5.0 MAT-file") or head[124:128] in (b"\0\1IM", b"\1\0MI") or is_matlab_4(head)


def is_matlab_4(head: bytes) -> bool:
    """It has no signature, only a matrix's type, rows, columns, whether it is complex, and its name."""
    if len(head) < 22:
        return False
    for order, machine in (("<", 0), (">", 1000)):
        kind, _, _, is_complex, name_length = struct.unpack_from(order + "5I", head)
        if 0 <= kind - machine <= 52 and is_complex <= 1 and name_length <= 64:
            return re.fullmatch(rb"[A-Za-z][ -~]*\0+", head[20 : 20 + name_length]) is not None
    return False


def is_matlab_hdf5(head: bytes) -> bool:
    return head.startswith((b"\x89HDF\r\n", b"Octave-1-")) or head[124:128] in (b"\0\2IM", b"\2\0MI")


def is_octave(head: bytes) -> bool:
    return re.match(rb"([#%].*\n)?[#%] name: \w+\r?\n[#%] type: ", head) is not None


def is_arff(head: bytes) -> bool:
    # Without its zero bytes, UTF-16 looks like ASCII.
    text = head.replace(b"\0", b"").lstrip(BOM_UTF8 + BOM_UTF16).replace(b"\r", b"\n")
    only_comments = len(head) >= HEAD_BYTES and not re.search(rb"(?m)^[ \t]*[^%\s]", text)
    return only_comments or re.search(rb"(?im)^[ \t]*@(relation|attribute)\s", text) is not None


def is_snns(head: bytes) -> bool:
    return re.match(rb"(?:\s|#.*)*+SNNS pattern definition file", head.removeprefix(BOM_UTF8)) is not None


def is_fann(head: bytes) -> bool:
    """A line of three counts (samples, inputs, outputs), then each sample's inputs and its outputs."""
    lines = [line.split() for line in head.removeprefix(BOM_UTF8).splitlines() if line.strip()]
    if len(lines) < 3 or len(lines[0]) != 3 or not all(re.fullmatch(rb"\d{1,9}", cell) for cell in lines[0]):
        return False
    samples, inputs, outputs = map(int, lines[0])
    widths = [len(line) for line in lines[1:]]
    if set(widths[:-1]) == {3}:
        # It may just as well be a table of three columns, so the count must be right too.
        lines_each = 2 if inputs == outputs == 3 else 1 if inputs + outputs == 3 else 0
        goes_on = len(head) >= HEAD_BYTES and lines_each == 2 and len(widths) < 2 * samples
        return samples > 2 and (len(widths) == lines_each * samples or goes_on)
    each = inputs + outputs
    wraps = widths[0] > 3 and {inputs, each, each + inputs, 2 * each} <= set(accumulate(widths))
    return samples > 0 and (widths[:2] in ([inputs, outputs], [each] * 2) or wraps)


def is_libsvm(head: bytes) -> bool:
    return re.match(rb"[-+\d.]+( +[1-9]\d*:[-+\d.e]+){2,} *[\r\n]", head) is not None


def is_markup(head: bytes) -> bool:
    start = head.removeprefix(BOM_UTF8).lstrip()
    return re.match(rb'(?i)\{\s*"|\[\s*[\[{]|<(\?xml|!doctype|html|table)', start) is not None
