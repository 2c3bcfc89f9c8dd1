"""Install what build.py left in dist/, and try it as a lab would. Run it on Linux, under xvfb-run."""

import argparse
import os

from installers.product import BUILD
from installers.shell import emptied, exit_after, expect, say
from trials import bare_debian, fresh_wine, speed

TRIALS = {"linux": bare_debian.verify, "windows": fresh_wine.verify, "speed": speed.verify}


def verify(name: str) -> None:
    expect(os.environ.get("DISPLAY"), "There is no display. Start this with xvfb-run.")
    TRIALS[name](folder := emptied(BUILD / "trials" / name))
    say(f"Passed. What it made is in {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=TRIALS)
    options = parser.parse_args()
    exit_after(lambda: verify(options.trial))
