"""A left arm from its controls: the clavicle takes a share, the elbow is a hinge, and the forearm takes the twist."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_motor._body import Limbs
from ecakit_motor._controls import FINGERS, ORIENTING, SHRUG, SWIVEL, WRIST
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import X, Y, Z, length, soft_limit, triangle, within
from ecakit_motor._kernels.turns import Gimbal, joined, mapped, multiply, relative, rotate

TWIST_RANGE = np.radians([-100, 95])
FLEX_RANGE = np.radians([-68, 68])
DEVIATE_RANGE = np.radians([-22, 38])
_WRIST_RANGES = np.array([TWIST_RANGE, FLEX_RANGE, DEVIATE_RANGE]).T
_FINGER_RANGE = np.radians([-45, 105]).tolist()

# Shoulder to wrist, as shares of the arm's length. An elbow's speed has no bound as the arm locks straight.
_NEAREST, _FARTHEST, _REACH_MARGIN = 0.26, 0.994, 0.035
_CLAVICLE_DROP = np.radians(4)  # A hanging arm's shoulder is lower than in the T pose.
_CLAVICLE_LIFT = np.radians(24)  # With the hand overhead.
_CLAVICLE_FORWARD = np.radians(13)  # With the hand far ahead or across the body.
_SHRUG_LIFT = np.radians(17)
_TINY = 1e-12  # Meters.

# Takes the T pose's arm to point along +Z with the elbow underneath. Swinging on from there by the shortest way
# gives an elbow direction that is natural everywhere but straight behind the shoulder, where no arm goes.
_AHEAD = np.array([-0.5, -0.5, -0.5, 0.5])
# That swing to a direction, before it is scaled: the cross product with +Z, and a little over 1 + the dot product.
_SWING, _NO_SWING = np.array([-Y, X, 0 * Z, Z]), np.array([0, 0, 0, 1.000001])

# A thumb lies on its side, so it curls partly across the palm and partly toward it.
_THUMB = unit(X + Z)
_THUMB_HINGE = unit(Y + 0.35 * (X - Z))
_THUMB_ROLL = 0.55  # How far it turns its pad toward the fingers, per radian that it swings out of the palm.

_CLAVICLE, _SHOULDER, _HINGE, _ELBOW = Gimbal(-Y, Z), Gimbal(X, Y, mount=_AHEAD), Gimbal(-Y), Gimbal(-Y, X)
_WRIST, _KNUCKLE, _FINGER = Gimbal(Y, Z), Gimbal(-Z, Y), Gimbal(-Z)
_THUMB_ROOT, _THUMB_JOINT = Gimbal(X, Y, -_THUMB), Gimbal(_THUMB_HINGE)


@dataclass(frozen=True)
class Arm:
    """Rotations and places are in the arm's frame, except `joints`. Each is worked out when it is asked for."""

    wrist: Floats
    _clavicle: Floats
    _shoulder: Floats  # Its place.
    _upper_arm: Floats
    _upper_length: Floats
    _bend: Floats
    _angles: Floats  # (..., 3): twist, flex and deviation

    @cached_property
    def joints(self) -> Floats:
        """(..., 4, 4): clavicle, shoulder, elbow and wrist, each relative to its parent."""
        return joined(self._clavicle, relative(self._clavicle, self._upper_arm), *self._lower_joints)

    @cached_property
    def elbow(self) -> Floats:
        return self._shoulder + rotate(self._upper_arm, X) * self._upper_length[..., None]

    @cached_property
    def forearm(self) -> Floats:
        """Without its twist."""
        return multiply(self._upper_arm, _HINGE(self._bend))

    @cached_property
    def hand(self) -> Floats:
        return multiply(self._upper_arm, multiply(*self._lower_joints))

    @cached_property
    def _lower_joints(self) -> tuple[Floats, Floats]:
        return _ELBOW(self._bend, self._angles[..., 0]), _WRIST(self._angles[..., 2], self._angles[..., 1])


def solve_arm(controls: Floats, limbs: Limbs) -> Arm:
    """`controls` is (..., ARM_WIDTH); the limbs' fields broadcast against its leading axes."""
    upper, lower = limbs.arm[..., 0], limbs.arm[..., 1]
    reach = upper + lower
    wanted = (controls[..., WRIST] - (limbs.clavicle + limbs.shoulder)) / reach[..., None]
    shrug = _SHRUG_LIFT * controls[..., SHRUG]
    lift = _CLAVICLE_LIFT * ease((wanted[..., 1] + 0.9) / 2.0) - _CLAVICLE_DROP + shrug
    forward = _CLAVICLE_FORWARD * ease((wanted[..., 2] - 0.6 * wanted[..., 0]) / 1.3)
    clavicle = _CLAVICLE(forward, lift)
    shoulder = limbs.clavicle + rotate(clavicle, limbs.shoulder)

    line = controls[..., WRIST] - shoulder
    line[..., 1] += shrug * limbs.shoulder[..., 0]
    distance = length(line)
    direction = line / np.maximum(distance, _TINY)[..., None]
    span = reach * soft_limit(distance / reach, _NEAREST, _FARTHEST, _REACH_MARGIN)
    opening, bend = triangle(upper, lower, span)
    upper_arm = multiply(unit(mapped(_SWING, direction) + _NO_SWING), _SHOULDER(controls[..., SWIVEL], opening))
    angles = within(controls[..., ORIENTING], *_WRIST_RANGES)
    return Arm(shoulder + direction * span[..., None], clavicle, shoulder, upper_arm, upper, bend, angles)


def solve_fingers(controls: Floats) -> Floats:
    """The rotations (..., 5, 3, 4) of each finger's joints, thumb first."""
    angles = within(controls[..., FINGERS], *_FINGER_RANGE).reshape(*controls.shape[:-1], 5, 4)
    # Only the thumb's turns are sums, which in single precision would round differently from row to row.
    thumb, others = angles[..., 0, :].astype(float), angles[..., 1:, :]
    joints = np.empty((*angles.shape[:-1], 3, 4), angles.dtype, order="F")
    joints[..., 0, 0, :] = _THUMB_ROOT(thumb[..., 1], thumb[..., 0], _THUMB_ROLL * thumb[..., 1])
    joints[..., 0, 1:, :] = _THUMB_JOINT(thumb[..., 2:])
    joints[..., 1:, 0, :] = _KNUCKLE(others[..., 1], others[..., 0])
    joints[..., 1:, 1:, :] = _FINGER(others[..., 2:])
    return joints


def finger_points(controls: Floats, bones: Floats) -> Floats:
    """Each finger's three joints and tip (..., 5, 4, 3) in the hand's frame, from `Body.finger_bones`."""
    joints = solve_fingers(controls)
    middle = multiply(joints[..., 0, :], joints[..., 1, :])
    turns = joined(joints[..., 0, :], middle, multiply(middle, joints[..., 2, :]))
    points = np.empty((*joints.shape[:-2], 4, 3), order="F")
    points[..., 0, :], points[..., 1:, :] = bones[:, 0], rotate(turns, bones[:, 1:])
    for joint in range(3):
        points[..., joint + 1, :] += points[..., joint, :]
    return points
