"""Sketches of looking: how the eyes, head and trunk share a turn."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from ecakit_core.behavior import Gaze, GazeShift
from ecakit_core.rotation import Floats
from ecakit_motor._body import Body
from ecakit_motor._intents import Aim, Holding
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.facing import facing
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.outlook import Outlook

_Parts = Mapping[str, Floats]

# Of a target's bearing: the share that the spine takes, and the pelvis. The head follows most of the way.
_TRUNK_SHARES = {"SHOULDER": (0.25, 0.0), "WAIST": (0.45, 0.08), "WHOLE": (0.42, 0.33)}
_HEAD_YAW_SHARE, _HEAD_PITCH_SHARE = 0.84, 0.6
_OFFSETS = {"LEFT": (1, 0), "RIGHT": (-1, 0), "UP": (0, -1), "DOWN": (0, 1)}
_NEAREST = 0.08  # Meters; eyes cannot converge on less.
_FARTHEST_BEARING = np.radians(150)
_LEFT_TO_THE_NECK = np.radians(20)  # Of a turn to look behind.
_NO_OFFSET = np.zeros(2)
_NOTICED = np.radians(40)
_HEAD_TURN, _EYE_TURN, _TURN_PER_RADIAN, _HOLD = 0.32, 0.14, 0.28, 1.4  # Seconds.


def bearing(target: Floats, body: Body) -> Floats:
    """Yaw, pitch and nearness, as the control `EYES` has them."""
    x, y, z = (target - body.limbs.between_eyes).tolist()
    return np.array([math.atan2(x, z), math.atan2(-y, math.hypot(x, z)), 1 / max(math.hypot(x, y, z), _NEAREST)])


def resting_bearing(viewer: Floats, body: Body) -> Floats:
    """A character meets the eyes of a viewer who is roughly ahead, and else looks straight on."""
    toward = bearing(viewer, body)
    return toward if abs(toward[0]) < _NOTICED and abs(toward[1]) < _NOTICED else np.array([0, 0, 1 / 3])


def sketch_gaze(gaze: Gaze | GazeShift, outlook: Outlook) -> Sketch:
    offset, shift = _NO_OFFSET, isinstance(gaze, GazeShift)
    if gaze.offset_angle:
        way = np.sum([step for name, step in _OFFSETS.items() if name in gaze.offset_direction], 0)
        offset = np.radians(gaze.offset_angle) * way / np.linalg.norm(way)
    return _sketch(gaze.target, partial(look, offset=offset, influence=gaze.influence, shift=shift), shift, outlook)


def look(toward: Floats, offset: Floats = _NO_OFFSET, influence: str | None = None, shift: bool = False) -> _Parts:
    """The parts of a gaze at a bearing. The `offset` is a yaw and a pitch."""
    (yaw, pitch, nearness), (aside, down) = toward.tolist(), offset.tolist()
    yaw, pitch = yaw + aside, min(max(pitch + down, -math.pi / 2), math.pi / 2)
    parts = {"eyes": np.array([yaw, pitch, nearness])}
    if influence != "EYES":
        parts["head"] = np.array([_HEAD_YAW_SHARE * yaw, _HEAD_PITCH_SHARE * pitch])
    if influence in _TRUNK_SHARES:
        parts["trunk"] = np.array(_TRUNK_SHARES[influence]) * yaw
    elif shift and "head" in parts:
        parts["trunk"] = np.zeros(2)  # The trunk does not stay turned toward what an earlier shift looked at.
    return parts


def sketch_head_direction(target: str, outlook: Outlook) -> Sketch:
    return _sketch(target, lambda toward: {"head": toward[:2], "faced": toward}, True, outlook)


def _sketch(target: str, parts_for: Callable[[Floats], _Parts], shift: bool, outlook: Outlook) -> Sketch:
    def sketch(outlook: Outlook) -> Sketch:
        spot = outlook.spot()
        parts = parts_for(bearing(outlook.locate(target), spot.body))
        eyes = parts.get("eyes", parts.get("faced", _NO_OFFSET))
        if abs(eyes[0]) > _FARTHEST_BEARING and spot.posture != "STANDING":
            raise Refusal(f'"{target}" is behind the character, who would have to stand up to turn round')
        # Even a look with the eyes alone takes longer when it is far, because the head has to help.
        turn = (_HEAD_TURN if "head" in parts else _EYE_TURN) + _TURN_PER_RADIAN * math.hypot(eyes[0], eyes[1])
        turn *= 1.3 if "trunk" in parts else 1
        # The eyes are there almost at once. Given too little time, the head and trunk follow after `ready`.
        there = Phase("end" if shift else "ready", turn, 0.1, 1.2 * turn)
        intent = Holding(parts, shift=shift, aim=Aim(outlook.identify(target), parts_for))
        back = (Phase.hold("relax", _HOLD), Phase("end", 1.1 * turn, 0.1, 1.3 * turn))
        return Sketch(intent, (there,)) if shift else Sketch(intent, (there, *back), ("gaze",))

    return facing(target, outlook, sketch, left=_LEFT_TO_THE_NECK, at_once=True)
