"""Generated data sets. Each is the same for the same arguments."""

from workbench.data.generators.columns import subscript

__all__ = ["subscript"]
