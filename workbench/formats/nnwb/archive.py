"""The container: a zip of texts and named arrays."""

import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike, DTypeLike, NDArray

from workbench import limits
from workbench.errors import InputError

TEXT = "project.json"
FOREIGN = "It is not a Neural Workbench project."
UNPACKED = limits.Limit(limits.FILE_BYTES.most, "bytes in a project once it is unpacked")

_HEADER_BYTES = 1024  # more than any of our arrays' headers takes
_CHUNK_BYTES = 1 << 20
_ZIP_ERRORS = (BadZipFile, EOFError, OverflowError, RuntimeError, UnicodeError, zlib.error)


def damaged(what: str) -> InputError:
    return InputError(f"The file is damaged: {what}.")


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise damaged(otherwise)


class Arrays(dict[str, NDArray[Any]]):
    def put(self, name: str, values: ArrayLike, dtype: DTypeLike) -> None:
        self[name] = np.ascontiguousarray(values, dtype)

    def take(self, name: str, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
        array = self[name]
        require(array.dtype == dtype and array.shape == shape, f"{name}.npy is of the wrong size or type")
        return array

    def __missing__(self, name: str) -> NDArray[Any]:
        raise damaged(f"{name}.npy is missing")


class Folder(Arrays):
    """Some of the arrays, by their names within a folder."""

    def __init__(self, arrays: Arrays, folder: str) -> None:
        self._arrays, self._folder = arrays, folder

    def __setitem__(self, name: str, values: NDArray[Any]) -> None:
        self._arrays[f"{self._folder}/{name}"] = values

    def __missing__(self, name: str) -> NDArray[Any]:
        return self._arrays[f"{self._folder}/{name}"]


class Zipped(Arrays):
    """Unpacks each array when it is asked for."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped

    def text(self, name: str) -> bytearray:
        return _unpacked(self._zipped, name)

    def __missing__(self, name: str) -> NDArray[Any]:
        content = _unpacked(self._zipped, f"{name}.npy")
        start = min(_HEADER_BYTES, 10 + int.from_bytes(content[8:10], "little"))
        # np.load would allocate whatever the header asks for. This only gives a shape to the bytes that are there.
        try:
            shape, fortran, dtype = _layout(bytes(content[:start]))
            array = np.frombuffer(content, dtype, offset=start).reshape(shape, order="F" if fortran else "C")
        except ValueError, TypeError, SyntaxError, TokenError:
            raise damaged(f"{name}.npy is not an array of numbers") from None
        return np.require(array, requirements=["C", "A"])


@lru_cache(maxsize=256)
def _layout(header: bytes) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """Most of a project's arrays have the same one, and parsing it costs more than unpacking a small array."""
    npy.read_magic(file := io.BytesIO(header))
    return npy.read_array_header_1_0(file)


def check_size(texts: Mapping[str, bytes], arrays: Arrays) -> None:
    UNPACKED.check(sum(map(len, texts.values())) + sum(_HEADER_BYTES + array.nbytes for array in arrays.values()))


def write(file: BinaryIO, texts: Mapping[str, bytes], arrays: Arrays) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, text in texts.items():
            with zipped.open(name, "w") as member:
                member.write(text)
        for name, array in arrays.items():
            with zipped.open(f"{name}.npy", "w") as member:
                npy.write_array(member, array, version=(1, 0), allow_pickle=False)


@contextmanager
def opened(path: Path, main: str = TEXT, foreign: str = FOREIGN) -> Iterator[Zipped]:
    """A file with no `main` text is refused as `foreign`."""
    if path.exists() and not path.is_file():
        raise InputError("It is a folder, a pipe or a device, not a file.")
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise InputError(foreign if file.tell() else "It is empty.")
        try:
            with ZipFile(file) as zipped:
                if main not in zipped.namelist():
                    raise InputError(foreign)
                UNPACKED.check(sum(member.file_size for member in zipped.infolist()))
                yield Zipped(zipped)
        except _ZIP_ERRORS:
            raise damaged("the file is cut short or garbled. Copy or download it again") from None


def _unpacked(zipped: ZipFile, name: str) -> bytearray:
    """A piece at a time, so that `zipfile` stops at the declared size whatever the member really holds."""
    try:
        info = zipped.getinfo(name)
    except KeyError:
        raise damaged(f"{name} is missing") from None
    require(info.compress_type in (ZIP_STORED, ZIP_DEFLATED), f"{name} is compressed in an unknown way")
    content = bytearray()
    with zipped.open(info) as member:
        while chunk := member.read(_CHUNK_BYTES):
            content += chunk
    return content
