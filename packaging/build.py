"""Build the installers for one system into dist/, from pinned versions. See docs/installing.md."""

import argparse
import hashlib
import platform
import sys

from installers import checks, linux, macos, windows
from installers.bundle import freeze
from installers.environment import Environment
from installers.product import DIST, MOST_MEGABYTES, TARGETS
from installers.shell import emptied, exit_after, expect, need, say

SYSTEMS = {"linux": linux, "windows": windows, "macos": macos}
BUILDS_ON = {
    "linux": ("linux x86_64",),
    "windows": ("win32 AMD64", "linux x86_64"),
    "macos": ("darwin arm64",),
}


def build(name: str, *, quick: bool) -> None:
    host = f"{sys.platform} {platform.machine()}"
    expect(host in BUILDS_ON[name], f"The {name} build runs on {' or '.join(BUILDS_ON[name])}, and this is {host}.")
    system = SYSTEMS[name]
    need("micromamba", *system.TOOLS)
    environment = Environment(TARGETS[name])
    bundle = freeze(environment, every_processor=not quick)
    program = system.finish(bundle)

    say("Checking the bundle")
    folder = emptied(environment.work / "exercise")
    checks.exercise(lambda *words, env: environment.run(program, *words, env=env), folder)
    if quick:
        say(f"For this machine's processor only: {program}")
        return

    say("Packing")
    DIST.mkdir(exist_ok=True)
    for installer in system.pack(bundle, environment):
        with installer.open("rb") as file:
            line = f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {installer.name}\n"
        installer.with_name(f"{installer.name}.sha256").write_bytes(line.encode())
        megabytes = installer.stat().st_size / 1e6
        say(f"{installer}: {megabytes:.1f} MB")
        expect(megabytes <= MOST_MEGABYTES, f"{installer.name} is over the limit of {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--quick", action="store_true", help="make the bundle for this processor, and no installer")
    options = parser.parse_args()
    exit_after(lambda: build(options.system, quick=options.quick))
