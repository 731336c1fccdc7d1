"""Moving hands out of the trunk, head and thighs, however the body is bent."""

import numpy as np

from ecakit_core.rotation import Floats, between, inverse, multiply, rotate, unit
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure, joints_of
from ecakit_motor._kernels.chain import X, Z, length

# Each wrist, and the first and last joint of each finger.
_HANDS = np.add.outer(f.WRISTS, [0, *range(1, 16, 3), *range(3, 16, 3)]).ravel()
_SKIN = 0.016  # Meters from those joints to the hand's skin.
_THIGH = 0.072  # Its radius in meters, on the reference adult.
_CROTCH = 0.1  # Meters under the hip joints, where the trunk ends.
_SOFTNESS = 0.008  # Meters of depth over which a push sets in.
_DAMPING = 0.06  # Meters a radian. Unbending a nearly straight arm gains nothing, so it is not tried.


def pushes(figure: Figure, body: Body, softness: float = _SOFTNESS) -> Floats:
    """The move (n, 2, 3) that would take each hand out of the body, in its clavicle's frame."""
    turns, places = body.skeleton.pose(joints_of(figure, body.limbs), figure.places[:, 0])
    points, rest = places[:, _HANDS], body.places

    def as_at_rest(joint: int) -> Floats:
        seen: Floats = rest[joint] + rotate(inverse(turns[:, joint, None]), points - places[:, joint, None])
        return seen

    def outward(seen: Floats, joint: int) -> Floats:
        return rotate(turns[:, joint, None], unit((seen - rest[joint] - 0.02 * Z) * [1, 0, 1.5]))

    low, high, by_head = map(as_at_rest, (0, f.CHEST, f.SKULL))
    hip, neck = rest[f.HIPS[0], 1], rest[f.NECK, 1]
    by_trunk = low + (high - low) * np.clip((low[..., 1:2] - hip) / (rest[f.CHEST, 1] - hip), 0, 1)
    within = np.minimum(by_trunk[..., 1] - hip + _CROTCH * body.trunk_scale, neck - by_trunk[..., 1])
    depths = [np.minimum(body.depth(by_trunk), within), np.minimum(body.depth(by_head), by_head[..., 1] - neck)]
    ways = [unit(outward(low, 0) + outward(high, f.CHEST)), outward(by_head, f.SKULL)]
    for top, knee in zip(f.HIPS, f.KNEES, strict=True):
        bone, seen = (places[:, knee] - places[:, top])[:, None], points - places[:, top, None]
        off = seen - bone * np.clip((seen * bone).sum(-1, keepdims=True) / (bone * bone).sum(-1, keepdims=True), 0, 1)
        radius = _THIGH * body.trunk_scale
        depths.append((radius**2 - length(off) ** 2) / (2 * radius))  # With no peak to jolt a hand that passes through.
        # Over the front of the thigh, which is its top when sitting: a hand in the middle has no nearest way out.
        ways.append(unit(off + 1.5 * radius * rotate(turns[:, top, None], Z)))
    depth = np.maximum(np.stack(depths, -1) + _SKIN, 0).reshape(len(points), 2, -1, len(depths), 1).max(2)
    depth = depth**2 / (depth + softness)
    # The whole hand leaves on its wrist's side, or fingers on the far side would pull it back in.
    way = np.stack(ways, -2).reshape(len(points), 2, -1, len(ways), 3)[:, :, 0]
    mean_way = (way * depth**2).sum(2) / ((depth**2).sum(2) + 1e-12)
    return rotate(inverse(turns[:, f.CLAVICLES]), mean_way * depth.max(2))


def moved(figure: Figure, moves: Floats, body: Body) -> Figure:
    """With each wrist moved (n, 2, 3) in its clavicle's frame."""
    upper, lower = body.limbs.arm

    def wrists(bend: Floats) -> Floats:
        ahead = (f.OUTWARD * (upper + lower * np.cos(bend)))[..., None] * X + (lower * np.sin(bend))[..., None] * Z
        return rotate(figure.turns[:, f.SHOULDERS], ahead)

    turns, elbows = figure.turns.copy(), figure.elbows.copy()
    now = wrists(elbows[..., 0])
    gain = upper * lower * np.sin(elbows[..., 0]) / length(now)
    elbows[..., 0] -= (length(now + moves) - length(now)) * gain / (gain**2 + _DAMPING**2)
    elbows[..., 0] = np.maximum(elbows[..., 0], 0)
    turns[:, f.SHOULDERS] = multiply(between(wrists(elbows[..., 0]), now + moves), turns[:, f.SHOULDERS])
    return Figure(turns, elbows, figure.places)
