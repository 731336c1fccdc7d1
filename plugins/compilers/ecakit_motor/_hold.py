"""Joints and face weights that a user holds, over whatever the character does."""

import math
from collections.abc import Mapping

import numpy as np

from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import Limit
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats, about, multiply, unit
from ecakit_core.stage import Point
from ecakit_motor._curve import Curve
from ecakit_motor._kernels.pose import Poses

_EASING = 0.4  # Seconds. A half turn then stays under the 1000° a second that a joint can do.
_TURNS = 5 * len(JOINTS)


class Hold:
    """Each joint and weight has how firmly it is held, from 0 to 1, and its value times that."""

    def __init__(self) -> None:
        self._curve = Curve(np.zeros(_TURNS + 2 * len(FACE)))
        self._until = -math.inf

    def set(self, now: float, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        turns, weights = np.zeros((len(JOINTS), 5)), np.zeros((len(FACE), 2))
        before = self._curve.final[:_TURNS].reshape(-1, 5)
        for name, degrees in joints.items():
            if name not in JOINT_INDEX:
                raise InputError(unknown("joint", name, JOINTS))
            angles = _numbers(degrees, (3,), f'the joint "{name}" needs three finite numbers of degrees')
            turn, joint = multiply(*about(np.eye(3), np.radians(angles))[::-1]), JOINT_INDEX[name]
            turns[joint] = 1, *(-turn if turn @ before[joint, 1:] < 0 else turn)
        for name, weight in face.items():
            if name not in FACE_INDEX:
                raise InputError(unknown("face weight", name, FACE))
            weights[FACE_INDEX[name]] = 1, np.clip(_numbers(weight, (), f'"{name}" needs a number from 0 to 1'), 0, 1)
        self._curve.forget(now)
        self._curve.move(now, now + _EASING, np.append(turns, weights))
        self._until = math.inf if joints or face else now + _EASING

    def over(self, poses: Poses, times: Floats, facings: Floats) -> Poses:
        if times[0] >= self._until:
            return poses
        held = self._curve.at(times)
        turns, weights = held[:, :_TURNS].reshape(len(times), -1, 5), held[:, _TURNS:].reshape(len(times), -1, 2)
        turns[:, 0, 1:] = multiply(facings, turns[:, 0, 1:])
        nearer = np.where((poses.rotations * turns[..., 1:]).sum(-1, keepdims=True) < 0, -1, 1)
        rotations = unit((1 - turns[..., :1]) * poses.rotations + nearer * turns[..., 1:])
        face = np.clip((1 - weights[..., 0]) * poses.face + weights[..., 1], 0, 1)
        return Poses(rotations.astype(np.float32), poses.root, face.astype(np.float32))


def _numbers(given: object, shape: tuple[int, ...], cause: str) -> Floats:
    try:
        numbers = np.array(given, float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(cause) from None
    if numbers.shape != shape or not (np.abs(numbers) <= Limit.NUMBER).all():
        raise InputError(cause)
    return numbers
