"""The ways in which hands could lie on an object, in that object's axes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, cross, from_matrix, inverse, multiply, rotate, unit
from ecakit_core.stage import Grip
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._hands.fingers import hand_length, palm_length
from ecakit_motor._hands.solids import Solid
from ecakit_motor._kernels.chain import IDENTITY, X, Y, length

# As shares of the length from the wrist to the knuckles.
_ON_A_SIDE, _ON_A_GRIP = 0.7, 0.55  # Where the palm touches.
_SHIFTS = np.arange(-16, 24) * 0.0125  # From there toward the knuckles.
_EDGE = 1.17  # The furthest that an edge can be for the fingers to bend over it.
_FLESH = 0.116  # From the bones to the palm's skin.
_HANDLE = 0.13  # The radius of what a listed grip is taken to be, where the shape has nothing.

_SNUG = 0.0181  # Meters from the bones in the middle of the palm to the object.
_SPAN = 0.98  # Of the hand's length: the widest that it can hold.
_ROLLS = np.radians(np.arange(0, 360, 22.5))
_SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1.0)])
_AROUND = rotate(about(Y, np.radians(np.arange(0, 360, 30))), X)
_HIGH = 0.4  # Of half its height: where a side is held if the hand would else touch the table.
_CONE_HEIGHT = -0.1  # Of half its height: a cone is held below the middle.


class Grips(NamedTuple):
    """For each of n ways and each of the `sides`: the wrist's place (n, hands, 3) and rotation (n, hands, 4).

    A cost (n,) of 1 is a way that people avoid.
    """

    sides: tuple[int, ...]
    wrists: Floats
    hands: Floats
    costs: Floats

    def placed(self, position: Floats, rotation: Floats) -> "Grips":
        return self._replace(wrists=position + rotate(rotation, self.wrists), hands=multiply(rotation, self.hands))


def fits_one_hand(half: Floats, body: Body) -> bool:
    return bool(2 * half[::2].min() <= _SPAN * hand_length(body))


def handle(body: Body) -> Solid:
    """What the left hand closes round at a listed grip, in its own frame."""
    size = palm_length(body)
    middle = size * np.array([_ON_A_GRIP + 0.2, -_FLESH - _HANDLE, 0])
    return Solid("cylinder", size * np.array([_HANDLE, 0.6, _HANDLE]), middle, about(X, np.pi / 2))


def one_handed(solid: Solid, listed: tuple[Grip, ...], side: int, body: Body) -> Grips:
    return _one_handed(solid.shape, tuple(solid.half), listed, side, body)


@lru_cache(maxsize=128)
def _one_handed(shape: str, sides: tuple[float, ...], listed: tuple[Grip, ...], side: int, body: Body) -> Grips:
    half = np.array(sides)
    points, palms, costs = _listed(listed) if listed else _on_the_surface(shape, half)
    wrists, hands, fingers = _rolled(points, palms, _ON_A_GRIP, side, body)
    costs = np.repeat(costs, len(_ROLLS))
    if not listed:
        # Nearer the knuckles it leaves the thumb room to come round, as long as it still lies in the palm.
        size, solid = palm_length(body), Solid(shape, half, np.zeros(3), IDENTITY)
        moved = wrists - size * _SHIFTS[:, None, None] * fingers
        snug = (solid.gap(moved + size / 2 * fingers) < _SNUG) | (np.abs(_SHIFTS[:, None]) < 1e-9)
        room = np.full(len(wrists), 0.8 * half.min() / size)
        if shape == "box":  # The fingers must get over the far edge.
            room = np.minimum(room, _EDGE - _ON_A_GRIP - 1 / np.abs(fingers / half).max(-1) / size)
        wrists = moved[np.where(snug, np.abs(_SHIFTS[:, None] - room), np.inf).argmin(0), np.arange(len(wrists))]
        # The thumb and fingers close across the object, best where it is narrow and on two faces.
        width = 2 * (np.abs(fingers) @ half if shape == "box" else length(fingers * half)) / hand_length(body)
        costs = costs + 6 * np.maximum(width - 0.5, 0) ** 2 + 4 * (width > _SPAN)
        if shape != "sphere":
            axes = np.abs(rotate(hands, np.eye(3)[2]))
            askew = 1 - axes.max(-1) if shape == "box" else np.minimum(1 - axes[:, 1], axes[:, 1])
            costs = costs + 2 * askew
            # On an upright side the fingers go round; pointing down they would have nothing to close on.
            costs += 14 * np.maximum(np.abs(fingers[:, 1]) - 0.4, 0) * (np.abs(rotate(hands, Y)[:, 1]) < 0.6)
    return Grips((side,), wrists[:, None], hands[:, None], costs)


def two_handed(solid: Solid, first: int, body: Body) -> Grips:
    """A palm on each of two opposite sides."""
    outward = _SIDES if solid.shape == "box" else _AROUND
    points = outward * solid.half * (0.5 if solid.shape == "cone" else 1)
    palms = -unit(outward / solid.half)
    wrists, hands, fingers = _rolled(points, palms, _ON_A_SIDE, first, body)
    across = np.repeat(points, len(_ROLLS), 0)
    palms = np.repeat(palms, len(_ROLLS), 0)
    other = _hand(fingers, -palms, 1 - first)
    others = -across - rotate(other, _palm(_ON_A_SIDE, 1 - first, body))
    return Grips((first, 1 - first), np.stack([wrists, others], 1), np.stack([hands, other], 1), 2 * length(across))


def in_hand(wrist: Floats, hand: Floats, solid: Solid) -> tuple[Floats, Floats]:
    """An object's offset and turn in a wrist's frame."""
    return rotate(inverse(hand), solid.position - wrist), multiply(inverse(hand), solid.rotation)


def _on_the_surface(shape: str, half: Floats) -> tuple[Floats, Floats, Floats]:
    """Points that a palm can touch, the ways that it then faces, and their costs."""
    points: Floats
    if shape == "cone":
        points = _AROUND * (1 - _CONE_HEIGHT) / 2 + _CONE_HEIGHT * Y
        return np.vstack([points, Y]) * half, -unit(np.vstack([2 * _AROUND + Y, Y]) / half), np.array([0] * 12 + [3.0])
    if shape == "sphere":
        points = unit(np.vstack([_AROUND, _AROUND + 0.6 * Y, _AROUND[::2] + 1.7 * Y, Y]))
        return points * half, -unit(points / half), np.zeros(len(points))
    sides = _SIDES if shape == "box" else _AROUND
    level = unit(sides / half)
    points, outward = np.vstack([sides, sides + _HIGH * Y, sides + Y, Y]), np.vstack([level, level, unit(level + Y), Y])
    # A palm on an edge is less sure than one on a face, and what is tall is taken from the side.
    tall = np.clip(half[1] / half[::2].min() - 1, 0, 1)
    return points * half, -outward, np.append(np.repeat([0, 0.3, 0.5 + 2 * tall], len(sides)), 3 * tall)


def _listed(grips: tuple[Grip, ...]) -> tuple[Floats, Floats, Floats]:
    """A palm that was not told which way to face keeps out of the object if it can."""
    anyway = -unit(np.vstack([_AROUND, _AROUND + Y, Y]))
    ways = [
        (grip.position, palm)
        for grip in grips
        for palm in (unit(np.array([grip.palm], float)) if grip.palm and any(grip.palm) else anyway)
    ]
    points, palms = (np.array(column, float) for column in zip(*ways, strict=True))
    return points, palms, 1.5 * (1 + (unit(points) * palms).sum(-1)) ** 2


def _rolled(points: Floats, palms: Floats, along: float, side: int, body: Body) -> tuple[Floats, Floats, Floats]:
    """The wrists, hands and fingers' directions for each roll about each palm."""
    level = np.where(np.abs(palms[:, 1:2]) > 0.999, X, unit(cross(palms, Y)))
    fingers = rotate(about(palms[:, None], _ROLLS), level[:, None]).reshape(-1, 3)
    hands = _hand(fingers, np.repeat(palms, len(_ROLLS), 0), side)
    return np.repeat(points, len(_ROLLS), 0) - rotate(hands, _palm(along, side, body)), hands, fingers


def _hand(fingers: Floats, palms: Floats, side: int) -> Floats:
    x = fingers * c.MIRROR[side, 0]
    return from_matrix(np.stack([x, -palms, cross(x, -palms)], -1))


def _palm(along: float, side: int, body: Body) -> Floats:
    palm: Floats = palm_length(body) * np.array([along, -_FLESH, 0]) * c.MIRROR[side]
    return palm
