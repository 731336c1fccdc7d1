"""Where hair grows: the hairline, and a smooth surface through the scalp."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import carried
from ecakit_avatar._looks import Looks
from ecakit_core.rotation import Floats, unit

# The middle of the base mesh's skull. Directions from it are (degrees around from the nose, degrees up).
_CENTER = np.array([0, 0.745, 0.045])

# The hairline's height on the base mesh, by degrees around the head.
_HAIRLINE = (
    (0, 0.799),
    (25, 0.797),
    (45, 0.782),
    (58, 0.757),
    (70, 0.733),
    (78, 0.722),
    (86, 0.734),
    (104, 0.728),
    (120, 0.703),
    (142, 0.684),
    (180, 0.678),
)


# Short hair shows the temples, sideburns and the skin around the ears.
_CROPPED_HAIRLINE = (
    (0, 0.8),
    (22, 0.8),
    (37, 0.797),
    (47, 0.78),
    (56, 0.758),
    (66, 0.742),
    (72, 0.716),
    (79, 0.716),
    (84, 0.742),
    (102, 0.744),
    (114, 0.722),
    (128, 0.695),
    (150, 0.68),
    (180, 0.677),
)
_CROPPED = ("short", "coily", "afro", "bald")

# Meters by which a man's temples have receded at 80.
_RECEDING = 0.02


def hairline(looks: Looks, around: Floats) -> Floats:
    """Its height on the base mesh, at these degrees around the head from 0 to 180."""
    if looks.hairstyle not in _CROPPED:
        return np.asarray(np.interp(around, *np.transpose(_HAIRLINE)))
    receding = _RECEDING * (looks.sex == "male") * np.interp(looks.age, [35, 80], [0, 1])
    bays = np.interp(around, [0, 30, 42, 62], [0.6, 1, 1, 0])
    return np.asarray(np.interp(around, *np.transpose(_CROPPED_HAIRLINE)) + receding * bays)


def above_hairline(looks: Looks, base: Floats) -> Floats:
    """The height (...) in meters of points (..., 3) on the base mesh above the hairline."""
    around = np.degrees(np.arctan2(np.abs(base[..., 0]), base[..., 2] - _CENTER[2]))
    return np.asarray(base[..., 1] - hairline(looks, around))


class Skull:
    """A smooth surface through the scalp, which goes on over the ears."""

    _POWERS = np.array([powers for powers in product((0, 2, 4), range(6), range(2)) if sum(powers) <= 5])

    def __init__(self, figure: Figure) -> None:
        data = figure.data
        corners = data.quads["body"].ravel()
        ears = corners[data.mask("ears", data.uvs[data.uv_quads["body"].ravel()]) > 0.02]
        outside = np.linalg.norm(data.positions[corners] - _CENTER, axis=-1) > 0.066
        base = data.positions[corners]
        near = (above_hairline(replace(figure.looks, hairstyle="bun"), base) > -0.04) & (
            (base[:, 2] < 0.11) | (base[:, 1] > 0.755)
        )
        scalp = np.setdiff1d(corners[near & outside], ears)
        self.center = carried(_CENTER, data.positions[scalp], figure.positions[scalp])
        self.ears = np.unique(ears)
        self._figure, self._scalp = figure, scalp
        spokes = figure.positions[scalp] - self.center
        self._factors = np.linalg.lstsq(self._terms(unit(spokes)), np.linalg.norm(spokes, axis=-1))[0]

    def above(self, ways: Floats, lift: Floats | float) -> Floats:
        """The points (..., 3) that are `lift` meters off the scalp in these directions from the center."""
        ways = unit(ways)
        return np.asarray(self.center + ways * (self._terms(ways) @ self._factors + lift)[..., None])

    def hairline(self, degrees: Floats) -> Floats:
        """Directions (n, 3) to the hairline, at these degrees around the head from -180 to 180."""
        figure = self._figure
        base = figure.data.positions[self._scalp]
        factors = np.linalg.lstsq(self._terms(unit(base - _CENTER)), np.linalg.norm(base - _CENTER, axis=-1))[0]
        meridians = directions(np.stack(np.broadcast_arrays(degrees[:, None], np.arange(-60.0, 70)), -1), 1)
        points = _CENTER + meridians * (self._terms(meridians) @ factors)[..., None]
        found = np.abs(above_hairline(figure.looks, points)).argmin(1)
        return unit(carried(points[np.arange(len(found)), found], base, figure.positions[self._scalp]) - self.center)

    def _terms(self, ways: Floats) -> Floats:
        powers = np.vander(ways.ravel(), self._POWERS.max() + 1, increasing=True).reshape(*ways.shape, -1)
        return np.asarray(powers[..., np.arange(3), self._POWERS].prod(-1))


def directions(angles: ArrayLike, side: int) -> Floats:
    """From (degrees around toward a side, degrees up). Side 1 is the left and -1 the right."""
    around, up = np.moveaxis(np.radians(angles), -1, 0)
    return np.stack([side * np.sin(around) * np.cos(up), np.sin(up), np.cos(around) * np.cos(up)], -1)
