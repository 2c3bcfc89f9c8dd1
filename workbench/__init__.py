"""Neural Workbench: classic neural networks that you can watch and check."""

from importlib import import_module
from typing import Any

from workbench.errors import InputError

# Imported on first use, so that the command starts without what it does not need.
_HOMES = {"load": "api", "train": "api", "trace": "api", "reopen": "api", "Result": "api", "dataset_of": "data.arrays"}
_HOMES |= {"search": "searching", "Search": "searching", "grade": "lessons.grading"}
__all__ = ["InputError", "Result", "Search", "dataset_of", "grade", "load", "reopen", "search", "trace", "train"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
