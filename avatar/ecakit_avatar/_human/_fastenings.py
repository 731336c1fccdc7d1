"""What closes a shirt or a cardigan: bands down the front, buttons and a belt's buckle."""

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._fabrics import ABOVE_HIP, cardigan_opening
from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import reach
from ecakit_avatar._human._part import Part, joined, sheet
from ecakit_avatar._human._trims import corners_of, following
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_avatar.color import linear
from ecakit_core.rotation import Floats, unit

# Meters between buttons.
_SHIRT_PITCH, _CARDIGAN_PITCH = 0.078, 0.058

_PEARL, _HORN, _STEEL = (0.93, 0.92, 0.88), (0.25, 0.17, 0.11), (0.72, 0.7, 0.66)
_MATERIAL = Material(roughness=0.9)


def fastenings(figure: Figure, top: Part, waistband: Part) -> list[Part]:
    looks = figure.looks
    if looks.top not in ("shirt", "cardigan"):
        return []
    front = _Front(figure, top, waistband)
    hem, throat = figure.bind.place("l_hip")[1] + ABOVE_HIP, figure.bind.place("vc4")[1] - 0.035
    if looks.top == "shirt":
        pieces = [front.band([(0, throat), (0, hem + 0.003)], 0.014, looks.top_color, 0.002)]
        pieces += [
            front.button(y, 0.0055, _PEARL, 0.0045) for y in np.arange(throat - 0.022, hem + 0.02, -_SHIRT_PITCH)
        ]
        pieces += [front.band([(0, hem + 0.001), (0, hem - 0.031)], 0.02, _STEEL, 0.003)]
    else:
        (_, low), (wide, high) = cardigan_opening(figure)
        color = np.multiply(looks.top_color, 0.88)
        pieces = [front.band([(0, throat), (0, low)], 0.01, looks.shirt_color, 0.0015)]
        pieces += [
            front.button(y, 0.0045, np.multiply(_PEARL, 0.8), 0.004)
            for y in np.arange(throat - 0.04, low + 0.04, -_CARDIGAN_PITCH)
        ]
        pieces += [
            front.band([(side * wide, high), (0, low)], 0.013, color, 0.0045 + 0.0004 * side) for side in (-1, 1)
        ]
        pieces += [front.band([(0, low + 0.008), (0, hem - 0.048)], 0.014, color, 0.0053)]
        pieces += [front.button(y, 0.008, _HORN, 0.008) for y in np.arange(low - 0.008, hem - 0.04, -_CARDIGAN_PITCH)]
    return [following(joined(pieces), top, waistband)]


class _Front:
    """Lays things on the front of the clothes, at an x and y."""

    def __init__(self, figure: Figure, *garments: Part) -> None:
        corners = np.vstack([corners_of(garment) for garment in garments])
        corners = corners[(np.abs(corners[:, 0, 0]) < 0.12) & (corners[:, 0, 2] > figure.bind.place("vc4")[2] - 0.02)]
        self._collar = figure.bind.place("vc4")[1] - 0.045
        self._corners, self._viewer = corners, np.array([0, corners[..., 1].mean(), 20])

    def band(self, ends: ArrayLike, half_width: float, color: ArrayLike, lift: float) -> Part:
        """A strip that runs downward between two places."""
        start, end = np.asarray(ends)
        line = np.linspace(start, end, 2 + int((start - end)[1] / 0.018))
        places = line[:, None] + np.outer([-1.1, -0.9, 0, 0.9, 1.1], [half_width, 0])
        # It starts where the cloth does, under the collar.
        first = np.isfinite(self._sighted(places)[1]).all(-1).argmax()
        line, places = line[first:], places[first:]
        lifts = np.outer(smoothstep(self._collar, self._collar - 0.04, line[:, 1]), [0, lift, lift, lift, 0])
        points = self._laid(places, lifts + np.array([-0.001, 0.0008, 0.0008, 0.0008, -0.001]))
        return self._piece(points, linear(color) * np.array([0.55, 1, 1, 1, 0.55])[:, None])

    def button(self, y: float, radius: float, color: ArrayLike, lift: float) -> Part:
        angles = np.linspace(0, 2 * np.pi, 9)
        places = np.multiply.outer(
            [0, 0.8 * radius, radius], np.stack([np.cos(angles), np.sin(angles)], -1)
        ) + np.array([0, y])
        points = self._laid(places, lift + np.array([[0.0005], [0.001], [-0.002]]))
        return self._piece(points, linear(color) * np.array([0.7, 1, 0.6])[:, None, None])

    def _laid(self, places: Floats, lift: Floats) -> Floats:
        rays, distances = self._sighted(places)
        distances = np.where(np.isfinite(distances), distances, distances.min())
        return np.asarray(self._viewer + rays * (distances - lift)[..., None])

    def _sighted(self, places: Floats) -> tuple[Floats, Floats]:
        """The rays from a far viewer to the places, and how far they go to the cloth."""
        rays = unit(np.pad(places, ((0, 0), (0, 0), (0, 1))) - self._viewer)
        return rays, reach(self._viewer, rays, self._corners)

    def _piece(self, points: Floats, colors: Floats) -> Part:
        return sheet("fastenings", points, "vt6", _MATERIAL, colors=np.broadcast_to(colors, points.shape))
