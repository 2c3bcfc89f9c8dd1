"""A trace as plain text, as Markdown, and as cells for a spreadsheet."""

import math
import re
import textwrap
from collections.abc import Iterator

import numpy as np

from workbench.data.dataset import Part
from workbench.formats.clipboard import as_cells
from workbench.learning import settings
from workbench.learning.trace import Trace
from workbench.project.wording import PART_NAMES, RULE_NAMES, rounded
from workbench.project.working.notation import Line, Phase, Pieces, as_text, written
from workbench.project.working.phases import all_phases
from workbench.project.working.values import Room

MOST_IN_FULL = 300
"""A network of more weights shows its largest units, terms and changes."""
_EVERYTHING = Room(units=MOST_IN_FULL, terms=MOST_IN_FULL, weights=4 * MOST_IN_FULL)
_SETTINGS = ("activation", "output_activation", "loss", "rate", "momentum", "l2", "batch", "batch_gradient", "scale")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#@]|:(?=\S)")


@np.errstate(all="ignore")
def phases_on_paper(trace: Trace) -> list[Phase]:
    in_full = trace.before.shape.weight_count <= MOST_IN_FULL
    return [
        # Paper has no diagram to select in, so only the count is kept.
        phase._replace(left_out=phase.left_out and f"{phase.left_out.partition('. ')[0]}; the rest are left out.")
        for phase in all_phases(trace, _EVERYTHING if in_full else Room())
    ]


def heading(trace: Trace) -> str:
    return one_line(
        f"{RULE_NAMES[trace.settings.rule]}, one step: sample {trace.row + 1:,} of "
        f"{trace.targets.samples.dataset.name}, on a {trace.before.shape} network"
    )


def remarks_on(trace: Trace) -> list[str]:
    """What a reader must know that the lines do not show."""
    part = Part(trace.targets.samples.parts[trace.row])
    unseen = f"This sample is kept for {PART_NAMES[part]}, so training never makes this step."
    return [unseen] * (part != Part.TRAIN)


def introduction(trace: Trace) -> str:
    """The settings that shape the step."""
    used = [
        f"{settings.title(name)}: {settings.as_text(getattr(trace.settings, name))}."
        for name in _SETTINGS
        if not trace.settings.why_unused(name)
    ]
    return " ".join([*used, *remarks_on(trace)])


def one_line(text: str) -> str:
    """A name may hold line breaks and control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def as_plain(trace: Trace, places: int) -> str:
    rows = [heading(trace), *textwrap.wrap(introduction(trace), 100)]
    for phase in phases_on_paper(trace):
        rows += ["", phase.title, *textwrap.wrap(one_line(phase.explanation), 100), ""]
        rows += [f"  {as_text(formula)}" for formula in phase.formulas] + [""] * bool(phase.formulas)
        for line in phase.lines:
            sides = filter(None, [str(line.result.symbol), _working(line, places), written(line.result.number, places)])
            rows.append(f"  {' = '.join(sides)}   {_remarks(line, places)}".rstrip())
        rows += [f"  {phase.left_out}"] * bool(phase.left_out)
    return "\n".join(rows) + "\n"


def as_markdown(trace: Trace, places: int) -> str:
    def text(words: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", one_line(words))

    rows = [f"# {text(heading(trace))}", "", text(introduction(trace))]
    for phase in phases_on_paper(trace):
        rows += ["", f"## {phase.title}", "", text(phase.explanation)]
        if phase.lines:
            rows += ["", "| Quantity | Formula | With numbers | Value | Note |", "|---|---|---|--:|---|"]
        for line in phase.lines:
            cells = [str(line.result.symbol), as_text(line.terms), _working(line, places)]
            cells += [written(line.result.number, places), _remarks(line, places)]
            rows.append(f"| {' | '.join(map(text, cells))} |")
        rows += ["", phase.left_out] * bool(phase.left_out)
    return "\n".join(rows) + "\n"


def as_table(trace: Trace, places: int, decimal_mark: str = ".") -> str:
    """Tab-separated. `places` is for the working; each value has every digit."""

    def marked(pieces: Pieces, places: int | None = None) -> str:
        text = as_text(pieces, places)
        text = text if places is None else re.sub(r"(?<=\d),(?=\d{3})", "", text)
        return re.sub(r"(?<=\d)\.(?=\d)", decimal_mark, text)

    def cell(value: float) -> float | str:
        return float(value) if math.isfinite(value) else "overflow"

    def rows() -> Iterator[tuple[float | str, ...]]:
        yield "Phase", "Quantity", "Formula", "Numbers", "Value", "Note"
        for phase in phases_on_paper(trace):
            for result, terms, note, gives in phase.lines:
                working = marked(terms), marked(terms, places)
                yield phase.title, str(result.symbol), *working, cell(result.number), one_line(note)
                if gives:
                    yield phase.title, str(gives.symbol), "w + Δw", "", cell(gives.number), ""
            if remark := phase.left_out if phase.lines else phase.explanation:
                yield phase.title, "", "", "", "", remark

    return as_cells(rows(), decimal_mark)


def _working(line: Line, places: int) -> str:
    return as_text(line.terms, places) if len(line.terms) > 1 else ""


def _remarks(line: Line, places: int) -> str:
    new = f"new w = {rounded(line.gives.number, places)}" if line.gives else ""
    return "; ".join(filter(None, [new, one_line(line.note)]))
