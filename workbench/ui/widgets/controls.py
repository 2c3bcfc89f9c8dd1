"""Labels, buttons and boxes, made the same way everywhere. Users' text stays text in all of them."""

import html
from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCursor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.resources import RESOURCES

STRETCH = None
GAP = 8


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    made.setText(text)
    return made


class ShortLabel(QWidget):
    """One line that is cut short with … rather than widening its panel, and that changes without a re-layout."""

    def __init__(self, role: str = "", align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self._label = label(role=role)
        self._label.setAlignment(align | Qt.AlignmentFlag.AlignVCenter)
        self._label.setParent(self)
        self._text = self._brief = ""

    def text(self) -> str:
        return self._text

    def set_text(self, text: str, brief: str = "") -> None:
        """`brief` stands in where the text does not fit."""
        if (text, brief) != (self._text, self._brief):
            self._text, self._brief = text, brief
            self._fit()

    def sizeHint(self) -> QSize:
        self._label.ensurePolished()
        return QSize(0, self._label.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, _: object) -> None:
        self._label.resize(self.size())
        self._fit()

    def _fit(self) -> None:
        metrics = self._label.fontMetrics()
        text = self._brief if self._brief and metrics.horizontalAdvance(self._text) >= self.width() else self._text
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        self._label.setText(shown)
        self.setToolTip(tip(self._text) if shown != self._text else "")


def divider(width: int | None, height: int) -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(height)
    if width:
        line.setFixedWidth(width)
    return line


def holding(layout: QLayout) -> QWidget:
    """A plain widget around a layout."""
    widget = QWidget()
    widget.setObjectName("plain")
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    """Up and down, where the widget is too tall."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    area.viewport().setObjectName("plain")
    widget.setAutoFillBackground(False)
    return area


def finish_typing() -> None:
    """Take what has been typed before acting on it, and give Space and Ctrl+Z back to the window."""
    if isinstance(typing := QApplication.focusWidget(), QLineEdit | QAbstractSpinBox):
        typing.clearFocus()


def tip(text: str) -> str:
    """For `setToolTip`, which would otherwise guess whether text is HTML."""
    return f"<p>{html.escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    """For menus and buttons, where & would mark a shortcut."""
    return shortened(text, 48).replace("&", "&&").replace("\t", " ")


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


@cache
def icon(name: str, colour: str = "") -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    renderer, made = QSvgRenderer(QByteArray(drawing)), QIcon()
    for size in (14, 18, 28, 36, 64):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        made.addPixmap(pixmap)
    return made


class Button(QToolButton):
    """Its icon follows the theme. With the role `small`, it shows only the icon."""

    def __init__(
        self, text: str, picture: str = "", clicked: Callable[[], object] | None = None, role: str = ""
    ) -> None:
        super().__init__()
        self._picture, self._drawn = picture, ("", "")
        self.setProperty("role", role)
        self.setText(text)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(14, 14) if role in ("small", "quiet", "tool", "chip") else QSize(18, 18))
        styles = Qt.ToolButtonStyle
        beside = styles.ToolButtonTextBesideIcon if picture else styles.ToolButtonTextOnly
        self.setToolButtonStyle(styles.ToolButtonIconOnly if role == "small" else beside)
        if role == "small":
            self.setToolTip(tip(text))
        if clicked:
            self.clicked.connect(lambda: clicked())
        self._colour_icon()

    def setText(self, text: str) -> None:
        super().setText(f" {text}" if self._picture else text)  # style sheets cannot space an icon from its text

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        super().mousePressEvent(event)

    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        menu.aboutToHide.connect(self._look_for_pointer)

    def _look_for_pointer(self) -> None:
        """An open menu keeps the button from hearing that the pointer has left."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, self.rect().contains(self.mapFromGlobal(QCursor.pos())))
        self.update()

    def show_text(self, shown: bool) -> None:
        """Where room is short, the icon and the tooltip must do."""
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly)

    def set_picture(self, picture: str) -> None:
        self._picture = picture
        self._colour_icon()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._colour_icon()
        super().paintEvent(event)

    def _colour_icon(self) -> None:
        wanted = (self._picture, self.palette().buttonText().color().name())
        if self._picture and wanted != self._drawn:
            self._drawn = wanted
            self.setIcon(icon(*wanted))


class MenuButton(Button):
    """Its menu is filled each time that it opens."""

    def __init__(self, text: str, fill: Callable[[QMenu], None], picture: str = "", role: str = "quiet") -> None:
        super().__init__(text, picture, role=role)
        self._fill = fill
        self.setProperty("menu", True)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._refill)

    def _refill(self) -> None:
        for submenu in self.menu().findChildren(QMenu):
            submenu.deleteLater()
        self.menu().clear()
        self._fill(self.menu())


class Choice(QComboBox):
    """Tells `chosen` only of the user's own picks."""

    def __init__(self, name: str, chosen: Callable[[object], object], role: str = "") -> None:
        super().__init__()
        self._options: Sequence[tuple[str, object]] = ()
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda index: chosen(self._options[index][1]))
        if role == "quiet":
            self.currentIndexChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def sizeHint(self) -> QSize:
        """With no frame to join them, the arrow stays beside the chosen text."""
        hint = super().sizeHint()
        if self.property("role") != "quiet" or self.sizeAdjustPolicy() != QComboBox.SizeAdjustPolicy.AdjustToContents:
            return hint
        return hint.boundedTo(QSize(self.fontMetrics().horizontalAdvance(self.currentText()) + 32, hint.height()))

    def offer(self, options: Sequence[tuple[str, object]], current: object) -> None:
        """Each option is (text, value)."""
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([shortened(text, 40) for text, _ in options])
        self.setCurrentIndex(next((index for index, (_, value) in enumerate(options) if value == current), -1))

    def showPopup(self) -> None:
        finish_typing()
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 28)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a setting must not change it


class JumpingSlider(QSlider):
    """Its handle jumps to the pointer."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        along = round(event.position().x()) - 7
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - 14))
        super().mousePressEvent(event)


def row(*parts: QWidget | QLayout | int | None, gap: int = GAP, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    """A number is a space of so many pixels; `STRETCH` takes what is left."""
    return _fill(QHBoxLayout(), parts, gap, margins)


def column(*parts: QWidget | QLayout | int | None, gap: int = GAP, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margins)


def _fill(
    box: QBoxLayout, parts: Sequence[QWidget | QLayout | int | None], gap: int, margins: Sequence[int]
) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        elif part is not None:
            box.addWidget(part)
    return box
