"""A left arm from its controls: the clavicle takes a share, the elbow is a hinge, and the forearm takes the twist."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, inverse, multiply, rotate, unit
from ecakit_motor._body import Limbs
from ecakit_motor._controls import DEVIATE, FINGERS, FLEX, SHRUG, SWIVEL, TWIST, WRIST
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import X, Y, Z, length, soft_limit, triangle

TWIST_RANGE = np.radians([-100, 95])
FLEX_RANGE = np.radians([-68, 68])
DEVIATE_RANGE = np.radians([-22, 38])
_FINGER_RANGE = np.radians([-45, 105])

# Shoulder to wrist, as shares of the arm's length. An elbow's speed has no bound as the arm locks straight.
_NEAREST, _FARTHEST, _REACH_MARGIN = 0.26, 0.994, 0.035
_CLAVICLE_DROP = np.radians(4)  # A hanging arm's shoulder is lower than in the T pose.
_CLAVICLE_LIFT = np.radians(24)  # With the hand overhead.
_CLAVICLE_FORWARD = np.radians(13)  # With the hand far ahead or across the body.
_SHRUG_LIFT = np.radians(17)

# Takes the T pose's arm to point along +Z with the elbow underneath. Swinging on from there by the shortest way
# gives an elbow direction that is natural everywhere but straight behind the shoulder, where no arm goes.
_AHEAD = np.array([-0.5, -0.5, -0.5, 0.5])

# A thumb lies on its side, so it curls partly across the palm and partly toward it.
_THUMB = unit(X + Z)
_THUMB_HINGE = unit(Y + 0.35 * (X - Z))
_THUMB_ROLL = 0.55  # How far it turns its pad toward the fingers, per radian that it swings out of the palm.
_HINGES = np.array([_THUMB_HINGE, -Z, -Z, -Z, -Z])


class Arm(NamedTuple):
    """Rotations and places are in the arm's frame, except `joints`."""

    joints: Floats  # (..., 4, 4): clavicle, shoulder, elbow and wrist, each relative to its parent
    elbow: Floats
    wrist: Floats
    forearm: Floats  # Without its twist.
    hand: Floats


def solve_arm(controls: Floats, limbs: Limbs) -> Arm:
    """`controls` is (..., ARM_WIDTH); the limbs' fields broadcast against its leading axes."""
    upper, lower = limbs.arm[..., 0], limbs.arm[..., 1]
    reach = upper + lower
    wanted = (controls[..., WRIST] - limbs.clavicle - limbs.shoulder) / reach[..., None]
    shrug = _SHRUG_LIFT * controls[..., SHRUG]
    lift = _CLAVICLE_LIFT * ease((wanted[..., 1] + 0.9) / 2.0) - _CLAVICLE_DROP + shrug
    forward = _CLAVICLE_FORWARD * ease((wanted[..., 2] - 0.6 * wanted[..., 0]) / 1.3)
    clavicle = multiply(about(Y, -forward), about(Z, lift))
    shoulder = limbs.clavicle + rotate(clavicle, limbs.shoulder)

    line = controls[..., WRIST] - shoulder
    line[..., 1] += shrug * limbs.shoulder[..., 0]
    direction = unit(line)
    span = reach * soft_limit(length(line) / reach, _NEAREST, _FARTHEST, _REACH_MARGIN)
    opening, bend = triangle(upper, lower, span)
    swing = unit(np.stack([-direction[..., 1], direction[..., 0], 0 * span, 1.000001 + direction[..., 2]], -1))
    upper_arm = multiply(swing, _AHEAD, about(X, controls[..., SWIVEL]), about(Y, opening))

    hinge = about(Y, -bend)
    twist = about(X, np.clip(controls[..., TWIST], *TWIST_RANGE))
    wrist = multiply(
        about(Y, np.clip(controls[..., DEVIATE], *DEVIATE_RANGE)), about(Z, np.clip(controls[..., FLEX], *FLEX_RANGE))
    )
    forearm = multiply(upper_arm, hinge)
    return Arm(
        joints=np.stack([clavicle, multiply(inverse(clavicle), upper_arm), multiply(hinge, twist), wrist], -2),
        elbow=shoulder + rotate(upper_arm, X) * upper[..., None],
        wrist=shoulder + direction * span[..., None],
        forearm=forearm,
        hand=multiply(forearm, twist, wrist),
    )


def solve_fingers(controls: Floats) -> Floats:
    """The rotations (..., 5, 3, 4) of each finger's joints, thumb first."""
    angles = np.clip(controls[..., FINGERS], *_FINGER_RANGE).reshape(*controls.shape[:-1], 5, 4)
    joints = about(_HINGES[:, None, :], angles[..., 1:])
    sweep = about(Y, angles[..., 0])
    joints[..., 1:, 0, :] = multiply(joints[..., 1:, 0, :], sweep[..., 1:, :])
    out = angles[..., 0, 1]
    joints[..., 0, 0, :] = multiply(about(X, out), sweep[..., 0, :], about(_THUMB, -_THUMB_ROLL * out))
    return joints


def finger_points(controls: Floats, bones: Floats) -> Floats:
    """Each finger's three joints and tip (..., 5, 4, 3) in the hand's frame, from `Body.finger_bones`."""
    joints = solve_fingers(controls)
    points = np.empty((*joints.shape[:-2], 4, 3))
    points[..., 0, :] = bones[:, 0]
    turn = np.array([0.0, 0, 0, 1])
    for joint in range(3):
        turn = multiply(turn, joints[..., joint, :])
        points[..., joint + 1, :] = points[..., joint, :] + rotate(turn, bones[:, joint + 1])
    return points
