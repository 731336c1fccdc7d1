"""An arm with something in its hand: how it rests, and how it keeps that upright and out of the body."""

from itertools import product

import numpy as np

from ecakit_core.rotation import Floats, about, between, cross, inverse, multiply, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import MIRROR_TURN, Chest, place_hand, within_range
from ecakit_motor._arms.reach import discomfort, outward
from ecakit_motor._body import Body
from ecakit_motor._curve import ease, smoothed
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._kernels.arm import solve_arm
from ecakit_motor._kernels.chain import IDENTITY, X, Y, Z, length
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Hold

LEVEL = -1.0
"""In a plan, the `HANG` of an arm that stays level as the trunk tilts. `keep_upright` sees to it."""

_CORNERS = np.array(list(product((-1, 0, 1), repeat=3)), float)
_CLEARANCE = 0.03  # Meters between the object and the body.
_MARGIN = np.radians(12)  # Of each wrist angle, kept for staying level.
_LIFT = 0.25  # Arm lengths that a carrying hand rises as the trunk stoops, to stay above tables and knees.
_RECLINING = 0.35  # The sine of a backward tilt from which the arm goes with the trunk, or it would be in the floor.
_ROUNDS, _DAMPING = 5, 0.15  # Of the search for an upright hand.
_YAWS = about(Y, np.radians(np.arange(0, 360, 15)))
_SWIVELS = np.radians([8, 24])

# A forearm's pitch (up) and yaw (outward) on a hanging upper arm, and how far ahead that has swung.
_FOREARMS = np.radians(list(product((-70, -50, -30, -12, 5, 25, 50), (-28, -12, 8), (4, 22))))
_EASY_PITCH, _EASY_YAW = np.radians([-15, -18])
# For two hands: the object's height and distance from the shoulders, in arm lengths.
_BEFORE = np.array(list(product((-0.8, -0.65, -0.5, -0.3, -0.1), np.arange(0.4, 1.1, 0.1))))


def carry_poses(
    sides: tuple[int, ...], offsets: Floats, turns: Floats, half: Floats, spot: Spot, around: Surroundings
) -> Floats:
    """Each arm (hands, ARM_WIDTH), but for its fingers, with an object at these offsets and turns in the hands."""
    body = spot.body
    hands = multiply(_YAWS[:, None], inverse(turns))
    if len(sides) == 1:
        wrists, costs = _beside(body, spot.posture != "STANDING")
        centers = wrists[:, None] * c.MIRROR[sides[0]] + rotate(hands[:, 0], offsets[0])
    else:
        centers = body.shoulder * [0, 1, 1] + body.reach * np.pad(_BEFORE, ((0, 0), (1, 0)))[:, None]
        costs = 2 * _BEFORE[:, 1] + 2 * (_BEFORE[:, 0] + 0.6) ** 2
    corners = centers[..., None, :] + rotate(_YAWS[:, None], _CORNERS * half)
    gaps = around.gap(corners + spot.eyes_moved)
    sunk = np.maximum(body.depth(corners) + _CLEARANCE, 0) + np.maximum(0.01 - gaps, 0)
    costs = (costs[:, None] + 60 * sunk.max(-1))[..., None]
    arms = np.zeros((len(sides), *costs.shape[:2], len(_SWIVELS), c.ARM_WIDTH))
    arms[..., c.SWIVEL], arms[..., c.HANG] = _SWIVELS, LEVEL
    for n, side in enumerate(sides):
        wrist = (centers - rotate(hands[:, n], offsets[n])) * c.MIRROR[side]
        arm, short = place_hand(arms[n], wrist[..., None, :], hands[:, n, None] * MIRROR_TURN[side], body, _MARGIN)
        missed = length(arm.wrist - arms[n, ..., c.WRIST])
        costs = costs + 2 * discomfort(arms[n], arm, body) + 8 * short + 200 * missed
    poses: Floats = arms.reshape(len(sides), -1, c.ARM_WIDTH)[:, costs.argmin()].copy()
    return poses


def keep_upright(controls: Floats, chest: Chest, turns: Floats, weights: Floats) -> Floats:
    """Change the arm in place, as far as `weights` (n,) say, so that what has these `turns` in its hand is upright.

    Returns the radians that it is still tilted by. The wrist turns as little as it can, so it never flips over.
    """
    body, up = chest.body, rotate(inverse(chest.turn), Y) * c.MIRROR[chest.side]
    level = np.clip(controls[..., c.HANG, None] / LEVEL, 0, 1) * ease(2 - up[..., 2:] / _RECLINING)
    lifted = controls[..., c.WRIST] + level * _LIFT * body.reach * np.tanh(4 * (1 - up[..., 1:2])) * (Y + Z / 3)
    controls[..., c.WRIST] = body.shoulder + rotate(between(Y, unit(Y + level * (up - Y))), lifted - body.shoulder)
    forearm, held = solve_arm(controls, body.limbs).forearm, rotate(turns, Y) * c.MIRROR[chest.side]
    up, angles = rotate(inverse(forearm), up), controls[..., c.ORIENTING].copy()
    for _ in range(_ROUNDS):
        twist = about(X, angles[..., 0])
        hand = multiply(twist, about(Y, angles[..., 2]), about(Z, angles[..., 1]))
        top = rotate(hand, held)
        rates = cross(np.stack([X + 0 * top, rotate(hand, Z), rotate(twist, Y)], -2), top[..., None, :])
        normal = rates @ rates.swapaxes(-1, -2) + _DAMPING * np.eye(3)
        angles = within_range(angles + np.linalg.solve(normal, rates @ (up - top)[..., None])[..., 0])
    controls[..., c.ORIENTING] += weights[..., None] * (angles - controls[..., c.ORIENTING])
    return length(up - top)


def laden(controls: Floats, hold: Hold, half: Floats, body: Body) -> Floats:
    """A gesture's arm (n, ARM_WIDTH) with the hand closed as it is, and as far out as the object needs."""
    controls = controls.copy()
    controls[:, c.SWIVEL : c.ARM_WIDTH] = hold.carry[c.SWIVEL :]
    controls[:, c.HANG] = 0
    corners = (hold.offset + rotate(hold.turn, _CORNERS * half)) * c.MIRROR[hold.side]
    chest = Chest(IDENTITY, body.place("vt6"), hold.side, body)
    for _ in range(3):
        upright = controls.copy()
        keep_upright(upright, chest, hold.turn, np.ones(len(controls)))
        arm = solve_arm(upright, body.limbs)
        depth = body.depth(arm.wrist[:, None] + rotate(arm.hand[:, None], corners)).max(1) + _CLEARANCE
        controls[:, c.WRIST] += smoothed(np.maximum(depth, 0)[:, None] * outward(arm.wrist, body))
    return controls


def _beside(body: Body, seated: bool) -> tuple[Floats, Floats]:
    """Places for the left wrist, and their costs."""
    pitch, yaw, swung = _FOREARMS.T
    upper, lower = body.limbs.arm
    elbows = body.shoulder + upper * unit(rotate(about(X, -swung), -Y) + 0.16 * X)
    wrists = elbows + lower * rotate(multiply(about(Y, yaw), about(X, -pitch)), Z)
    costs = 0.9 * (pitch - _EASY_PITCH) ** 2 + (yaw - _EASY_YAW) ** 2 + 2 * swung
    return wrists, costs + 8 * seated * np.maximum(-pitch, 0)
