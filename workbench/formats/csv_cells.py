"""Users' text in a CSV file that a spreadsheet may open."""

import re

# Where a spreadsheet splits at semicolons or tabs, what follows one starts a cell too.
_START = r"(^|[;\t\r\n])"
_FORMULA = re.compile(_START + r'(?=[\s"]*[-+=@])')
_APOSTROPHE = re.compile(_START + "'")
_HARMLESS = re.compile(r"[-+](\d*\.?\d*([eE][-+]?\d+)?)")


def text_cell(text: str) -> str:
    """An apostrophe goes before what would run as a formula. Classes such as -1 and + stay as they are."""
    if not _HARMLESS.fullmatch(text):
        text = _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def reversible_cell(text: str, literal: bool) -> str:
    """A `text_cell` that `unguarded` undoes. A `literal` one gets the apostrophe that means "just as written"."""
    text = _APOSTROPHE.sub(r"\1''", text)
    return text_cell("'" + text if literal and not text.startswith("'") else text)


def unguarded(cell: str) -> str:
    return _APOSTROPHE.sub(r"\1", cell) if "'" in cell else cell
