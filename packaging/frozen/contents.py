"""What goes into the bundle beyond what PyInstaller finds, and what it finds that is left out."""

import re
import sys
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

import workbench
from workbench import system_libraries

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the bundle, its source, and its kind."""

PACKAGE = Path(workbench.__file__).parent

HIDDEN_MODULES = ["shipped_cache", "ziafont.fonts", "ziamath.fonts"]
"""These are named only in strings."""

LOOSE_MODULES = ["asyncio", "google", "llvmlite", "numba", "numpy.f2py", "onnx", "pydantic.v1", "scipy"]
"""Other modules are inside the executable, of which Windows has two. These are large, and the window is up without."""

_SCIPY = "cluster constants datasets differentiate fft fftpack integrate interpolate linalg ndimage odr optimize signal"
_SCIPY_TOO = "spatial special stats sparse.csgraph sparse.linalg io._fast_matrix_market._fmm_core"
_UNUSED = "_hashlib _ssl curses readline sqlite3 tkinter pip setuptools pkg_resources PyInstaller pydoc_data"
EXCLUDED_MODULES = [
    # Only the MATLAB reader is used. With no scipy.linalg, Numba starts sooner too.
    *(f"scipy.{name}" for name in f"{_SCIPY} {_SCIPY_TOO}".split()),
    *_UNUSED.split(),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "numba.pycc", "numba.tests", "numpy.distutils"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *("onnx.backend", "onnx.reference"),
]

_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|offscreen|windows|cocoa)\.|imageformats/(lib)?q(jpeg|gif|ico|svg|tiff|webp)\."
    r"|iconengines/|styles/|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
)
_LEFT_OUT = re.compile(
    r"/translations/|scipy\.libs/|libscipy_openblas-|opengl32sw|Qt6?(Network|Wayland|WlShell|EglFS|EglFs|Qml|Quick)"
    # Every supported system has these.
    r"|^(libstdc\+\+|libgcc_s)\.so|^(ucrtbase|icuuc|bcryptprimitives|api-ms-win-.*)\.dll"
)


def own_modules() -> list[str]:
    """All of them, since many are imported only when needed."""
    names = [path.relative_to(PACKAGE.parent).with_suffix("").parts for path in PACKAGE.rglob("*.py")]
    return sorted(
        ".".join(parts).removesuffix(".__init__") for parts in names if not {"__main__", "_resources"} & {*parts}
    )


def is_wanted(entry: Entry) -> bool:
    place, source, kind = entry
    # A link goes with the file that it points to.
    path = PurePath(source if kind == "SYMLINK" else place).as_posix()
    if path.startswith("workbench/"):
        return True
    if "/plugins/" in path and path.startswith("PySide6"):
        return bool(_PLUGINS.search(path))
    return not _LEFT_OUT.search(path)


def with_spares_set_aside(binaries: list[Entry]) -> list[Entry]:
    """For Linux: the desktop's libraries go where they are used only if the machine lacks them."""
    lib, spares = Path(sys.prefix, "lib"), system_libraries.SPARES.relative_to(PACKAGE.parent)
    own = [entry for entry in binaries if "/" in entry[0] or entry[2] == "EXTENSION" or "libpython" in entry[0]]
    qt = [source for place, source, _ in own if place.startswith("PySide6")]
    for_python = _linked_from(lib, [source for _, source, _ in own if source not in qt])
    return [
        *own,
        *((name, str(lib / name), "BINARY") for name in for_python),
        *((str(spares / name), str(lib / name), "BINARY") for name in _linked_from(lib, qt) - for_python),
    ]


def _linked_from(lib: Path, files: list[str]) -> set[str]:
    """The libraries in `lib` that these files need, directly or not."""
    names = {name for file in files for name, _ in get_imports(file)}
    return {name for name in names if (lib / name).exists() and not _LEFT_OUT.search(name)}
