"""Geometry as seen from above. A place is an x and a z. A yaw is in radians, from +Z toward +X.

A stance is the place and the yaw of a character's own frame, in which it faces +Z with +X to its left.
"""

from typing import TypeVar

import numpy as np

from ecakit_core.rotation import Floats

_Angles = TypeVar("_Angles", float, Floats)


def norm(vectors: Floats) -> Floats:
    """The lengths of vectors (..., 2). Further columns, such as a stance's yaw, do not count."""
    lengths: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def heading(yaw: Floats | float) -> Floats:
    """The direction (..., 2) that is ahead."""
    return np.stack([np.sin(yaw), np.cos(yaw)], -1)


def yaw_of(vector: Floats) -> float:
    return float(np.arctan2(vector[0], vector[1]))


def wrapped(angle: _Angles) -> _Angles:
    """The same turn by the shorter way round."""
    return (angle + np.pi) % (2 * np.pi) - np.pi


def turned(vectors: Floats, yaw: Floats | float) -> Floats:
    """Vectors (..., 2), turned to the left."""
    cos, sin, x, z = np.cos(yaw), np.sin(yaw), vectors[..., 0], vectors[..., 1]
    return np.stack([x * cos + z * sin, z * cos - x * sin], -1)


def to_world(stance: Floats, places: Floats) -> Floats:
    """Places (..., 2) in the frame of a stance (..., 3)."""
    return stance[..., :2] + turned(places, stance[..., 2])


def to_own(stance: Floats, places: Floats) -> Floats:
    return turned(places - stance[..., :2], -stance[..., 2])


def onward(stance: Floats, move: Floats) -> Floats:
    """The stance after a move (..., 3) that is measured in its frame."""
    return np.concatenate([to_world(stance, move[..., :2]), stance[..., 2:] + move[..., 2:]], -1)


def between_stances(first: Floats, second: Floats) -> Floats:
    """The move from one to the other."""
    return np.concatenate([to_own(first, second[..., :2]), second[..., 2:] - first[..., 2:]], -1)
