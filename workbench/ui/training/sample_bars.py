"""The selected sample's outputs, and the verdict on it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QSpinBox, QWidget

from workbench.data.dataset import Floats, Part
from workbench.learning.decisions import decide
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES, decimals, number, verdict_sentence
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import DOTTED, Entry
from workbench.ui.plots.marks import CENTRE, RIGHT, class_width, draw_class, draw_line, draw_text, pen
from workbench.ui.theme import Theme, figures_font, font
from workbench.ui.widgets.controls import Button
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace

_TOP, _BOTTOM, _LEAST_ROW = 42, 30, 17


@dataclass(frozen=True)
class Answer:
    project: Project
    outputs: Floats
    desired: Floats | None
    verdict: str
    truth: str
    right: bool | None


def answer_for(project: Project, sample: int) -> Answer:
    samples, targets, rows = project.samples, project.targets, np.array([sample])
    response = project.network.respond(samples.inputs, rows)
    labelled = bool(samples.parts[sample] != Part.NONE)
    desired = targets.desired(rows)[0] if labelled else None
    if not targets.classes:
        predicted = ", ".join(number(value, 4) for value in targets.in_own_units(response.outputs)[0][:4])
        true = ", ".join(number(value, 4) for value in samples.values[sample][:4])
        return Answer(
            project,
            response.outputs[0],
            desired,
            f"Predicted {predicted}",
            f"True value {true}" * labelled,
            None,
        )
    verdict, label = int(decide(response, project.settings)[0]), int(samples.labels[sample])
    truth = f"True class {targets.classes[label]}" if labelled else ""
    sentence = verdict_sentence(project, response, verdict)
    return Answer(project, response.outputs[0], desired, sentence, truth, verdict == label if labelled else None)


class SampleBars(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setProperty("role", "quiet")
        self.number.setAccessibleName("Selected sample")
        self.number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.number.setWrapping(True)
        self.number.valueChanged.connect(self._select)
        before = Button("Previous sample", "left", self.number.stepDown, "small")
        after = Button("Next sample", "right", self.number.stepUp, "small")
        self.bars = _Bars()
        self._answer = Newest(workspace.drawing, self._show, self)
        self.arrange(self.bars, (before, self.number, after))

    def _select(self, number_from_one: int) -> None:
        self.workspace.selection.select_sample(number_from_one - 1)

    def refresh(self) -> None:
        workspace = self.workspace
        project, sample = workspace.project, workspace.selection.sample
        if self.is_new("sample", project.samples, sample):
            self.number.blockSignals(True)
            self.number.setMaximum(project.dataset.rows)
            self.number.setValue(sample + 1)
            self.number.blockSignals(False)
            self.set_title(f"Sample {sample + 1:,} · {PART_NAMES[Part(project.samples.parts[sample])]}")
        if workspace.engine.ready and self.is_new("answer", project, sample, workspace.theme):
            self._answer.request(partial(answer_for, project, sample))

    def _show(self, answer: Answer) -> None:
        theme = self.workspace.theme
        self.bars.show_answer(answer, theme)
        fires = [Entry("firing level", theme.muted, "dotted")] if answer.project.dataset.classes else []
        self.legend.show_entries(theme, [Entry("desired d", theme.text, "tick"), *fires])


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.readout = Readout(self)
        self.answer: Answer | None = None
        self._rows: list[tuple[int, QRectF]] = []

    def show_answer(self, answer: Answer, theme: Theme) -> None:
        self.answer, self._theme = answer, theme
        self.setAccessibleDescription(f"{answer.verdict}. {answer.truth}")
        self.update()

    def _units_shown(self, answer: Answer) -> list[int]:
        """All if they fit; else the largest, and the one that should be."""
        room = max(2, (self.height() - _TOP - _BOTTOM) // _LEAST_ROW)
        if len(answer.outputs) <= room:
            return list(range(len(answer.outputs)))
        units = np.argsort(-answer.outputs, kind="stable")[:room].tolist()
        if (
            answer.right is not None
            and answer.desired is not None
            and (own := int(answer.desired.argmax())) not in units
        ):
            units[-1] = own
        return list(units)

    def paintEvent(self, _: QPaintEvent) -> None:
        if (answer := self.answer) is None:
            return
        theme, targets, units = self._theme, answer.project.targets, self._units_shown(answer)
        first_class = len(targets.classes) - targets.units  # a shared unit stands for the second class
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_verdict(painter, answer)
            painter.setFont(font(12))
            if targets.classes:
                names = max(class_width(painter, targets.classes, first_class + unit) for unit in units)
            else:
                names = max(painter.fontMetrics().horizontalAdvance(targets.names[unit]) for unit in units) + 1
            names = min(max(names, 14), self.width() * 2 // 5)
            pitch = min(38, (self.height() - _TOP - _BOTTOM) / len(units))
            top = _TOP + (self.height() - _TOP - _BOTTOM - pitch * len(units)) / 2
            area = QRectF(names + 9, top, self.width() - names - 9 - 44, pitch * len(units))

            values = np.concatenate(
                [
                    answer.outputs,
                    [targets.low, targets.high],
                    [] if answer.desired is None else answer.desired,
                ]
            )
            low, high = np.floor(2 * np.nanmin(values)) / 2, np.ceil(2 * np.nanmax(values)) / 2

            def x_of(value: float) -> float:
                return float(area.left() + area.width() * (value - low) / (high - low))

            self._rows = [(unit, QRectF(0, top + i * pitch, self.width(), pitch)) for i, unit in enumerate(units)]
            for unit, line in self._rows:
                name_box = QRectF(0, line.top(), names, pitch)
                painter.setFont(font(12))
                if targets.classes:
                    draw_class(painter, theme, targets.classes, first_class + unit, name_box)
                else:
                    draw_text(painter, name_box, targets.names[unit], theme.text)
                colour = QColor(theme.class_colour(first_class + unit) if targets.classes else theme.ink)
                y, height = line.top() + 0.2 * pitch, 0.6 * pitch
                painter.fillRect(QRectF(area.left(), y, area.width(), height), QColor(theme.ground))
                painter.fillRect(QRectF(x_of(0), y, x_of(answer.outputs[unit]) - x_of(0), height).normalized(), colour)
                if answer.desired is not None:
                    painter.fillRect(QRectF(x_of(answer.desired[unit]) - 1, y - 2, 2, height + 4), QColor(theme.text))
                painter.setFont(figures_font(12))
                draw_text(
                    painter,
                    line.adjusted(area.right(), 0, 0, 0),
                    decimals(answer.outputs[unit]),
                    theme.text,
                    RIGHT,
                )

            middle = (targets.low + targets.high) / 2
            if targets.classes:
                painter.setPen(pen(theme.muted, 1, DOTTED))
                draw_line(painter, x_of(middle), area.top(), x_of(middle), area.bottom())
            painter.setFont(font(11))
            for level in {low, high} | ({middle} if high - low <= 4 else set()):
                draw_text(
                    painter,
                    QRectF(x_of(level) - 30, area.bottom(), 60, 14),
                    number(level),
                    theme.muted,
                    CENTRE,
                )
            some = f": {len(units)} of {targets.units:,}" if len(units) < targets.units else ""
            painter.setFont(font(12))
            title = QRectF(area.center().x() - 100, area.bottom() + 14, 200, 16)
            draw_text(painter, title, f"output o{', scaled' * targets.are_scaled}{some}", theme.muted, CENTRE)

    def _draw_verdict(self, painter: QPainter, answer: Answer) -> None:
        theme = self._theme
        mark, colour = {True: ("✓ ", theme.good), False: ("✗ ", theme.bad), None: ("", theme.text)}[answer.right]
        headline, _, reason = (
            answer.verdict.partition(": ") if answer.verdict.startswith("Undecided") else (answer.verdict, "", "")
        )
        painter.setFont(font(15, bold=True))
        draw_text(painter, QRectF(0, 0, self.width(), 20), mark + headline, colour)
        painter.setFont(font(12))
        draw_text(
            painter,
            QRectF(0, 20, self.width(), 17),
            " · ".join(filter(None, [reason, answer.truth])),
            theme.muted,
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text, answer = "", self.answer
        if answer and event.position().y() < _TOP:
            text = f"{answer.verdict}\n{answer.truth}".strip()
        for unit, line in self._rows:
            if answer and unit < len(answer.outputs) and line.contains(event.position()):
                text = f"{answer.project.targets.names[unit]}\no = {number(answer.outputs[unit], 10)}"
                text += "" if answer.desired is None else f"\nd = {number(answer.desired[unit], 10)}"
        self.readout.say(text, event.position().toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
