"""What goes with speech and looking by itself: blinks at pauses and gaze shifts, and nods and brows on accents."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Holding, Nodding, Speaking
from ecakit_motor._kernels.idle import BLINK_CLOSING, BLINK_OPENING, BLINK_SHUT
from ecakit_motor._layers.agenda import Agenda

_BROWS = [c.FACE.start + FACE_INDEX[name] for name in ("browInnerUp", "browOuterUpLeft", "browOuterUpRight")]
COLUMNS = [c.TALK, c.BLINK, c.HEAD_PITCH, c.HEAD_YAW, c.HEAD_ROLL, *_BROWS]
_TALKING, _BLINKING = np.eye(len(COLUMNS))[:2]

# Seconds.
_TALK_ONSET, _TALK_FADE = 0.4, 0.6
_PAUSE = 0.14
_BETWEEN_BLINKS = 2.4
_ACCENT = 0.62

_BLINKING_SHIFT = np.radians(22)  # People blink with most gaze shifts as large as this,
_CASUAL_BLINK = 0.3  # but with only this share of idle glances.
_NOD, _NOD_ASIDE = math.radians(4.0), math.radians(1.4)
_BROW = 0.36
_SCRAMBLE = 1618.034


def plan_accents(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(COLUMNS)))
    speeches = agenda.of(Speaking)
    steps: list[tuple[float, float, Floats]] = []
    for start, end in _talking(speeches):
        # Slow at both ends, because it scales the head's wandering.
        steps += [(start, start + _TALK_ONSET, _TALKING), (end, end + _TALK_FADE, -_TALKING)]
    levels, last = agenda.temperament.levels, -math.inf
    for time in sorted([*_gaze_blinks(agenda), *(time for act in speeches for time in _pauses(act))]):
        if time - last > _BETWEEN_BLINKS and _lot(time) < levels.blink:
            opening = time + BLINK_CLOSING + BLINK_SHUT
            steps += [(time, time + BLINK_CLOSING, _BLINKING), (opening, opening + BLINK_OPENING, -_BLINKING)]
            last = time
    if steps:
        curve.steps(*map(np.array, zip(*steps, strict=True)))
    nods = [act.times for act in agenda.of(Nodding)]
    for act in (act for act in speeches if act.intent.accents):
        lots = np.random.default_rng(act.seed).random((len(act.intent.accents), 3)).tolist()
        for (time, strength), (yaw, roll, brows) in zip(act.intent.accents, lots, strict=True):
            start = act.times["start"] + max(time - _ACCENT / 2, 0)
            end = start + _ACCENT
            head = [_NOD * (0.3 + 0.7 * strength), _NOD_ASIDE * (2 * yaw - 1), _NOD_ASIDE * (2 * roll - 1)]
            if any(nod["start"] < end and nod["end"] > start for nod in nods):
                head = [0.0] * 3  # An intended nod has the head.
            raised = [_BROW * strength**2 * (0.7 + 0.3 * brows)] * len(_BROWS)
            curve.bump(start, end, levels.accents * np.array([0, 0, *head, *raised]))
    return curve


def _gaze_blinks(agenda: Agenda) -> Iterator[float]:
    last = agenda.looks.first.eyes.tolist()[:2]
    casual = {time for act in agenda.of(Holding) if act.intent.incidental for time in act.times.values()}
    for shift in agenda.looks.shifts:
        eyes = shift.eyes.tolist()[:2]
        if math.dist(eyes, last) > _BLINKING_SHIFT and (shift.start not in casual or _lot(shift.start) < _CASUAL_BLINK):
            yield shift.start
        last = eyes


def _lot(time: float) -> float:
    """From 0 to 1. The digits of a time are as good as chance, and the same whenever it is planned again."""
    return time * _SCRAMBLE % 1


def _pauses(act: Act[Speaking]) -> list[float]:
    words = act.intent.utterance.words
    before = [word for word, following in pairwise(words) if following.start - word.end > _PAUSE]
    return [act.times["start"] + word.end for word in (*before, *words[-1:])]


def _talking(speeches: list[Act[Speaking]]) -> list[list[float]]:
    """The start and end of each stretch of talk. A stream is many short acts, of which the silent ones are no talk."""
    stretches: list[list[float]] = []
    for act in speeches:
        if stretches and act.intent.utterance.phonemes and act.times["start"] < stretches[-1][1] + _TALK_ONSET:
            stretches[-1][1] = max(stretches[-1][1], act.times["end"])
        elif act.intent.utterance.phonemes:
            stretches.append([act.times["start"], act.times["end"]])
    return stretches
