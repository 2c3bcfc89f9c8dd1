"""Saves and opens a whole project. docs/project-files.md describes the file."""

import json
from dataclasses import replace
from pathlib import Path

from workbench.errors import InputError
from workbench.formats.atomic import atomic_write
from workbench.formats.nnwb import archive, notebook
from workbench.formats.nnwb.archive import TEXT, Arrays, Folder, Zipped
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
        texts = {TEXT: put_project(arrays := Arrays(), project)}
        archive.check_size(texts, arrays)
    except InputError as error:
        raise InputError(f"Cannot save “{path.name}”, as it could not be opened again. {error}") from None
    with atomic_write(path) as file:
        archive.write(file, texts, arrays)


def open_project(path: Path) -> Project:
    with explained(path), archive.opened(path) as zipped:
        return _project(zipped.text(TEXT), zipped)


def project_in(zipped: Zipped, folder: str) -> Project:
    """One of those that a lesson or a hand-in holds."""
    return _project(zipped.text(f"{folder}/{TEXT}"), Folder(zipped, folder))


def put_project(arrays: Arrays, project: Project) -> bytes:
    """Gives the text that goes with the arrays, having made sure that the two can be opened again."""
    description = {"format": FORMAT, "version": VERSION} | put_state(arrays, project)
    if project.notebook.experiments or project.notebook.pins or project.notebook.detour:
        description["notebook"] = notebook.put_notebook(arrays, project)
    _project(text := json.dumps(description, indent=1).encode(), arrays)
    return text


def _project(text: bytes | bytearray, arrays: Arrays) -> Project:
    saved = parsed(text)
    project = take_state(arrays, saved)
    return (
        replace(project, notebook=notebook.take_notebook(arrays, saved.notebook, project.samples))
        if saved.notebook
        else project
    )
