"""Sketches of postures."""

from dataclasses import replace
from functools import cache

import numpy as np

from ecakit_core.behavior import Pose, Posture, PostureShift
from ecakit_core.errors import unknown
from ecakit_core.form import Parallel, Static
from ecakit_core.rotation import Floats
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._arms.stroke import solve_stroke
from ecakit_motor._body import Body
from ecakit_motor._controls import LEFT, RIGHT
from ecakit_motor._forms.layout import lay_out
from ecakit_motor._forms.reading import Reading
from ecakit_motor._intents import Holding, Playing
from ecakit_motor._legs.footing import Footing
from ecakit_motor._legs.stances import sketch_stance
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch
from ecakit_motor._tables import read_table
from ecakit_motor._world.outlook import Outlook

_TABLE = read_table("postures")
_ARM_PARTS = {"LEFT_ARM": (LEFT,), "RIGHT_ARM": (RIGHT,)}
_LEG_PARTS = {"LEFT_LEG": LEFT, "RIGHT_LEG": RIGHT}
_CHANGE, _QUICKEST, _HOLD = 1.2, 0.3, 2.0  # Seconds. Given too little time, a limb arrives late.


def sketch_posture(posture: Posture | PostureShift, outlook: Outlook, clips: Clips) -> Sketch:
    body = clips.body
    parts: dict[str, Floats] = {}
    shortfalls: list[Refusal] = []
    played: list[Playing] = []
    quickest, at_ease = _QUICKEST, posture.stance == "STANDING" and not posture.poses
    if at_ease:
        parts = {
            "lean": np.zeros(1),
            "feet": np.zeros(6),
            "crossed": np.zeros(2),
            **dict.fromkeys(ARM_NAMES, resting_arm(body)),
        }
    for pose in posture.poses:
        if entry := clips.find(pose.lexeme):
            playing, fade, notes = clips.pose(entry, pose.part)
            played.append(playing)
            quickest, shortfalls = max(quickest, fade), [*shortfalls, *notes]
        else:
            parts |= _parts(pose, body, clips)
    intent = Holding(parts, shift=isinstance(posture, PostureShift), clips=tuple(played), at_ease=at_ease)
    change, hold = max(_CHANGE, quickest), max([_HOLD, *(each.reel.period / each.speed for each in played)])
    phases = (Phase("ready", change, quickest), Phase.hold("relax", hold), Phase("end", change, quickest))
    stance = posture.stance or ("SITTING" if posture.seat else None)
    if any("LEGS" in playing.parts for playing in played):
        stance = stance and "STANDING"  # The clip has the stance in it, and sets out from standing.
    if stance and (legs := sketch_stance(stance, posture.seat, outlook, None if intent.shift else hold)):
        return replace(legs, intent=intent if parts or played else None, shortfalls=tuple(shortfalls))
    feet: dict[str, Floats] = {part: parts[part] for part in ("feet", "crossed") if part in parts}
    deed = Footing(Holding(feet)) if feet and not intent.shift and not at_ease else None
    return Sketch(intent, phases[2:] if intent.shift else phases, shortfalls=tuple(shortfalls), deed=deed)


def _parts(pose: Pose, body: Body, clips: Clips) -> dict[str, Floats]:
    """The lexeme says what moves; the part only picks one arm or leg."""
    part, name = pose.part.upper(), _TABLE["aliases"].get(pose.lexeme.upper(), pose.lexeme.upper())
    if name in _TABLE["arms"]:
        return {ARM_NAMES[side]: _arm(name, side, body) for side in _ARM_PARTS.get(part, (LEFT, RIGHT))}
    if name in _TABLE["legs"]:
        feet = np.insert(np.array(_TABLE["legs"][name]["feet"]), 1, 0, axis=1) * body.trunk_scale
        if part == "LEFT_LEG":
            feet = feet[::-1] * [-1, 1, 1]
        if part in _LEG_PARTS and name == "LEGS_OPEN":
            feet[1 - _LEG_PARTS[part]] = 0
        over = LEFT if part == "LEFT_LEG" else RIGHT
        return {"feet": feet.ravel(), "crossed": np.eye(2)[over] * (name == "LEGS_CROSSED")}
    if name in _TABLE["leans"]:
        return {"lean": np.radians([_TABLE["leans"][name]])}
    raise Refusal(unknown("pose", pose.lexeme, [*_TABLE["arms"], *_TABLE["legs"], *_TABLE["leans"], *clips.names()]))


@cache
def _arm(name: str, side: int, body: Body) -> Floats:
    slots = dict(_TABLE["arms"][name])
    left = slots.pop("left", {})
    if not slots:
        return resting_arm(body)
    form = Parallel(tuple(Static(slot, value) for slot, value in (slots | left if side == LEFT else slots).items()))
    controls: Floats = solve_stroke(lay_out(form, RIGHT, Reading(body)), body).arms[RIGHT][0]
    return controls
