"""The parts of packaging/build.py that need no build."""

import importlib
import io
import platform
import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement

PACKAGING = Path(__file__).parent.parent / "packaging"


@pytest.fixture
def step(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return lambda name: importlib.import_module(f"installers.{name}")


def test_the_pins_meet_the_projects_requirements_and_have_hashes():
    pins = dict(re.findall(r"(?m)^(\S+)==(\S+) \\\n +--hash=sha256:", (PACKAGING / "pins/wheels.txt").read_text()))
    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name.lower()] in needed.specifier


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_the_pinned_python_is_the_projects(step, system):
    assert f"\npython={step('product').PYTHON}." in (PACKAGING / f"pins/{system}.txt").read_text()


def test_the_menu_entry_opens_each_file_type_that_is_declared(step):
    types = ElementTree.fromstring(step("product").filled("file-type.xml"))
    assert [one.find("{*}glob").get("pattern") for one in types] == ["*.nnwb", "*.nnlab", "*.nnwork"]
    assert f"\nMimeType={''.join(one.get('type') + ';' for one in types)}\n" in step("product").filled("entry.desktop")


def test_symbol_versions_past_rhel_9_are_named(step):
    versions = ["GLIBC_2.4", "GLIBC_2.34", "GLIBC_2.35", "GLIBC_ABI_DT_RELR", "GLIBCXX_3.4.29", "GLIBCXX_3.4.30"]
    headers = "Version definitions:\n2 0x00 0x0 GCC_12.0.0\nVersion References:\n  required from libc.so.6:\n"
    headers += "".join(f"    0x069691b4 0x00 03 {version}\n" for version in versions)
    assert step("glibc").too_new(headers) == ["GLIBC_2.35", "GLIBC_ABI_DT_RELR", "GLIBCXX_3.4.30"]


def test_every_missing_tool_is_named_at_once(step, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(step("shell").BuildError, match=r"makensis: .*nsis.*\n +objdump: package binutils"):
        step("shell").need("makensis", "objdump")


def test_a_kernel_that_was_not_loaded_ready_made_fails_the_check(step):
    from workbench.learning.kernels import epochs

    count = Path(epochs.__file__).read_text("utf-8").count("@entry_point")
    loaded = "[cache] index loaded from 'a'\n[cache] data loaded from 'b'\n"
    assert step("checks").without_cache_log(loaded * count + "{}") == "{}"
    with pytest.raises(step("shell").BuildError, match="ready-made"):
        step("checks").without_cache_log(loaded * (count - 1) + "[cache] index loaded from 'a'\n{}")


def tar_of(files):
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


@pytest.fixture
def install(step, tmp_path):
    """Runs the .run's own script on a pretend program, whose unpacker passes it through."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        pytest.skip("The .run is for Linux on x86-64")

    def run(*arguments, version=b"1", unpacker=b"cat"):
        inside = "./opt/neural-workbench/neural-workbench"
        program = tar_of({inside: version, f"{inside}-files/workbench/{version.decode()}": b"", "./usr/bin/a": b""})
        script = step("linux").self_extracting(tar_of({"bin/xzdec": b"#!/bin/sh\n" + unpacker}), program)
        (tmp_path / "a.run").write_bytes(script)
        return subprocess.run(["sh", "a.run", *arguments], cwd=tmp_path, capture_output=True, text=True)

    return run


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_the_run_upgrades_in_place_and_a_damaged_one_changes_nothing(install, tmp_path):
    folder = tmp_path / "l'école \\t $x"
    assert install("--", folder.name).returncode == 0
    (folder / "work.nnwb").write_text("mine")
    assert install("--", str(folder), version=b"2").returncode == 0
    upgraded = {"neural-workbench": "2", "neural-workbench-files/workbench/2": "", "work.nnwb": "mine"}
    assert files_in(folder) == upgraded
    damaged = install("--", folder.name, version=b"3", unpacker=b"cat; exit 1")
    assert (damaged.returncode, files_in(folder)) == (2, upgraded)
    assert "Nothing was installed" in damaged.stderr


def test_the_run_refuses_to_replace_something_else(install, tmp_path):
    (tmp_path / "neural-workbench").write_text("a script of mine")
    assert "already holds something else" in install("--", ".").stderr
    assert (tmp_path / "neural-workbench").read_text() == "a script of mine"
    assert "Cannot write" in install("--", "a.run/below").stderr
    assert install().stderr.startswith("Usage")
