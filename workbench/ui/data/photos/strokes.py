"""The samples that a stroke takes from a photo, and which of them are still in the data."""

from dataclasses import dataclass, field

import numpy as np

from workbench.data.colours import hsv_of
from workbench.data.dataset import Dataset, Floats, Indices
from workbench.editing.pictures import colour_columns
from workbench.ui.plots.photo import Photo

MOST_SAMPLES = 40
_TRIES = 400


@dataclass(eq=False)
class Stroke:
    photo: Photo
    pixels: Indices
    """Each sample's (x, y)."""
    hsv: Floats
    lineage: object = None
    ids: Indices = field(default_factory=lambda: np.zeros(0, np.int64))

    @classmethod
    def along(cls, photo: Photo, path: Floats, brush: float, zoom: float) -> Stroke:
        """Pixels of different colours: more for a wider brush or a longer stroke, as they were on the screen."""
        random, rgb = np.random.default_rng(0), photo.rgb
        travelled = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
        wanted = min(1 + int(brush / 4 + travelled[-1] * zoom / 5), MOST_SAMPLES)
        # Steps of the golden ratio spread evenly, however few of them are taken.
        along = np.arange(_TRIES) * 0.6180339887 % 1 * travelled[-1]
        offsets = (brush - 1) / 2 / zoom * np.sqrt(random.random(_TRIES)) * np.exp(2j * np.pi * random.random(_TRIES))
        places = np.interp(along, travelled, path[:, 0] + 1j * path[:, 1]) + offsets
        pixels = np.floor([places.real, places.imag]).T.astype(np.int64)
        pixels = pixels[np.all((pixels >= 0) & (pixels < rgb.shape[1::-1]), axis=1)]
        colours = rgb[pixels[:, 1], pixels[:, 0]]
        kept = np.sort(np.unique(colours, axis=0, return_index=True)[1])[:wanted]
        return cls(photo, pixels[kept], hsv_of(colours[kept]).round(3))

    def joined(self, dataset: Dataset) -> None:
        """Its samples are the last rows of this data."""
        self.ids, self.lineage = dataset.ids[dataset.rows - len(self.hsv) :].copy(), dataset.lineage

    def surviving(self, dataset: Dataset) -> tuple[Indices, Indices]:
        """The pixels whose samples are in the data, and their rows. Undo frees an id, so the colour must match too."""
        if dataset.lineage is not self.lineage:
            return self.pixels[:0], self.ids[:0]
        rows = np.minimum(np.searchsorted(dataset.ids, self.ids), dataset.rows - 1)
        colours = np.transpose([column.values[rows] for column in colour_columns(dataset)])
        same = (dataset.ids[rows] == self.ids) & np.all(colours == self.hsv, axis=1)
        return self.pixels[same], rows[same]
