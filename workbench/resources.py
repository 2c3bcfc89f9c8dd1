"""Where the bundled data sets, icons, fonts and manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A checkout keeps them beside the package; a wheel carries them inside it.
RESOURCES = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"
MANUAL = RESOURCES / "docs" if (RESOURCES / "docs").is_dir() else _PACKAGE.parent / "docs"
