import colorsys
import struct
import zlib

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.ui.plots.marks import image_of
from workbench.ui.plots.photo import read_photo


def halves(width=200, height=100):
    """Mottled red on the left, and green on the right."""
    pixels = 0xFF000000 | np.random.default_rng(0).integers(0, 2**24, (height, width), np.uint32) & 0x1F1F1F
    pixels[:, : width // 2] |= 0xC00000
    pixels[:, width // 2 :] |= 0x00C000
    return image_of(pixels)


def show(user, *paths):
    user.window.tabs.setCurrentIndex(1)
    user.window.data.show_view("photos")
    photos = user.window.data.photos
    user.click(photos.open)
    user.name_file(" ".join(f'"{path}"' for path in paths))
    return photos


def brush(user, start, end):
    view = user.window.data.photos.view
    user.drag(view, view.on_screen(*start).toPoint(), view.on_screen(*end).toPoint())
    user.settle()


@pytest.fixture
def photo(tmp_path, qapp):
    halves().save(str(path := tmp_path / "halves.png"))
    return path


def test_strokes_begin_a_set_that_is_learnt_and_their_marks_follow_undo(user, photo):
    photos, before = show(user, photo), user.project
    assert "not HSV data" in photos.notice.text()
    brush(user, (20, 20), (80, 80))
    assert user.project is before
    assert "name of the class" in photos.refusal.text()

    user.type(photos.first_class, "red")
    brush(user, (20, 20), (80, 80))
    first = user.project.dataset.rows
    assert 10 < first == len(photos.marks) <= 40
    photos.picker.pick("green")
    brush(user, (120, 20), (180, 80))
    dataset = user.project.dataset
    assert dataset.classes == ("green", "red")
    assert len({(mark.x, mark.y) for mark in photos.marks}) == dataset.rows > first
    for row, mark in enumerate(photos.marks):
        hue, *rest = colorsys.rgb_to_hsv(*halves().pixelColor(int(mark.x), int(mark.y)).getRgbF()[:3])
        expected = [(hue * 360 + 60) % 360 - 60, *rest]
        assert [column.values[row] for column in dataset.inputs] == pytest.approx(expected, abs=0.002)

    user.workspace.document.undo_stack.undo()
    user.settle()
    assert len(photos.marks) == first
    user.workspace.document.undo_stack.redo()
    user.settle()
    assert len(photos.marks) == dataset.rows
    user.train()
    assert user.project.score(Part.TRAIN).accuracy == user.project.score(Part.TEST).accuracy == 1


def test_the_keyboard_adds_one_flat_colour_to_the_fruit_set(user, tmp_path):
    flat = QImage(30, 30, QImage.Format.Format_RGB32)
    flat.fill(QColor(204, 102, 0))
    flat.save(str(path := tmp_path / "flat.png"))
    photos = show(user, path)
    user.click(photos.open_fruit)
    user.settle()
    rows = user.project.dataset.rows
    photos.picker.pick("orange")
    user.qtbot.keyClick(photos.view, Qt.Key.Key_Return)
    assert photos.swatch.text.split() == ["H", "30°", "S", "1.00", "V", "0.80"]
    assert [column.values[rows:].tolist() for column in user.project.dataset.columns] == [[30], [1], [0.8], [2]]


def test_a_bad_file_is_named_and_the_others_open(user, photo, tmp_path):
    (bad := tmp_path / "notes.jpg").write_text("not a photo")
    photos = show(user, bad, photo)
    assert photos.refusal.text().startswith("notes.jpg is not a picture")
    assert [one.path for one in photos.photos] == [photo]
    user.click(photos.close_photo)
    assert photos.open.isVisible()


def test_a_photo_is_turned_upright_and_scaled_down(tmp_path, qapp):
    halves(400, 200).save(str(path := tmp_path / "turned.jpg"))
    # EXIF with one entry: orientation 6, which asks for a quarter turn clockwise.
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    jpeg = path.read_bytes()
    path.write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    rgb = read_photo(path, 100).rgb
    assert rgb.shape == (100, 50, 3)
    assert (rgb[10, 25].argmax(), rgb[90, 25].argmax()) == (0, 1)


def test_missing_damaged_and_huge_photos_are_refused(photo):
    png = photo.read_bytes()
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    for content, cause in [(huge, "400 megapixels"), (png[:2000], "damaged")]:
        photo.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read_photo(photo)
    with pytest.raises(InputError, match="cannot be opened"):
        read_photo(photo.with_name("gone.png"))


def test_fruit_is_learnt_from_real_photos(user, real_data):
    strokes = {
        "Banana_001": [((60, 230), (70, 320)), ((170, 190), (250, 300))],
        "Granny-Smith_001": [((30, 130), (200, 140)), ((40, 230), (280, 240))],
        "Orange_001": [((130, 60), (140, 280)), ((200, 110), (220, 280))],
    }
    photos = show(user, *(real_data / "photos" / f"{name}.jpg" for name in strokes))
    user.type(photos.first_class, "Banana_001")
    for index, (name, lines) in enumerate(strokes.items()):
        user.pick(photos.choice, photos.choice.itemText(index))
        photos.picker.pick(name)
        for line in lines:
            brush(user, *line)
    user.train()
    assert len(user.project.dataset.classes) == 3
    assert user.project.score(Part.TEST).accuracy > 0.85
