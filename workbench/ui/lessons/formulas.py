"""LaTeX as outlines. The first use loads a font, so `prepare` is for a worker to call beforehand."""

import re
import threading
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from workbench.lessons.markup import blocks

SIZE = 15.5
"""In pixels. Its letters then stand as tall as those of the text around."""
_SIGN = re.compile(r"([=<>(,]|\\[lg]eq?)\s*([-+][\d.]+)")  # the typesetter would space it as a subtraction
_ONE_AT_A_TIME = threading.Lock()  # the typesetter reads its font through one file position


class Formula(NamedTuple):
    svg: bytes
    """In black."""
    width: float
    ascent: float
    descent: float

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def scaled(self, by: float) -> Formula:
        return Formula(self.svg, by * self.width, by * self.ascent, by * self.descent)


@lru_cache(maxsize=2048)
def typeset(latex: str, display: bool) -> Formula | None:
    """None if it is not a formula."""
    with _ONE_AT_A_TIME:
        from ziamath.config import config
        from ziamath.zmath import Latex

        config.svg2 = False  # Qt does not read SVG 2's symbols
        try:
            svg = Latex(_SIGN.sub(r"\1{\2}", latex), size=SIZE, color="black", inline=not display).svg()
        except Exception:  # it has no error of its own, and raises whatever the text leads to
            return None
    box = re.search(r'viewBox="([^"]+)"', svg)
    _, top, width, height = map(float, box[1].split()) if box else (0, 0, 0, 0)
    return Formula(svg.encode(), width, -top, height + top) if 0 < width < 4000 and 0 < height < 1000 else None


def prepare(texts: Iterable[str]) -> None:
    for block in (block for text in texts for block in blocks(text)):
        for span in block.spans:
            if span.kind == "formula":
                typeset(span.text, block.kind == "display")
