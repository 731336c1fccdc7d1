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
_EYES_ASIDE, _EYES_UP, _EYES_DOWN = map(math.radians, (34, 22, 30))
_STRAINED = 1.3
_NECK_YAW, _NECK_UP, _NECK_DOWN = map(math.radians, (58, 62, 58))
_SPINE_TURN, _HIP_TURN = map(math.radians, (45, 28))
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
    states = [Change(-math.inf, -math.inf, {}, {}), *changes(acts, PARTS)]
    # A look that comes or goes under another changes nothing.
    states[1:] = [state for earlier, state in pairwise(states) if state.sources != earlier.sources]
    states.append(Change(math.inf, math.inf, {}, {}))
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
    spans, shifting = sight.traveling(targets, begin, until), sight.shifting(targets, begin, until)
    if not spans and not shifting:
        return
    ticks = {tick for a, b in spans for tick in range(math.floor(a / PURSUIT) + 1, math.floor(b / PURSUIT) + 2)}
    steps = {round(end / PURSUIT): start for start, end in shifting}
    steps |= {tick: (tick - 1) * PURSUIT for tick in ticks}
    for start, time in ((steps[tick], tick * PURSUIT) for tick in sorted(steps)):
        # What comes after the next change has set out would undo that.
        if time > until:
            break
        eyes, turns = _seen(state, sight, time)
        turned = [*(eyes - last.eyes).tolist()[:2], *(turns - last.turns).tolist()]
        if max(map(abs, turned)) > _JUMP:
            yield (last := Shift(time - PURSUIT, time + _JUMPING, eyes, turns))
        elif any(turned) or eyes[2] != last.eyes[2]:
            yield (last := Shift(start, time, eyes, turns, pursuit=True))


def _seen(state: Change, sight: Sight, time: float) -> tuple[Floats, Floats]:
    spot, parts = sight.spot(time), dict(state.parts)
    # The controls count from where the eyes of the standing body are, and a seated one has its own elsewhere.
    moved = spot.eyes_moved
    for act in dict.fromkeys(state.sources.values()):
        if act.intent.aim:
            toward = bearing(sight.see(act.intent.aim.target, time) - moved, spot.body)
            lost = abs(toward[0]) > _LOST and time > act.times["start"] + _TURNING
            if spot.settled > time and time <= act.times["start"] + _TURNING:
                toward[0] = _near(toward[0], 0, _STRAINING)
            for part, value in act.intent.aim.parts(toward).items():
                if state.sources[part] is act:
                    parts[part] = value
                    if lost and spot.settled > -math.inf:
                        del parts[part]
    if "head" not in parts or ("eyes" not in parts and "faced" not in parts):
        viewer = resting_bearing(sight.see("camera", time) - moved, spot.body)
        parts = {"eyes": parts.get("faced", viewer), "head": _REST_SHARE * viewer[:2], **parts}
    return _share(parts)


def _share(parts: Mapping[str, Floats]) -> tuple[Floats, Floats]:
    """The eyes' bearing and the turns. Eyes that were told nothing go where the head was told to face."""
    eyes = parts["eyes"] if "eyes" in parts else parts["faced"]
    (eye_yaw, eye_pitch, _), (yaw, pitch) = eyes.tolist(), parts["head"].tolist()
    # A head that was told where to face gives way only to eyes at their limit.
    room = _STRAINED if "faced" in parts and [yaw, pitch] == parts["faced"].tolist()[:2] else 1.0
    # Looking steeply up or down, eyes that also look aside would have to turn further than they can.
    yaw = _near(yaw, eye_yaw, room * math.cos(eye_pitch) * _EYES_ASIDE)
    pitch = min(max(pitch, eye_pitch - room * _EYES_DOWN), eye_pitch + room * _EYES_UP)
    spine, hips = parts["trunk"].tolist() if "trunk" in parts else (0.0, 0.0)
    hips = _near(hips, 0, _HIP_TURN)
    spine = _near(_near(spine, yaw - hips, _NECK_YAW), 0, _SPINE_TURN)
    yaw, pitch = _near(yaw, spine + hips, 1.2 * _NECK_YAW), min(max(pitch, -_NECK_UP), _NECK_DOWN)
    return eyes, np.array([yaw, pitch, spine, hips])


def _near(angle: float, middle: float, most: float) -> float:
    return min(max(angle, middle - most), middle + most)
