"""What goes with speech and looking by itself: blinks at pauses and gaze shifts, and nods and brows on accents."""

from collections.abc import Iterator

import numpy as np

from ecakit_core.rig import FACE_INDEX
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
_NOD, _NOD_ASIDE = np.radians([4.0, 1.4])
_BROW = 0.36
_SCRAMBLE = 1618.034


def plan_accents(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(COLUMNS)))
    speeches = agenda.of(Speaking)
    for start, end in _talking(speeches):
        # Slow at both ends, because it scales the head's wandering.
        curve.step(start, start + _TALK_ONSET, _TALKING)
        curve.step(end, end + _TALK_FADE, -_TALKING)
    levels, last = agenda.temperament.levels, -np.inf
    for time in sorted([*_gaze_blinks(agenda), *(time for act in speeches for time in _pauses(act))]):
        if time - last > _BETWEEN_BLINKS and _lot(time) < levels.blink:
            curve.step(time, time + BLINK_CLOSING, _BLINKING)
            opening = time + BLINK_CLOSING + BLINK_SHUT
            curve.step(opening, opening + BLINK_OPENING, -_BLINKING)
            last = time
    nods = np.array([(act.times["start"], act.times["end"]) for act in agenda.of(Nodding)]).reshape(-1, 2)
    for act in (act for act in speeches if act.intent.accents):
        random = np.random.default_rng(act.seed)
        for time, strength in act.intent.accents:
            start = act.times["start"] + max(time - _ACCENT / 2, 0)
            end = start + _ACCENT
            peak = np.zeros(len(COLUMNS))
            peak[2:5] = _NOD * (0.3 + 0.7 * strength), *random.uniform(-_NOD_ASIDE, _NOD_ASIDE, 2)
            peak[2:5] *= not ((nods[:, 0] < end) & (nods[:, 1] > start)).any()  # An intended nod has the head.
            peak[5:] = _BROW * strength**2 * random.uniform(0.7, 1)
            curve.bump(start, end, levels.accents * peak)
    return curve


def _gaze_blinks(agenda: Agenda) -> Iterator[float]:
    last = agenda.looks.first.eyes
    casual = {time for act in agenda.of(Holding) if act.intent.incidental for time in act.times.values()}
    for shift in agenda.looks.shifts:
        if np.hypot(*(shift.eyes - last)[:2]) > _BLINKING_SHIFT and (
            shift.start not in casual or _lot(shift.start) < _CASUAL_BLINK
        ):
            yield shift.start
        last = shift.eyes


def _lot(time: float) -> float:
    """From 0 to 1. The digits of a time are as good as chance, and the same whenever it is planned again."""
    return time * _SCRAMBLE % 1


def _pauses(act: Act[Speaking]) -> Iterator[float]:
    words = act.intent.utterance.words
    for word, following in zip(words, [*words[1:], None], strict=False):
        if following is None or following.start - word.end > _PAUSE:
            yield act.times["start"] + word.end


def _talking(speeches: list[Act[Speaking]]) -> list[list[float]]:
    """The start and end of each stretch of talk. A stream is many short acts, of which the silent ones are no talk."""
    stretches: list[list[float]] = []
    for act in speeches:
        if stretches and act.intent.utterance.phonemes and act.times["start"] < stretches[-1][1] + _TALK_ONSET:
            stretches[-1][1] = max(stretches[-1][1], act.times["end"])
        elif act.intent.utterance.phonemes:
            stretches.append([act.times["start"], act.times["end"]])
    return stretches
