"""Going through every page of the window, and finding what is cut off."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

CONTROLS = (QAbstractButton, QAbstractSlider, QComboBox, QLabel, QLineEdit, QTabBar)


def every_page(user, passed=()):
    """Shows each page of each row of tabs in turn, and yields its name."""
    bars = [bar for bar in user.window.tabs.findChildren(QTabBar) if bar.isVisible() and bar not in passed]
    if not passed:
        bars = [user.window.tabs.tabBar()]
    if not bars:
        yield ""
    for bar in bars:
        first = bar.currentIndex()
        for index in filter(bar.isTabVisible, range(bar.count())):
            bar.setCurrentIndex(index)
            user.settle()
            for name in every_page(user, (*passed, *bars)):
                yield f"{bar.tabText(index)} {name}".strip()
        bar.setCurrentIndex(first)


def cut_off(within):
    """A line for each control or card in sight that has less room than it needs."""
    shown = [one for one in within.findChildren(QWidget) if one.isVisible() and one.window() is within.window()]
    controls = [one for one in shown if isinstance(one, CONTROLS) or one.objectName() == "card"]
    return [f"{_name(one)}: {fault}" for one in controls if not isinstance(one, QScrollBar) and (fault := _fault(one))]


def _name(control):
    return f"{type(control).__name__} “{control.accessibleName() or getattr(control, 'text', str)()}”"


def _fault(control):
    if isinstance(control, QAbstractButton | QTabBar) or (isinstance(control, QLabel) and not control.wordWrap()):
        needed = min(control.sizeHint().width(), control.maximumWidth())
        if control.width() < needed - 2:
            return f"{control.width()} wide, needs {needed}"
    elif isinstance(control, QLabel) and control.height() < (needed := control.heightForWidth(control.width())):
        return f"{control.height()} high, needs {needed}"
    if control.height() < min(control.minimumSizeHint().height(), control.maximumHeight(), 20):
        return f"only {control.height()} high"
    if any(_overlap(control, other) for other in control.parentWidget().children()):
        return "overlaps a neighbour"
    return _sticks_out(control)


def _overlap(control, other):
    is_peer = isinstance(other, CONTROLS) or other.objectName() == "card"
    if other is control or not is_peer or not other.isVisible():
        return False
    return control.geometry().adjusted(1, 1, -1, -1).intersects(other.geometry())


def _sticks_out(control):
    outer = control
    while not outer.isWindow():
        outer = outer.parentWidget()
        box = QRect(control.mapTo(outer, QPoint()), control.size())
        scrolls = isinstance(outer.parentWidget(), QAbstractScrollArea)
        if box.left() < 0 or box.right() > outer.width():
            return "" if scrolls and outer.parentWidget().horizontalScrollBar().isVisible() else "cut at the side"
        if scrolls:
            return ""
        if box.top() < 0 or box.bottom() > outer.height():
            return "cut at the foot"
    return ""
