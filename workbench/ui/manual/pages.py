"""The manual's pages as Markdown: the files of docs/, and two that are written from the program itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from workbench.learning import settings as declared
from workbench.resources import MANUAL

SETTINGS, KEYS = "settings.md", "keys.md"
_FIRST = (
    *("first-ten-minutes.md", "window.md", "lessons.md", SETTINGS, KEYS, "lecture-hall.md", "labs.md"),
    *("designer.md", "data-editor.md", "decisions.md", "credit.md", "experiments.md"),
)
_LAST = ("command-line.md", "search.md", "python.md", "installing.md", "performance.md", "architecture.md")


@dataclass(frozen=True)
class Page:
    name: str
    """As links give it."""
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")

    @cached_property
    def _searchable(self) -> str:
        return re.sub(r"\]\([^)]*\)", "", self.text).casefold()

    def relevance(self, words: list[str]) -> int:
        """0 unless every word is there. A word in a heading counts for more."""
        headings = " ".join(re.findall(r"^#.*", self._searchable, re.MULTILINE))
        return min(self._searchable.count(word) + 20 * (word in headings) for word in words)


def all_pages(keys: str) -> list[Page]:
    """In reading order. `keys` is the text of the sheet of shortcuts."""
    pages = [Page(path.name, _without_screenshots(path.read_text("utf-8"))) for path in MANUAL.glob("*.md")]
    pages += [Page(SETTINGS, _settings()), Page(KEYS, keys)]
    order = {name: place - len(_FIRST) for place, name in enumerate(_FIRST)}
    order |= {name: place for place, name in enumerate(_LAST, 1)}
    return sorted(pages, key=lambda page: (order.get(page.name, 0), page.title.removeprefix("The ").casefold()))


def matching(pages: Iterable[Page], words: list[str]) -> list[Page]:
    """The best first."""
    return sorted((page for page in pages if page.relevance(words)), key=lambda page: -page.relevance(words))


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _without_screenshots(text: str) -> str:
    """The real window is beside the reader."""
    return re.sub(r"^!\[.*\n\n", "", text, flags=re.MULTILINE)


def _settings() -> str:
    sections = (
        f"## {declared.title(name)}\n\n{declared.description(name)} {declared.advice(name)}\n\n"
        f"`{name}` takes {declared.takes(name)}."
        for name in declared.Settings.model_fields
    )
    opening = "Press F1 on a setting, or click the **?** beside it, to read its part of this page in place."
    return "\n\n".join(["# Settings", opening, *sections])
