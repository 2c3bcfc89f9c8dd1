"""draw_icons.py FOLDER: write the program's icon as app.ico and app.icns. The build runs this."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from workbench.resources import RESOURCES


def png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons/app.svg")).render(painter)
    QImageWriter(buffer := QBuffer(), b"png").write(image)
    return bytes(buffer.data().data())


def ico(sides: tuple[int, ...] = (16, 24, 32, 48, 64, 256)) -> bytes:
    """Qt's own writer holds one size only, which Windows would blur into the others."""
    directory, pictures = struct.pack("<3H", 0, 1, len(sides)), b""
    for side in sides:
        picture, start = png(side), 6 + 16 * len(sides) + len(pictures)
        directory += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), start)
        pictures += picture
    return directory + pictures


def icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return chunk(b"icns", chunk(b"ic07", png(128)) + chunk(b"ic08", png(256)) + chunk(b"ic09", png(512)))


if __name__ == "__main__":
    Path(sys.argv[1], "app.ico").write_bytes(ico())
    Path(sys.argv[1], "app.icns").write_bytes(icns())
