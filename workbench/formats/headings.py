"""The header of an exported table, which says what cannot be told from the cells: `species (target: category)`."""

import re
from collections.abc import Sequence

from workbench.data.dataset import Kind, Part, Role
from workbench.formats.csv_cells import unguarded
from workbench.formats.readers.grid import Declared

SPLIT = "(split)"
"""The heading of a last column that holds the parts of rows assigned by hand."""
PARTS = {"training": Part.TRAIN, "validation": Part.VALIDATION, "test": Part.TEST}

TAG = re.compile(r" \((input|target|ignored): (number|category|text)\)")
_TAGGED = re.compile(f"(.+){TAG.pattern}", re.DOTALL)


def tagged(name: str, role: Role, kind: Kind) -> str:
    return f"{name} ({role}: {kind})"


def is_exported(header: Sequence[str]) -> bool:
    return any(heading.endswith(")") and _TAGGED.fullmatch(heading) for heading in header)


def declared_by(header: Sequence[str]) -> Declared:
    """A column with no tag is an input, of the kind that its cells suggest."""
    parts = [found.groups() if (found := _TAGGED.fullmatch(heading)) else (heading, "input", "") for heading in header]

    def having(word: str) -> tuple[int, ...]:
        return tuple(index for index, (name, *tags) in enumerate(parts) if word in tags and name)

    return Declared(
        names=tuple(unguarded(name) for name, _, _ in parts),
        targets=having("target"),
        inputs=having("input"),
        ignored=having("ignored"),
        numbers=having("number"),
        categories=having("category"),
        texts=having("text"),
    )
