"""How much is wrong with each of the ways that a hand could go."""

import numpy as np

from ecakit_core.rotation import Floats, rotate
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest
from ecakit_motor._body import Body
from ecakit_motor._hands.carrying import keep_upright
from ecakit_motor._hands.fitting import bulk
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._hands.trunks import KNEE
from ecakit_motor._kernels.arm import finger_points, solve_arm
from ecakit_motor._kernels.chain import length
from ecakit_motor._world.thing import Thing

_ACCELERATION, _JOINT_SPEED = 20.0, np.radians(560)  # Of an unhurried wrist, in m/s², and joint, a second.
_AIR = 0.008  # Meters left between the hand and what it passes.
_CRAMPED = 0.42  # Arm lengths from the shoulder to the wrist.
_HARDER = 4.0  # Times as bad as brushing the body is going into an object.
_SPILLING = 0.2  # Meters that are as bad as a radian of tilt.
_FEET = np.array([(1, -1, 1), (1, -1, -1), (-1, -1, 1), (-1, -1, -1.0)])


def haste(ways: Floats, step: float, body: Body) -> Floats:
    """For each way, sampled every `step` seconds, how much too brisk it is. It counts as `trouble` does."""
    arm = solve_arm(ways, body.limbs)
    jolts = length(np.diff(arm.wrist, 2, axis=1)).max(1) / step**2
    turns = 2 * length(np.diff(arm.joints, axis=1)).max((1, 2)) / step
    costs: Floats = np.maximum(jolts / _ACCELERATION - 1, 0) + np.maximum(turns / _JOINT_SPEED - 1, 0)
    return costs


def trouble(ways: Floats, chest: Chest, around: Surroundings, knees: Floats | None, held: Thing | None) -> Floats:
    """For each way, the meters by which it goes into things or the body, and the like for strain and for tilting."""
    body, ways = chest.body, ways.copy()
    points, skin = bulk(body)
    tips = finger_points(ways[0], body.finger_bones)[:, :, -1]
    points = np.hstack([np.tile(points[:4], (len(tips), 1, 1)), tips])
    room = np.full(points.shape[1], skin + _AIR)
    tilt: Floats = np.zeros(1)
    if held and held.holder:
        hold = held.holder.hold(chest.side)
        corners = (hold.offset + rotate(hold.turn, _FEET * held.half)) * c.MIRROR[chest.side]
        points, room = np.hstack([points, np.tile(corners, (len(tips), 1, 1))]), np.append(room, [_AIR] * len(_FEET))
        tilt = keep_upright(ways, chest, hold.turn, np.ones(1))
    arm = solve_arm(ways, body.limbs)
    places = np.moveaxis(arm.wrist[..., None, :] + rotate(arm.hand[..., None, :], points), 2, 0)
    places = np.vstack([places, [(arm.wrist + arm.elbow) / 2]])
    room, own = np.append(room, 2 * skin)[:, None, None], chest.from_arm(places)
    flesh = body.depth(places) - 0.015
    if knees is not None:
        flesh = np.maximum(flesh, KNEE * body.leg - length(own[..., None, :] - knees).min(-1))
    # A hand that must end close to something is not sent on a detour for that.
    gaps = around.gap(own)
    hard = np.minimum(room, gaps[..., [0, -1]].min(-1, keepdims=True)) - gaps
    depths = np.maximum(flesh + room, 0).max(0) + _HARDER * np.maximum(hard, 0).max(0)
    span = length(ways[..., c.WRIST] - body.shoulder) / body.reach
    strain = body.reach * (np.maximum(_CRAMPED - span, 0) + np.maximum(span - 1, 0) / 4)
    sunk: Floats = (depths + strain + _SPILLING * tilt).sum(-1)
    return sunk
