"""Where speech meets silence. Engines and aligners are least exact there, so the sound itself decides."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ecakit_core.speech import Phoneme, Sound, Utterance, Word
from ecakit_espeakng import _ipa
from ecakit_espeakng._phones import CLOSURE
from ecakit_espeakng._signal import cut

# Seconds over which loudness is measured.
_FRAME = 0.005
# A frame 36 dB below the loudest is silence: under a weak "f", and over a neural voice's breath.
_QUIET = 10 ** (-36 / 20)
# Seconds that an edge may move into a pause. A sound that goes on for longer is a breath or noise.
_REACH = 0.15
# Seconds that are left of a phoneme whose sound is too faint to find.
_SHORTEST = 0.03
# Seconds. A shorter gap between phonemes is rounding, not a pause.
_SHORTEST_PAUSE = 0.02


def words_from(text: str, spans: Sequence[tuple[int, int]], phonemes: Sequence[Phoneme]) -> tuple[Word, ...]:
    """The words, given the span of the word that each phoneme belongs to."""
    words = []
    for span, group in groupby(zip(spans, phonemes, strict=True), lambda pair: pair[0]):
        own = [phoneme for _, phoneme in group]
        words.append(Word(text[slice(*span)], span, own[0].start, own[-1].end))
    return tuple(words)


def trim(utterance: Utterance) -> Utterance:
    """Fits the phonemes beside each pause to the sound, and leaves 50 ms of silence or closure at each end."""
    if not utterance.phonemes:
        return utterance
    sound = utterance.sound
    fitted = _fit(utterance.phonemes, _loud(sound))
    first = round((fitted[0].start - (0 if _closes(fitted[0]) else CLOSURE)) * sound.rate)
    last = round((fitted[-1].end + CLOSURE) * sound.rate)
    shift = first / sound.rate
    phonemes = [replace(p, start=max(0.0, p.start - shift), end=p.end - shift) for p in fitted]
    owners = _owners(utterance)
    words = []
    for word, group in groupby(zip(owners, phonemes, strict=False), lambda pair: pair[0]):
        own = [phoneme for _, phoneme in group]
        words.append(replace(word, start=own[0].start, end=own[-1].end))
    trimmed = Sound(cut(sound.samples, first, last, sound.rate), sound.rate)
    return replace(utterance, sound=trimmed, words=tuple(words), phonemes=tuple(phonemes))


def _owners(utterance: Utterance) -> list[Word]:
    """The word of each phoneme, or nothing if there are no words."""
    starts = [word.start for word in utterance.words]
    middles = [(phoneme.start + phoneme.end) / 2 for phoneme in utterance.phonemes] if starts else []
    return [utterance.words[max(0, index - 1)] for index in np.searchsorted(starts, middles)]


def _closes(phoneme: Phoneme) -> bool:
    return _ipa.is_stop(phoneme.symbol) or phoneme.symbol.startswith("m")


def _loud(sound: Sound) -> NDArray[np.float64]:
    """The start times of the frames that are not silent."""
    size = max(1, round(_FRAME * sound.rate))
    levels = np.pad(sound.samples, (0, -len(sound.samples) % size)).reshape(-1, size).std(axis=1)
    return np.flatnonzero(levels > _QUIET * levels.max(initial=0)) * size / sound.rate


def _fit(phonemes: Sequence[Phoneme], loud: NDArray[np.float64]) -> list[Phoneme]:
    fitted: list[Phoneme] = []
    for index, phoneme in enumerate(phonemes):
        start, end = phoneme.start, phoneme.end
        if not index or start - phonemes[index - 1].end > _SHORTEST_PAUSE:
            floor = fitted[-1].end if fitted else -CLOSURE
            onset = -_edge(-loud[::-1] - _FRAME, -end, -start, -floor)
            start = max(floor, onset - CLOSURE * _closes(phoneme))
        ceiling = phonemes[index + 1].start if index + 1 < len(phonemes) else np.inf
        if ceiling - end > _SHORTEST_PAUSE:
            end = _edge(loud, start, end, ceiling)
        fitted.append(replace(phoneme, start=float(start), end=float(end)))
    return fitted


def _edge(loud: NDArray[np.float64], start: float, end: float, limit: float) -> float:
    """Where the sound of a phoneme before a pause ends. With time reversed, where one after a pause starts."""
    edge = min(end, start + _SHORTEST)
    for time in loud[(loud >= start) & (loud < end + _REACH)]:
        # Past the phoneme's own time only a stop's closure may interrupt it.
        if time > max(end, edge) + CLOSURE or time + _FRAME > limit - CLOSURE:
            break
        edge = max(edge, time + _FRAME)
    return float(max(edge, end) if limit - CLOSURE <= end else edge)
