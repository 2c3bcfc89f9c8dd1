"""The lecture's problem: which fruit a pixel belongs to, from its colour."""

import numpy as np

from workbench.data.colours import HSV_NAMES, hsv_of, rgb_of
from workbench.data.dataset import Dataset
from workbench.data.generators.columns import class_column, input_columns

# In white light, each skin's lowest and highest (hue, saturation, value).
_SKINS: dict[str, list[tuple[tuple[float, ...], ...]]] = {
    "apple": [((-18, 0.55, 0.5), (14, 0.95, 0.95)), ((66, 0.45, 0.6), (105, 0.9, 0.9))],  # red, green
    "banana": [((44, 0.45, 0.8), (56, 0.95, 1))],
    "orange": [((22, 0.8, 0.85), (36, 1, 1))],
}
_RED, _GOLD, _ORANGE = 8, 2, 9


def fruit(name: str, per_class: int, noise: float, seed: int) -> Dataset:
    """Each skin is seen in some shade, with some sheen, in a light that `noise` makes warmer or cooler."""
    random = np.random.default_rng(seed)
    groups = []
    for skins in _SKINS.values():
        low, high = np.resize(skins, (per_class, 2, 3)).transpose(1, 0, 2)
        skin = rgb_of(random.uniform(low, high))
        sheen, shade = random.beta(1, 12, (per_class, 1)), random.triangular(0.3, 1, 1, (per_class, 1))
        cast = np.exp(random.normal(0, noise, (per_class, 1)) * (1, 0, -1))
        seen = (skin + sheen * (255 - skin)) * shade * cast
        groups.append(hsv_of(np.rint(np.clip(seen, 0, 255)).astype(np.uint8)))
    return Dataset(
        name,
        (*input_columns(np.vstack(groups).round(3), HSV_NAMES), class_column(groups, tuple(_SKINS))),
        ("Generated data: plausible colours of fruit under varied light, not measurements.",),
        colours={"apple": _RED, "banana": _GOLD, "orange": _ORANGE},
    )
