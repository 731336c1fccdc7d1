"""The pelvis and spine, over two feet."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, between, inverse, multiply, rotate
from ecakit_motor import _controls as c
from ecakit_motor._body import Limbs
from ecakit_motor._kernels.chain import X, Y, Z, beyond, length, triangle

# Shares of a movement at vl5, vt10 and vt6. The lower back bends most, and the ribs turn most.
_TURN_SHARES = np.array([0.25, 0.4, 0.35])
_BEND_SHARES = np.array([0.45, 0.35, 0.2])
_LEAN_SHARES = np.array([0.3, 0.2, 0.1])
_STOOP, _HINGING = np.radians(30), 0.6  # Of a lean beyond this, the hips take this much of the spine's share.
_COUNTERWEIGHT = 0.16  # The hips move back by this share of their height, per radian of lean, to keep the balance.
_BREATH = np.radians([0.35, -0.55, -0.6])  # Breathing in lifts the chest.

STRAIGHTEST = 0.998  # The standing leg's span as a share of its length: a knee bent by 7°.
_WEIGHT_BLEND = 0.002  # Meters over which the pelvis's height passes from one leg to the other.
TOE_OUT = np.radians([7, -7])

# A squat, in leg lengths: its greatest depth, how far the hips go back, and the depth by which they mostly have.
DEEPEST, _SITTING_BACK, _FOLDING = 0.75, 0.19, 0.25
_FOLDED = 0.7  # The share of a lean's counterweight that a squat has already seen to.
_PARTING = 2.5  # Times the toes' own angle by which the knees turn out, per leg length of depth.


class Trunk(NamedTuple):
    """In the character's frame, except `spine`."""

    root: Floats  # (n, 3)
    pelvis: Floats  # (n, 4)
    spine: Floats  # (n, 3, 4), each relative to its parent
    chest: Floats  # (n, 4)
    chest_place: Floats  # (n, 3)


def solve_trunk(controls: Floats, limbs: Limbs) -> Trunk:
    lean, standing, leg = controls[:, c.LEAN], 1 - controls[:, c.BORNE], limbs.legs[..., 0, :].sum(-1)
    rounding = lean - _HINGING * beyond(lean - _STOOP, _STOOP / 2)
    tilt = lean - _LEAN_SHARES.sum() * rounding + controls[:, c.TILT]
    pelvis = multiply(about(Y, controls[:, c.HIP_YAW]), about(X, tilt), about(Z, controls[:, c.HIP_ROLL]))
    root = np.zeros((len(controls), 3)) + limbs.root
    squat = standing * np.minimum(controls[:, c.SQUAT], np.maximum(DEEPEST * leg + controls[:, c.RISE], 0))
    folded = np.tanh(squat / (_FOLDING * leg))
    back = _SITTING_BACK * leg * folded + (1 - _FOLDED * folded) * standing * _COUNTERWEIGHT * lean * root[:, 1]
    root[:, 0] += controls[:, c.SHIFT_X]
    root[:, 2] += controls[:, c.SHIFT_Z] - back

    # The pelvis is no higher than the tauter leg lets it be.
    slack = headroom(root[:, None] + rotate(pelvis[:, None], limbs.hips) - ankle_places(controls, limbs), limbs)
    highest = (slack.sum(-1) - np.hypot(slack[:, 0] - slack[:, 1], _WEIGHT_BLEND)) / 2
    root[:, 1] += np.minimum(highest, controls[:, c.RISE] - squat)

    pitch = rounding[:, None] * _LEAN_SHARES + controls[:, c.CURL, None] * _BEND_SHARES
    spine = multiply(
        about(Y, controls[:, c.TURN, None] * _TURN_SHARES),
        about(X, pitch + controls[:, c.BREATH, None] * _BREATH),
        about(Z, controls[:, c.BEND, None] * _BEND_SHARES),
    )
    return trunk_of(root, pelvis, spine, limbs)


def headroom(gap: Floats, limbs: Limbs) -> Floats:
    """How far (n, 2) each hip can rise, when it is this far (n, 2, 3) from its ankle."""
    span = STRAIGHTEST * limbs.legs.sum(-1)
    slack: Floats = np.sqrt(np.maximum(span**2 - gap[..., 0] ** 2 - gap[..., 2] ** 2, 0)) - gap[..., 1]
    return slack


def trunk_of(root: Floats, pelvis: Floats, spine: Floats, limbs: Limbs) -> Trunk:
    turn, place = pelvis, root
    for joint in range(3):
        place = place + rotate(turn, limbs.spine[..., joint, :])
        turn = multiply(turn, spine[:, joint])
    return Trunk(root, pelvis, spine, turn, place)


def solve_legs(controls: Floats, limbs: Limbs, trunk: Trunk) -> Floats:
    """The rotations (n, 2, 4, 4) of each hip, knee, ankle and midtarsal joint that put the feet at their places."""
    pelvis = trunk.pelvis[:, None]
    legs, line = leg_frames(controls, limbs, trunk)
    opening, bend = triangle(limbs.legs[..., 0], limbs.legs[..., 1], length(line))
    thigh = multiply(legs, about(X, -opening))
    knee = about(X, bend)
    ankle = multiply(inverse(multiply(thigh, knee)), foot_turns(controls))
    return np.stack([multiply(inverse(pelvis), thigh), knee, ankle, about(X, -controls[:, c.TOES])], -2)


def leg_frames(controls: Floats, limbs: Limbs, trunk: Trunk) -> tuple[Floats, Floats]:
    """Each leg's rotation (n, 2, 4) if it were straight, and its line (n, 2, 3) from hip to ankle."""
    line = ankle_places(controls, limbs) - trunk.root[:, None] - rotate(trunk.pelvis[:, None], limbs.hips)
    # The knees point between the feet and the pelvis, and part in a squat to make room for the trunk.
    parting = 1 + _PARTING * (controls[:, c.SQUAT] * (1 - controls[:, c.BORNE]))[:, None] / limbs.legs.sum(-1)
    yaw = TOE_OUT * parting + (controls[:, c.HIP_YAW, None] + controls[:, c.FOOT_YAW]) / 2 + controls[:, c.KNEES]
    return multiply(between(-Y, line), about(Y, yaw)), line


def foot_turns(controls: Floats) -> Floats:
    """Each foot's rotation (n, 2, 4) in the character's frame."""
    return multiply(about(Y, TOE_OUT + controls[:, c.FOOT_YAW]), about(X, controls[:, c.FOOT_PITCH]))


def ankle_places(controls: Floats, limbs: Limbs) -> Floats:
    return limbs.ankles + controls[:, c.FEET].reshape(-1, 2, 3)
