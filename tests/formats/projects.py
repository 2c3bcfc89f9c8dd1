"""What the tests of project files share."""

import io
import json
from dataclasses import fields, is_dataclass, replace
from zipfile import ZipFile

import numpy as np

from workbench.data.dataset import Column, Dataset, Part
from workbench.learning.network import Network
from workbench.learning.trainer import Run
from workbench.project.project import Project


def table(rows=150, task="classification"):
    """Has some of everything: gaps, categories, ignored text, a row with no target and fixed test rows."""
    random = np.random.default_rng(0)
    size, colour = random.normal(10, 3, rows), random.integers(-1, 3, rows).astype(np.int32)
    kind = np.digitize(size + colour + random.normal(0, 1, rows), [9, 12]).astype(np.int32)
    amount = 100 + 5 * size
    size[3], kind[5], amount[5] = np.nan, -1, np.nan
    columns = (
        Column("id", "text", "ignored", np.arange(rows, dtype=np.int32), tuple(f"№ {row:03}" for row in range(rows))),
        Column("size", "number", "input", size),
        Column("kind", "category", "target", kind, ("a", "b", "c"))
        if task == "classification"
        else Column("amount", "number", "target", amount),
        Column("colour", "category", "input", colour, ("blue", "green", "red")),
    )
    assigned = np.where(np.arange(rows) >= rows - 4, Part.TEST, Part.NONE).astype(np.int8)
    return Dataset("größen.csv", columns, ("A note.",), assigned)


def project_of(dataset=None, **settings):
    usual = {"split": (80, 20, 0), "hidden": (3,), "epochs": 6, "patience": None, "stop_mse": None}
    return Project.suggested(dataset or table(), usual | settings)


def advanced(project, slices=None):
    """After so many of the smallest slices of work, or at the end of the run."""
    trainer = project.trainer()
    for _ in range(slices or 0):
        trainer.advance(seconds=0)
    while slices is None and not trainer.finished:
        trainer.advance()
    return replace(project, run=trainer.snapshot())


def plain(value):
    """Something that compares equal only if every bit does, the kernels' padding apart."""
    if isinstance(value, Network):
        return plain([value.shape, value.matrices, value.frozen])
    if isinstance(value, Run):
        state = value.state._asdict()
        for name in ("gradient", "memory", "sound_weights", "best_weights"):
            rows = np.atleast_2d(state[name])
            state[name] = [state[name].shape, [value.network.shape.unpack(row) for row in rows if len(row)]]
        if not value.state.progress[0].gathered:  # then it is left over from the last batch
            del state["gradient"]
        return plain({"network": value.network, **state})
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.compare}
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return (value.dtype, value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value


def members(path):
    """A project file as any program would read it: the JSON, and the arrays by name."""
    with ZipFile(path) as zipped:
        arrays = {name[:-4]: np.load(io.BytesIO(zipped.read(name))) for name in zipped.namelist()[1:]}
        return json.loads(zipped.read("project.json")), arrays


def rewrite(path, description, arrays):
    with ZipFile(path, "w") as zipped:
        zipped.writestr("project.json", json.dumps(description))
        for name, array in arrays.items():
            with zipped.open(f"{name}.npy", "w") as member:
                member.write(array) if isinstance(array, bytes) else np.save(member, array)
