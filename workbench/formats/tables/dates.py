"""Dates are read as names. Those that are written as numbers must not pass for amounts."""

import re

import numpy as np

from workbench.data.dataset import Floats

_NAME = re.compile(r"((.*[ _])?(?<!to[ _])date|.*datum)", re.IGNORECASE)
_SPREADSHEET_DAYS = (20_000, 60_000)
"""From 1954 to 2064."""


def are_dates(name: str, values: Floats) -> bool:
    """Whether a column that is called a date holds a spreadsheet's day numbers, or the likes of 20240131."""
    if not _NAME.fullmatch(name) or not len(values := values[~np.isnan(values)]):
        return False
    years, months, days = values // 10_000, values // 100 % 100, values % 100
    compact = _within(years, 1800, 2200) and _within(months, 1, 12) and _within(days, 1, 31)
    return compact or _within(values, *_SPREADSHEET_DAYS)


def _within(values: Floats, least: int, most: int) -> bool:
    return bool(least <= values.min() and values.max() <= most)
