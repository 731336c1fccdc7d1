"""The floor that objects and people take up, as rounded boxes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, to_matrix
from ecakit_motor._plane import heading, norm, turned
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Thing

X, Z, YAW, WIDE, DEEP, ROUND, BOTTOM, TOP, NEED = range(9)
"""The columns of a footprint. It is all that is within ROUND of a box with the half sizes WIDE and DEEP.

A walker's middle must keep NEED away from it.
"""

_FLAT = 0.03  # Meters: a rug or a sill, which is walked on.
_ARM = 0.125  # Meters from the shoulder joint to the outside of a swinging hand, much the same for all bodies.
# Meters for an adult.
_FOOT = 0.14  # From the hip joint to the outside of a foot, which toes out and swings wide in a bend.
_TOES = 0.24  # From the middle to the tips of the shoes, and a little air.
_HAND = 0.31  # From the wrist to the fingertips, and as much as the body sinks in a run.
_CROWN = 0.17  # From the eyes to the top of the hair.
_SWAY = 0.04  # By which one who stands shifts from leg to leg.
_LAP = 0.5  # From the hips to the toes, when seated.


class Girth(NamedTuple):
    """How far a walker's `feet`, `arms` and `toes` stand out. `hands` and `crown` are heights in the world."""

    feet: float
    arms: float
    toes: float
    floor: float
    hands: float
    crown: float

    @classmethod
    def of(cls, spot: Spot) -> "Girth":
        body = spot.body
        return cls(
            feet=float(body.limbs.hips[0, 0]) + _FOOT * body.scale,
            arms=float(body.shoulder[0]) + _ARM,
            toes=_TOES * body.scale,
            floor=spot.floor,
            hands=spot.floor + float(body.shoulder[1]) - body.reach - _HAND * body.scale,
            crown=spot.floor + float(body.limbs.between_eyes[1]) + _CROWN * body.head_scale,
        )


def footprint(name: str, situation: Situation, girth: Girth) -> Floats | None:
    """None for what is not in this walker's way, wherever it goes."""
    if spot := situation.spots.get(name):
        outline = outline_of_person(spot)
    elif (thing := situation.things.get(name)) and thing.visible and not thing.holder:
        outline = outline_of_thing(thing)
    else:
        return None
    if outline[TOP] <= girth.floor + _FLAT or outline[BOTTOM] >= girth.crown:
        return None
    return np.array([*outline[:NEED], girth.arms if outline[TOP] > girth.hands else girth.feet])


@lru_cache(maxsize=1024)
def outline_of_thing(thing: Thing) -> Floats:
    """An oval counts as the smallest shape with round ends that holds it, and what is tilted as a box."""
    axes, half = to_matrix(thing.rotation), thing.half
    level = axes[:, int(np.abs(axes[1]).argmin())] if abs(axes[1, 1]) < 0.999 else axes[:, 2]
    yaw = np.arctan2(level[0], level[2])
    sin, cos = heading(yaw)
    wide, high, deep = np.abs(np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]]) @ axes) @ half
    boxy = thing.looks.shape == "box" or thing.looks.model or abs(axes[1, 1]) < 0.999
    radius, (x, y, z) = 0 if boxy else min(wide, deep), thing.position
    return np.array([x, z, yaw, wide - radius, deep - radius, radius, y - high, y + high, 0])


def outline_of_person(spot: Spot) -> Floats:
    girth, eyes = Girth.of(spot), float(spot.eyes[2])
    back, front = 0.0, 0.0
    if spot.posture == "LYING":
        feet = eyes - np.copysign(spot.body.limbs.between_eyes[1], eyes)
        back, front = min(eyes, feet), max(eyes, feet)
    elif spot.posture != "STANDING":
        back, front = min(eyes, 0), max(eyes + _LAP * spot.body.scale - girth.arms / 2, 0)
    x, z = spot.stance[:2] + heading(spot.stance[2]) * (back + front) / 2
    return np.array([x, z, spot.stance[2], 0, (front - back) / 2, girth.arms + _SWAY, spot.floor, girth.crown, 0])


def disc(center: Floats, radius: float) -> Floats:
    return np.array([*center, 0, 0, 0, radius, 0, 0, 0])


def distance(prints: Floats, points: Floats) -> Floats:
    """From footprints (..., 9) to points (..., 2), which broadcast. It is negative inside."""
    across, ahead = _local(prints, points)
    x, z = np.abs(across) - prints[..., WIDE], np.abs(ahead) - prints[..., DEEP]
    outside: Floats = np.hypot(np.maximum(x, 0), np.maximum(z, 0)) + np.minimum(np.maximum(x, z), 0)
    return outside - prints[..., ROUND]


def outward(prints: Floats, points: Floats) -> Floats:
    """The directions (..., 2) in which the distance grows."""
    across, ahead = _local(prints, points)
    x, z = np.abs(across) - prints[..., WIDE], np.abs(ahead) - prints[..., DEEP]
    inside = np.maximum(x, z) <= 0
    x, z = np.where(inside, x > z, np.maximum(x, 0)), np.where(inside, x <= z, np.maximum(z, 0))
    directions = turned(np.stack([np.copysign(x, across), np.copysign(z, ahead)], -1), prints[..., YAW])
    return directions / norm(directions)[..., None]


def _local(prints: Floats, points: Floats) -> tuple[Floats, Floats]:
    """As `to_own`, with the two columns kept apart, which is quicker over a whole grid."""
    x, z = points[..., 0] - prints[..., X], points[..., 1] - prints[..., Z]
    sin, cos = np.sin(prints[..., YAW]), np.cos(prints[..., YAW])
    return x * cos - z * sin, x * sin + z * cos
