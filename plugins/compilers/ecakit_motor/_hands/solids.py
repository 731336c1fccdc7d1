"""Objects as solids: how far points are from them."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, multiply, to_matrix
from ecakit_motor._kernels.chain import length
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Thing

_NEAR = 1.3  # Meters from the trunk. Nothing further off can be in an arm's way.
_MOST = 12  # Of the nearest solids.
_THINNEST = 1e-4  # Meters.


class Solid(NamedTuple):
    shape: str
    half: Floats
    position: Floats
    rotation: Floats

    @classmethod
    def of(cls, thing: Thing, spot: Spot) -> "Solid":
        """A free object, in a character's frame."""
        return cls.at(thing, spot.to_own(thing.position), multiply(inverse(spot.turn), thing.rotation))

    @classmethod
    def at(cls, thing: Thing, position: Floats, rotation: Floats) -> "Solid":
        shape = "box" if thing.looks.model else thing.looks.shape
        return cls(shape, np.maximum(thing.half, _THINNEST), position, rotation)

    def gap(self, points: Floats) -> Floats:
        """Roughly how far points (..., 3) are from the surface; negative inside."""
        local = (points - self.position) @ to_matrix(self.rotation)
        if self.shape == "box":
            return _outside(np.abs(local) - self.half)
        if self.shape == "sphere":
            return _oval(local, self.half)
        height, up = self.half[1], local[..., 1]
        across = _oval(local[..., ::2], self.half[::2])
        if self.shape == "cone":
            slope = self.half[::2].mean() / (2 * height)
            across = (across + slope * (up + height)) / np.hypot(1, slope)
        return _outside(np.stack([across, np.abs(up) - height], -1))


class Surroundings(NamedTuple):
    """The floor and what stands near a character, in its frame."""

    solids: tuple[Solid, ...]

    @classmethod
    def of(cls, situation: Situation, character: str, but: Collection[str] = ()) -> "Surroundings":
        spot = situation.spots[character]
        trunk, where = spot.body.limbs.root, spot.to_world(spot.body.limbs.root)
        solids = [
            Solid.of(thing, spot)
            for name, thing in situation.things.items()
            if thing.visible and not thing.holder and name not in but
            if length(thing.position - where) < _NEAR + length(thing.half)
        ]
        gaps = [float(solid.gap(trunk)) for solid in solids]
        # What the character is inside, such as a room or its seat, is only solid in outline.
        return cls(tuple(solids[n] for n in np.argsort(gaps)[:_MOST] if 0 < gaps[n] < _NEAR))

    def round(self, point: Floats) -> "Surroundings":
        """Without what has this point inside it, which must be hollow, as shelves are."""
        return Surroundings(tuple(solid for solid in self.solids if solid.gap(point) > 0))

    def gap(self, points: Floats) -> Floats:
        gaps = points[..., 1]
        for solid in self.solids:
            gaps = np.minimum(gaps, solid.gap(points))
        return gaps


def _outside(beyond: Floats) -> Floats:
    gaps: Floats = length(np.maximum(beyond, 0)) + np.minimum(beyond.max(-1), 0)
    return gaps


def _oval(points: Floats, half: Floats) -> Floats:
    size, slope = length(points / half), length(points / half**2)
    return np.where(size > 1e-6, size * (size - 1) / np.maximum(slope, 1e-9), -half.min())
