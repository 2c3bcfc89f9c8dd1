import io
import struct
import tracemalloc
from dataclasses import replace
from functools import reduce
from operator import getitem
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from tests.formats.projects import advanced, members, plain, project_of, rewrite
from workbench.errors import InputError
from workbench.formats.nnwb import archive
from workbench.formats.project_file import open_project, save_project
from workbench.project import edits


@pytest.fixture(scope="module")
def project():
    first = advanced(project_of(rule="adam", batch=70, patience=3))
    project = advanced(edits.restart(first), 10)
    assert project.run.state.progress[0].gathered
    return project


@pytest.fixture
def path(project, tmp_path):
    save_project(project, tmp_path / "p.nnwb")
    return tmp_path / "p.nnwb"


def refusal(path):
    with pytest.raises(InputError) as caught:
        open_project(path)
    assert "\n" not in str(caught.value)
    assert path.name in str(caught.value)
    return str(caught.value)


def test_a_file_rewritten_by_another_program_opens(path, project):
    description, arrays = members(path)
    rewrite(path, description, {name: np.asfortranarray(array) for name, array in arrays.items()})
    assert plain(open_project(path)) == plain(project)


def test_a_truncated_file(path):
    whole = path.read_bytes()
    for length in [*range(2, len(whole), 499), len(whole) - 1]:
        path.write_bytes(whole[:length])
        assert "cut short" in refusal(path)


def test_a_changed_byte_is_refused_or_harmless(path, project):
    whole, random = path.read_bytes(), np.random.default_rng(0)
    for place in random.integers(len(whole), size=150):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ random.integers(1, 256)]) + whole[place + 1 :])
        try:
            opened = open_project(path)
        except InputError:
            continue
        assert plain(opened) == plain(project)


def test_foreign_files(path):
    assert "folder" in refusal(path.parent)
    assert "no file" in refusal(path.with_name("other.nnwb"))
    path.write_text("a,b\n1,2\n")
    assert "not a Neural Workbench project" in refusal(path)
    path.write_text("")
    assert "empty" in refusal(path)
    rewrite(path, {"name": "another program's"}, {})
    assert "not a Neural Workbench project" in refusal(path)
    with ZipFile(path, "w") as zipped:
        zipped.writestr("xl/workbook.xml", "")
    assert "not a Neural Workbench project" in refusal(path)


def test_a_newer_version(path):
    rewrite(path, {"format": "neural-workbench-project", "version": 99}, {})
    assert "newer Neural Workbench" in refusal(path)


def declare_size(path, size):
    """Of the zip's last member."""
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, size)
    path.write_bytes(content)


def test_an_oversized_file(path):
    declare_size(path, 1_000_000_001)
    assert "the limit is 1,000,000,000" in refusal(path)


def test_no_header_is_trusted_for_an_allocation(path):
    description, arrays = members(path)
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**8,)})
    rewrite(path, description, arrays | {"data/column-2": header.getvalue()})
    understated = path.with_name("understated.nnwb")
    with ZipFile(understated, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr("project.json", bytes(40_000_000))
    declare_size(understated, 100)
    tracemalloc.start()
    try:
        assert "damaged" in refusal(path)
        assert "damaged" in refusal(understated)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_every_array_is_needed_and_checked_for_size(path):
    description, arrays = members(path)
    for name, array in arrays.items():
        rewrite(path, description, arrays | {name: array[:-1]})
        assert name in refusal(path)
        rewrite(path, description, {other: arrays[other] for other in arrays if other != name})
        assert name in refusal(path)


def test_a_pickle_is_never_loaded(path):
    description, arrays = members(path)
    rewrite(path, description, arrays | {"data/column-2": arrays["data/column-2"].astype(object)})
    assert "not an array of numbers" in refusal(path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("data/column-2", np.inf),
        ("data/column-3", 3),
        ("data/column-3", -1),
        ("data/column-4", -2),
        ("data/assigned", 4),
        ("samples/parts", 2),
        ("start/weights-1", np.nan),
        ("run/sound-weights-2", np.inf),
        ("run/history", 0),
        ("previous/history", np.nan),
    ],
)
def test_impossible_values(name, value, path):
    description, arrays = members(path)
    arrays[name][...] = value
    rewrite(path, description, arrays)
    assert "damaged" in refusal(path)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("version", "1.0.0"),
        ("settings.hidden", [4]),
        ("settings.rate", -1),
        ("settings.rule", "rprop"),
        ("data.rows", 151),
        ("data.columns", []),
        ("data.columns.0.role", "target"),
        ("data.columns.2.role", "ignored"),
        ("samples.codings", []),
        ("samples.codings.0.spread", "nan"),
        ("samples.codings.1.fill", "mauve"),
        ("samples.codings.1.categories", ["green"]),
        ("run.gradient", False),
        ("run.memory", "rprop"),
        ("run.stopped", "bored"),
        ("run.history.classes", 2),
        ("run.progress.epoch", 500),
        ("run.progress.learnt", 150),
        ("run.progress.learnt", -1),
        ("run.progress.scored", 150),
        ("run.progress.gathered", 150),
        ("run.progress.sample", 150),
        ("run.progress.best_epoch", 500),
        ("run.progress.record_every", 0),
        ("run.progress.updates", 2**64),
        ("previous.rows", 10**12),
    ],
)
def test_an_inconsistent_description(place, value, path):
    description, arrays = members(path)
    *steps, last = [int(step) if step.isdigit() else step for step in place.split(".")]
    reduce(getitem, steps, description)[last] = value
    rewrite(path, description, arrays)
    refusal(path)


def test_what_could_not_be_opened_is_not_saved(path, project, monkeypatch):
    before = path.read_bytes()
    with pytest.raises(InputError, match="could not be opened again"):
        save_project(replace(project, settings=project.settings.changed(hidden=(4,))), path)
    monkeypatch.setattr(archive, "UNPACKED", archive.UNPACKED._replace(most=10_000))
    with pytest.raises(InputError, match="the limit is 10,000"):
        save_project(project, path)
    assert path.read_bytes() == before
