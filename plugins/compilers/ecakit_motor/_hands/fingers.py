"""Fingers that close round a shape until they touch it."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._forms.hand_shapes import SHAPES
from ecakit_motor._kernels.arm import finger_points
from ecakit_motor._kernels.chain import length

Gap = Callable[[Floats], Floats]
"""How far points (..., 3) of the left hand's frame are from something."""

# As shares of the length from the wrist to the knuckles.
_FINGER, _THUMB = 0.085, 0.05  # From the bone to the skin. A thumb presses harder.
_YIELDING = 0.035  # How far the ball of the thumb gives.
_TIP = 0.7  # Of a last bone, where the middle of the pad is.

_SPREADS = np.radians([-3, 0, 1, 3])
_BENDS = np.radians([(0, a, b, 0.6 * b) for a, b in product(range(-12, 85, 6), range(2, 99, 8))])
_THUMBS = np.radians(
    [(a, b, m, 1.2 * m) for a, b, m in product(range(-45, 19, 9), range(14, 87, 12), range(-4, 45, 12))]
)
_EASY_THUMB = np.radians([-16, 66, 16, 19])
_THUMB_STIFFNESS = np.array([0.3, 2.0, 0.3, 0.3])  # Above all it opposes the fingers.
_OPEN = np.radians([[-44, 26, -4, -6], [-6, -4, 14, 8], [0, -2, 16, 9], [2, 2, 19, 11], [4, 5, 22, 12]])
_TOUCHING = np.array([0.3, 0.1, 0.6, 0.2, 0.4, 1.0])  # How much it matters that each point lies on the surface.
_PIERCING = 1.0  # The cost of a bone inside the shape, which unlike flesh cannot give.
_STRAYING = 0.5  # Of the palm's length. A finger that cannot come nearer than this curls up beside the others.


def palm_length(body: Body) -> float:
    return float(body.finger_bones[2, 0, 0])


def hand_length(body: Body) -> float:
    return float(length(body.finger_bones[2]).sum())


def close_round(gap: Gap, others: Gap, body: Body) -> Floats:
    """The angles (20,) at which each finger lies on a shape, and is neither in it nor in the `others`."""
    angles, points = _trials(body)
    size = palm_length(body)
    flesh = size * np.array([_THUMB, *[_FINGER] * 4])[:, None]
    bones = gap(points)
    gaps = (bones - flesh) / size
    gaps[:, 0, :2] = np.where(gaps[:, 0, :2] < 0, np.minimum(gaps[:, 0, :2] + _YIELDING, 0), gaps[:, 0, :2])
    sunk = np.maximum(-gaps, 0).sum(-1) + np.maximum((flesh - others(points)) / size, 0).sum(-1)
    costs = 14 * sunk + np.clip(gaps, 0, _STRAYING) @ _TOUCHING + _PIERCING * (bones.min(-1) < 0)
    costs[:, 0] += (angles[:, 0] - _EASY_THUMB) ** 2 @ _THUMB_STIFFNESS
    costs[:, 1:] += 0.1 * (angles[:, 1:, 2] - angles[:, 1:, 1] - 0.2) ** 2
    # Fingers move together, so each keeps near the middle one.
    middle = angles[costs[:, 2].argmin(), 2]
    costs[:, 1:] += 0.2 * ((angles[:, 1:, 1:3] - middle[1:3]) ** 2).sum(-1)
    closed: Floats = angles[costs.argmin(0), np.arange(5)].ravel()
    return closed


def opened(closed: Floats) -> Floats:
    """The hand that is about to close so, or has just let go."""
    angles = closed.reshape(5, 4)
    wide = angles + 0.8 * (_OPEN - angles)
    wide[1:, 1:] = np.minimum(wide[1:, 1:], angles[1:, 1:] - np.radians([6, 2, 1]))
    wide[0, 0] = min(wide[0, 0], angles[0, 0] - np.radians(3))
    wide[0, 1] = min(wide[0, 1], angles[0, 1])
    return wide.ravel()


@cache
def _trials(body: Body) -> tuple[Floats, Floats]:
    """Hand shapes (n, 5, 4), and six points along each of their fingers (n, 5, 6, 3)."""
    count = max(len(_BENDS), len(_THUMBS))
    angles = np.tile(SHAPES["BSneutral"].reshape(5, 4), (count, 1, 1))
    angles[:, 0], angles[:, 1:] = np.resize(_THUMBS, (count, 4)), np.resize(_BENDS, (count, 4))[:, None]
    angles[:, 1:, 0] = _SPREADS
    controls = np.zeros((count, c.ARM_WIDTH))
    controls[:, c.FINGERS] = angles.reshape(count, -1)
    joints = finger_points(controls, body.finger_bones)
    bones = np.diff(joints, axis=-2)
    along = np.array([[0.6, 1], [0.5, 1], [_TIP / 2, _TIP]])
    return angles, (joints[..., :3, None, :] + along[..., None] * bones[..., None, :]).reshape(count, 5, 6, 3)
