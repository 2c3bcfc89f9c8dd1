"""What a stroke on the canvas does. Each stroke is one step to undo."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from workbench.data.dataset import Dataset, Floats, Indices
from workbench.editing import rows
from workbench.ui.data.canvas.scatter import Scatter

Change = Callable[[Dataset], Dataset]
_GRAB, _SLACK, _CURVE_PITCH = 12, 4, 6
"""In pixels."""
_SPRAYED = 2


class Surface(Protocol):
    @property
    def scatter(self) -> Scatter: ...
    def edit(self, name: str, change: Change, stroke: object) -> None: ...
    def select(self, row: int) -> None: ...
    def outline(self, points: Floats) -> None: ...


@dataclass(eq=False)
class Stroke:
    """From a press to its release. Places are in the data's units."""

    surface: Surface
    pixel: Floats
    """A pixel's width and height."""
    brush: float
    label: str | None
    live: bool
    """Whether the data is small enough to change at every move."""
    last: Floats

    def __post_init__(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.move(self.last)

    def move(self, to: Floats) -> None:
        self.last = to

    def rest(self) -> None:
        """Called steadily while the button is held."""

    def end(self) -> None:
        pass

    def _add(self, name: str, points: Floats) -> None:
        numbers = self.surface.scatter.numbers(points, self.pixel)
        self.surface.edit(name, partial(rows.add_samples, numbers=numbers, label=self.label), self)

    def _distances(self, to: Floats) -> Floats:
        """In pixels, from each sample to the way that the pointer has just come."""
        x, y = (
            (axis - start) / size
            for axis, start, size in zip(self.surface.scatter.points.T, self.last, self.pixel, strict=True)
        )
        across, up = (to - self.last) / self.pixel
        share = np.clip((x * across + y * up) / max(across**2 + up**2, 1e-9), 0, 1)
        return np.sqrt((x - share * across) ** 2 + (y - share * up) ** 2)


def _rows_with(dataset: Dataset, ids: Indices) -> Indices:
    return np.flatnonzero(np.isin(dataset.ids, ids))


class Move(Stroke):
    def begin(self) -> None:
        distances, scatter = np.nan_to_num(self._distances(self.last), nan=np.inf), self.surface.scatter
        row = int(distances.argmin())
        self._ids = scatter.dataset.ids[[row] if distances[row] <= _GRAB else []]
        self._offset, self._moved = scatter.points[row] - self.last, False
        if len(self._ids):
            self.surface.select(row)

    def move(self, to: Floats) -> None:
        self._moved |= bool(len(self._ids) and np.abs((to - self.last) / self.pixel).max() > _SLACK)
        if self._moved:
            self.last = to
            self._put() if self.live else self.surface.outline(to[None])

    def end(self) -> None:
        if self._moved:
            self._put()

    def _put(self) -> None:
        numbers = self.surface.scatter.numbers((self.last + self._offset)[None], self.pixel)
        self.surface.edit(
            "Move a point", lambda data: rows.set_numbers(data, _rows_with(data, self._ids), numbers), self
        )


class Place(Stroke):
    def begin(self) -> None:
        self._add("Place a point", self.last[None])


class Spray(Stroke):
    def begin(self) -> None:
        self._random = np.random.default_rng(self.surface.scatter.dataset.ids[-1])
        self._points: list[Floats] = []
        self.rest()

    def rest(self) -> None:
        angles, reaches = self._random.random((2, _SPRAYED))
        spread = np.column_stack([np.cos(2 * np.pi * angles), np.sin(2 * np.pi * angles)]) * np.sqrt(reaches)[:, None]
        self._points.append(self.last + spread * self.brush * self.pixel)
        if self.live:
            self.end()

    def end(self) -> None:
        if self._points:
            self._add("Spray", np.vstack(self._points))
            self._points.clear()


class Erase(Stroke):
    def begin(self) -> None:
        self._ids = np.zeros(0, np.int64)
        self.move(self.last)

    def move(self, to: Floats) -> None:
        self._ids = np.append(self._ids, self.surface.scatter.dataset.ids[self._distances(to) <= self.brush])
        self.last = to
        if self.live:
            self.end()

    def end(self) -> None:
        ids, self._ids = self._ids, self._ids[:0]
        if len(ids):
            self.surface.edit("Erase", lambda data: rows.delete(data, _rows_with(data, ids)), self)


class Lasso(Stroke):
    def begin(self) -> None:
        self._path = [self.last]

    def move(self, to: Floats) -> None:
        if np.abs((to - self._path[-1]) / self.pixel).max() >= _SLACK:
            self._path.append(to)
            self.surface.outline(np.array([*self._path, self._path[0]]))

    def end(self) -> None:
        """A mere click takes the nearest point."""
        if len(self._path) > 2:
            chosen = inside(self.surface.scatter.points, np.array(self._path))
        else:
            distances = np.nan_to_num(self._distances(self.last), nan=np.inf)
            chosen = np.flatnonzero((distances == distances.min()) & (distances <= _GRAB))
        self.surface.edit("Relabel", partial(rows.relabel, rows=chosen, label=self.label or ""), self)


class DrawCurve(Stroke):
    """Samples that the stroke passes take its height, and gaps between them get new ones."""

    def move(self, to: Floats) -> None:
        scatter, pitch = self.surface.scatter, _CURVE_PITCH * self.pixel[0]
        ends = np.array(sorted([self.last.tolist(), to.tolist()]))
        self.last, x = to, scatter.points[:, 0]
        passed = np.flatnonzero((x >= ends[0, 0] - pitch / 2) & (x <= ends[1, 0] + pitch / 2))
        wanted = np.arange(np.rint(ends[0, 0] / pitch), np.rint(ends[1, 0] / pitch) + 1)
        new = pitch * np.setdiff1d(wanted, np.rint(x / pitch))

        def on_stroke(places: Floats) -> dict[str, Floats]:
            return scatter.numbers(np.column_stack([places, np.interp(places, *ends.T)]), self.pixel)

        heights = {scatter.up.name: on_stroke(x[passed])[scatter.up.name]}
        self.surface.edit(
            "Draw the curve",
            lambda data: rows.add_samples(rows.set_numbers(data, passed, heights), on_stroke(new)),
            self,
        )


def inside(points: Floats, polygon: Floats) -> Indices:
    """By counting the edges to each point's right."""
    near = np.flatnonzero(np.all((points >= polygon.min(axis=0)) & (points <= polygon.max(axis=0)), axis=1))
    near = near[np.argsort(points[near, 1])]
    (x, y), within = points[near].T, np.zeros(len(near), bool)
    for (x1, y1), (x2, y2) in zip(polygon, np.roll(polygon, 1, axis=0), strict=True):
        if y1 != y2:
            level = slice(*np.searchsorted(y, sorted((y1, y2))))
            within[level] ^= x[level] < x1 + (y[level] - y1) * (x2 - x1) / (y2 - y1)
    return np.sort(near[within])


class Tool(NamedTuple):
    title: str
    picture: str
    stroke: type[Stroke]
    hint: str
    adds: bool = False
    has_brush: bool = False


TOOLS = {
    "move": Tool("Move", "pointer", Move, "Click a point to select it, or drag it."),
    "place": Tool("Place", "place", Place, "Click to place a point.", adds=True),
    "spray": Tool("Spray", "spray", Spray, "Hold the button down to spray points.", adds=True, has_brush=True),
    "erase": Tool("Erase", "erase", Erase, "Drag over points to erase them.", has_brush=True),
    "lasso": Tool("Relabel", "lasso", Lasso, "Draw round points to give them the chosen class."),
    "curve": Tool("Curve", "curve", DrawCurve, "Drag sideways to draw the target curve.", adds=True),
}
