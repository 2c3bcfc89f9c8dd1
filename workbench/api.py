"""The Python interface. `import workbench` offers all of it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.data.arrays import number_table
from workbench.data.dataset import Dataset, Floats, Part, Task
from workbench.errors import InputError
from workbench.formats.dialects import dialect_of
from workbench.formats.exports.known import EXPORTS, REPORT, ending_of
from workbench.formats.project_file import ENDING, is_project_file, open_project, save_project
from workbench.formats.readers.grid import Dialect
from workbench.formats.reading import Reading, ReadOptions, read, with_roles
from workbench.formats.traced_step import TracedStep
from workbench.learning import kernels
from workbench.learning.decisions import decide
from workbench.learning.evaluation import Score
from workbench.learning.history import History
from workbench.learning.network import Response
from workbench.learning.settings import Settings
from workbench.learning.trainer import Run, Trainer
from workbench.project.continuing import continued
from workbench.project.examples import EXAMPLES, Example
from workbench.project.project import Project
from workbench.project.time_travel import trace_of
from workbench.project.wording import why_stopped

Source = str | os.PathLike[str]
Data = Source | Sequence[Source]
Columns = str | int | Iterable[str | int]

_COLUMN_OPTIONS = ("target", "ignore", "use", "numbers", "categories")
READING_OPTIONS = (*_COLUMN_OPTIONS, "task", "test", *(field.name for field in fields(Dialect)))


def load(source: Data, **options: Any) -> Dataset:
    """Read a data file or a list of them, a project's data, or a built-in set by its name.

    `target`, `ignore`, `use`, `numbers` and `categories` take columns, by name or by number from 1. The other options
    are `task`, `test`, `sheet`, `separator`, `decimal`, `skip`, `header`, `missing` and `encoding`. Whatever is left
    out is guessed.
    """
    return read_data(source, **options).dataset


def read_data(source: Data, *, task: Task | None = None, test: Source | None = None, **given: Any) -> Reading:
    """As `load`, with what was found of the file too."""
    if unknown := [name for name in given if name not in READING_OPTIONS]:
        raise InputError(f"There is no option “{unknown[0]}” for reading. There are {', '.join(READING_OPTIONS)}.")
    target, ignore, use, numbers, categories = (_names(given.pop(name, ())) for name in _COLUMN_OPTIONS)
    options = ReadOptions(target, ignore, task, use, numbers, categories, dialect_of(**given))
    sources = [source] if isinstance(source, str | os.PathLike) else list(source)
    if not sources:
        raise InputError("Give at least one data file.")
    if options.task not in (None, "classification", "regression"):
        raise InputError(f"The task is classification or regression, not “{options.task}”.")
    for one in sources:
        if (example := example_named(one)) or names_project(one):
            if len(sources) > 1:
                raise InputError(f"Only data files can be read together, and “{one}” is a built-in set or a project.")
            if test is not None:
                raise InputError("A test file goes with a data file, not with a built-in set or a project.")
            dataset = with_roles(example.dataset() if example else open_project(Path(one)).dataset, options)
            return Reading(dataset, dataset.columns)
        if str(one).replace("-", "").isalnum() and not Path(one).exists():
            raise InputError(f"There is no file or built-in set called “{one}”. Built in: {', '.join(EXAMPLES)}.")
    return read([Path(one) for one in sources], options, None if test is None else Path(test))


def example_named(source: object) -> Example | None:
    """A file of the same name comes first."""
    if not isinstance(source, str) or Path(source).is_file():
        return None
    return EXAMPLES.get(source.lower().replace(" ", "-").replace("_", "-"))


def names_project(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and is_project_file(Path(source))


def project_path(path: Source) -> Path:
    """The ending is how a project is told from data, and keeps a slip from overwriting another kind of file."""
    if not names_project(path):
        raise InputError(f"A project's name must end in {ENDING}, which “{path}” does not.")
    return Path(path)


def _names(columns: Columns) -> tuple[str, ...]:
    return (str(columns),) if isinstance(columns, str | int) else tuple(map(str, columns))


def set_up(
    data: Dataset | Data, *, weights: Any = None, frozen: Any = None, restart: bool = False, **options: Any
) -> Project:
    """The project that `train` would run, and that the window would open."""
    reading = {name: options.pop(name) for name in READING_OPTIONS if name in options}
    reading = {name: value for name, value in reading.items() if value not in (None, (), [])}
    if isinstance(data, str | os.PathLike) and names_project(data):
        if fixed := [*reading] + ["frozen"] * (frozen is not None):
            raise InputError(
                f"A saved project has its own data and design, so it takes no {' or '.join(fixed)} option."
            )
        return continued(open_project(Path(data)), options, weights, restart=restart)
    if isinstance(data, Dataset) and reading:
        raise InputError(f"The data is already read, so give {' and '.join(reading)} where it is loaded.")
    example = example_named(data)
    if example and weights is None and not reading:
        options = example.options(options)
    return Project.suggested(data if isinstance(data, Dataset) else load(data, **reading), options, weights, frozen)


def train(data: Dataset | Data, *, weights: Any = None, frozen: Any = None, **options: Any) -> Result:
    """Train a network, or go on with a saved project. The options are the command line's, with `_` for `-`."""
    return finish(set_up(data, weights=weights, frozen=frozen, **options))


def trace(data: Dataset | Data | Result, row: int, **options: Any) -> TracedStep:
    """One learning step on a row, counted from 1, with nothing trained. The options are those of `train`."""
    if not isinstance(row, int | np.integer):
        raise InputError(f"The row must be a whole number from 1, not “{row}”.")
    if isinstance(data, Result):
        weights, restart = options.pop("weights", None), options.pop("restart", False)
        return TracedStep(trace_of(continued(data.project, options, weights, restart=restart), int(row) - 1))
    return TracedStep(trace_of(set_up(data, **options), int(row) - 1))


def reopen(path: Source) -> Result:
    """A saved project as it stands, with no more training."""
    return Result(open_project(Path(path)), 0.0)


def finish(project: Project, carry_on: Callable[[Trainer], bool] = lambda _: True) -> Result:
    """Train until the run is over, or until `carry_on`, which is asked many times a second, says no."""
    trainer = project.trainer()
    kernels.load()  # which is not part of the training's time
    began = time.perf_counter()
    while not trainer.finished and carry_on(trainer):
        trainer.advance()
    return Result(replace(project, run=trainer.snapshot()), time.perf_counter() - began)


def _report(project: Project, path: Path, *options: str) -> None:
    """By the command, since a process can start Qt only once, and the caller's may want it for plots of its own."""
    with tempfile.TemporaryDirectory() as folder:
        save_project(project, saved := Path(folder, f"project{ENDING}"))
        command = [sys.executable, "-Xutf8", "-m", "workbench", "export", *options, "--", str(saved), str(path)]
        outcome = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if outcome.returncode:
        raise (InputError if outcome.returncode == 2 else RuntimeError)(outcome.stderr.strip())


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    project: Project
    seconds: float

    @cached_property
    def _run(self) -> Run:
        return self.project.run or self.project.trainer().snapshot()

    @property
    def settings(self) -> Settings:
        return self.project.settings

    @property
    def layers(self) -> list[int]:
        return list(self.project.network.shape.sizes)

    @property
    def weights(self) -> list[Floats]:
        """A matrix for each layer, with a row [w₀, w₁, … wₙ] for each unit."""
        return [matrix.copy() for matrix in self.project.network.matrices]

    @property
    def epochs(self) -> int:
        return self._run.epoch

    @property
    def stopped(self) -> str:
        return self._run.stopped or "stopped"

    @property
    def explanation(self) -> str:
        return why_stopped(self.project)

    @property
    def history(self) -> History:
        return self._run.history

    @cached_property
    def train(self) -> Score | None:
        return self.project.score(Part.TRAIN)

    @cached_property
    def validation(self) -> Score | None:
        return self.project.score(Part.VALIDATION)

    @cached_property
    def test(self) -> Score | None:
        return self.project.score(Part.TEST)

    def save(self, path: Source) -> None:
        """Write the whole project, data included, for the window, `train` or `predict` to open."""
        save_project(self.project, project_path(path))

    def export(self, path: Source, *, heading: str = "", author: str = "", test_rows: bool = False) -> None:
        """By the ending: .onnx, .py, .json (weights), .csv (history), or .pdf (a report, which the options are for)."""
        ending = ending_of(path := Path(path), report_options=bool(heading or author or test_rows))
        if ending == REPORT:
            _report(self.project, path, f"--heading={heading}", f"--author={author}", *["--test-rows"] * test_rows)
        else:
            EXPORTS[ending].write(self.project, path)

    def outputs(self, rows: ArrayLike) -> Floats:
        """The output units' values for rows of inputs in the data's own units."""
        return self._respond(rows).outputs

    def predict(self, rows: ArrayLike) -> list[str | None] | Floats:
        """Each row's class, or None if undecided; for regression, the targets in their own units."""
        response, targets = self._respond(rows), self.project.targets
        if not targets.classes:
            return targets.in_own_units(response.outputs)
        return [targets.classes[verdict] if verdict >= 0 else None for verdict in decide(response, self.settings)]

    def _respond(self, rows: ArrayLike) -> Response:
        columns = self.project.dataset.given
        table = np.array(rows, object, ndmin=1)
        if table.ndim == 1:  # one row; or, as for `dataset_of`, a column of the only input
            table = table[:, None] if len(columns) == 1 else table[None]
        if table.ndim != 2 or table.shape[1] != len(columns):
            raise InputError(f"Each row needs {len(columns)} inputs: {', '.join(column.name for column in columns)}.")
        given = []
        for column, cells in zip(columns, table.T, strict=True):
            if column.kind == "number":
                given.append(replace(column, values=number_table(cells, "inputs")[:, 0]))
            else:
                names, codes = np.unique(cells.astype(str), return_inverse=True)
                given.append(replace(column, values=codes, categories=tuple(names)))
        return self.project.network.respond(self.project.samples.encode_new(given))

    def __repr__(self) -> str:
        return f"<Result of a {self.project.network.shape} network. {self.explanation}>"
