"""Users' text in a CSV file that a spreadsheet may open."""

import re

# Where a spreadsheet splits at semicolons or tabs, what follows one starts a cell too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*[-+=@])")
_HARMLESS = re.compile(r"[-+](\d*\.?\d*([eE][-+]?\d+)?)")


def text_cell(text: str) -> str:
    """An apostrophe goes before what would run as a formula. Classes such as -1 and + stay as they are."""
    if not _HARMLESS.fullmatch(text):
        text = _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
