"""Recognises, from its first bytes, a file that would be misread as delimited text."""

import re
from codecs import BOM_UTF8


def is_container(head: bytes) -> bool:
    """Zip (xlsx, ods), OLE (xls) or gzip."""
    return head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"))


def is_matlab(head: bytes) -> bool:
    return re.match(rb"MATLAB \d\.\d MAT-file", head) is not None


def is_arff(head: bytes) -> bool:
    return re.search(rb"(?im)^[ \t]*@(relation|attribute)\s", head) is not None


def is_snns(head: bytes) -> bool:
    return head.removeprefix(BOM_UTF8).lstrip().startswith(b"SNNS pattern definition file")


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
        return samples > 2 and len(widths) == lines_each * samples
    return samples > 0 and widths[:2] in ([inputs, outputs], [inputs + outputs] * 2)


def is_libsvm(head: bytes) -> bool:
    return re.match(rb"[-+\d.]+( +[1-9]\d*:[-+\d.e]+){2,} *[\r\n]", head) is not None


def is_markup(head: bytes) -> bool:
    start = head.removeprefix(BOM_UTF8).lstrip()
    return re.match(rb'(?i)\{\s*"|\[\s*[\[{]|<(\?xml|!doctype|html|table)', start) is not None
