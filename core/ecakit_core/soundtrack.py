"""Internal: mixing the frames' audio cues into one stream of samples."""

import wave
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecakit_core.frame import Frame
from ecakit_core.speech import Sound

__all__ = ["RATE", "Soundtrack", "WavWriter", "resampled"]

# Samples a second: the rate of video and of sound cards, and no lower than any voice's.
RATE = 48_000

# Samples on each side of the resampling filter. Eight keep speech clear up to nine tenths of its bandwidth.
_REACH = 8
# Positions between two samples at which the filter is tabled; the error is then below -60 dB.
_PHASES = 1024
# Seconds over which a stopped sound fades, so that it does not click.
_FADE = 0.005


@cache
def _filters() -> NDArray[np.float32]:
    """Lanczos weights (phase, tap) for the samples from `_REACH - 1` before a position to `_REACH` after it."""
    distance = np.arange(1 - _REACH, _REACH + 1) - np.arange(_PHASES)[:, None] / _PHASES
    weights = np.sinc(distance) * np.sinc(distance / _REACH)
    normalized: NDArray[np.float32] = (weights / weights.sum(1, keepdims=True)).astype(np.float32)
    return normalized


def resampled(sound: Sound, rate: int) -> NDArray[np.int16]:
    """At a rate that is no lower than its own."""
    if rate == sound.rate:
        return sound.samples
    samples = _interpolated(_windows(sound), np.arange(len(sound.samples) * rate // sound.rate) * sound.rate, rate)
    return np.clip(samples.round(), -32768, 32767).astype(np.int16)


def _windows(sound: Sound) -> NDArray[np.int16]:
    return np.lib.stride_tricks.sliding_window_view(np.pad(sound.samples, _REACH), 2 * _REACH)


def _interpolated(windows: NDArray[np.int16], positions: NDArray[np.int64], parts: int) -> NDArray[np.float32]:
    """The sound at positions that count `parts` to a sample."""
    whole, part = np.divmod(positions, parts)
    samples: NDArray[np.float32] = np.einsum("ij,ij->i", windows[whole + 1], _filters()[part * _PHASES // parts])
    return samples


class _Voice:
    """A sound on the track. `start` and `end` count the track's samples."""

    def __init__(self, key: tuple[str, str], sound: Sound, time: float) -> None:
        self.key = key
        self.start = round(time * RATE)
        self.end = self.start + len(sound.samples) * RATE // sound.rate
        self._rate = sound.rate
        self._windows = _windows(sound)
        self._stopped = False

    def stop(self, time: float) -> None:
        if round(time * RATE) < self.end:
            self.end, self._stopped = round(time * RATE), True

    def add_to(self, mix: NDArray[np.float32], first: int) -> None:
        low, high = max(self.start, first), min(self.end, first + len(mix))
        if low >= high:
            return
        track = np.arange(low, high)
        samples = _interpolated(self._windows, (track - self.start) * self._rate, RATE)
        if self._stopped:
            samples *= np.minimum(1.0, (self.end - track) / (_FADE * RATE))
        mix[low - first : high - first] += samples


class Soundtrack:
    """Mono samples at `RATE`. It holds only the sounds that are playing."""

    def __init__(self) -> None:
        self._voices: list[_Voice] = []
        self._mixed = 0

    def until(self, time: float, frames: Sequence[Frame] = ()) -> NDArray[np.int16]:
        """The samples from the last call up to `time`, with the cues of the frames at that time.

        A sound that began between two frames is cued by the later one, so the mix runs no further than the frames.
        """
        for frame in frames:
            for cue in frame.audio:
                key = frame.character, cue.name
                if cue.stop:
                    for voice in self._voices:
                        if voice.key == key:
                            voice.stop(frame.time)
                elif cue.sound is not None:
                    self._voices.append(_Voice(key, cue.sound, frame.time - cue.offset))
        mix = np.zeros(max(0, round(time * RATE) - self._mixed), np.float32)
        for voice in self._voices:
            voice.add_to(mix, self._mixed)
        self._mixed += len(mix)
        self._voices = [voice for voice in self._voices if voice.end > self._mixed]
        return np.clip(mix.round(), -32768, 32767).astype(np.int16)


class WavWriter:
    """A translator for the sound alone."""

    def __init__(self, path: Path) -> None:
        self._soundtrack = Soundtrack()
        self._file = wave.open(str(path), "wb")  # noqa: SIM115 - It stays open until `close`.
        self._file.setparams((1, 2, RATE, 0, "NONE", ""))

    def apply(self, frames: Sequence[Frame]) -> None:
        self._file.writeframesraw(self._soundtrack.until(frames[0].time, frames).tobytes())

    def close(self) -> None:
        self._file.close()
