"""Opens a file as text."""

import string
from pathlib import Path
from typing import TextIO

from workbench.errors import InputError

# With more to choose from, short files are misread.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SAMPLE_BYTES = 65_536

_PLAIN = string.printable.encode()


def open_text(path: Path, encoding: str | None = None) -> TextIO:
    try:
        return path.open(encoding=encoding or _guess_encoding(path))
    except LookupError:
        raise InputError(f"There is no text encoding called “{encoding}”.") from None


def _guess_encoding(path: Path) -> str:
    sample = _sample(path)
    if sample and not sample.translate(None, _PLAIN):  # it fits nearly every encoding, and this one is the quickest
        return "utf-8"
    import chardet

    encoding = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("It is a binary file, not a table in plain text.")
    return encoding


def _sample(path: Path) -> bytes:
    """The start of the file and, since ASCII fits any encoding, the first stretch with other bytes."""
    with path.open("rb") as file:
        stretches = iter(lambda: file.read(SAMPLE_BYTES) + file.readline(SAMPLE_BYTES), b"")
        start = next(stretches, b"")
        if not start.isascii():
            return start
        return start + next((stretch for stretch in stretches if not stretch.isascii()), b"")
