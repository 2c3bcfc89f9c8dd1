"""A dialect from the user's words, and in words for the user."""

from collections.abc import Iterable
from typing import cast

from workbench.errors import InputError
from workbench.formats.numerals import Mark
from workbench.formats.readers.grid import Dialect
from workbench.formats.tables.wording import counted, listed, quoted

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "bar", ":": "colon"}
DECIMAL_MARKS = {".": "point", ",": "comma"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "Mac Roman",
    "shift_jis": "Shift JIS",
    "gb18030": "GB 18030",
}


def dialect_of(
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    header: bool | None = None,
    missing: str | Iterable[str] | None = None,
    encoding: str | None = None,
) -> Dialect:
    """A separator or a decimal mark is the character or its name."""
    separator = _character(SEPARATORS, "\t" if separator == r"\t" else separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"The separator is one character, or tab or space, not {quoted(separator)}.")
    decimal = _character(DECIMAL_MARKS, decimal)
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise InputError(f"The decimal mark is a point or a comma, not {quoted(decimal)}.")
    if skip is not None and not (isinstance(skip, int) and skip >= 0):
        raise InputError(f"The lines to skip are a whole number from 0, not “{skip}”.")
    marks = None if missing is None else tuple(map(str, missing if _is_list(missing) else [missing]))
    return Dialect(
        None if sheet is None else str(sheet), encoding, separator, cast(Mark | None, decimal), skip, header, marks
    )


def encoding_name(encoding: str) -> str:
    family = encoding.removesuffix("-sig").removesuffix("-le").removesuffix("-be")
    return ENCODINGS.get(family, encoding)


def separator_name(separator: str) -> str:
    return SEPARATORS.get(separator, quoted(separator))


def described(dialect: Dialect) -> str:
    """Empty for a format that leaves nothing to find."""
    parts = [
        dialect.sheet is not None and f"sheet {quoted(dialect.sheet)}",
        dialect.encoding and encoding_name(dialect.encoding),
        dialect.separator and f"{separator_name(dialect.separator)} as separator",
        dialect.decimal and f"decimal {DECIMAL_MARKS[dialect.decimal]}",
        dialect.skip and f"{counted(dialect.skip, 'line')} skipped",
        dialect.header is not None and ("a header" if dialect.header else "no header"),
        dialect.missing and f"{listed(map(quoted, dialect.missing))} for a missing value",
    ]
    return ", ".join(part for part in parts if part)


def _character(names: dict[str, str], given: str | None) -> str | None:
    return given and next((one for one, name in names.items() if given.lower() in (name, f"{name}s")), given)


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)
