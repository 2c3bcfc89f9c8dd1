"""The `neural-workbench` command."""

import argparse
import io
import os
import sys
import time
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from workbench.errors import InputError

LAUNCHED = time.perf_counter()

COMMANDS = {
    "inspect": "say how a data file is read",
    "train": "train a network, and report how well it does",
    "predict": "write a saved network's answers to new data, as CSV",
    "trace": "show one learning step, term by term",
    "search": "try many settings and starts, and choose the best",
    "export": "write a saved network as ONNX or a script, or its weights, history or report",
    "grade": "mark a folder of hand-ins, and write CSV",
    "self-test": "drive the real window while training, to check this machine",
}
"""Each is a module here with `add_options` and `run`; so is `window`, which runs when none is named."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows a pipe may have no η
            stream.reconfigure(errors="replace")
    name = words.pop(0) if words and words[0] in COMMANDS else ""
    command = import_module(f"{__name__}.{name.replace('-', '_') or 'window'}")
    parser = _Parser(
        prog=f"neural-workbench {name}".strip(),
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_options(parser)
    try:
        status = int(command.run(parser.parse_args(words)))
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`; Python would complain again while flushing at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
