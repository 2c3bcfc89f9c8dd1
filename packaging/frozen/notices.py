"""A licence notice for each library that has a file in the bundle."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_TEXTS = Path(__file__).parent.parent / "licences"
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = {"pyside6_essentials", "shiboken6"}


def write_notices(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were bundled, in the environment that this runs in."""
    bundled = {Path(source) for source in sources}
    folder.mkdir()
    for name, heading, texts in (*_wheels(bundled), *_conda_packages(bundled), *_qt()):
        if not texts:
            raise SystemExit(f"{name} is bundled, but has no licence text. Put one in {_TEXTS / name}.txt.")
        parts = [heading, *(f"── {text.name} ──\n\n{text.read_text('utf-8', errors='replace')}" for text in texts)]
        (folder / f"{name}.txt").write_text("\n\n".join(parts), "utf-8")


def _wheels(bundled: set[Path]) -> Iterator[tuple[str, str, list[Path]]]:
    for wheel in metadata.distributions():
        files = [Path(str(file.locate())) for file in wheel.files or ()]
        if wheel.name.lower() not in {*_QT, "neural-workbench"} and bundled.intersection(files):
            texts = [file for file in files if _LICENCE.search(file.name) and not file.suffix.startswith(".py")]
            name = "llvmlite and LLVM" if wheel.name == "llvmlite" else wheel.name
            yield name, f"{wheel.name} {wheel.version}", [*texts, *_TEXTS.glob(f"{name}.txt")]


def _conda_packages(bundled: set[Path]) -> Iterator[tuple[str, str, list[Path]]]:
    for record in Path(sys.prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if bundled.intersection(Path(sys.prefix, file) for file in package["files"]):
            name, folder = package["name"], Path(package["extracted_package_dir"], "info/licenses")
            heading = (
                f"{name} {package['version']}, under the licence {package['license']}. It is conda-forge's build "
                f"{package['build']}, whose recipe names its source code: see https://conda-forge.org/packages/."
            )
            texts = sorted(path for path in folder.rglob("*") if path.is_file())
            yield name, heading, [*texts, *_TEXTS.glob(f"{name}.txt")]


def _qt() -> Iterator[tuple[str, str, list[Path]]]:
    """Its wheels do not hold the text of the licence under which it is used."""
    heading = f"Qt, PySide6 and Shiboken6 {metadata.version('shiboken6')}"
    yield "Qt and PySide6", heading, [_TEXTS / name for name in ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt")]
    if sys.platform == "linux":
        yield "ICU", "International Components for Unicode, which Qt brings", [_TEXTS / "ICU.txt"]
