"""Writes a file so that, whatever goes wrong, it is either all new or as it was."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from workbench.errors import InputError


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` when the block ends without an error."""
    with _beside(path) as (temporary, target):
        with temporary.open("xb") as file:
            with suppress(OSError):  # there is no earlier file, or the disk keeps no permissions
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)


def write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)


def check_writable(path: Path) -> None:
    """Refuses now what `atomic_write` would refuse after a long job."""
    with _beside(path) as (temporary, _):
        temporary.touch(exist_ok=False)


@contextmanager
def _beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """A name for a temporary file, which does not outlast the block, and the real file behind `path`."""
    try:
        target = Path(os.path.realpath(path))
        if reason := _why_not_replaceable(target):
            raise InputError(f"Cannot save “{path}”: {reason}.")
        temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
        try:
            yield temporary, target
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise InputError(f"Cannot save “{path}”: {error.strerror or error}.") from None


def _why_not_replaceable(target: Path) -> str:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return "" if target.parent.is_dir() else "its folder does not exist"
    if not stat.S_ISREG(mode):
        return "it is a folder" if stat.S_ISDIR(mode) else "it is a pipe or a device"
    # Replacing a file asks only its folder for permission.
    return "" if mode & 0o222 and os.access(target, os.W_OK) else "the file is read-only"
