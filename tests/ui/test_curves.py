import numpy as np
import pytest
from PySide6.QtCore import Qt

from workbench.ui.plots.plot import Curve, Plot
from workbench.ui.theme import LIGHT


@pytest.mark.parametrize(("style", "inked"), [(Qt.PenStyle.SolidLine, 1), (Qt.PenStyle.DashLine, 2 / 3)])
def test_a_curve_of_many_short_pieces_keeps_its_dashes(qtbot, style, inked):
    qtbot.addWidget(plot := Plot(lambda _: ""))
    plot.resize(500, 200)
    plot.dress(LIGHT, "", "")
    plot.set_range(0, 1, 0, 1)
    curve = plot.add(Curve())
    curve.dress("#ff0000", 2, style)
    curve.draw(np.linspace(0, 1, 300), np.full(300, 0.5))
    plot.show()
    image = plot.grab().toImage()
    is_inked = [any(image.pixelColor(x, y).green() < 128 for y in range(70, 100)) for x in range(80, 450)]
    assert np.mean(is_inked) == pytest.approx(inked, abs=0.1)
