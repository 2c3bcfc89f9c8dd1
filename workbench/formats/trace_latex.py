"""A trace as a LaTeX document, with an align* block for each phase."""

import re
from collections.abc import Iterable

from workbench.formats.trace_text import heading, introduction, one_line, phases_on_paper
from workbench.learning.trace import Trace
from workbench.project.working.notation import Line, Piece, Symbol, with_numbers, with_symbols

_OPENING = r"""\documentclass[a4paper,fleqn]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath}
\allowdisplaybreaks
\setlength{\parindent}{0pt}
\begin{document}"""

_SIGNS = {
    "δ": r"\delta ",
    "Δ": r"\Delta ",
    "η": r"\eta ",
    "α": r"\alpha ",
    "λ": r"\lambda ",
    "Σ": r"\Sigma ",
    "′": "{}'",
    "·": r"\cdot ",
    "−": "-",
    "½": r"\tfrac{1}{2}",
    "²": "{}^{2}",
    "≥": r"\ge ",
    "≤": r"\le ",
    "‖": r"\|",
    "√": r"\surd ",
} | {digit: f"{{}}_{{{value}}}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_IN_MATHS = str.maketrans(_SIGNS)
_IN_TEXT = str.maketrans(
    {sign: f"${maths.strip()}$" for sign, maths in _SIGNS.items()}
    | {sign: f"\\{sign}" for sign in "#%&_{}"}
    | {sign: f"${sign}$" for sign in "<>|"}
    | {sign: f"{{\\ttfamily\\char{ord(sign)}}}" for sign in '\\^~$"'}
    | {"-": "-{}", "`": "{}`", "–": "--", "“": "``", "”": "''"}
)
_WIDTH = 74
"""About how many characters of a formula fit on a line."""

Shown = Iterable[tuple[str | Symbol, Piece]]


def as_latex(trace: Trace, places: int) -> str:
    rows = [_OPENING, rf"\section*{{{_text(heading(trace))}}}", _text(introduction(trace))]
    for phase in phases_on_paper(trace):
        rows += ["", rf"\subsection*{{{_text(phase.title)}}}", _text(phase.explanation)]
        if phase.lines:
            rows += [r"\begin{align*}", " \\\\\n".join(_line(line, places) for line in phase.lines), r"\end{align*}"]
        rows += [_text(phase.left_out)] * bool(phase.left_out)
    return "\n".join([*rows, r"\end{document}", ""])


def _line(line: Line, places: int) -> str:
    sides = [with_symbols(line.terms), with_numbers(line.terms, places)][: len(line.terms)]
    runs = [_groups(side) for side in (*sides, with_numbers([line.result], places))]
    if line.gives:
        new = "".join(_maths(shown) for shown, _ in with_numbers([line.gives], places))
        runs.append([(rf"\qquad {_maths(line.gives.symbol)} = {new}", 14 + places)])
    if line.note:
        runs.append([(rf"\qquad \text{{{_text(line.note)}}}", 4 + len(line.note))])
    written, used = f"{_maths(line.result.symbol)} &", 0
    for run in runs:
        for at, (maths, width) in enumerate(run):
            # A side that will not fit starts a line of its own.
            if used and used + (width if at else sum(width for _, width in run)) > _WIDTH:
                written, used = written + " \\\\\n  &" + r"\quad " * bool(at), 0
            written, used = f"{written}{maths} ", used + width
    return re.sub(r"(?<=\S) +", " ", written).rstrip()


def _groups(side: Shown) -> list[tuple[str, int]]:
    """One side of an equation, cut where a line may break, each part with its width."""
    groups = [("= ", 2)]
    for shown, _ in side:
        if isinstance(shown, str) and shown.startswith((" + ", " / (")):
            groups.append(("", 0))
        width = len(shown) if isinstance(shown, str) else len(shown.base) + max(map(len, shown[1:])) * 2 // 3
        groups[-1] = (groups[-1][0] + _maths(shown), groups[-1][1] + width)
    # An exponent is a piece of its own.
    return [(re.sub(r"\^(\d+)", r"^{\1}", maths), width) for maths, width in groups]


def _maths(shown: str | Symbol) -> str:
    if isinstance(shown, Symbol):
        base = "f'" if shown.base == "f′" else _maths(shown.base)
        base = f"{{{base}}}" if base == "f'" else base.strip()
        return base + f"^{{{shown.above}}}" * bool(shown.above) + f"_{{{shown.below}}}" * bool(shown.below)
    text = re.sub(r"(\d)e(−?\d+)", r"\1×10^{\2}", shown.replace("10⁻⁸", "10^{−8}"))
    text = re.sub(r"(?<=\d),(?=\d)", "{,}", text)
    text = re.sub(r" ?[a-z]{2,}(?: [a-z]{2,})* ?", _word, text)
    return text.replace("×", r"\times ").translate(_IN_MATHS)


def _word(found: re.Match[str]) -> str:
    word = found[0].strip()
    return f" \\{word} " if word in ("exp", "ln", "tanh", "max") else rf"\text{{{found[0]}}}"


def _text(words: str) -> str:
    return one_line(words).translate(_IN_TEXT)
