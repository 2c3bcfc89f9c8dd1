"""A network as a short NumPy script. Users' text goes into it only through `repr`, and never into a comment."""

import textwrap
from collections.abc import Iterable, Iterator

from pydantic_core import to_json

from workbench.data.dataset import Floats, Formula
from workbench.data.encoding import CategoryCoding, Coding
from workbench.formats.csv_cells import text_cell
from workbench.formats.exports import script_parts as parts
from workbench.formats.readers.grid import Progress, no_progress
from workbench.learning.decisions import judge_for
from workbench.learning.settings import THRESHOLDS
from workbench.project.project import Project

_MOST_AS_LISTS = 20_000
"""Python needs a kilobyte of memory to compile each number of a list, so larger layers are written as text."""
_MISSING = ["", "?", "na", "n/a", "nan", "none", "null"]


def as_script(project: Project, progress: Progress = no_progress) -> str:
    shape, classes = project.network.shape, project.dataset.classes
    kinds = {isinstance(coding, CategoryCoding) for coding in project.samples.codings}
    sections = [
        parts.OPENING.format(shape="-".join(map(str, shape.sizes))),
        *(parts.ACTIVATIONS[name] for name in dict.fromkeys(shape.activations)),
        _forward(project),
        *([_decide(project), parts.CLASSIFY] if classes else [parts.REGRESS]),
        *[parts.NUMBERS] * (False in kinds),
        *[parts.ONE_HOT] * (True in kinds),
        _encode(project),
        "\n".join(_constants(project)),
        "\n".join(_layers(project, progress)),
        _main(project),
    ]
    return "\n\n\n".join(sections) + "\n"


def _forward(project: Project) -> str:
    shape = project.network.shape
    thresholds = ", ".join(name for name in THRESHOLDS if name in shape.activations)
    return parts.FORWARD.format(
        ties=parts.TIES.format(thresholds=thresholds) if thresholds else "",
        onward=parts.SHORTCUTS if shape.shortcuts else "o",
    )


def _decide(project: Project) -> str:
    judge, by_margin = judge_for(project.settings), project.settings.decision == "margin"
    if project.targets.units == 1:
        too_close = parts.SHARED_MARGIN.format(distance="net[0]" if judge.by_net else f"o[0] - {judge.middle}")
        return parts.SHARED_UNIT.format(too_close=too_close * by_margin, middle=judge.middle)
    if project.settings.decision == "strict":
        return parts.STRICT.format(middle=judge.middle)
    lead = "net[first] - net[second]" if judge.by_net else "o[first] - o[second]"
    return parts.LARGEST.format(or_within_margin=f" or {lead} < MARGIN - 1e-12" * by_margin)


def _encode(project: Project) -> str:
    derived = (f"\n    column[{name!r}] = {_formula(one)}" for name, one in project.dataset.formulas.items())
    coded = (f"\n        {_coded(coding)}," for coding in project.samples.codings)
    return parts.ENCODE.format(derived="".join(derived), coded="".join(coded))


def _formula(formula: Formula) -> str:
    product = " * ".join(f"numbers(column[{name!r}])" for name in formula.sources)
    return {"square": f"{product} ** 2", "product": product, "sine": f"np.sin({product})"}[formula.operation]


def _coded(coding: Coding) -> str:
    cells = f"column[{coding.column!r}]"
    if isinstance(coding, CategoryCoding):
        return f"one_hot({cells}, {list(coding.categories)!r}, fill={coding.fill!r})"
    return f"scaled({cells}, fill={coding.fill}, centre={coding.centre}, spread={coding.spread})"


def _constants(project: Project) -> Iterator[str]:
    dataset, targets = project.dataset, project.targets
    yield f"INPUTS = {_listed(column.name for column in dataset.given)}"
    yield f"COLUMNS = {_listed(column.name for column in dataset.columns if not column.formula)}"
    yield f"MISSING = {_MISSING}"
    if dataset.classes:
        yield f"CLASSES = {_listed(dataset.classes)}"
        if project.settings.decision == "margin":
            yield f"MARGIN = {project.settings.margin}"
    else:
        yield f"TARGETS = {_listed(targets.names)}"
        for name, values in zip(("CENTRE", "SPREAD"), targets.scaling, strict=True):
            yield f"TARGET_{name} = np.array({values.tolist()})"


def _listed(names: Iterable[str]) -> str:
    """Over several lines if need be. No `repr` holds a NUL, so that can stand for the spaces within a name."""
    unbroken = ", ".join(repr(name).replace(" ", "\0") for name in names)
    lines = textwrap.wrap(unbroken, 100, break_long_words=False, break_on_hyphens=False)
    text = lines[0] if len(lines) == 1 else "".join(f"\n    {line}" for line in lines) + ",\n"
    return f"[{text.replace('\0', ' ')}]"


def _layers(project: Project, progress: Progress) -> Iterator[str]:
    yield "# Each layer's f, and its weights: a row [w0, w1, ... wn] for each unit, where w0 is the bias."
    yield "LAYERS = ["
    shape, done = project.network.shape, 0

    def counted(matrix: Floats) -> Iterator[list[float]]:
        nonlocal done
        for row in matrix:
            progress((done := done + row.size) / shape.weight_count)
            yield row.tolist()

    for activation, matrix in zip(shape.activations, project.network.matrices, strict=True):
        yield f"    ({activation.replace('-', '_')}, {_matrix(counted(matrix), matrix.size)}),"
    yield "]"


def _matrix(matrix: Iterable[list[float]], size: int) -> str:
    if size <= _MOST_AS_LISTS:
        return f"np.array([{''.join(f'\n        {row},' for row in matrix)}\n    ])"
    rows = "\n".join(to_json(row).decode()[1:-1] for row in matrix)
    return f'np.loadtxt("""\\\n{rows}""".splitlines(), delimiter=",", ndmin=2)'


def _main(project: Project) -> str:
    targets = project.targets
    titles = ["prediction"] if targets.classes else [f"prediction {name}" for name in targets.names]
    heading = ",".join(map(text_cell, [*titles, *(f"output {name}" for name in targets.names)]))
    answer = 'answer or ""' if targets.classes else "*answer"
    # A class such as =1+1 must not run when a spreadsheet opens the answers.
    if guarded := {name: text_cell(name) for name in targets.classes if text_cell(name) != name}:
        answer = f"{guarded!r}.get(answer, {answer})"
    return parts.MAIN.format(heading=repr(heading), answer=answer)
