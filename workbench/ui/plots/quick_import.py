"""PySide builds a class on first use, but pyqtgraph copies all several hundred when imported, which slows the start."""

import sys
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets


class _CopiedOnUse(ModuleType):
    def __init__(self, name: str, original: ModuleType) -> None:
        super().__init__(name)
        self._original = original

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(self._original, name))
        return found


def import_pyqtgraph() -> None:
    originals = (QtCore, QtGui, QtWidgets)
    for original in originals:
        name = original.__name__.replace("PySide6", "pyqtgraph.Qt")
        sys.modules.setdefault(name, _CopiedOnUse(name, original))
        vars(original)["__dir__"] = list  # it copies the names that dir() gives
    try:
        import_module("pyqtgraph")
    finally:
        for original in originals:
            del vars(original)["__dir__"]
