"""Open the window, on a data file or a built-in set if one is given."""

import argparse
from importlib.metadata import version

from workbench import system_libraries
from workbench.cli import COMMANDS


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        print(version("neural-workbench"))
        parser.exit()


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    parser.epilog = "commands (each has its own --help):\n" + "\n".join(
        f"  {name:<11}{summary}" for name, summary in COMMANDS.items()
    )


def run(options: argparse.Namespace) -> int:
    system_libraries.check()
    from workbench.ui import app

    return app.show_window(options.file)
