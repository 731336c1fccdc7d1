"""The neck, head and eyes. The eyes hold their target whatever the head and trunk do."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, unit
from ecakit_motor import _controls as c
from ecakit_motor._body import Limbs
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import X, Y, Z, beyond, soft_limit
from ecakit_motor._kernels.trunk import Trunk
from ecakit_motor._kernels.turns import Gimbal, joined, multiply, relative, rotate, stacked

_NECK_SHARE = 0.45  # Of the head's turn from the chest; the rest is at the skull.
_EYE_YAW = np.radians([-54, 54])
_EYE_PITCH = np.radians([-42, 54])
_EYE_MARGIN = np.radians(6)
_LEAST_NEARNESS = 1e-3  # 1 / meters. Beyond a kilometer the eyes are parallel.
_STOOP, _BOWING = (
    np.radians(28),
    0.7,
)  # The head stays level up to this pitch of the trunk, and takes this share of more.
_LAID_BACK = np.radians(-80)  # The pitch of a head that lies on its back.
_ROLLING, _NODDING = 0.9, 0.15  # It turns by these radians to a target at its side, and by this share of a pitch.
_PITCH, _YAW_PITCH, _YAW_PITCH_ROLL = Gimbal(X), Gimbal(Y, X), Gimbal(Y, X, Z)
_STRAIGHT_SHARE = np.array([0, 0, 0, 1 - _NECK_SHARE])


class Look(NamedTuple):
    joints: Floats  # (n, 4, 4): vc4, skullbase and the two eyes, each relative to its parent
    eye_yaw: Floats  # (n, 2)
    eye_pitch: Floats  # (n, 2)


def heading(vectors: Floats) -> tuple[Floats, Floats]:
    """The yaw (to the left) and pitch (down) of directions (..., 3)."""
    x, y, z = vectors[..., 0], vectors[..., 1], vectors[..., 2]
    return np.arctan2(x, z), np.arctan2(-y, np.hypot(x, z))


def solve_look(controls: Floats, limbs: Limbs, trunk: Trunk) -> Look:
    neck = share_neck(relative(trunk.chest, carried_head(controls[:, c.HEAD], controls)))
    return aim_eyes(neck, looked_at(controls[:, c.EYES], limbs) + controls[:, c.EYES_MOVED], limbs, trunk)


def carried_head(angles: Floats, controls: Floats) -> Floats:
    """The rotation (n, 4) for a yaw, pitch and roll (n, 3), as far as a trunk that stoops or lies allows them."""
    angles, lying = angles.copy("F"), controls[:, c.LYING]
    angles[:, 1] += _BOWING * beyond(
        controls[:, c.LEAN] + controls[:, c.TILT] + controls[:, c.CURL] - _STOOP, _STOOP / 3
    )
    if not np.count_nonzero(lying):
        return turned_head(angles)
    angles[:, 0] += lying * (_ROLLING * np.sin(angles[:, 0]) - angles[:, 0])
    angles[:, 1] *= 1 - lying * (1 - _NODDING)
    return multiply(_PITCH(_LAID_BACK * lying), turned_head(angles))


def turned_head(angles: Floats) -> Floats:
    """The rotation (n, 4) for a yaw, pitch and roll (n, 3)."""
    return _YAW_PITCH_ROLL(*angles.T)


def share_neck(whole: Floats) -> Floats:
    """The rotations (n, 2, 4) of vc4 and skullbase that turn the head so from the chest."""
    neck = unit(_NECK_SHARE * whole + _STRAIGHT_SHARE)
    return joined(neck, relative(neck, whole))


def looked_at(bearing: Floats, limbs: Limbs) -> Floats:
    """The point (n, 3) that has this yaw, pitch and nearness (n, 3)."""
    yaw, pitch, nearness = bearing.T
    level = np.cos(pitch)
    direction = stacked(np.sin(yaw) * level, -np.sin(pitch), np.cos(yaw) * level)
    point: Floats = limbs.between_eyes + direction / np.maximum(nearness, _LEAST_NEARNESS)[:, None]
    return point


def aim_eyes(
    neck: Floats, target: Floats, limbs: Limbs, trunk: Trunk, giving_up: tuple[Floats, float] | None = None
) -> Look:
    """`giving_up` is the angle (n,) off the face from which the eyes let go, and the angle more that this takes."""
    lower = multiply(trunk.chest, neck[:, 0])
    skull = trunk.chest_place + np.add.reduce(rotate(joined(trunk.chest, lower), limbs.spine[..., 3:, :]), 1)
    seen = rotate(inverse(multiply(lower, neck[:, 1])), target - skull)[:, None] - limbs.eyes
    eye_yaw, eye_pitch = heading(seen)
    eye_yaw = soft_limit(eye_yaw, _EYE_YAW[0], _EYE_YAW[1], _EYE_MARGIN)
    eye_pitch = soft_limit(eye_pitch, _EYE_PITCH[0], _EYE_PITCH[1], _EYE_MARGIN)
    # An eye's range is round, so it has less of each toward the corners.
    within = _EYE_YAW[1] / np.maximum(np.hypot(eye_yaw, eye_pitch), _EYE_YAW[1])
    eye_yaw, eye_pitch = within * eye_yaw, within * eye_pitch
    if giving_up:
        off = np.arccos(np.clip(unit(seen.sum(1))[:, 2], -1, 1))
        kept = 1 - ease((off - giving_up[0]) / giving_up[1])[:, None]
        eye_yaw, eye_pitch = kept * eye_yaw, kept * eye_pitch
    return Look(np.concatenate([neck.T, _YAW_PITCH(eye_yaw, eye_pitch).T], 1).T, eye_yaw, eye_pitch)
