"""Lips from phonemes. Each sound blends into its neighbors by dominance, but p, b and m always close the lips."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import VISEMES
from ecakit_core.rotation import Floats
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Speaking
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.visemes import DOMINANCE, SILENCE, VOWEL, WEIGHTS, Spelling, spelling

_CLOSED, _ON_TEETH = ((WEIGHTS[:, VISEMES.index(name)] > 0).tolist() for name in ("viseme_PP", "viseme_FF"))
_COLORING = VOWEL | (np.arange(len(VOWEL)) == SILENCE)

# Seconds. A change of shape starts before the sound does.
_LEAD, _LAG = 0.075, 0.045
_QUICK = 0.025
_OPENING, _CLOSING = 0.12, 0.16  # Out of silence, and into it.
_CLOSURE_LEAD, _RELEASE = 0.075, 0.085
_SHORTEST_CLOSURE = 0.04  # So that even at 25 frames a second one frame has the lips shut.
_SHORTEST_PAUSE = 0.09  # The lips do not relax in less.
_UNSTRESSED = 0.8  # Of a vowel's full shape.
_FROM_LAST, _FROM_NEXT = 0.3, 0.55  # Of the vowels' shapes, in a consonant that yields.

_Sound = tuple[float, float, int, bool, bool]
"""Its start, end and shape, and whether it is weak and streamed. Plain, as a sentence has a hundred."""


def plan_lips(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(VISEMES)))
    sounds = _sounds(agenda.of(Speaking), spelling(agenda.visemes))
    if not sounds:
        return curve
    starts, ends = map(np.array, zip(*[_window(before, after) for before, after in pairwise(sounds)], strict=True))
    # With starts and ends both in order, the overlapping steps always give a blend of the shapes, never an excess.
    ends = np.minimum.accumulate(ends[::-1])[::-1]
    starts = np.minimum(np.maximum.accumulate(starts), ends)
    _, _, shapes, weak, _ = zip(*sounds, strict=True)
    targets = _targets(np.array(shapes), np.array(weak))
    curve.steps(starts, ends, targets[1:] - targets[:-1])
    return curve


def _sounds(acts: Sequence[Act[Speaking]], table: Spelling) -> list[_Sound]:
    """With silence before, after and in each pause."""
    sounds: list[_Sound] = []
    for act in acts:
        phonemes, offset, streamed = act.intent.utterance.phonemes, act.times["start"], act.intent.streamed
        stress_known = any(phoneme.stressed for phoneme in phonemes)
        for phoneme in phonemes:
            start, length = offset + phoneme.start, phoneme.end - phoneme.start
            if not sounds or start - sounds[-1][1] > _SHORTEST_PAUSE:
                sounds.append((sounds[-1][1] if sounds else start, start, SILENCE, False, False))
            weak = stress_known and not phoneme.stressed
            for shape, first, last in table.parts(phoneme.symbol):
                sounds.append((start + length * first, start + length * last, shape, weak, streamed))
    return [*sounds, (sounds[-1][1], sounds[-1][1], SILENCE, False, False)] if sounds else []


def _targets(shapes: NDArray[np.intp], weak: NDArray[np.bool_]) -> Floats:
    """Each sound's weights. What it does not insist on comes from the vowels or pauses on either side."""
    own = WEIGHTS[shapes] * np.where(weak & VOWEL[shapes], _UNSTRESSED, 1.0)[:, None]
    coloring = _COLORING[shapes]
    colors, before = own[coloring], coloring.cumsum() - 1
    vowels = _FROM_LAST * colors[before] + _FROM_NEXT * colors[before + ~coloring]
    dominance = DOMINANCE[shapes][:, None]
    targets: Floats = dominance * own + (1 - dominance) * vowels
    return targets


def _window(before: _Sound, after: _Sound) -> tuple[float, float]:
    """When the lips go from one sound's shape to the next."""
    (began, ended, old, _, was_streamed), (start, end, new, _, streamed) = before, after
    # The next sound of a stream is not known until it comes, so the lips catch up, and do not take a gap for silence.
    if streamed:
        return start - _QUICK, start + _QUICK
    if was_streamed:
        return ended + _LAG, ended + _CLOSING
    if _CLOSED[new]:
        shut = start - _padding(end - start)
        return (ended if _CLOSED[old] else shut - _CLOSURE_LEAD), shut
    if _CLOSED[old]:
        released = ended + _padding(ended - began)
        return released, released + _RELEASE
    if _ON_TEETH[new]:
        touching = start + (end - start) / 3
        return touching - 1.2 * _CLOSURE_LEAD, touching
    if _ON_TEETH[old]:
        released = ended - (ended - began) / 3
        return released, released + 1.2 * _RELEASE
    if old == SILENCE:
        return start - _OPENING, start + _LAG / 2
    if new == SILENCE:
        return ended - _LAG / 2, ended + _CLOSING
    return start - _LEAD, start + _LAG


def _padding(closure: float) -> float:
    return max(_SHORTEST_CLOSURE - closure, 0) / 2
