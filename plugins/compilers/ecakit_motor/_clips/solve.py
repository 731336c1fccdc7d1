"""The kernels' pose with clips mixed in. The trunk's own movements and nods add to a clip, and looks allow for it."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, multiply, rotate
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips import hands
from ecakit_motor._clips.figure import Figure, blend, joints_of, mix, overreach
from ecakit_motor._clips.fitting import at_most
from ecakit_motor._clips.stack import Showing
from ecakit_motor._clips.stance import frame_of
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import IDENTITY, X, Z, soft_limit
from ecakit_motor._kernels.face import solve_face
from ecakit_motor._kernels.look import aim_eyes, carried_head, heading, looked_at, share_neck, turned_head
from ecakit_motor._kernels.pose import Poses
from ecakit_motor._kernels.trunk import Trunk, ankle_places, foot_turns, leg_frames, solve_trunk, trunk_of
from ecakit_motor._plane import wrapped

_NECK_YAW, _NECK_MARGIN, _NECK_TURN = np.radians([84, 12, 110])
_BEHIND = np.radians(100)  # From here on a target is given up, and the head comes back to the front.
# Eyes give up a target that is this far from where the head faces: at once under a clip's head, and else late.
_WANDERING, _STRAINING, _GIVING_UP = np.radians([25, 110, 30])
_CUSHION = 0.04  # Meters of depth over which a hand is pushed out. These pushes cannot be smoothed over time.
_HEAD = [f.NECK, f.SKULL]


class Gazing(NamedTuple):
    """`turns` (n, 2) are the gaze's part of the head's yaw and pitch, and `aim` (n, 3) the bearing that they serve."""

    turns: Floats
    aim: Floats


def chest_of(controls: Floats, showing: Showing, body: Body) -> tuple[Floats, Floats]:
    """The chest's rotation and place in the character's frame. Needs no controls of the arms."""
    own, showing = solve_trunk(controls, body.limbs), showing.under(controls[:, c.AFOOT])
    trunk = _mixed(controls, np.tile(IDENTITY, (len(controls), len(f.CHANNEL_OF), 1)), own, showing, body)[1]
    return trunk.chest, trunk.chest_place


def solve_clips(
    controls: Floats, solved: Floats, showing: Showing, gazing: Gazing, body: Body, facing: Floats, position: Floats
) -> Poses:
    """`solved` (n, 54, 4) are the rotations that the kernels made of the controls."""
    limbs, own, showing = body.limbs, solve_trunk(controls, body.limbs), showing.under(controls[:, c.AFOOT])
    figure, trunk = _mixed(controls, np.array(solved, float), own, showing, body)
    weights = _with_own(showing)
    turn, place = frame_of(showing.stance)
    nod = turned_head(controls[:, c.HEAD] - np.pad(gazing.turns, ((0, 0), (0, 1))))
    heads = [each.turns[:, _HEAD] for each in showing.figures]
    for head in heads:
        head[:, 1] = multiply(head[:, 1], nod)
    aimed = _aim_head(controls, looked_at(gazing.aim, limbs) + controls[:, c.EYES_MOVED], own, trunk, body)
    figure.turns[:, _HEAD] = blend([aimed, *heads], [weight[:, [f.HEAD]] for weight in weights])
    patience = _WANDERING + (_STRAINING - _WANDERING) * weights[0][:, f.HEAD]
    target = looked_at(controls[:, c.EYES], limbs) + controls[:, c.EYES_MOVED]
    look = aim_eyes(figure.turns[:, _HEAD], target, limbs, trunk, (patience, _GIVING_UP))
    figure.turns[:, f.NECK : f.NECK + 4] = look.joints

    # Each source keeps its hands out of its own trunk, but a mixture may not.
    arms = np.array([weight[:, [f.TORSO, f.PELVIS, *f.ARMS]] for weight in weights])
    mixture = 1 - (arms[..., 2:] * arms[..., :1]).sum(0) * (arms[..., 2:] * arms[..., 1:2]).sum(0)
    if mixture.max() > 1e-6:
        figure = hands.moved(figure, hands.pushes(figure, body, _CUSHION) * ease(2 * mixture)[..., None], body)
    rotations = joints_of(figure, limbs)
    rotations[:, 0] = multiply(facing, turn, rotations[:, 0])
    root = position + rotate(facing, place + rotate(turn, figure.places[:, 0]))
    return Poses(rotations.astype(np.float32), root.astype(np.float32), solve_face(controls, look).astype(np.float32))


def _with_own(showing: Showing) -> list[Floats]:
    return [np.maximum(np.ones((len(showing.stance), f.CHANNELS)) - sum(showing.weights), 0), *showing.weights]


def _mixed(controls: Floats, turns: Floats, own: Trunk, showing: Showing, body: Body) -> tuple[Figure, Trunk]:
    elbows = turns[:, f.ELBOWS]
    angles = 2 * np.arctan2(np.stack([-f.OUTWARD * elbows[..., 1], elbows[..., 0]], -1), elbows[..., 3:])
    ankles = ankle_places(controls, body.limbs)
    turns[:, : f.NECK] = IDENTITY
    turns[:, f.HIPS], turns[:, f.ANKLES] = leg_frames(controls, body.limbs, own)[0], foot_turns(controls)
    figure = mix([Figure(turns, angles, np.hstack([own.root[:, None], ankles])), *showing.figures], _with_own(showing))
    figure.turns[:, : f.NECK] = multiply(np.hstack([own.pelvis[:, None], own.spine]), figure.turns[:, : f.NECK])
    figure.places[:, 0, 1] -= overreach(figure, body.limbs)
    return figure, trunk_of(figure.places[:, 0], figure.turns[:, 0], figure.turns[:, 1 : f.NECK], body.limbs)


def _aim_head(controls: Floats, target: Floats, own: Trunk, trunk: Trunk, body: Body) -> Floats:
    """The neck and skull (n, 2, 4), turned by as much as the clips have moved the eyes from where they were planned."""
    eyes = body.limbs.between_eyes - body.places[f.CHEST]
    was, now = (heading(target - t.chest_place - rotate(t.chest, eyes)) for t in (own, trunk))
    angles = controls[:, c.HEAD].copy()
    left = rotate(trunk.chest, X)
    front = np.arctan2(-left @ Z, left @ X)
    yaw = wrapped(angles[:, 0] + now[0] - was[0] - front)
    kept = 1 - ease((np.abs(yaw) - _BEHIND) / (np.pi - _BEHIND))
    angles[:, 0] = front + kept * soft_limit(yaw, -_NECK_YAW, _NECK_YAW, _NECK_MARGIN)
    angles[:, 1] += now[1] - was[1]
    return share_neck(at_most(multiply(inverse(trunk.chest), carried_head(angles, controls)), _NECK_TURN))
