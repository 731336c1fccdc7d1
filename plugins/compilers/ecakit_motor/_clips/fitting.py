"""A clip on another body: hinged elbows and knees, feet on the floor, and hands out of the body."""

import numpy as np

from ecakit_core.clip import Clip
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats, about, between, inverse, multiply, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import MIRROR_TURN
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips import hands
from ecakit_motor._clips.figure import Figure
from ecakit_motor._clips.floor import on_floor
from ecakit_motor._curve import smoothed
from ecakit_motor._kernels.arm import solve_fingers
from ecakit_motor._kernels.chain import X, Y, length, soft_limit
from ecakit_motor._signals import blur

_MIRRORED = MIRROR_TURN[c.RIGHT]
_OPPOSITES = [JOINT_INDEX[{"l_": "r_", "r_": "l_"}.get(name[:2], name[:2]) + name[2:]] for name in JOINTS]
_MOST_TWIST, _MOST_WRIST, _MARGIN = np.radians([130, 70, 15])
# Sines of a bend. A limb that is straighter than about this does not show which way its hinge lies.
_NEARLY_STRAIGHT = 0.35
_SETTLING = 0.06  # Seconds to each side over which a hinge's direction is smoothed.
_PUSHES = 5  # Rounds of moving the hands out of the body.


def fit(clip: Clip, frames: slice, body: Body, *, mirror: bool) -> Figure:
    """The place and facing are still as they were recorded."""
    turns = np.array(clip.rotations[frames], float)
    world, places = clip.skeleton.pose(turns, clip.root[frames])
    missing = np.array([joint in clip.missing for joint in JOINTS])
    if mirror:
        turns, world, missing = turns[:, _OPPOSITES] * _MIRRORED, world[:, _OPPOSITES] * _MIRRORED, missing[_OPPOSITES]
        places = places[:, _OPPOSITES] * c.MIRROR[c.RIGHT]
    relaxed = solve_fingers(resting_arm(body)).reshape(-1, 4)
    for side, wrist in enumerate(f.WRISTS):
        # A finger of a single bone is only a marker of the hand's direction.
        absent = np.repeat(missing[wrist + 1 : wrist + 16].reshape(5, 3).sum(1) > 1, 3)
        turns[:, wrist + 1 + np.flatnonzero(absent)] = relaxed[absent] * MIRROR_TURN[side]
    elbows = _hinge_arms(turns, clip.rate)

    shins = rotate(turns[:, f.KNEES], -Y)
    thighs = multiply(world[:, f.HIPS], about(Y, _hinge(-shins[..., 0], -shins[..., 2], clip.rate)))
    turns[:, f.HIPS] = multiply(between(rotate(thighs, -Y), places[:, f.ANKLES] - places[:, f.HIPS]), thighs)
    turns[:, f.ANKLES] = world[:, f.ANKLES]
    places *= body.limbs.legs.sum() / length(clip.skeleton.offsets[f.KNEES + f.ANKLES]).sum()
    root = places[:, f.HIPS].mean(1) - rotate(turns[:, 0], body.limbs.hips.mean(0))
    figure = on_floor(Figure(turns, elbows, np.hstack([root[:, None], places[:, f.ANKLES]])), clip.rate, body)
    for _ in range(_PUSHES):
        moves = hands.pushes(figure, body)
        if np.abs(moves).max() < 2e-3:
            break
        figure = hands.moved(figure, smoothed(moves.reshape(-1, 6)).reshape(moves.shape), body)
    return figure


def _hinge(aside: Floats, ahead: Floats, rate: float) -> Floats:
    """The twist of a limb's upper bone that brings a lower bone with this direction into the plane of its hinge."""
    doubt = 2 * _NEARLY_STRAIGHT * np.exp(-(aside**2 + ahead**2) / _NEARLY_STRAIGHT**2)
    return np.arctan2(blur(aside, _SETTLING * rate), blur(ahead + doubt, _SETTLING * rate))


def _hinge_arms(turns: Floats, rate: float) -> Floats:
    """The elbows' bends and twists (n, 2, 2). Shoulders and wrists change in place, so that the hands do not."""
    shoulder, elbow, wrist = (turns[:, joints] * MIRROR_TURN for joints in (f.SHOULDERS, f.ELBOWS, f.WRISTS))
    forearm = rotate(elbow, X)
    roll = about(X, _hinge(-forearm[..., 1], forearm[..., 2], rate))
    forearm = rotate(inverse(roll), forearm)
    bend = np.arctan2(np.maximum(forearm[..., 2], 0), forearm[..., 0])
    hand = multiply(about(Y, bend), inverse(roll), elbow, wrist)
    twist = np.unwrap(2 * np.arctan2(hand[..., 0], hand[..., 3]), axis=0)
    twist -= 2 * np.pi * np.round(np.median(twist, 0) / (2 * np.pi))
    turns[:, f.SHOULDERS] = multiply(shoulder, roll) * MIRROR_TURN
    turns[:, f.WRISTS] = at_most(multiply(about(X, -twist), hand), _MOST_WRIST) * MIRROR_TURN
    return np.stack([bend, soft_limit(twist, -_MOST_TWIST, _MOST_TWIST, _MARGIN)], -1)


def at_most(turns: Floats, angle: float) -> Floats:
    """The rotations, with those that come near this angle held back."""
    turns = np.where(turns[..., 3:] < 0, -turns, turns)
    turned = 2 * np.arctan2(length(turns[..., :3]), turns[..., 3])
    return about(unit(turns[..., :3]), soft_limit(turned, -angle, angle, _MARGIN))
