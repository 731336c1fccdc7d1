"""Times carried over from eSpeak's reading, by matching it to a recording or to a phoneme file."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ecakit_align._dtw import WINDOW, warp
from ecakit_align._loudness import pauses, speech_frames
from ecakit_align._reading import Reading, SpokenWord
from ecakit_align._recording import Recording
from ecakit_align._signal import FRAME_RATE, Floats, mel_spectra
from ecakit_core.speech import Phoneme
from ecakit_espeakng import is_vowel

# Frames that are kept at each end of a pause. Its length says nothing about the words, and would mislead the match.
_PAUSE_EDGE = 4
# Frames of silence put before and after both sounds, because either may begin at once.
_MARGIN = 3
# Cepstral coefficients. The higher ones tell voices apart, not phonemes.
_COEFFICIENTS = 10
# Share of the mean power below which a band is silent, so that a room's hush matches eSpeak's zeros.
_HUSH = 1e-4
# Weight of the spectrum's change against the spectrum itself.
_CHANGE_WEIGHT = 0.8
# Seconds by which a word's edge moves to meet a given phoneme's.
_SNAP = 0.03
# Sounds that look alike, which is all that a file of mouth shapes tells about them.
_LOOKS = ("pbm", "fv", "θð", "tdnɾl", "kɡgŋh", "ʃʒ", "sz", "ɹrɚɝɜ", "aɑæʌɐ", "eɛə", "iɪᵻɨj", "oɔɒ", "uʊwy")


def match_sound(reading: Reading, recording: Recording) -> tuple[list[SpokenWord], float]:
    """The reading's words at their times in the recording, and how far the two sounds are apart, where 1 is chance."""
    silences = pauses(recording.speech)
    heard = _without_pauses(len(recording.speech), silences)
    read = _without_pauses(len(reading.levels), pauses(speech_frames(reading.levels)))
    given, own = _cepstra(mel_spectra(recording.samples), heard), _cepstra(reading.spectra, read)
    places, distance = warp(given, own)
    # Chance depends on the voice, the room and the pace, so it is measured: on the same sounds in reverse.
    sample = given[:WINDOW]
    _, chance = warp(sample, own[: max(1, int(np.searchsorted(places, len(sample))))][::-1])
    return _carried(reading.words, places, heard, read, silences), distance / (chance + 1e-6)


def match_phonemes(reading: Reading, phonemes: Sequence[Phoneme]) -> list[SpokenWord]:
    """The reading's words at the times of the phonemes, of which there is at least one."""
    given, heard, silences = _looks(phonemes)
    own, read, _ = _looks([phoneme for word in reading.words for phoneme in word.phonemes])
    words = _carried(reading.words, warp(given, own)[0], heard, read, silences)
    edges = np.unique([(phoneme.start, phoneme.end) for phoneme in phonemes])
    snapped, before = [], 0.0
    for word in words:
        start, end = max(before, _snap(word.start, edges)), _snap(word.end, edges)
        if end <= start:
            end = max(word.end, start + 1 / FRAME_RATE)
        snapped.append(SpokenWord(word.span, (Phoneme("", start, end),)))
        before = end
    return snapped


def _snap(time: float, edges: NDArray[np.float64]) -> float:
    index = int(np.searchsorted(edges, time))
    nearest = min(edges[max(0, index - 1) : index + 1].tolist(), key=lambda edge: abs(edge - time))
    return float(nearest) if abs(nearest - time) <= _SNAP else time


def _without_pauses(count: int, silences: list[tuple[int, int]]) -> NDArray[np.intp]:
    kept = np.ones(count, bool)
    for start, stop in silences:
        kept[start + _PAUSE_EDGE : max(0, stop - _PAUSE_EDGE)] = False
    return np.flatnonzero(kept)


def _cepstra(spectra: Floats, frames: NDArray[np.intp]) -> Floats:
    power = spectra[frames]
    background = np.percentile(power, 2, axis=0, keepdims=True).astype(np.float32)
    power = np.concatenate([background.repeat(_MARGIN, 0), power, background.repeat(_MARGIN, 0)])
    bands = power.shape[1]
    cosines = np.cos(np.pi / bands * np.outer(np.arange(bands) + 0.5, np.arange(_COEFFICIENTS))).astype(np.float32)
    cepstra = _standardized(np.log(power + np.float32(_HUSH * power.mean() + 1)) @ cosines)
    change = _standardized(np.gradient(cepstra, axis=0))
    return _unit_rows(np.hstack([cepstra, _CHANGE_WEIGHT * change]))


def _looks(phonemes: Sequence[Phoneme]) -> tuple[Floats, NDArray[np.intp], list[tuple[int, int]]]:
    """Features for silence, vowels, consonants and each look, the frames that they are for, and the pauses."""
    features = np.zeros((round(phonemes[-1].end * FRAME_RATE) + 1, 3 + len(_LOOKS)), np.float32)
    for phoneme in phonemes:
        frames = features[round(phoneme.start * FRAME_RATE) : round(phoneme.end * FRAME_RATE)]
        frames[:, 1 if is_vowel(phoneme.symbol) else 2] = 1
        frames[:, 3:] = [any(letter in look for letter in phoneme.symbol) for look in _LOOKS]
    silent = ~features.any(axis=1)
    features[silent, 0] = 1
    silences = pauses(~silent)
    kept = _without_pauses(len(features), silences)
    margin = features[-1:].repeat(_MARGIN, 0)
    return _unit_rows(np.concatenate([margin, features[kept], margin])), kept, silences


def _standardized(features: Floats) -> Floats:
    result: Floats = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-3)
    return result


def _unit_rows(features: Floats) -> Floats:
    result: Floats = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6)
    return result


def _carried(
    words: list[SpokenWord],
    places: NDArray[np.float64],
    heard: NDArray[np.intp],
    read: NDArray[np.intp],
    silences: list[tuple[int, int]],
) -> list[SpokenWord]:
    """`heard` and `read` are the frames that were matched, and `places` is what `warp` made of them."""
    frames = np.array([(p.start, p.end) for word in words for p in word.phonemes]) * FRAME_RATE
    matched = np.interp(frames, np.append(read, read[-1] + 1), np.arange(len(read) + 1)) + _MARGIN
    # Scaled a little, not clipped, where the words reach into the margins: every phoneme keeps some time.
    found = np.interp(matched, np.arange(len(places)), places) - _MARGIN
    low, high = found[0, 0], found[-1, 1]
    found = np.interp(found, (low, high), (np.clip(low, 0, len(heard) - 1), np.clip(high, 1, len(heard))))
    spans = iter(np.interp(found, np.arange(len(heard) + 1), np.append(heard, heard[-1] + 1)).tolist())
    stops = [stop for _, stop in silences]

    def placed(phoneme: Phoneme) -> Phoneme:
        start, end = next(spans)
        # A phoneme that reaches into a pause keeps its longest part outside it.
        parts, index, edge = [], bisect_right(stops, start), start
        while index < len(silences) and silences[index][0] < end:
            parts.append((edge, silences[index][0]))
            edge, index = stops[index], index + 1
        first, last = max([*parts, (edge, end)], key=lambda part: part[1] - part[0])
        if first >= last:
            first, last = start, min(end, start + 2 * _PAUSE_EDGE)
        return replace(phoneme, start=first / FRAME_RATE, end=last / FRAME_RATE)

    return [SpokenWord(word.span, tuple(map(placed, word.phonemes))) for word in words]
