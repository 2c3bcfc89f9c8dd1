"""What a step shows: from the lesson to the window, and back when an instructor captures it."""

import math
from collections.abc import Sequence

from PySide6.QtWidgets import QTabBar, QTabWidget

from workbench.learning.network import Unit
from workbench.lessons.lesson import Look
from workbench.ui.runner import SPEEDS
from workbench.ui.selection import DECIMALS
from workbench.ui.workspace import Workspace

_FLAT_OUT = 1e9


def show(look: Look, workspace: Workspace, tabs: QTabWidget) -> None:
    selection = workspace.selection
    if look.sample:
        selection.select_sample(look.sample - 1)
    if look.unit:
        selection.select_unit(Unit(look.unit[0], look.unit[1] - 1))
    if look.decimals:
        selection.show_decimals(next(places for places in DECIMALS if places >= look.decimals))
    if look.speed:
        workspace.runner.set_speed(next(speed for speed in SPEEDS if speed >= look.speed))
    _turn_to([tabs.tabBar()], look.tab)
    for title in look.pages:
        _turn_to(_inner_bars(tabs), title)


def captured(workspace: Workspace, tabs: QTabWidget) -> Look:
    selection, speed = workspace.selection, workspace.runner.speed
    unit = selection.unit
    return Look(
        tab=tabs.tabText(tabs.currentIndex()),
        pages=tuple(bar.tabText(bar.currentIndex()) for bar in _inner_bars(tabs))[:4],
        sample=selection.sample + 1,
        unit=(unit.layer, unit.number + 1) if unit and unit.layer else None,
        speed=_FLAT_OUT if math.isinf(speed) else speed,
        decimals=selection.decimals,
    )


def _inner_bars(tabs: QTabWidget) -> list[QTabBar]:
    return [bar for bar in tabs.currentWidget().findChildren(QTabBar) if bar.isVisible()]


def _turn_to(bars: Sequence[QTabBar], title: str) -> None:
    for bar in bars:
        for index in range(bar.count()):
            if bar.tabText(index).casefold() == title.casefold() and bar.isTabVisible(index):
                bar.setCurrentIndex(index)
                return
