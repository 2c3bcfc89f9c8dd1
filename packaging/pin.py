"""Write the hashes in pins/wheels.txt again, after a version there has been changed."""

import hashlib
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from installers.environment import WHEELS
from installers.product import TARGETS
from installers.shell import exit_after, run


def main() -> None:
    pins = re.findall(r"^([a-z0-9-]+)==(\S+)", WHEELS.read_text("utf-8"), re.MULTILINE)
    hashes = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for target in TARGETS.values():
            run(sys.executable, "-m", "pip", "download", *target.pip_options, "--dest", folder, *map("==".join, pins))
        for wheel in Path(folder).iterdir():
            name = wheel.name.partition("-")[0].lower().replace("_", "-")
            hashes[name].append(f"--hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}")
    entries = [" \\\n    ".join([f"{name}=={version}", *sorted(hashes[name])]) for name, version in pins]
    WHEELS.write_text("\n".join(entries) + "\n", "utf-8")


if __name__ == "__main__":
    exit_after(main)
