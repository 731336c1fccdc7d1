"""Whole poses in a form that can be mixed: elbows stay hinges and feet stay where they are put."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats, about, between, inverse, multiply, rotate, unit
from ecakit_motor._body import Limbs
from ecakit_motor._kernels.chain import X, Y, length, triangle
from ecakit_motor._kernels.trunk import STRAIGHTEST


def _pair(joint: str) -> list[int]:
    return [JOINT_INDEX[f"{side}_{joint}"] for side in "lr"]


HIPS, KNEES, ANKLES, TOES = map(_pair, ("hip", "knee", "ankle", "midtarsal"))
CLAVICLES, SHOULDERS, ELBOWS, WRISTS = map(_pair, ("sternoclavicular", "shoulder", "elbow", "wrist"))
CHEST, NECK, SKULL = (JOINT_INDEX[joint] for joint in ("vt6", "vc4", "skullbase"))
OUTWARD = np.array([1.0, -1.0])

# Channels: the parts of a figure that have a weight of their own.
HEAD, TORSO, LEFT_ARM, RIGHT_ARM, PELVIS, LEFT_FOOT, RIGHT_FOOT = range(7)
CHANNELS = 7
ARMS, LEGS = [LEFT_ARM, RIGHT_ARM], [PELVIS, LEFT_FOOT, RIGHT_FOOT]
CHANNEL_OF = np.repeat(
    [PELVIS, TORSO, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_FOOT, RIGHT_FOOT],
    np.diff([0, 1, NECK, *CLAVICLES, *HIPS, len(JOINTS)]),
)

_STEP_HEIGHT = 0.045  # Meters that a foot is lifted between two places,
_SHORT_STEP = 0.02  # unless they are as close as this.


class Figure(NamedTuple):
    """`turns` are relative to the parent joint, but for these: a hip's is the whole leg's, with -Y toward the ankle and
    the knee toward +Z, and an ankle's is the foot's, both in the figure's frame. Knees' and elbows' are not used.
    """

    turns: Floats  # (n, 54, 4)
    elbows: Floats  # (n, 2, 2): each side's bend and twist
    places: Floats  # (n, 3, 3): the root and each ankle

    def rows(self, which: slice | np.ndarray) -> "Figure":
        return Figure(*(array[which] for array in self))


def blend(turns: Sequence[Floats], weights: Sequence[Floats]) -> Floats:
    """The weighted mean of quaternions (..., 4), by weights (...) that add up to 1."""
    total = turns[0] * weights[0][..., None]
    for turn, weight in zip(turns[1:], weights[1:], strict=True):
        total = total + turn * np.where((total * turn).sum(-1) < 0, -weight, weight)[..., None]
    return unit(total)


def mix(figures: Sequence[Figure], weights: Sequence[Floats]) -> Figure:
    """By weights (n, CHANNELS) that add up to 1. A foot that is between two places is lifted, so that it steps."""
    weighed = list(zip(figures, weights, strict=True))
    places = np.sum([figure.places * weight[:, LEGS, None] for figure, weight in weighed], 0)
    apart = np.sum([length((f.places - places)[:, 1:, ::2]) * weight[:, LEGS[1:]] for f, weight in weighed], 0)
    places[:, 1:, 1] += _STEP_HEIGHT * apart / (apart + _SHORT_STEP)
    return Figure(
        blend([figure.turns for figure in figures], [weight[:, CHANNEL_OF] for weight in weights]),
        np.sum([figure.elbows * weight[:, ARMS, None] for figure, weight in weighed], 0),
        places,
    )


def overreach(figure: Figure, limbs: Limbs) -> Floats:
    """How far (n,) the pelvis must sink for each leg to reach a foot that is under it."""
    line = _leg_lines(figure, limbs)
    span = length(line)
    downward = np.clip(-line[..., 1] / span, 0, 1)
    excess: Floats = (np.maximum(span - STRAIGHTEST * limbs.legs.sum(-1), 0) * downward * (2 - downward)).max(-1)
    return excess


def joints_of(figure: Figure, limbs: Limbs) -> Floats:
    """Every joint's rotation (n, 54, 4) relative to its parent. The legs reach for the ankles' places."""
    joints = figure.turns.copy()
    joints[:, ELBOWS] = multiply(about(Y, -OUTWARD * figure.elbows[..., 0]), about(X, figure.elbows[..., 1]))
    line, legs = _leg_lines(figure, limbs), figure.turns[:, HIPS]
    span = np.minimum(length(line), STRAIGHTEST * limbs.legs.sum(-1))
    opening, bend = triangle(limbs.legs[..., 0], limbs.legs[..., 1], span)
    thighs = multiply(between(rotate(legs, -Y), line), legs, about(X, -opening))
    joints[:, HIPS] = multiply(inverse(joints[:, :1]), thighs)
    joints[:, KNEES] = about(X, bend)
    joints[:, ANKLES] = multiply(inverse(multiply(thighs, joints[:, KNEES])), figure.turns[:, ANKLES])
    return joints


def _leg_lines(figure: Figure, limbs: Limbs) -> Floats:
    return figure.places[:, 1:] - figure.places[:, :1] - rotate(figure.turns[:, :1], limbs.hips)
