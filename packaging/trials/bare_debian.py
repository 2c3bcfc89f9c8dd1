"""Both Linux installers in a minimal Debian root, as a user with no home."""

import os
import shutil
from functools import partial
from pathlib import Path

from installers import checks
from installers.product import BUILD, CONTENTS, DEB, NAME, RUN
from installers.shell import Word, emptied, expect, need, run, say

_NOBODY = 65534
_FOLDER = "/srv/Logiciels de l'école/Neural Workbench"
# Inside a mount namespace of its own, so that nothing stays mounted.
_ENTER = """
root=$1 read_only=$2 user=$3; shift 3
mount -t proc proc "$root/proc"
[ -z "$read_only" ] || mount --bind -o ro "$root$read_only" "$root$read_only"
exec chroot --userspec="$user:$user" "$root" /usr/bin/env -i "$@"
"""


def verify(folder: Path) -> None:
    need("debootstrap", "unshare", "chroot")
    expect(os.geteuid() == 0, "Making a Debian root needs root's rights.")
    expect(DEB.exists() and RUN.exists(), "Run build.py linux first.")
    run("cp", "--archive", _minimal_debian(), root := folder / "root")
    expect(not any(root.glob("usr/bin/python*")), "The root has a Python.")
    for installer in (DEB, RUN):
        shutil.copy(installer, root / "mnt")
    if authority := os.environ.get("XAUTHORITY"):
        (root / "mnt/xauthority").write_bytes(Path(authority).read_bytes())
    for place in ("srv", "var/tmp/exercise"):
        (root / place).mkdir(exist_ok=True)
        os.chown(root / place, _NOBODY, _NOBODY)
    _try_run(root)
    _try_deb(root)
    for kind in ("run", "deb"):
        shutil.move(root / "var/tmp" / kind, folder / f"screenshots-{kind}")


def _minimal_debian() -> Path:
    """Kept for later trials, each of which works on a copy."""
    if not (kept := BUILD / "debian").exists():
        say("Making a minimal Debian root")
        run("debootstrap", "--variant=minbase", "bookworm", unfinished := emptied(BUILD / "debian-unfinished"))
        unfinished.rename(kept)
    return kept


def _try_run(root: Path) -> None:
    say(f"Installing the .run in {_FOLDER}")
    install, folder = partial(_inside, root, "sh", f"/mnt/{RUN.name}", "--", _FOLDER), root / _FOLDER[1:]
    install()
    (stale := folder / CONTENTS / "stale").touch()
    (folder / "homework.nnwb").touch()
    install()
    expect(not stale.exists(), "An upgrade left a file of the earlier version.")
    expect(
        {path.name for path in folder.iterdir()} == {NAME, CONTENTS, "homework.nnwb"}, "An upgrade lost or left files."
    )
    program = partial(_inside, root, f"{_FOLDER}/{NAME}", read_only=_FOLDER)
    checks.self_test(program, root / "var/tmp/run")
    checks.exercise(program, root / "var/tmp/exercise")


def _try_deb(root: Path) -> None:
    say("Installing the .deb")
    _inside(root, "dpkg", "--install", f"/mnt/{DEB.name}", user=0)
    expect(
        len(_installed(root)) == 5, f"The command, folder, menu entry, icon or file type is missing: {_installed(root)}"
    )
    checks.self_test(partial(_inside, root, NAME, read_only="/opt"), root / "var/tmp/deb")
    _inside(root, "dpkg", "--remove", NAME, user=0)
    expect(not _installed(root), f"Removal left {_installed(root)}.")


def _installed(root: Path) -> list[Path]:
    return [*root.glob(f"opt/{NAME}"), *(path for path in (root / "usr").rglob("*") if path.stem == NAME)]


def _inside(
    root: Path, *command: Word, env: dict[str, str] | None = None, read_only: str = "", user: int = _NOBODY
) -> str:
    """With no locale either, as in a scheduled job."""
    variables = {
        "HOME": "/nonexistent",
        "PATH": "/usr/sbin:/usr/bin",
        "DISPLAY": os.environ["DISPLAY"],
        "XAUTHORITY": "/mnt/xauthority",
    }
    settings = [f"{name}={value}" for name, value in (variables | (env or {})).items()]
    words = [f"/{word.relative_to(root)}" if isinstance(word, Path) else word for word in command]
    return run("unshare", "--mount", "sh", "-ec", _ENTER, "sh", root, read_only, str(user), *settings, *words)
