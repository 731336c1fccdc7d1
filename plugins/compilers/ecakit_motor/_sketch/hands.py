"""Sketches of gestures and pointing."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ecakit_core.behavior import Gesture, Pointing
from ecakit_core.rotation import Floats, about, rotate
from ecakit_motor import _controls as c
from ecakit_motor._arms.aim import choose_aim, follow
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._arms.score import Score, lay_out
from ecakit_motor._arms.stroke import solve_stroke
from ecakit_motor._arms.travel import Travel, least_stretch
from ecakit_motor._body import Body
from ecakit_motor._intents import Stroke
from ecakit_motor._kernels.chain import Y
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.gesticon import Entry, Gesticon
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch

_SIDES = {"LEFT_HAND": (c.LEFT,), "RIGHT_HAND": (c.RIGHT,), "BOTH_HANDS": (c.LEFT, c.RIGHT)}
_RETRACTION = 1.4  # Times as long as the preparation.
_GIVE = 1.25  # How much a movement slows to fill its time before the hand waits instead.
_HEAD_ONLY = (0.35, 0.2)  # Natural and least seconds to get ready, when no arm has to travel.
_TRUNK_SECONDS = 1.1  # The least for the trunk, per root of a radian; a quicker one would whip the hands about.

_THRUST_SECONDS = 0.2
_POINTING_HOLD = 0.7  # Seconds.
_POINTING_TURN = 0.18  # The chest's share of a target's bearing.
_WORST_AIM = np.radians(20)


def sketch_gesture(gesture: Gesture, body: Body, gesticon: Gesticon) -> Sketch:
    if gesture.form is not None:
        # A form in a script means the sides that it names, so it is not mirrored.
        score = lay_out(gesture.form, c.LEFT if gesture.mode == "LEFT_HAND" else c.RIGHT, body)
        both = gesture.mode == "BOTH_HANDS" and len(score.sides()) == 1
        return _sketch_score(score.doubled() if both else score, body, Entry.speed, Entry.hold)
    entry = gesticon.find(gesture.lexeme)
    sketch = _sketch_entry(entry, gesture.mode or ("BOTH_HANDS" if entry.both else "RIGHT_HAND"), body)
    if gesture.mode is None and len(sketch.claims) == 1:
        return replace(sketch, otherwise=lambda: _sketch_entry(entry, "LEFT_HAND", body))
    return sketch


def sketch_pointing(pointing: Pointing, target: Floats, body: Body) -> Sketch:
    if pointing.mode:
        return _sketch_aim(pointing.target, target, _SIDES[pointing.mode], body)
    nearer = c.LEFT if target[0] > 0.1 * abs(target[2]) else c.RIGHT
    sketch = _sketch_aim(pointing.target, target, (nearer,), body)
    return replace(sketch, otherwise=lambda: _sketch_aim(pointing.target, target, (1 - nearer,), body))


@lru_cache(maxsize=1024)
def _sketch_entry(entry: Entry, mode: str, body: Body) -> Sketch:
    score = lay_out(entry.form, c.RIGHT, body)
    if mode == "LEFT_HAND":
        score = score.mirrored()
    elif mode == "BOTH_HANDS" and len(score.sides()) == 1:
        score = score.doubled()
    return _sketch_score(score, body, entry.speed, entry.hold)


def _sketch_score(score: Score, body: Body, speed: float, hold: float) -> Sketch:
    if not score.tracks:
        raise Refusal("the gesture's form is empty")
    return _sketch_stroke(solve_stroke(score, body), body, speed, hold)


def _sketch_aim(name: str, target: Floats, sides: tuple[int, ...], body: Body) -> Sketch:
    times = np.linspace(0, _THRUST_SECONDS, 9)
    along = np.zeros((len(times), c.BODY.stop))
    along[:, c.TURN] = turn = _POINTING_TURN * np.arctan2(target[0], max(target[2], 0) + 0.3)
    arms = {}
    for side in sides:
        seen = rotate(about(Y, -turn), target) * c.MIRROR[side]
        pose, missed = choose_aim(seen, body)
        if missed > _WORST_AIM:
            hand = ARM_NAMES[side].replace("_", " ")
            raise Refusal(f'the {hand} cannot point at "{name}"; move the target, or turn the character to face it')
        arms[side] = follow(pose, seen, np.tile(seen, (len(times), 1)), withdrawal(times / times[-1]), body)
    return _sketch_stroke(Stroke(times, _THRUST_SECONDS, arms, along, target, exact=True), body, 1.0, _POINTING_HOLD)


def withdrawal(progress: Floats) -> Floats:
    """How much of a pointing stroke is still to come."""
    remaining: Floats = (1 + np.cos(np.pi * np.clip(progress, 0, 1))) / 2
    return remaining


def _sketch_stroke(stroke: Stroke, body: Body, speed: float, hold: float) -> Sketch:
    rest, arms = resting_arm(body), stroke.arms.values()
    least = max([0.5, *(least_stretch(stroke.times, controls, body) for controls in arms)])
    natural = max(1 / speed, least)

    def travel(until: str, row: int, slower: float) -> Phase:
        ways = [Travel(rest, arm[0], body) if row == 0 else Travel(arm[-1], rest, body) for arm in arms]
        trunk = _TRUNK_SECONDS * float(np.abs(stroke.along[row, [c.TURN, c.LEAN, c.BEND]]).max()) ** 0.5
        seconds = slower * max([_HEAD_ONLY[0], 1.2 * trunk, *(way.natural for way in ways)])
        return Phase(until, seconds, max([_HEAD_ONLY[1], trunk, *(way.least for way in ways)]), _GIVE * seconds)

    def part(until: str, seconds: float) -> Phase:
        return Phase(until, natural * seconds, least * seconds, _GIVE * natural * seconds)

    phases = (
        travel("ready", 0, 1.0),
        Phase.hold("strokeStart", wait=0.01),
        part("stroke", stroke.apex),
        part("strokeEnd", float(stroke.times[-1]) - stroke.apex),
        Phase.hold("relax", hold),
        travel("end", -1, _RETRACTION),
    )
    return Sketch(stroke, phases, tuple(ARM_NAMES[side] for side in stroke.arms))
