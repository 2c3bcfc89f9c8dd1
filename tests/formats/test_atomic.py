import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.projects import project_of
from workbench.errors import InputError
from workbench.formats.atomic import atomic_write, check_writable
from workbench.formats.project_file import save_project

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links or limits")


@pytest.fixture
def path(tmp_path):
    save_project(project_of(), tmp_path / "p.nnwb")
    return tmp_path / "p.nnwb"


@pytest.fixture
def untouched(path):
    before = path.read_bytes()
    yield
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def write(path):
    with atomic_write(path) as file:
        file.write(b"new")


def saving(path, preparation):
    """The command for a process that changes the project and saves it."""
    code = f"""
import os, pathlib, sys
from workbench.formats.project_file import open_project, save_project
from workbench.project.edits import new_start
path = pathlib.Path(sys.argv[1])
project = new_start(open_project(path))
{preparation}
save_project(project, path)
"""
    return [sys.executable, "-c", code, path]


def test_a_process_killed_while_saving_leaves_the_file_whole(path):
    before = path.read_bytes()
    halt = "import numpy; numpy.lib.format.write_array = lambda *_, **__: (print('writing', flush=True), input())"
    with subprocess.Popen(saving(path, halt), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"writing"
        process.kill()
        process.wait()
    assert path.read_bytes() == before


@posix_only
@pytest.mark.usefixtures("untouched")
def test_room_that_runs_out_part_way(path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    done = subprocess.run(saving(path, limit), capture_output=True, text=True)
    assert "InputError: Cannot save" in done.stderr.splitlines()[-1]


@pytest.mark.usefixtures("untouched")
def test_a_full_disk_that_shows_only_at_the_end(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write(path)


@posix_only
@pytest.mark.usefixtures("untouched")
def test_a_read_only_folder(path):
    # Root may write anywhere, so the process becomes an ordinary user, to whom the file itself is open.
    as_user = """
os.chdir(path.parent)
path, os.path.realpath = pathlib.Path(path.name), str  # the folders above may be closed to that user
if os.getuid() == 0: os.setuid(65534)
"""
    path.chmod(0o666)
    path.parent.chmod(0o555)
    try:
        done = subprocess.run(saving(path, as_user), capture_output=True, text=True)
    finally:
        path.parent.chmod(0o700)
    assert done.stderr.splitlines()[-1].endswith("Cannot save “p.nnwb”: Permission denied.")


@pytest.mark.usefixtures("untouched")
@pytest.mark.parametrize("attempt", [write, check_writable])
def test_what_cannot_be_replaced_is_refused(attempt, path):
    path.chmod(0o444)
    for target, reason in [(path, "read-only"), (path.parent, "a folder"), (path.parent / "no" / "p", "not exist")]:
        with pytest.raises(InputError, match=reason):
            attempt(target)
    path.chmod(0o644)


@pytest.mark.usefixtures("untouched")
def test_an_interruption_and_a_check_leave_nothing_behind(path):
    with pytest.raises(KeyboardInterrupt), atomic_write(path):
        raise KeyboardInterrupt
    check_writable(path)
    check_writable(path.with_name("other.nnwb"))


@posix_only
def test_links_and_permissions_are_kept(path):
    link = path.with_name("link.nnwb")
    link.symlink_to(Path(path.name))
    path.chmod(0o640)
    write(link)
    assert link.is_symlink()
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_new_file_is_like_any_other(tmp_path):
    (tmp_path / "usual").touch()
    write(tmp_path / ("n" * 250))
    assert len({file.stat().st_mode for file in tmp_path.iterdir()}) == 1
