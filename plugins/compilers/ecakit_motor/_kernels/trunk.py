"""The pelvis and spine, over two planted feet."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, between, inverse, multiply, rotate
from ecakit_motor._body import Limbs
from ecakit_motor._controls import BEND, BREATH, FEET, HIP_ROLL, HIP_YAW, LEAN, SHIFT_X, SHIFT_Z, TURN
from ecakit_motor._kernels.chain import X, Y, Z, length, triangle

# Shares of a movement at vl5, vt10 and vt6. The lower back bends most, and the ribs turn most.
_TURN_SHARES = np.array([0.25, 0.4, 0.35])
_BEND_SHARES = np.array([0.45, 0.35, 0.2])
_LEAN_SHARES = np.array([0.3, 0.2, 0.1])
_HIP_LEAN = 1 - _LEAN_SHARES.sum()
_COUNTERWEIGHT = 0.16  # The hips move back by this share of their height, per radian of lean, to keep the balance.
_BREATH = np.radians([0.35, -0.55, -0.6])  # Breathing in lifts the chest.

STRAIGHTEST = 0.998  # The standing leg's span as a share of its length: a knee bent by 7°.
_WEIGHT_BLEND = 0.002  # Meters over which the pelvis's height passes from one leg to the other.
TOE_OUT = about(Y, np.radians([7, -7]))


class Trunk(NamedTuple):
    """In the character's frame, except `spine`."""

    root: Floats  # (n, 3)
    pelvis: Floats  # (n, 4)
    spine: Floats  # (n, 3, 4), each relative to its parent
    chest: Floats  # (n, 4)
    chest_place: Floats  # (n, 3)


def solve_trunk(controls: Floats, limbs: Limbs) -> Trunk:
    lean = controls[:, LEAN]
    pelvis = multiply(about(Y, controls[:, HIP_YAW]), about(X, _HIP_LEAN * lean), about(Z, controls[:, HIP_ROLL]))
    root = np.zeros((len(controls), 3)) + limbs.root
    root[:, 0] += controls[:, SHIFT_X]
    root[:, 2] += controls[:, SHIFT_Z] - _COUNTERWEIGHT * lean * root[:, 1]

    # The pelvis is as high as the tauter leg lets it be.
    gap = root[:, None] + rotate(pelvis[:, None], limbs.hips) - ankle_places(controls, limbs)
    span = STRAIGHTEST * limbs.legs.sum(-1)
    slack = np.sqrt(np.maximum(span**2 - gap[..., 0] ** 2 - gap[..., 2] ** 2, 0)) - gap[..., 1]
    root[:, 1] += (slack.sum(-1) - np.hypot(slack[:, 0] - slack[:, 1], _WEIGHT_BLEND)) / 2

    spine = multiply(
        about(Y, controls[:, TURN, None] * _TURN_SHARES),
        about(X, lean[:, None] * _LEAN_SHARES + controls[:, BREATH, None] * _BREATH),
        about(Z, controls[:, BEND, None] * _BEND_SHARES),
    )
    return trunk_of(root, pelvis, spine, limbs)


def trunk_of(root: Floats, pelvis: Floats, spine: Floats, limbs: Limbs) -> Trunk:
    turn, place = pelvis, root
    for joint in range(3):
        place = place + rotate(turn, limbs.spine[..., joint, :])
        turn = multiply(turn, spine[:, joint])
    return Trunk(root, pelvis, spine, turn, place)


def solve_legs(controls: Floats, limbs: Limbs, trunk: Trunk) -> Floats:
    """The rotations (n, 2, 3, 4) of each hip, knee and ankle that keep the feet flat at their places."""
    pelvis = trunk.pelvis[:, None]
    legs, line = leg_frames(controls, limbs, trunk)
    opening, bend = triangle(limbs.legs[..., 0], limbs.legs[..., 1], length(line))
    thigh = multiply(legs, about(X, -opening))
    knee = about(X, bend)
    return np.stack([multiply(inverse(pelvis), thigh), knee, multiply(inverse(multiply(thigh, knee)), TOE_OUT)], -2)


def leg_frames(controls: Floats, limbs: Limbs, trunk: Trunk) -> tuple[Floats, Floats]:
    """Each leg's rotation (n, 2, 4) if it were straight, and its line (n, 2, 3) from hip to ankle."""
    line = ankle_places(controls, limbs) - trunk.root[:, None] - rotate(trunk.pelvis[:, None], limbs.hips)
    # The knees point between the feet and the pelvis.
    return multiply(between(-Y, line), TOE_OUT, about(Y, controls[:, HIP_YAW, None] / 2)), line


def ankle_places(controls: Floats, limbs: Limbs) -> Floats:
    return limbs.ankles + controls[:, FEET].reshape(-1, 2, 3)
