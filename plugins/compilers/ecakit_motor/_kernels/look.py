"""The neck, head and eyes. The eyes hold their target whatever the head and trunk do."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, inverse, multiply, rotate, unit
from ecakit_motor._body import Limbs
from ecakit_motor._controls import EYES, HEAD_PITCH, HEAD_ROLL, HEAD_YAW
from ecakit_motor._kernels.chain import X, Y, Z, soft_limit
from ecakit_motor._kernels.trunk import Trunk

_NECK_SHARE = 0.45  # Of the head's turn from the chest; the rest is at the skull.
_EYE_YAW = np.radians([-54, 54])
_EYE_PITCH = np.radians([-42, 54])
_EYE_MARGIN = np.radians(6)
_LEAST_NEARNESS = 1e-3  # 1 / meters. Beyond a kilometer the eyes are parallel.


class Look(NamedTuple):
    joints: Floats  # (n, 4, 4): vc4, skullbase and the two eyes, each relative to its parent
    eye_yaw: Floats  # (n, 2)
    eye_pitch: Floats  # (n, 2)


def heading(vectors: Floats) -> tuple[Floats, Floats]:
    """The yaw (to the left) and pitch (down) of directions (..., 3)."""
    x, y, z = vectors[..., 0], vectors[..., 1], vectors[..., 2]
    return np.arctan2(x, z), np.arctan2(-y, np.hypot(x, z))


def solve_look(controls: Floats, limbs: Limbs, trunk: Trunk) -> Look:
    head = multiply(
        about(Y, controls[:, HEAD_YAW]), about(X, controls[:, HEAD_PITCH]), about(Z, controls[:, HEAD_ROLL])
    )
    whole = multiply(inverse(trunk.chest), head)
    neck = unit(_NECK_SHARE * whole + (1 - _NECK_SHARE) * np.array([0, 0, 0, 1]))
    skull = trunk.chest_place + rotate(trunk.chest, limbs.spine[..., 3, :] + rotate(neck, limbs.spine[..., 4, :]))

    yaw, pitch, nearness = controls[:, EYES].T
    direction = np.stack([np.sin(yaw) * np.cos(pitch), -np.sin(pitch), np.cos(yaw) * np.cos(pitch)], -1)
    target = limbs.between_eyes + direction / np.maximum(nearness, _LEAST_NEARNESS)[:, None]
    eye_yaw, eye_pitch = heading(rotate(inverse(head), target - skull)[:, None] - limbs.eyes)
    eye_yaw = soft_limit(eye_yaw, _EYE_YAW[0], _EYE_YAW[1], _EYE_MARGIN)
    eye_pitch = soft_limit(eye_pitch, _EYE_PITCH[0], _EYE_PITCH[1], _EYE_MARGIN)
    eyes = multiply(about(Y, eye_yaw), about(X, eye_pitch))
    return Look(np.concatenate([neck[:, None], multiply(inverse(neck), whole)[:, None], eyes], 1), eye_yaw, eye_pitch)
