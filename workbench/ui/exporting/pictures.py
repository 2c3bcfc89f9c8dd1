"""A figure as PNG, SVG or PDF, on a white ground."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QLabel, QWidget

from workbench.errors import InputError
from workbench.formats.atomic import write_bytes
from workbench.formats.trace_text import one_line
from workbench.ui.exporting.figure import Figure
from workbench.ui.jobs import Steps
from workbench.ui.plots.paper import DOTS_TO_THE_INCH, Paper
from workbench.ui.theme import LIGHT, paper_style
from workbench.ui.workspace import Workspace

_MARGIN, _PIXELS_TO_THE_DOT = 12, 3
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_image(figure: Figure) -> QImage:
    image = QImage(_size(figure) * _PIXELS_TO_THE_DOT, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PIXELS_TO_THE_DOT)
    _paint(figure, image)
    image.setDevicePixelRatio(1)
    dots_to_the_metre = round(_PIXELS_TO_THE_DOT * DOTS_TO_THE_INCH / 0.0254)
    image.setDotsPerMeterX(dots_to_the_metre)
    image.setDotsPerMeterY(dots_to_the_metre)
    return image


def write_picture(picture: QImage | bytes, path: Path) -> None:
    """An image becomes PNG only here, as that is slow and needs no widget."""
    if isinstance(picture, QImage):
        buffer = QBuffer()
        picture.save(buffer, "PNG")  # type: ignore[call-overload]
        picture = bytes(buffer.data().data())
    write_bytes(path, picture)


def as_svg(figure: Figure) -> bytes:
    """Qt misplaces the clipping of a widget that is not at the origin, so each is drawn there and then moved."""
    width, height = _size(figure).width(), _size(figure).height()
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"'
        f' width="{width}" height="{height}" viewBox="{-_MARGIN} {-_MARGIN} {width} {height}">',
        f"<title>{html.escape(one_line(figure.title))}</title>",
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" fill="#ffffff"/>',
    ]
    for number, (box, seen, paint) in enumerate(figure.patches):
        # No text can hold these marks, as its quotation marks are escaped.
        drawing = re.sub(r'( id="|"url\(#|href="#)', rf"\g<1>p{number}-", _svg_of(paint, box.size()))
        spare = _MARGIN * (seen == box)  # for text in a wider font, where the reader lacks ours
        lines += [
            f'<clipPath id="p{number}"><rect x="{seen.x()}" y="{seen.y()}" width="{seen.width() + spare}"'
            f' height="{seen.height()}"/></clipPath>',
            f'<g clip-path="url(#p{number})"><g transform="translate({box.x()} {box.y()})">{drawing}</g></g>',
        ]
    return "\n".join([*lines, "</svg>\n"]).encode()


def _svg_of(paint: Callable[[QPainter], None], size: QSize) -> str:
    """The elements only."""
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(DOTS_TO_THE_INCH)
    svg.setSize(size)
    with QPainter(svg) as painter:
        paint(painter)
    text = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode())
    text = text[text.index("<defs>") : text.rindex("</svg>")]
    return text.replace('font-family="Inter"', 'font-family="Inter, Arial, Helvetica, sans-serif"')


def as_pdf(figure: Figure) -> bytes:
    paper, inches = Paper(figure.title), QSizeF(_size(figure)) / DOTS_TO_THE_INCH
    paper.writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    paper.writer.setPageMargins(QMarginsF())
    _paint(figure, paper.writer)
    return paper.content


def _size(figure: Figure) -> QSize:
    return figure.size + QSize(2 * _MARGIN, 2 * _MARGIN)


def _paint(figure: Figure, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.fillRect(0, 0, _size(figure).width(), _size(figure).height(), Qt.GlobalColor.white)
        figure.paint(painter, _MARGIN, _MARGIN)


def take(workspace: Workspace, figure: Figure, make: Callable[[Figure], Any]) -> Steps:
    """Returns what `make` does, once the figure stands still and is light."""
    with _paused(workspace), ExitStack() as curtain:
        with ExitStack() as light:
            if workspace.appearance.theme is not LIGHT:
                curtain.enter_context(_frozen(figure.card.window()))
                light.enter_context(workspace.appearance.on_paper())
                light.callback(figure.card.setStyleSheet, figure.card.styleSheet())
                figure.card.setStyleSheet(paper_style())
            yield from figure.settle()
            if not figure.is_in_sight:
                raise InputError("The picture was not made, as its view went out of sight.")
            made = make(figure)
        yield None
        yield from figure.settle()
    return made


@contextmanager
def _paused(workspace: Workspace) -> Iterator[None]:
    runner, was_running = workspace.runner, workspace.runner.running
    if was_running:
        runner.pause()
    project = workspace.project
    try:
        yield
    finally:
        if was_running and workspace.project is project and not project.stopped:
            runner.train()


@contextmanager
def _frozen(window: QWidget) -> Iterator[None]:
    """A picture of the window hides its change of colours. The status line stays free, for its Cancel."""
    status = window.findChild(QWidget, "status")
    still = QLabel(window, pixmap=window.grab(), alignment=Qt.AlignmentFlag.AlignTop)
    still.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    still.resize(window.width(), window.height() - (status.height() if status and status.isVisible() else 0))
    still.show()
    try:
        yield
    finally:
        still.hide()
        still.deleteLater()
