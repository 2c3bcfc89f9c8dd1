"""How lessons and hand-ins are told from other files."""

from pathlib import Path

LESSON, HAND_IN = ".nnlab", ".nnwork"
DRAFTS = f"draft-*{LESSON}"
"""The autosaves of labs that are being made."""


def is_lesson(path: Path) -> bool:
    return path.name.lower().endswith(LESSON)


def is_hand_in(path: Path) -> bool:
    return path.name.lower().endswith(HAND_IN)
