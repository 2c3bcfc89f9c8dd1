"""The sheet of keyboard shortcuts, read from the menus."""

import re
from collections.abc import Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

Row = tuple[tuple[str, ...], str]
"""Keys in Qt's portable spelling, and what they do."""

_ARROWS = ("Left", "Right", "Up", "Down")
IN_PLACES: dict[str, list[Row]] = {
    "Anywhere": [
        (("Esc",), "Restore a maximised view, or else leave presentation mode"),
        (("Tab", "Shift+Tab"), "Go to the next control, or the one before"),
        (("Ctrl+Tab",), "Go to the next tab, when the focus is in one"),
    ],
    "The diagram": [
        (_ARROWS, "Select a unit"),
        (("Return",), "Inspect the unit"),
        (("Del",), "Remove the unit"),
        (("Esc",), "Select nothing"),
        (("Up", "Down"), "Nudge a weight that is being typed"),
    ],
    "Tables": [
        (("Ctrl+C",), "Copy"),
        (("Ctrl+V",), "Paste data or weights"),
        (("Ctrl+X",), "Cut data"),
        (("Ctrl+Shift+C",), "Copy data with its headings"),
        (("Del",), "Clear cells of data"),
        (("Ctrl+-",), "Delete the selected rows of data"),
        (("Esc",), "Leave the table of data"),
        (("S",), "Sort an experiment's results by this column"),
        (("Return",), "Open an experiment's run"),
    ],
    "Pictures and photos": [
        (_ARROWS, "Move. With Shift, draw."),
        (("Return",), "Ink or erase a pixel, or take a colour"),
        (("Del",), "Delete the picture selected in the gallery"),
    ],
    "The Credit tab": [
        (("Left", "Right"), "Go back or on by one phase of a step"),
        (("Up", "Down"), "Select a unit in the map of blame"),
        (("Return",), "Check the answers to the quiz"),
    ],
}


def sheet(bar: QMenuBar) -> str:
    """As Markdown."""
    menus = {f"The {_plain(one.text())} menu": list(_rows(one)) for one in bar.actions()}
    tables = (
        "\n".join([f"## {title}\n", "| Keys | Do |", "|---|---|", *(f"| {_spelt(keys)} | {do} |" for keys, do in rows)])
        for title, rows in (menus | IN_PLACES).items()
        if rows
    )
    return "\n\n".join(["# Keyboard shortcuts", *tables])


def _rows(command: QAction) -> Iterator[Row]:
    if isinstance(menu := command.menu(), QMenu):
        for inner in menu.actions():
            yield from _rows(inner)
    elif keys := [one.toString() for one in command.shortcuts() if _is_on_most_keyboards(one)]:
        # Undo and Redo are named after the last edit, which is the user's text.
        text = _plain(command.text())
        yield tuple(keys), text[:4] if text.startswith(("Undo", "Redo")) else text


def _is_on_most_keyboards(keys: QKeySequence) -> bool:
    return not re.fullmatch(r"F(1[3-9]|[23]\d)|Undo|Redo|Open|Save", keys.toString())


def _plain(text: str) -> str:
    return text.replace("&", "").removesuffix("…")


def _spelt(keys: tuple[str, ...]) -> str:
    native = (QKeySequence(one).toString(QKeySequence.SequenceFormat.NativeText) for one in keys)
    return ", ".join(f"`{one.replace('Return', 'Enter')}`" for one in native)
