"""Saves and opens a whole project. docs/project-files.md describes the file."""

import json
from dataclasses import replace
from pathlib import Path

from workbench.errors import InputError
from workbench.formats.atomic import atomic_write
from workbench.formats.nnwb import archive, notebook
from workbench.formats.nnwb.archive import Arrays
from workbench.formats.nnwb.description import FORMAT, VERSION, parsed
from workbench.formats.nnwb.state import put_state, take_state
from workbench.formats.reading import explained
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
    description = {"format": FORMAT, "version": VERSION} | put_state(arrays, project)
    if project.notebook.experiments or project.notebook.pins or project.notebook.detour:
        description["notebook"] = notebook.put_notebook(arrays, project)
    return json.dumps(description, indent=1).encode(), arrays


def _project(text: bytes | bytearray, arrays: Arrays) -> Project:
    saved = parsed(text)
    project = take_state(arrays, saved)
    return (
        replace(project, notebook=notebook.take_notebook(arrays, saved.notebook, project.samples))
        if saved.notebook
        else project
    )
