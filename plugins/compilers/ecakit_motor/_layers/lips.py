"""Lips from phonemes. Each sound blends into its neighbors by dominance, but p, b and m always close the lips."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ecakit_core.rig import VISEMES
from ecakit_core.rotation import Floats
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Speaking
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._tables import read_table


class _Shape(NamedTuple):
    weights: Floats
    dominance: float
    vowel: bool = False


@lru_cache(maxsize=64)
def _read_shapes(replaced: tuple[tuple[str, str], ...]) -> dict[str, _Shape]:
    """By IPA symbol. A symbol that is given another viseme stays the vowel or consonant that it was."""
    shapes: dict[str, _Shape] = {}
    plain = {"viseme_sil": _Shape(np.zeros(len(VISEMES)), 1.0)}
    for name, row in _TABLE.items():
        weights = row["strength"] * (np.array(VISEMES) == f"viseme_{name}")
        plain[f"viseme_{name}"] = _Shape(weights, row["dominance"])
        for kind in ("consonants", "vowels"):
            shapes |= dict.fromkeys(row.get(kind, "").split(), _Shape(weights, row["dominance"], kind == "vowels"))
    for symbol, viseme in replaced:
        shapes[symbol] = plain[viseme]._replace(vowel=symbol in shapes and shapes[symbol].vowel)
    return shapes


_TABLE = read_table("visemes")
_SILENCE = _Shape(np.zeros(len(VISEMES)), 1.0)
_YIELDING = _Shape(np.zeros(len(VISEMES)), 0.0)
_CLOSED, _ON_TEETH = VISEMES.index("viseme_PP"), VISEMES.index("viseme_FF")

# Seconds. A change of shape starts before the sound does.
_LEAD, _LAG = 0.075, 0.045
_QUICK = 0.025
_OPENING, _CLOSING = 0.12, 0.16  # Out of silence, and into it.
_CLOSURE_LEAD, _RELEASE = 0.075, 0.085
_SHORTEST_CLOSURE = 0.04  # So that even at 25 frames a second one frame has the lips shut.
_SHORTEST_PAUSE = 0.09  # The lips do not relax in less.
_UNSTRESSED = 0.8  # Of a vowel's full shape.
_FIRST_OF_DIPHTHONG = 1.6  # Times as long as its second half.


class _Sound(NamedTuple):
    start: float
    end: float
    shape: _Shape
    strength: float
    streamed: bool = False


def plan_lips(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(VISEMES)))
    sounds: list[_Sound] = []
    table = _read_shapes(agenda.visemes)
    for act in agenda.of(Speaking):
        for sound in _sounds(act, table):
            if sounds and sound.start - sounds[-1].end > _SHORTEST_PAUSE:
                sounds.append(_Sound(sounds[-1].end, sound.start, _SILENCE, 1.0))
            sounds.append(sound)
    if not sounds:
        return curve
    first, last = sounds[0].start, sounds[-1].end
    sounds = [_Sound(first, first, _SILENCE, 1.0), *sounds, _Sound(last, last, _SILENCE, 1.0)]
    windows = np.array([_window(before, after) for before, after in pairwise(sounds)])
    # With starts and ends both in order, the overlapping steps always give a blend of the shapes, never an excess.
    ends = np.minimum.accumulate(windows[::-1, 1])[::-1]
    starts = np.minimum(np.maximum.accumulate(windows[:, 0]), ends)
    curve.steps(starts, ends, np.diff(_targets(sounds), axis=0))
    return curve


def _sounds(act: Act[Speaking], table: Mapping[str, _Shape]) -> list[_Sound]:
    phonemes, offset = act.intent.utterance.phonemes, act.times["start"]
    stress_known = any(phoneme.stressed for phoneme in phonemes)
    sounds = []
    for phoneme in phonemes:
        shapes = _spell_out(phoneme.symbol, table) or [_YIELDING]
        shares = [0.0, *(_FIRST_OF_DIPHTHONG + n for n in range(len(shapes)))]
        edges = [offset + phoneme.start + (phoneme.end - phoneme.start) * share / shares[-1] for share in shares]
        weak = stress_known and not phoneme.stressed
        sounds += [
            _Sound(float(start), float(end), shape, _UNSTRESSED if weak and shape.vowel else 1.0, act.intent.streamed)
            for start, end, shape in zip(edges, edges[1:], shapes, strict=False)
        ]
    return sounds


def _spell_out(symbol: str, table: Mapping[str, _Shape]) -> list[_Shape]:
    """The shapes of a symbol's parts, the longest known first. Accents and other marks change no shape."""
    if symbol in table:
        return [table[symbol]]
    letters = "".join(x for x in unicodedata.normalize("NFD", symbol) if not unicodedata.combining(x))
    shapes = []
    while letters:
        part = letters[:2] if letters[:2] in table else letters[0]
        shapes += [table[part]] if part in table else []
        letters = letters[len(part) :]
    return shapes


def _targets(sounds: Sequence[_Sound]) -> Floats:
    """Each sound's weights. What it does not insist on comes from the next vowel, or in a pause's stead the last."""
    own = np.array([sound.shape.weights * sound.strength for sound in sounds])
    vowels = np.zeros_like(own)
    for order, share in ((range(len(sounds)), 0.3), (range(len(sounds) - 1, -1, -1), 0.55)):
        nearest = own[0]
        for n in order:
            if sounds[n].shape.vowel or sounds[n].shape is _SILENCE:
                nearest = own[n]
            vowels[n] += share * nearest
    dominance = np.array([1.0 if sound.shape.vowel else sound.shape.dominance for sound in sounds])[:, None]
    targets: Floats = dominance * own + (1 - dominance) * vowels
    return targets


def _window(before: _Sound, after: _Sound) -> tuple[float, float]:
    """When the lips go from one sound's shape to the next."""

    def padding(sound: _Sound) -> float:
        return max(_SHORTEST_CLOSURE - (sound.end - sound.start), 0) / 2

    if after.streamed or before.streamed:
        # The next sound is not known until it comes, so the lips catch up, and do not take a gap for silence.
        if after.streamed:
            return after.start - _QUICK, after.start + _QUICK
        return before.end + _LAG, before.end + _CLOSING
    if after.shape.weights[_CLOSED]:
        shut = after.start - padding(after)
        return (before.end if before.shape.weights[_CLOSED] else shut - _CLOSURE_LEAD), shut
    if before.shape.weights[_CLOSED]:
        released = before.end + padding(before)
        return released, released + _RELEASE
    if after.shape.weights[_ON_TEETH]:
        touching = after.start + (after.end - after.start) / 3
        return touching - 1.2 * _CLOSURE_LEAD, touching
    if before.shape.weights[_ON_TEETH]:
        released = before.end - (before.end - before.start) / 3
        return released, released + 1.2 * _RELEASE
    if before.shape is _SILENCE:
        return after.start - _OPENING, after.start + _LAG / 2
    if after.shape is _SILENCE:
        return before.end - _LAG / 2, before.end + _CLOSING
    return after.start - _LEAD, after.start + _LAG
