"""Where the eyes, head and trunk go and when: to each new target, and after a target that moves."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._intents import Act, Holding
from ecakit_motor._layers.holdings import Change, changes
from ecakit_motor._sketch.gaze import bearing, resting_bearing
from ecakit_motor._world.sight import Sight

PARTS = ("eyes", "head", "trunk")
PURSUIT = 0.1  # Seconds between the moments at which a moving target is looked for.

# How far each part comfortably turns on the next. Beyond that the next one helps, whatever the influence.
_EYES_LOW, _EYES_HIGH = np.radians([-34, -22]), np.radians([34, 30])
_STRAINED = 1.3
_NECK_YAW = np.radians(58)
_NECK_PITCH = np.radians([-62, 58])
_SPINE_TURN, _HIP_TURN = np.radians([45, 28])
_REST_SHARE = 0.85  # How far the resting head turns toward the viewer.

_LOST = np.radians(112)  # A target that goes further round than this is given up,
_STRAINING, _TURNING = np.radians(75), 1.5  # but in a look's first seconds the character is still turning to it.
_JUMP = np.radians(28)  # From one moment to the next. More cannot be pursued, and takes a new look.
_JUMPING = 0.5  # Seconds.
_HINDSIGHT = 0.5  # Seconds before the present from which a target is followed, so that the plan joins smoothly.


class Shift(NamedTuple):
    """`turns` are the head's yaw and pitch, and the turns of the spine and hips. One in `pursuit` is due at its end."""

    start: float
    end: float
    eyes: Floats
    turns: Floats
    pursuit: bool = False


class Looks(NamedTuple):
    first: Shift
    shifts: list[Shift]


def looks(acts: Sequence[Act[Holding]], sight: Sight, now: float, until: float) -> Looks:
    since = now - _HINDSIGHT
    states = [Change(-math.inf, -math.inf, {}, {}), *changes(acts, PARTS), Change(math.inf, math.inf, {}, {})]
    first, *shifts = (
        shift for state, later in pairwise(states) for shift in _follow(state, sight, since, min(later.start, until))
    )
    return Looks(first, shifts)


def _follow(state: Change, sight: Sight, since: float, until: float) -> Iterator[Shift]:
    sources = dict.fromkeys(state.sources.values())
    begin = max(state.start + PURSUIT, since)
    last = Shift(state.start, state.end, *_seen(state, sight, begin))
    yield last
    targets = [act.intent.aim.target for act in sources if act.intent.aim]
    spans = sight.traveling(targets, begin, until)
    ticks = {tick for a, b in spans for tick in range(math.floor(a / PURSUIT) + 1, math.floor(b / PURSUIT) + 2)}
    steps = {round(end / PURSUIT): start for start, end in sight.shifting(targets, begin, until)}
    steps |= {tick: (tick - 1) * PURSUIT for tick in ticks}
    for start, time in ((steps[tick], tick * PURSUIT) for tick in sorted(steps)):
        # What comes after the next change has set out would undo that.
        if time > until:
            break
        eyes, turns = _seen(state, sight, time)
        if max(np.abs(eyes - last.eyes)[:2].max(), np.abs(turns - last.turns).max()) > _JUMP:
            yield (last := Shift(time - PURSUIT, time + _JUMPING, eyes, turns))
        elif not (np.array_equal(eyes, last.eyes) and np.array_equal(turns, last.turns)):
            yield (last := Shift(start, time, eyes, turns, pursuit=True))


def _seen(state: Change, sight: Sight, time: float) -> tuple[Floats, Floats]:
    spot, parts = sight.spot(time), dict(state.parts)
    # The controls count from where the eyes of the standing body are, and a seated one has its own elsewhere.
    lowered = spot.body.limbs.between_eyes - spot.eyes
    for act in dict.fromkeys(state.sources.values()):
        if act.intent.aim:
            toward = bearing(sight.see(act.intent.aim.target, time) + lowered, spot.body)
            lost = abs(toward[0]) > _LOST and time > act.times["start"] + _TURNING
            if spot.settled > time and time <= act.times["start"] + _TURNING:
                toward[0] = np.clip(toward[0], -_STRAINING, _STRAINING)
            for part, value in act.intent.aim.parts(toward).items():
                if state.sources[part] is act:
                    parts[part] = value
                    if lost and spot.settled > -math.inf:
                        del parts[part]
    return _share(parts, resting_bearing(sight.see("camera", time) + lowered, spot.body))


def _share(parts: Mapping[str, Floats], viewer: Floats) -> tuple[Floats, Floats]:
    """The eyes' bearing and the turns. Eyes that were told nothing go where the head was told to face."""
    eyes = parts.get("eyes", parts.get("faced", viewer))
    head = parts.get("head", _REST_SHARE * viewer[:2])
    # Looking steeply up or down, eyes that also look aside would have to turn further than they can.
    room = np.array([np.cos(eyes[1]), 1])
    if "faced" in parts and np.array_equal(head, parts["faced"][:2]):
        room *= _STRAINED  # A head that was told where to face gives way only to eyes at their limit.
    head = np.clip(head, eyes[:2] - room * _EYES_HIGH, eyes[:2] - room * _EYES_LOW)
    spine, hips = parts.get("trunk", np.zeros(2))
    hips = np.clip(hips, -_HIP_TURN, _HIP_TURN)
    spine = np.clip(np.clip(spine, head[0] - hips - _NECK_YAW, head[0] - hips + _NECK_YAW), -_SPINE_TURN, _SPINE_TURN)
    yaw = np.clip(head[0], spine + hips - 1.2 * _NECK_YAW, spine + hips + 1.2 * _NECK_YAW)
    return eyes, np.array([yaw, np.clip(head[1], *_NECK_PITCH), spine, hips])
