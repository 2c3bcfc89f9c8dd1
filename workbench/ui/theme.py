"""The light and dark looks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from string import Template

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from workbench.resources import RESOURCES

Pixels = NDArray[np.uint32]
COLOUR_NAMES = ("Purple", "Teal", "Gold", "Pink", "Indigo", "Green", "Brown", "Sky", "Red", "Orange", "Grey")
PAPER = "paper"
"""The choice of a workspace that is never seen: light, and with no effect on the window."""


@dataclass(frozen=True)
class Theme:
    ground: str
    surface: str
    hover: str
    line: str
    border: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    ink: str
    """The accent as a line on the surface."""
    good: str
    bad: str
    bad_ground: str
    note_ground: str
    negative: str
    positive: str
    """With `negative`, always and only the sign of a number."""
    classes: tuple[str, ...]
    """Always and only a class. The first few stay apart under colour blindness; shapes and letters do the rest."""

    spare_colours: tuple[str, ...]
    """For a class, but only by choice: they are less easy to tell from the others, and from the signs."""
    line_weight: float = 1
    """Here so that views, which redraw on a new theme, make their pens again."""

    @cache  # noqa: B019 (the two themes last as long as the program)
    def for_classes(self, places: tuple[int, ...]) -> Theme:
        """With each class's colour at its place in `COLOUR_NAMES`."""
        palette = (*self.classes, *self.spare_colours)
        return replace(self, classes=tuple(palette[place % len(palette)] for place in places)) if places else self

    def weighed(self, line_weight: float) -> Theme:
        return self if line_weight == self.line_weight else replace(self, line_weight=line_weight)

    def class_colour(self, index: int) -> str:
        return self.classes[index % len(self.classes)]

    def tint(self, colour: QColor | str, strength: ArrayLike) -> Pixels:
        """0xAARRGGBB pixels, from the surface's colour at strength 0 to `colour` at 1."""
        ground, full = (np.array(QColor(one).getRgb()[:3]) for one in (self.surface, colour))  # type: ignore[index]
        red, green, blue = np.rint(ground + np.multiply.outer(strength, full - ground)).astype(np.uint32).T
        return np.asarray(0xFF000000 | red << 16 | green << 8 | blue)

    def sign_pixels(self, values: ArrayLike) -> Pixels:
        """For values from −1 to 1."""
        return self._sign_scale[(np.fmin(np.fmax(values, -1), 1) * 127 + 127.5).astype(np.intp)]

    @cached_property
    def _sign_scale(self) -> Pixels:
        strengths = np.linspace(0, 1, 128)
        return np.concatenate([self.tint(self.negative, strengths[:0:-1]), self.tint(self.positive, strengths)])


LIGHT = Theme(
    ground="#f2f4f7",
    surface="#ffffff",
    hover="#eceff4",
    line="#e1e5eb",
    border="#c8ced8",
    text="#1a202b",
    muted="#59636f",
    accent="#2457d6",
    accent_hover="#1c47b4",
    ink="#2457d6",
    good="#14753c",
    bad="#bd2222",
    bad_ground="#fdeaea",
    note_ground="#e7eefc",
    negative="#e2761b",
    positive="#1f74c9",
    classes=("#8745c4", "#0d9488", "#c29200", "#dc3f78", "#3a4a9f", "#5c8a1e", "#8c564b", "#2aa3d6"),
    spare_colours=("#cc2936", "#ee6c0c", "#6b7280"),
)
DARK = Theme(
    ground="#12151a",
    surface="#1b1f26",
    hover="#272d37",
    line="#2d343f",
    border="#465060",
    text="#e7eaf0",
    muted="#9da7b5",
    accent="#3a6be0",
    accent_hover="#2f5cc9",
    ink="#7ea2ff",
    good="#5fd08a",
    bad="#ff8585",
    bad_ground="#43232a",
    note_ground="#212d47",
    negative="#f5953d",
    positive="#4da3f5",
    classes=("#b583f0", "#2cc5b4", "#e8c03a", "#f772a3", "#8796f5", "#97c950", "#c99a8b", "#6fd0f7"),
    spare_colours=("#f8666f", "#ff9440", "#a8b0bc"),
)


class Appearance(QObject):
    """The theme in force: the system's, unless the user picks one."""

    changed = Signal()
    line_weight = 1.0
    """That of the theme in force, for every pen."""

    def __init__(self, choice: str, parent: QObject) -> None:
        super().__init__(parent)
        self.choice = choice if choice in ("light", "dark", PAPER) else "system"
        self.theme = self._on_screen = LIGHT
        self._apply()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        """`system`, `light` or `dark`."""
        self.choice = choice
        self._apply()

    def weigh_lines(self, weight: float) -> None:
        if weight != self._on_screen.line_weight:
            self._on_screen = self._on_screen.weighed(weight)
            self._draw_in(self._on_screen)

    @contextmanager
    def on_paper(self) -> Iterator[None]:
        """Meanwhile the views draw in the light theme. The application's own style stays."""
        self._draw_in(LIGHT)
        try:
            yield
        finally:
            self._draw_in(self._on_screen)

    def _draw_in(self, theme: Theme) -> None:
        self.theme, Appearance.line_weight = theme, theme.line_weight
        self.changed.emit()

    def _apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        self._on_screen = colours.weighed(self._on_screen.line_weight)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if self.choice == PAPER and application.styleSheet():
            return
        if not application.styleSheet():
            _install_font_and_style()
        if (sheet := _style_sheet(self._on_screen)) != application.styleSheet():
            # From one sheet straight to another, Qt restyles each widget once for every ancestor.
            application.setStyleSheet("")
            application.setPalette(_palette(self._on_screen))
            application.setStyleSheet(sheet)
        self._draw_in(self._on_screen)


def _style_sheet(theme: Theme) -> str:
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8"))
    return sheet.substitute(asdict(theme), icons=(RESOURCES / "icons").as_posix())


def paper_style() -> str:
    """For one widget that is to be light, whatever the application's palette."""
    return f"* {{ color: {LIGHT.text}; alternate-background-color: {LIGHT.ground}; }}\n{_style_sheet(LIGHT)}"


@cache
def font(pixels: int = 13, *, bold: bool = False) -> QFont:
    made = QFont("Inter")
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    # Inter's contextual forms of = + ( and others could not be searched for or copied in a PDF.
    made.setFeature(QFont.Tag.fromString("calt") or QFont.Tag(), 0)
    return made


@cache
def figures_font(pixels: int = 13, *, bold: bool = False) -> QFont:
    """Digits of one width, so that a changing number does not jitter."""
    made = QFont(font(pixels, bold=bold))
    made.setFeature(QFont.Tag.fromString("tnum") or QFont.Tag(), 1)
    return made


def _install_font_and_style() -> None:
    for file in (RESOURCES / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(file))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.surface), QColor(theme.ground)), QPalette.ColorRole
    for roles, colour in [
        ((role.WindowText, role.Text, role.ButtonText), theme.text),
        ((role.Base, role.Button), theme.surface),
        ((role.AlternateBase,), theme.ground),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), "#ffffff"),
    ]:
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.muted))
    return palette
