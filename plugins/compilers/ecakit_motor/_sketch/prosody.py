"""The accents of an utterance, heard in its sound: syllables that are louder and higher than those around them."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.speech import Sound

_RATE = 8000  # About this many samples a second are kept; a voice's pitch needs no more.
_HOP, _WINDOW = 0.02, 0.04  # Seconds.
_PITCHES = (70, 450)  # Hertz.
_VOICED = 0.45  # The least correlation of a window with itself one period later.
_SYLLABLE, _PHRASE, _APART = 0.14, 2.0, 0.75  # Seconds.
_DECIBELS, _SEMITONES = 5.0, 3.0  # Above the phrase's level; each counts as one step of prominence.
_LEAST, _FULL = 0.45, 2.0  # Steps of prominence for the faintest accent and the strongest.
_FLOOR = -55.0  # Decibels below full scale, under which there is no speech.
_FFT_STEP = 128  # Samples.
_BATCH = 2000  # Windows at a time, which bounds the memory for a long recording.


def find_accents(sound: Sound) -> tuple[tuple[float, float], ...]:
    """The time of each, and its strength from 0 to 1."""
    factor = max(sound.rate // _RATE, 1)
    rate = sound.rate / factor
    size, hop = round(_WINDOW * rate), round(_HOP * rate)
    if len(sound.samples) < factor * size * 4 or rate < 2 * _PITCHES[1]:
        return ()
    count = len(sound.samples) // factor
    samples = np.zeros(count, np.float32)
    for offset in range(factor):
        samples += sound.samples[offset::factor][:count]
    samples /= factor * 32768
    strides = hop * samples.itemsize, samples.itemsize
    windows: Floats = np.ndarray(((count - size) // hop + 1, size), samples.dtype, samples, strides=strides)
    power = np.einsum("ij,ij->i", windows, windows) / size - (np.einsum("ij->i", windows) / size) ** 2
    loudness = 10 * np.log10(np.maximum(power, 0, dtype=float) + 1e-12 / size)
    # Pitch is the costly part, and pauses have none.
    pitch, loud = np.zeros(len(windows)), np.flatnonzero(loudness > max(loudness.max() - 30, _FLOOR))
    for rows in (loud[n : n + _BATCH] for n in range(0, len(loud), _BATCH)):
        pitch[rows] = _pitches(windows[rows], rate)
    voiced = pitch > 0
    if not voiced.any():
        return ()
    # Noise can double or halve a measured pitch, so no window counts as more than half an octave off the usual.
    pitch = np.clip(pitch - np.median(pitch[voiced]), -6, 6)
    level = loudness / _DECIBELS + pitch / _SEMITONES
    phrase = _sum_around(level * voiced, _PHRASE) / np.maximum(_sum_around(voiced * 1.0, _PHRASE), 1e-9)
    prominence = _sum_around((level - phrase) * voiced, _SYLLABLE)

    accents, free, reach = [], prominence > _LEAST, round(_APART / _HOP)
    for window in np.argsort(-prominence, kind="stable")[: int(free.sum())]:
        if free[window]:
            free[max(window - reach, 0) : window + reach] = False
            accents.append((float(window * hop + size / 2) / rate, float(min(prominence[window] / _FULL, 1))))
    return tuple(sorted(accents))


def _pitches(windows: Floats, rate: float) -> Floats:
    """Semitones, or 0 where there is none."""
    size = windows.shape[1]
    centered = windows - windows.mean(1, keepdims=True)
    # Padded by the longest period and no more, to a length that the FFT is quick at.
    padded = -(-(size + round(rate / _PITCHES[0])) // _FFT_STEP) * _FFT_STEP
    spectrum = np.fft.rfft(centered, padded)
    correlation = np.fft.irfft(spectrum.real**2 + spectrum.imag**2)
    energy, shortest = correlation[:, 0] + 1e-12, round(rate / _PITCHES[1])
    period = shortest + correlation[:, shortest : round(rate / _PITCHES[0])].argmax(1)
    clarity = correlation[np.arange(len(windows)), period] / energy / (1 - period / size)
    return np.where(clarity > _VOICED, 12 * np.log2(rate / period), 0)


def _sum_around(values: Floats, seconds: float) -> Floats:
    """A weighted mean of the values near each."""
    weights = np.hanning(2 * round(seconds / _HOP / 2) + 3)
    return np.convolve(np.pad(values, len(weights) // 2), weights / weights.sum(), "valid")
