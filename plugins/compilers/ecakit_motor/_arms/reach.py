"""The most comfortable arm for a hand's place and directions, outside the body."""

from functools import cache

import numpy as np

from ecakit_core.rotation import Floats, about, cross, inverse, rotate, unit
from ecakit_motor._body import Body
from ecakit_motor._controls import ARM_WIDTH, DEVIATE, FINGERS, FLEX, HANG, SWIVEL, TWIST, WRIST
from ecakit_motor._forms.hand_shapes import SHAPES
from ecakit_motor._kernels.arm import DEVIATE_RANGE, FLEX_RANGE, TWIST_RANGE, Arm, finger_points, solve_arm
from ecakit_motor._kernels.chain import X, Y, Z, length

SWIVELS = np.radians(np.arange(-20, 81, 5))
_EASY_SWIVEL = np.radians(14)
_EASY_TWIST = np.radians(20)
_TWIST_TRIALS = np.radians([0, -20, 20, -50, 50])  # Round the exact twist, for directions that no wrist can meet.
_NEAR_ENOUGH = np.radians(11)
_SKIN = 0.012  # Meters from a finger's bones to its skin.
_SLEEVE = 0.025  # The same for the forearm, less what flesh gives.


@cache
def resting_arm(body: Body) -> Floats:
    """Hanging beside the thigh, with the elbow a little bent and the fingers softly curled."""
    controls = np.zeros(ARM_WIDTH)
    aside = max(body.shoulder[0] + 0.045 * body.scale, body.place("l_hip")[0] + 0.125 * body.trunk_scale)
    across = np.array([aside - body.shoulder[0], 0.075 * body.scale])
    drop = np.sqrt(max(body.reach**2 - across @ across, 0)) + 0.006 * body.scale
    controls[WRIST] = body.shoulder + np.array([across[0], -drop, across[1]])
    controls[[SWIVEL, HANG, TWIST, FLEX, DEVIATE]] = np.radians(16), 1, np.radians(2), np.radians(2), np.radians(7)
    controls[FINGERS] = SHAPES["BSneutral"]
    controls.setflags(write=False)
    return controls


def turn_wrist(controls: Floats, forearm: Floats, fingers: Floats) -> None:
    """Set the flexion and deviation, in place, that take the fingers nearest to a direction at the given twist."""
    local = rotate(about(X, -controls[..., TWIST]), rotate(inverse(forearm), fingers))
    controls[..., FLEX] = np.clip(np.arcsin(np.clip(local[..., 1], -1, 1)), *FLEX_RANGE)
    controls[..., DEVIATE] = np.clip(np.arctan2(-local[..., 2], np.abs(local[..., 0])), *DEVIATE_RANGE)


def discomfort(controls: Floats, arm: Arm, body: Body) -> Floats:
    """About 1 for a pose that people avoid: a raised elbow, a strained wrist, or an arm pressed into the ribs."""
    pressed = np.maximum(body.depth(np.stack([arm.elbow, (arm.elbow + arm.wrist) / 2])) + _SLEEVE, 0).sum(0)
    cost: Floats = (
        0.7 * ((controls[..., SWIVEL] - _EASY_SWIVEL) / np.radians(45)) ** 2
        + 0.15 * ((controls[..., TWIST] - _EASY_TWIST) / TWIST_RANGE[1]) ** 2
        + 0.25 * (controls[..., FLEX] / FLEX_RANGE[1]) ** 2
        + 0.25 * (controls[..., DEVIATE] / DEVIATE_RANGE[1]) ** 2
        + (pressed / 0.03) ** 2
    )
    return cost


def orient(controls: Floats, fingers: Floats, palms: Floats, body: Body, *, free_elbow: bool) -> Floats:
    """The controls (n, ARM_WIDTH) with the elbow and wrist that best give these directions (n, 3).

    A zero direction is left to comfort. Where the two are not at right angles the fingers' is kept.
    The rows are moments of one stroke, so the elbow keeps near one swivel.
    """
    trials = np.tile(controls[:, None, None], (1, len(SWIVELS) if free_elbow else 1, len(_TWIST_TRIALS), 1))
    if free_elbow:
        trials[..., SWIVEL] = SWIVELS[:, None]
    forearm = solve_arm(trials[:, :, :1], body.limbs).forearm
    fingers, palms, along = fingers[:, None, None], palms[:, None, None], rotate(forearm, X)
    wanted = np.where(fingers.any(-1, keepdims=True), fingers, unit(along - palms * _dot(along, palms) * 0.999))
    thumb = cross(palms, wanted)
    has_palm = length(thumb) > 0.1
    palms = unit(cross(wanted, thumb))
    local = rotate(inverse(forearm), thumb)
    exact = np.where(has_palm, np.arctan2(-local[..., 1], local[..., 2]), _EASY_TWIST)
    trials[..., TWIST] = np.clip(exact + _TWIST_TRIALS, *TWIST_RANGE)
    turn_wrist(trials, forearm, wanted)

    arm = solve_arm(trials, body.limbs)
    off_fingers = 1 - _dot(rotate(arm.hand, X), wanted)[..., 0]
    off_palm = has_palm * (1 - _dot(rotate(arm.hand, -Y), palms)[..., 0])
    costs = 22 * (off_fingers + off_palm) + discomfort(trials, arm, body)  # Missing by 17° is as bad as discomfort.
    # Comfort may cost a little accuracy, but no more where the joints allow it.
    costs += 2.5 * (np.maximum(off_fingers, off_palm) > 1 - np.cos(_NEAR_ENOUGH))
    if free_elbow:
        shared = SWIVELS[costs.min(2).sum(0).argmin()]
        costs += 1.5 * (SWIVELS[:, None] - shared) ** 2
    best = costs.reshape(len(controls), -1).argmin(1)
    chosen: Floats = trials.reshape(len(controls), -1, ARM_WIDTH)[np.arange(len(controls)), best]
    return chosen


def hand_points(controls: Floats, arm: Arm, body: Body) -> Floats:
    """The wrist and every finger joint and tip (..., 21, 3), in the arm's frame."""
    local = finger_points(controls, body.finger_bones).reshape(*controls.shape[:-1], -1, 3)
    wrist = arm.wrist[..., None, :]
    return np.concatenate([wrist, wrist + rotate(arm.hand[..., None, :], local)], -2)


def intrusion(controls: Floats, arm: Arm, body: Body) -> Floats:
    """How far the hand's skin is inside the body, in meters; 0 if it is clear."""
    deepest: Floats = np.maximum(body.depth(hand_points(controls, arm, body)).max(-1) + _SKIN, 0)
    return deepest


def keep_clear(controls: Floats, body: Body) -> Floats:
    """The controls (n, ARM_WIDTH), with each hand that is in the body moved forward and outward until it is not."""
    controls = controls.copy()
    for _ in range(6):
        arm = solve_arm(controls, body.limbs)
        depth = intrusion(controls, arm, body)
        if depth.max() < 1e-3:
            break
        controls[:, WRIST] = np.where(depth[:, None] > 0, arm.wrist, controls[:, WRIST])
        controls[:, WRIST] += depth[:, None] * outward(arm.wrist, body)
    return controls


def outward(points: Floats, body: Body) -> Floats:
    """The level direction that leads out of the body at these places, and never round its back."""
    ahead = np.maximum(points[..., 2] - body.limbs.root[2], 0) + 0.03
    return unit(np.maximum(points[..., :1], 0) * 0.6 * X + ahead[..., None] * Z)


def _dot(a: Floats, b: Floats) -> Floats:
    products: Floats = (a * b).sum(-1, keepdims=True)
    return products
