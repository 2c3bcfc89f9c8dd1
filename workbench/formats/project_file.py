"""Saves and opens a whole project. docs/project-files.md describes the file."""

import json
from pathlib import Path

from workbench.errors import InputError
from workbench.formats.atomic import atomic_write
from workbench.formats.nnwb import archive, data, notebook, runs
from workbench.formats.nnwb.archive import Arrays
from workbench.formats.nnwb.description import FORMAT, VERSION, parsed
from workbench.formats.reading import explained
from workbench.learning.settings import Settings
from workbench.learning.starting import shape_for
from workbench.learning.targets import Targets
from workbench.project.ground import Ground
from workbench.project.notebook import EMPTY
from workbench.project.project import Project

ENDING = ".nnwb"


def is_project_file(path: Path) -> bool:
    return path.name.lower().endswith(ENDING)


def save_project(project: Project, path: Path) -> None:
    """The same project always gives the same contents, with no date or name of a machine in them."""
    try:
        text, arrays = _contents(project)
        archive.check_size(text, arrays)
        _project(text, arrays)
    except InputError as error:
        raise InputError(f"Cannot save “{path.name}”, as it could not be opened again. {error}") from None
    with atomic_write(path) as file:
        archive.write(file, text, arrays)


def open_project(path: Path) -> Project:
    with explained(path), archive.opened(path) as (text, arrays):
        return _project(text, arrays)


def _contents(project: Project) -> tuple[bytes, Arrays]:
    arrays = Arrays()
    runs.put_network(arrays, "start", project.start)
    description = {
        "format": FORMAT,
        "version": VERSION,
        "settings": dict(project.settings),
        "own_weights": project.own_weights,
        "data": data.put_dataset(arrays, project.dataset),
        "samples": data.put_samples(arrays, project.samples),
        "run": project.run and runs.put_run(arrays, project.run, project.start),
        "previous": None if project.previous is None else runs.put_history(arrays, "previous", project.previous),
    }
    if project.notebook.experiments or project.notebook.pins or project.notebook.detour:
        description["notebook"] = notebook.put_notebook(arrays, project)
    return json.dumps(description, indent=1).encode(), arrays


def _project(text: bytes | bytearray, arrays: Arrays) -> Project:
    saved = parsed(text)
    settings = Settings.of(saved.settings)
    settings.check()
    samples = data.take_samples(arrays, saved.samples, data.take_dataset(arrays, saved.data))
    start = runs.take_network(arrays, "start", shape_for(samples, settings))
    ground = Ground(samples.dataset, samples.parts)
    return Project(
        Targets.of(samples, settings),
        settings,
        start,
        runs.take_run(arrays, saved.run, start, samples) if saved.run else None,
        runs.take_history(arrays, "previous", saved.previous) if saved.previous else None,
        saved.own_weights,
        notebook.take_notebook(arrays, saved.notebook, ground) if saved.notebook else EMPTY,
    )
