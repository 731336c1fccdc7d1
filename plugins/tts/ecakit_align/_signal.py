"""Sound at the one rate that is analyzed, and its level and spectrum frame by frame."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ecakit_core.speech import Sound

Floats = NDArray[np.float32]
Samples = NDArray[np.int16]

# The recognizer's model fixes both: samples a second, and frames a second.
RATE = 16000
FRAME_RATE = 100
HOP = RATE // FRAME_RATE

# Zero crossings on each side of the resampling filter, and the positions between two samples that it is made for.
_LOBES = 8
_PHASES = 256
# Samples or frames that are worked on at once, which bounds the temporary arrays.
_BLOCK = 4096
# Hertz. Speech has most of its power here, and hum and hiss do not.
_VOICE_BAND = (200, 4000)
# Samples in a spectrum's window: 25 ms, which holds two periods of a low voice.
_WINDOW = 400
_FFT_SIZE = 512
_MEL_BANDS = 26
_MEL_RANGE = (100, 7000)


class Resampler:
    """Brings consecutive chunks to `RATE`. The result does not depend on where they were cut."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        cutoff = min(1.0, RATE / rate)
        self._reach = int(np.ceil(_LOBES / cutoff))
        distance = np.arange(1 - self._reach, self._reach + 1) - np.arange(_PHASES)[:, None] / _PHASES
        taps = np.sinc(distance * cutoff) * np.cos(np.pi / 2 * distance / self._reach) ** 2
        self._taps = (taps / taps.sum(axis=1, keepdims=True)).astype(np.float32)
        self._kept = np.zeros(self._reach - 1, np.float32)
        self._dropped = self._heard = self._made = 0

    def convert(self, samples: Samples) -> Samples:
        """All that can be computed so far, which is about a millisecond less than was given."""
        if self._rate == RATE:
            return samples
        self._kept = np.concatenate([self._kept, samples])
        self._heard += len(samples)
        stop = -(-(self._heard - self._reach) * RATE // self._rate)
        if stop <= self._made:
            return np.zeros(0, np.int16)
        whole, part = np.divmod(np.arange(self._made, stop) * self._rate, RATE)
        windows = sliding_window_view(self._kept, 2 * self._reach)[whole - self._dropped]
        values = np.einsum("ij,ij->i", windows, self._taps[part * _PHASES // RATE])
        self._made = stop
        needed = stop * self._rate // RATE
        self._kept, self._dropped = self._kept[needed - self._dropped :], needed
        return to_samples(values)


def to_samples(values: NDArray[np.floating]) -> Samples:
    samples: Samples = np.rint(values).clip(-(2**15), 2**15 - 1).astype(np.int16)
    return samples


def resample(sound: Sound) -> Samples:
    """At `RATE`, and filled up to a whole number of frames, at least one."""
    result = np.zeros(max(1, -(-len(sound.samples) * FRAME_RATE // sound.rate)) * HOP, np.int16)
    resampler = Resampler(sound.rate)
    done = 0
    for start in range(0, len(sound.samples), _BLOCK):
        block = resampler.convert(sound.samples[start : start + _BLOCK])
        result[done : done + len(block)] = block
        done += len(block)
    return result


def levels(samples: Samples) -> Floats:
    """Decibels in the voice's band for each whole frame, where 0 is one step of a sample and 87 is full scale."""
    frames = samples[: len(samples) // HOP * HOP].reshape(-1, HOP)
    low, high = (hertz // FRAME_RATE for hertz in _VOICE_BAND)
    result = np.empty(len(frames), np.float32)
    for start in range(0, len(frames), _BLOCK):
        spectra = np.fft.rfft(frames[start : start + _BLOCK].astype(np.float32))[:, low:high]
        result[start : start + _BLOCK] = 10 * np.log10(1 + 2 * (np.abs(spectra) ** 2).sum(axis=1) / HOP**2)
    return result


def mel_spectra(samples: Samples) -> Floats:
    """Power by frame and mel band. Each window is centered on its frame."""
    return np.concatenate([np.abs(np.fft.rfft(block, _FFT_SIZE)) ** 2 @ _mel_filters() for block in _windows(samples)])


def _windows(samples: Samples) -> Iterator[Floats]:
    margin = (_WINDOW - HOP) // 2
    for start in range(0, len(samples), _BLOCK * HOP):
        stop = min(start + _BLOCK * HOP, len(samples))
        first, last = start - margin - 1, stop + margin
        block = np.pad(samples[max(0, first) : last].astype(np.float32), (max(0, -first), max(0, last - len(samples))))
        # Differences flatten the voice's falling spectrum, so that the upper formants count.
        yield sliding_window_view(np.diff(block), _WINDOW)[::HOP] * np.hamming(_WINDOW).astype(np.float32)


@cache
def _mel_filters() -> Floats:
    low, high = np.log1p(np.array(_MEL_RANGE) / 700)
    centers, width = np.linspace(low, high, _MEL_BANDS + 2, retstep=True)
    mels = np.log1p(np.fft.rfftfreq(_FFT_SIZE, 1 / RATE) / 700)
    filters: Floats = np.maximum(0, 1 - np.abs(mels[:, None] - centers[1:-1]) / width).astype(np.float32)
    return filters
