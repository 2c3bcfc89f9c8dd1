"""Where the program may keep things of its own."""

import os
import tempfile
from pathlib import Path


def writable_folder(usual: Path, purpose: str) -> Path | None:
    """The usual place; failing that, as with a read-only home, a private folder among the temporary files."""
    user = os.getuid() if hasattr(os, "getuid") else None
    spare = Path(tempfile.gettempdir()) / f"neural-workbench-{purpose}-{user or 0}"
    for folder in (usual.absolute(), spare):
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            # Anyone can lay out a temporary folder of that name, and put things in it.
            if (
                folder is not spare
                or user is None
                or (folder.lstat().st_uid, folder.lstat().st_mode & 0o22) == (user, 0)
            ):
                return folder
        except OSError:
            continue
    return None
