"""The form for noisy or shifted copies, with a preview."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.data.dataset import Dataset, Indices, Part
from workbench.data.pictures import Pictures, flip_count
from workbench.editing.pictures import Damage, add_copies, check_room
from workbench.errors import InputError
from workbench.project.wording import PART_NAMES, count
from workbench.ui.data.pixels.fields import slider, whole_number
from workbench.ui.plots.gallery import Album, Gallery
from workbench.ui.widgets.controls import STRETCH, Button, Choice, column, label, row, shortened, tip
from workbench.ui.workspace import Workspace

_NAME = "Add copies"
_PREVIEWED, _PREVIEWED_PIXELS = 80, 150_000


class Copies(QWidget):
    def __init__(self, workspace: Workspace, current: Callable[[], Pictures], close: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._current, self._close = workspace, current, close
        self._asked: tuple[Dataset, int, Part] | None = None
        self._scope: object = "all"
        self._part: object = Part.TRAIN
        self.scope, self.part = Choice("Copies of", self._choose_scope), Choice("Add them as", self._choose_part)
        self.each, self.seed = whole_number("Copies of each", 1, 1000, 5), whole_number("Seed", 0, 9999, 0)
        self.noise, self.shift = slider("Noise", 0, 50, 10), slider("Largest shift", 0, 1, 0)
        self._noise_name, self._noise_value, self._shift_value = label(), label(role="small"), label(role="small")
        self._noise_value.setFixedWidth(104)
        self._shift_value.setFixedWidth(104)
        self.preview, self.hint = Gallery("Preview of the copies", "Nothing to copy"), label(role="caption", wrap=True)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.add, self.back = Button("Add", "plus", self._add, "framed"), Button("Back", "left", close, "quiet")
        self.scope.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

        form = QGridLayout()
        form.setVerticalSpacing(6)
        form.setColumnStretch(1, 1)
        lines = [
            (label("Copies of"), row(self.scope)),
            (label("How many"), row(self.each, label("of each"), STRETCH, label("Seed"), self.seed)),
            (self._noise_name, row(self.noise, self._noise_value)),
            (label("Shift"), row(self.shift, self._shift_value)),
            (label("Add as"), row(self.part)),
        ]
        for index, (name, controls) in enumerate(lines):
            form.addWidget(name, index, 0)
            form.addLayout(controls, index, 1)
            form.setRowMinimumHeight(index, 24)
        header = row(label("Noisy or shifted copies", "title"), STRETCH, self.back)
        layout = column(header, form, self.preview, self.hint, row(STRETCH, self.add), gap=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for control in (self.each, self.seed, self.noise, self.shift):
            control.valueChanged.connect(self.refresh)
        workspace.document.edited.connect(self._report)

    def refresh(self) -> None:
        pictures, originals = self._current(), self._originals()
        self._offer_choices(pictures)
        noise, pixels = self.noise.value(), len(pictures.dataset.inputs)
        flips = count(flip_count(noise / 100, pixels), "pixel")
        self._noise_name.setText("Flip" if pictures.ink.on_off else "Noise")
        self._noise_value.setText(f"{noise}%: {flips}" if pictures.ink.on_off else f"σ = {noise}% of range")
        self._shift_value.setText(f"up to {count(self.shift.value(), 'pixel')}" if self.shift.value() else "none")

        total, obstacle = len(originals) * self.each.value(), self._obstacle(originals)
        self.add.setText(f"Add {total:,} {'copy' if total == 1 else 'copies'}")
        self.add.setEnabled(not obstacle)
        self.add.setToolTip(tip(obstacle))
        self.hint.setText(
            obstacle
            or (
                "They and their originals are fixed in training, so that no split can part them."
                if self._part == Part.TRAIN
                else "They are never trained on. To try them, choose Train → Score the test rows."
            )
        )
        self._show_preview(pictures, originals, total)

    def _offer_choices(self, pictures: Pictures) -> None:
        scopes: list[tuple[str, object]] = [(f"Picture {self._workspace.selection.sample + 1:,}", "one")]
        if pictures.dataset.classes:
            name = Album.of(pictures, self._workspace.project.samples.parts).class_name(
                self._workspace.selection.sample
            )
            scopes.append((f"Training pictures of class {shortened(name or '?', 12)}", "class"))
        elif self._scope == "class":
            self._scope = "all"
        self.scope.offer([*scopes, ("All training pictures", "all")], self._scope)
        self.part.offer([("Training rows", Part.TRAIN), ("Test rows", Part.TEST)], self._part)
        self.shift.setMaximum(max(1, min(pictures.shape) // 3))

    def _show_preview(self, pictures: Pictures, originals: Indices, total: int) -> None:
        """Where there are too many to show, these are a sample of what the settings do."""
        dataset, most = pictures.dataset, min(_PREVIEWED, _PREVIEWED_PIXELS // len(pictures.dataset.inputs))
        sources = originals[np.linspace(0, total - 1, min(total, most)).round().astype(int) // self.each.value()]
        copies = self._damage().done_to(pictures.of(sources), pictures.ink, dataset.rows)
        labels, parts = dataset.targets[0].values[sources], np.full(len(sources), self._part, np.int8)
        album = Album(copies.__getitem__, pictures.shape, pictures.ink, dataset.classes, labels, parts)
        self.preview.show_pictures(album, np.arange(len(sources)), self._workspace.theme)

    def _originals(self) -> Indices:
        samples, selected = self._workspace.project.samples, self._workspace.selection.sample
        train = samples.rows(Part.TRAIN)
        if self._scope == "class" and samples.dataset.classes:
            return train[samples.labels[train] == samples.labels[selected]]
        return train[train == selected] if self._scope == "one" else train

    def _damage(self) -> Damage:
        return Damage(self.noise.value() / 100, self.shift.value(), self.seed.value())

    def _obstacle(self, originals: Indices) -> str:
        if len(originals) == 0:
            return "Only training pictures are copied, so that nothing leaks from the others. Choose another."
        try:
            check_room(self._current().dataset, len(originals) * self.each.value())
        except InputError as error:
            return str(error)
        return "" if self.noise.value() or self.shift.value() else "Give the copies some noise, or a shift."

    def _choose_scope(self, scope: object) -> None:
        self._scope = scope
        self.refresh()

    def _choose_part(self, part: object) -> None:
        self._part = part
        self.refresh()

    def _add(self) -> None:
        pictures, parts, originals = self._current(), self._workspace.project.samples.parts, self._originals()
        each, damage, part = self.each.value(), self._damage(), Part.TEST if self._part == Part.TEST else Part.TRAIN
        self._asked = pictures.dataset, len(originals) * each, part
        self._workspace.edit_data(
            _NAME, lambda _: add_copies(pictures, parts, originals, each, damage, part), slow=True
        )

    def _report(self) -> None:
        asked, self._asked = self._asked, None
        document = self._workspace.document
        if asked is None:
            return
        (before, wanted, part), now = asked, document.project.dataset
        if now.lineage is not before.lineage or now.rows <= before.rows or not self.isVisible():
            return
        added = now.rows - before.rows
        left_out = f" {wanted - added:,} more came out the same as a picture across the split, and were left out."
        self._close()
        self._workspace.selection.select_sample(before.rows)
        self._workspace.say(
            f"Added {count(added, f'{PART_NAMES[part]} row')}.{left_out * (added < wanted)}", undoable=True
        )
