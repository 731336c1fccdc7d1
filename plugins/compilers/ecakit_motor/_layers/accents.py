"""What goes with speech and looking by itself: blinks at pauses and gaze shifts, and nods and brows on stresses."""

from collections.abc import Iterator

import numpy as np

from ecakit_core.rig import FACE_INDEX
from ecakit_motor import _controls as c
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Nodding, Speaking
from ecakit_motor._kernels.idle import BLINK_CLOSING, BLINK_OPENING, BLINK_SHUT
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.gaze import shifts

_BROWS = [c.FACE.start + FACE_INDEX[name] for name in ("browInnerUp", "browOuterUpLeft", "browOuterUpRight")]
COLUMNS = [c.TALK, c.BLINK, c.HEAD_PITCH, c.HEAD_YAW, c.HEAD_ROLL, *_BROWS]
_TALKING, _BLINKING = np.eye(len(COLUMNS))[:2]

# Seconds.
_TALK_ONSET, _TALK_FADE = 0.4, 0.6
_PAUSE = 0.14
_BETWEEN_BLINKS = 2.4
_BETWEEN_ACCENTS = 0.75
_ACCENT = 0.62

_BLINKING_SHIFT = np.radians(22)  # People blink with most gaze shifts as large as this.
_SHORTEST_STRESSED_WORD = 4  # Letters; shorter words are mostly grammar.
_NOD, _NOD_ASIDE = np.radians([3.2, 1.4])
_BROW = 0.24


def plan_accents(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(COLUMNS)))
    speeches = agenda.of(Speaking)
    for act in speeches:
        # Slow at both ends, because it scales the head's wandering.
        curve.step(act.times["start"], act.times["start"] + _TALK_ONSET, _TALKING)
        curve.step(act.times["end"], act.times["end"] + _TALK_FADE, -_TALKING)
    if not agenda.lively:
        return curve
    last = -np.inf
    for time in sorted([*_gaze_blinks(agenda), *(time for act in speeches for time in _pauses(act))]):
        if time - last > _BETWEEN_BLINKS:
            curve.step(time, time + BLINK_CLOSING, _BLINKING)
            opening = time + BLINK_CLOSING + BLINK_SHUT
            curve.step(opening, opening + BLINK_OPENING, -_BLINKING)
            last = time
    nods = np.array([(act.times["start"], act.times["end"]) for act in agenda.of(Nodding)]).reshape(-1, 2)
    for act in speeches:
        random = np.random.default_rng(act.seed)
        for time in _stresses(act):
            start, end = max(time - _ACCENT / 2, act.times["start"]), time + _ACCENT / 2
            peak = np.zeros(len(COLUMNS))
            peak[2:5] = _NOD * random.uniform(0.4, 1), *random.uniform(-_NOD_ASIDE, _NOD_ASIDE, 2)
            peak[2:5] *= not ((nods[:, 0] < end) & (nods[:, 1] > start)).any()  # An intended nod has the head.
            peak[5:] = _BROW * max(random.uniform(-0.6, 1), 0)
            curve.bump(start, start + _ACCENT, peak)
    return curve


def _gaze_blinks(agenda: Agenda) -> Iterator[float]:
    last = agenda.viewer
    for shift in shifts(agenda):
        if np.hypot(*(shift.eyes - last)[:2]) > _BLINKING_SHIFT:
            yield shift.start
        last = shift.eyes


def _pauses(act: Act[Speaking]) -> Iterator[float]:
    words = act.intent.utterance.words
    for word, following in zip(words, [*words[1:], None], strict=False):
        if following is None or following.start - word.end > _PAUSE:
            yield act.times["start"] + word.end


def _stresses(act: Act[Speaking]) -> Iterator[float]:
    utterance, last = act.intent.utterance, -np.inf
    starts = [word.start for word in utterance.words]
    for phoneme in utterance.phonemes:
        if phoneme.stressed and starts and phoneme.start - last > _BETWEEN_ACCENTS:
            word = utterance.words[max(int(np.searchsorted(starts, phoneme.start, "right")) - 1, 0)]
            if len(word.text) >= _SHORTEST_STRESSED_WORD:
                last = phoneme.start
                yield act.times["start"] + (phoneme.start + phoneme.end) / 2
