"""A lesson's text: paragraphs, "- " lists, **bold**, and LaTeX between dollar signs. All else is just text."""

import re
from typing import Literal, NamedTuple

_LONGEST_FORMULA = 300
# As in Pandoc, "$5 and $10" is no formula.
_SPAN = re.compile(rf"\*\*(\S(?:[^*]{{0,300}}\S)?)\*\*|\$(?!\s)([^$]{{1,{_LONGEST_FORMULA}}})(?<!\s)\$(?!\d)")
_DISPLAY = re.compile(rf"\$\$([^$]{{1,{_LONGEST_FORMULA}}})\$\$")


class Span(NamedTuple):
    kind: Literal["text", "bold", "formula"]
    text: str


class Block(NamedTuple):
    kind: Literal["paragraph", "item", "display"]
    spans: tuple[Span, ...]


def blocks(text: str) -> list[Block]:
    """Each line is a block."""
    found = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if display := _DISPLAY.fullmatch(line):
            found.append(Block("display", (Span("formula", display[1].strip()),)))
        elif line.startswith("- "):
            found.append(Block("item", _spans(line[2:])))
        else:
            found.append(Block("paragraph", _spans(line)))
    return found


def _spans(line: str) -> tuple[Span, ...]:
    pieces = _SPAN.split(line)  # text, then a match's two groups, and so on
    return tuple(Span(("text", "bold", "formula")[at % 3], piece) for at, piece in enumerate(pieces) if piece)


def plain(text: str) -> str:
    """For reports and screen readers. Formulas stay as they were written."""
    return "\n".join(
        "• " * (block.kind == "item") + "".join(span.text for span in block.spans) for block in blocks(text)
    )
