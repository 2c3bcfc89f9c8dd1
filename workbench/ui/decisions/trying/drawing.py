"""Drawing a letter or a digit."""

import numpy as np

from workbench.data.dataset import Floats
from workbench.data.pictures import Ink, flip_count
from workbench.data.samples import Samples
from workbench.editing.pictures import Damage
from workbench.learning.noise import picture_ink
from workbench.project.wording import count
from workbench.ui.decisions.trying.given import Given
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.plots.pixel_grid import PixelGrid
from workbench.ui.widgets.controls import Button, ShortLabel, column, row, tip
from workbench.ui.workspace import Workspace

_FLIPPED, _NOISE = 0.06, 0.15


class Drawing(Way):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace, trial)
        self.grid, self._ink = PixelGrid(), Ink()
        self._names: list[str] = []
        self._blows = 0
        self.clear = Button("Clear", "erase", self._clear, "quiet")
        self.damage = Button("Damage", "dice", self._damage, "quiet")
        hint = ShortLabel("caption")
        hint.set_text("Drag to draw. The right button erases.", "Drag to draw.")
        self.grid.changed.connect(self._take_drawing)
        tools = row(hint, self.clear, self.damage, gap=2)
        tools.setStretch(0, 1)
        self.setLayout(column(tools, self.grid, gap=6, margins=(0, 0, 0, 4)))

    def suits(self, samples: Samples) -> bool:
        return picture_ink(samples) is not None

    def show_given(self, given: Given) -> None:
        if self.is_new("ink", given.samples):
            self._ink, self._names = picture_ink(given.samples) or Ink(), list(given.values)
            flips = f"Flip {count(flip_count(_FLIPPED, len(self._names)), 'pixel')}, chosen at random."
            self.damage.setToolTip(tip(flips if self._ink.on_off else "Add noise to every pixel."))
        if self.is_new("picture", given, self.workspace.theme):
            picture = given.numbers(self._names).reshape(given.samples.image_shape or ())
            self.grid.show_picture(picture, self._ink, self.workspace.theme)

    def _take(self, picture: Floats) -> None:
        self.grid.picture = picture
        has_ink = bool(np.any(picture > self._ink.paper))
        self.change(dict(zip(self._names, picture.ravel().tolist(), strict=False)), touch_up=has_ink)

    def _take_drawing(self) -> None:
        self._take(self.grid.picture)

    def _clear(self) -> None:
        self._take(np.full(self.grid.picture.shape, self._ink.paper))

    def _damage(self) -> None:
        self._blows += 1
        damage = Damage(_FLIPPED if self._ink.on_off else _NOISE)
        self._take(damage.done_to(self.grid.picture[None], self._ink, self._blows)[0])
