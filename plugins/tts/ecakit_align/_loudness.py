"""What the level alone tells: where there is speech, whether it drowns in noise, and how far the mouth is open."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ecakit_align._signal import FRAME_RATE, Floats
from ecakit_core.speech import Phoneme

# Frames that are averaged, so that neither a click nor a gap between two pitch pulses counts.
_SMOOTHING = 3
# The percentile of the level that is taken for the background.
_FLOOR_PERCENTILE = 3
# Decibels above the background, and above digital silence, at which a sound begins.
_ABOVE_FLOOR = 5.0
_FAINTEST = 20.0
# Decibels below the loudest vowels at which the weakest consonants end.
_SPEECH_RANGE = 42.0
# Decibels between the vowels and the background below which loudness shapes the mouth better than the recognizer.
_CLEAR = 22.0
# Decibels below the loudest vowels, and the sound whose mouth is about that far open.
_OPENINGS = ((6.0, "a"), (14.0, "ə"), (np.inf, "d"))
# Frames without speech that are a pause. The closure of a stop is shorter.
_SHORTEST_PAUSE = 15


@dataclass(frozen=True, slots=True)
class Dynamics:
    """The levels of a sound's background and of its loudest vowels, in decibels."""

    floor: float
    peak: float

    @classmethod
    def of(cls, levels: Floats) -> Self:
        smooth = smoothed(levels)
        floor = float(np.percentile(smooth, _FLOOR_PERCENTILE))
        above = smooth[smooth > floor + _ABOVE_FLOOR]
        return cls(floor, float(np.percentile(above, 95)) if len(above) else floor)

    @property
    def is_noisy(self) -> bool:
        return self.peak - self.floor < _CLEAR

    @property
    def threshold(self) -> float:
        """The level above which there is speech."""
        return max(self.floor + _ABOVE_FLOOR, self.peak - _SPEECH_RANGE, _FAINTEST)

    def mouth(self, level: float) -> str:
        if level <= self.threshold:
            return ""
        return next(symbol for below, symbol in _OPENINGS if level > self.peak - below)


def smoothed(levels: Floats) -> Floats:
    padded = np.pad(levels, _SMOOTHING // 2, mode="edge")
    return np.convolve(padded, np.full(_SMOOTHING, 1 / _SMOOTHING, np.float32), "valid")


def speech_frames(levels: Floats) -> NDArray[np.bool_]:
    return smoothed(levels) > Dynamics.of(levels).threshold


def pauses(speech: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The first frame of each, and the frame after it."""
    edges = np.flatnonzero(np.diff(speech, prepend=True, append=True)).reshape(-1, 2).tolist()
    return [(start, stop) for start, stop in edges if stop - start >= _SHORTEST_PAUSE]


def follow_loudness(levels: Floats, dynamics: Dynamics) -> list[Phoneme]:
    return join_frames(map(dynamics.mouth, smoothed(levels).tolist()))


def join_frames(symbols: Iterable[str]) -> list[Phoneme]:
    """One phoneme for each run of frames with the same symbol. An empty symbol is silence."""
    phonemes = []
    start = 0
    for symbol, run in groupby(symbols):
        stop = start + len(list(run))
        if symbol:
            phonemes.append(Phoneme(symbol, start / FRAME_RATE, stop / FRAME_RATE))
        start = stop
    return phonemes
