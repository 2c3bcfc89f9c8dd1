"""The small controls of the pixel forms."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QSlider, QSpinBox


def whole_number(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setAccessibleName(name)
    box.setToolTip(f"From {least:,} to {most:,}")
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setFixedWidth(56)
    return box


def slider(name: str, least: int, most: int, value: int) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setRange(least, most)
    made.setValue(value)
    made.setAccessibleName(name)
    made.setPageStep(max(1, most // 10))
    return made
