"""The pelvis and spine, over two feet."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_motor import _controls as c
from ecakit_motor._body import Limbs
from ecakit_motor._kernels.chain import X, Y, Z, beyond, length, triangle
from ecakit_motor._kernels.turns import Gimbal, joined, mapped, multiply, relative, rotate, shared, stacked

# Shares of a movement at vl5, vt10 and vt6. The lower back bends most, and the ribs turn most.
_TURN_SHARES = np.array([0.25, 0.4, 0.35])
_BEND_SHARES = np.array([0.45, 0.35, 0.2])
_LEAN_SHARES = np.array([0.3, 0.2, 0.1])
_STOOP, _HINGING = np.radians(30), 0.6  # Of a lean beyond this, the hips take this much of the spine's share.
_COUNTERWEIGHT = 0.16  # The hips move back by this share of their height, per radian of lean, to keep the balance.
_BREATH = np.radians([0.35, -0.55, -0.6])  # Breathing in lifts the chest.
_PITCH_SHARES = np.array([_LEAN_SHARES, _BEND_SHARES, _BREATH]).T

STRAIGHTEST = 0.998  # The standing leg's span as a share of its length: a knee bent by 7°.
_WEIGHT_BLEND = 0.002  # Meters over which the pelvis's height passes from one leg to the other.
TOE_OUT = np.radians([7, -7])

# A squat, in leg lengths: its greatest depth, how far the hips go back, and the depth by which they mostly have.
DEEPEST, _SITTING_BACK, _FOLDING = 0.75, 0.19, 0.25
_FOLDED = 0.7  # The share of a lean's counterweight that a squat has already seen to.
_PARTING = 2.5  # Times the toes' own angle by which the knees turn out, per leg length of depth.

_PITCH, _YAW, _YAW_PITCH, _YAW_PITCH_ROLL = Gimbal(X), Gimbal(Y), Gimbal(Y, X), Gimbal(Y, X, Z)
# The shortest turn from straight down to a direction, before it is scaled: their cross product, and 1 + their dot.
_FROM_DOWN, _STRAIGHT = np.array([-Z, 0 * Y, X, -Y]), np.array([0.0, 0, 0, 1])
_ROUNDED = float(_LEAN_SHARES.sum())


class Trunk(NamedTuple):
    """In the character's frame, except `spine`."""

    root: Floats  # (n, 3)
    pelvis: Floats  # (n, 4)
    spine: Floats  # (n, 3, 4), each relative to its parent
    chest: Floats  # (n, 4)
    chest_place: Floats  # (n, 3)


def solve_trunk(controls: Floats, limbs: Limbs) -> Trunk:
    lean, standing, leg = controls[:, c.LEAN], 1 - controls[:, c.BORNE], _spans(limbs)[..., 0]
    rounding = lean - _HINGING * beyond(lean - _STOOP, _STOOP / 2)
    tilt = lean - _ROUNDED * rounding + controls[:, c.TILT]
    pelvis = _YAW_PITCH_ROLL(controls[:, c.HIP_YAW], tilt, controls[:, c.HIP_ROLL])
    root = np.empty((len(controls), 3), order="F")
    root[:] = limbs.root
    squat = standing * np.minimum(controls[:, c.SQUAT], np.maximum(DEEPEST * leg + controls[:, c.RISE], 0))
    folded = np.tanh(squat / (_FOLDING * leg))
    back = _SITTING_BACK * leg * folded + (1 - _FOLDED * folded) * standing * _COUNTERWEIGHT * lean * root[:, 1]
    root[:, 0] += controls[:, c.SHIFT_X]
    root[:, 2] += controls[:, c.SHIFT_Z] - back

    # The pelvis is no higher than the tauter leg lets it be.
    hips = root[:, None] + rotate(pelvis[:, None], limbs.hips)
    left, right = headroom(hips - ankle_places(controls, limbs), limbs).T
    highest = (left + right - np.sqrt((left - right) ** 2 + _WEIGHT_BLEND**2)) / 2
    root[:, 1] += np.minimum(highest, controls[:, c.RISE] - squat)

    pitch = mapped(_PITCH_SHARES, stacked(rounding, controls[:, c.CURL], controls[:, c.BREATH]))
    spine = _YAW_PITCH_ROLL(shared(controls[:, c.TURN], _TURN_SHARES), pitch, shared(controls[:, c.BEND], _BEND_SHARES))
    return trunk_of(root, pelvis, spine, limbs)


def headroom(gap: Floats, limbs: Limbs) -> Floats:
    """How far (n, 2) each hip can rise, when it is this far (n, 2, 3) from its ankle."""
    span = STRAIGHTEST * _spans(limbs)
    slack: Floats = np.sqrt(np.maximum(span**2 - gap[..., 0] ** 2 - gap[..., 2] ** 2, 0)) - gap[..., 1]
    return slack


def trunk_of(root: Floats, pelvis: Floats, spine: Floats, limbs: Limbs) -> Trunk:
    lower = multiply(pelvis, spine[:, 0])
    middle = multiply(lower, spine[:, 1])
    bones = rotate(joined(pelvis, lower, middle), limbs.spine[..., :3, :])
    return Trunk(root, pelvis, spine, multiply(middle, spine[:, 2]), root + np.add.reduce(bones, 1))


def solve_legs(controls: Floats, limbs: Limbs, trunk: Trunk) -> Floats:
    """The rotations (n, 2, 4, 4) of each hip, knee, ankle and midtarsal joint that put the feet at their places."""
    legs, line = leg_frames(controls, limbs, trunk)
    opening, bend = triangle(limbs.legs[..., 0], limbs.legs[..., 1], length(line))
    upper, knee, lower, toes = _PITCH(stacked(-opening, bend, bend - opening, -controls[:, c.TOES])).transpose(
        2, 0, 1, 3
    )
    hip = relative(trunk.pelvis[:, None], multiply(legs, upper))
    return joined(hip, knee, relative(multiply(legs, lower), foot_turns(controls)), toes)


def leg_frames(controls: Floats, limbs: Limbs, trunk: Trunk) -> tuple[Floats, Floats]:
    """Each leg's rotation (n, 2, 4) if it were straight, and its line (n, 2, 3) from hip to ankle."""
    line = ankle_places(controls, limbs) - trunk.root[:, None] - rotate(trunk.pelvis[:, None], limbs.hips)
    # The knees point between the feet and the pelvis, and part in a squat to make room for the trunk.
    parting = 1 + _PARTING * (controls[:, c.SQUAT] * (1 - controls[:, c.BORNE]))[:, None] / _spans(limbs)
    yaw = TOE_OUT * parting + (controls[:, c.HIP_YAW, None] + controls[:, c.FOOT_YAW]) / 2 + controls[:, c.KNEES]
    return multiply(unit(mapped(_FROM_DOWN, unit(line)) + _STRAIGHT), _YAW(yaw)), line


def foot_turns(controls: Floats) -> Floats:
    """Each foot's rotation (n, 2, 4) in the character's frame."""
    return _YAW_PITCH(TOE_OUT + controls[:, c.FOOT_YAW], controls[:, c.FOOT_PITCH])


def ankle_places(controls: Floats, limbs: Limbs) -> Floats:
    return np.add(limbs.ankles, controls[:, c.FEET].reshape(-1, 2, 3), order="F")


def _spans(limbs: Limbs) -> Floats:
    """The length (..., 2) of each leg."""
    return limbs.legs[..., 0] + limbs.legs[..., 1]
