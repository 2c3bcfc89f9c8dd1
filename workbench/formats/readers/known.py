"""The formats of data files. They are told apart by content, since an ending such as .data says nothing."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers import arff, delimited, matlab, patterns, signatures, spreadsheet
from workbench.formats.readers.grid import Dialect, Grid

ENDINGS = (
    *(".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ".tra", ".tes", ".train", ".test"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".mat", ".pat"),
)
"""The usual ones, for file dialogs."""


class Format(NamedTuple):
    name: str
    matches: Callable[[bytes], bool]
    read: Callable[[Path, Dialect], AbstractContextManager[Grid]] | None
    advice: str = "Save the table as CSV."
    """For a format that is not read."""


# The first match wins.
FORMATS = (
    Format("a spreadsheet", signatures.is_spreadsheet, spreadsheet.read),
    Format("a compressed file or an archive", signatures.is_archive, None, "Unpack it, and open the data file inside."),
    Format(
        "an HDF5, MATLAB 7.3 or binary Octave file",
        signatures.is_matlab_hdf5,
        None,
        "In MATLAB or Octave, load it and save it again with save('data.mat', '-v7').",
    ),
    Format("a MATLAB file", signatures.is_matlab, matlab.read),
    Format("an Octave text file", signatures.is_octave, matlab.read_octave),
    Format("an ARFF file", signatures.is_arff, arff.read),
    Format("an SNNS pattern file", signatures.is_snns, patterns.read_snns),
    Format("a FANN training file", signatures.is_fann, patterns.read_fann),
    Format("a LIBSVM file", signatures.is_libsvm, None),
    Format("JSON, XML or a web page", signatures.is_markup, None),
    Format("delimited text", lambda head: True, delimited.read),
)


def format_of(path: Path) -> Format:
    if path.is_dir():
        raise InputError("It is a folder. Choose a data file inside it.")
    limits.FILE_BYTES.check(path.stat().st_size)
    if not path.is_file():
        raise InputError("It is a pipe or a device. Save the data in a file first.")
    with path.open("rb") as file:
        head = file.read(signatures.HEAD_BYTES)
    return next(candidate for candidate in FORMATS if candidate.matches(head))


def read_grid(path: Path, dialect: Dialect = Dialect()) -> AbstractContextManager[Grid]:
    found = format_of(path)
    if found.read is None:
        raise InputError(f"It is {found.name}, which the workbench does not read. {found.advice}")
    return found.read(path, dialect)
