"""What several readers refuse alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from workbench.errors import InputError
from workbench.formats.readers.text import open_text
from workbench.formats.tables.wording import listed, quoted


@contextmanager
def damage_reported(message: str) -> Iterator[None]:
    """A library that meets a damaged file may raise anything, even a Rust panic, which is no `Exception`."""
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:
        raise InputError(message) from error


@contextmanager
def sound_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    with open_text(path, encoding) as file:
        try:
            yield file
        except UnicodeError:
            raise InputError(f"It is not all text in the encoding {file.encoding}. Save it again in UTF-8.") from None


def check_sheet(wanted: str | None, sheets: Sequence[str]) -> None:
    if wanted is not None and wanted not in sheets:
        raise InputError(f"It has no sheet {quoted(wanted)}, only {listed(map(quoted, sheets), most=12)}.")
