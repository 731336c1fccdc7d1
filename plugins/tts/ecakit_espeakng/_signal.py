"""Cutting a voice's samples, and changing their rate, pitch and volume."""

import numpy as np
from numpy.typing import NDArray

Curve = NDArray[np.float64]

# Seconds over which a cut fades, so that it does not click.
_FADE = 0.01
# Seconds between grains, which are twice as long: a grain holds two periods of a deep voice.
_HOP = 0.0125
# Seconds that a grain may move to continue the last one's wave: half a period at 70 Hz.
_SEARCH = 0.007
# Seconds over which a change of pitch or volume glides.
_GLIDE = 0.02
_FULL_SCALE = 2**15 - 1
# The share of full scale above which peaks are rounded off, not clipped.
_KNEE = 0.8


def cut(samples: NDArray[np.int16], start: int, end: int, rate: int) -> NDArray[np.int16]:
    """The samples from `start` to `end`, with silence where there are none."""
    part = np.pad(samples[max(0, start) : end], (max(0, -start), max(0, end - len(samples))))
    fade = min(len(part), round(_FADE * rate))
    part[len(part) - fade :] = part[len(part) - fade :] * np.linspace(1, 0, fade)
    return part


def resample(samples: NDArray[np.int16], rate: int, new_rate: int) -> NDArray[np.int16]:
    if rate == new_rate:
        return samples
    count = round(len(samples) * new_rate / rate)
    return _limit(np.fft.irfft(np.fft.rfft(samples), count) * count / len(samples))


def restyle(
    samples: NDArray[np.int16], rate: int, speed: Curve, pitch: Curve, volume: Curve
) -> tuple[NDArray[np.int16], Curve]:
    """Applies a factor of each kind to each sample. Also gives the new place of each old sample, and of the end."""
    places = np.concatenate(([0.0], np.cumsum(1 / speed)))
    wave = samples * _glide(volume, rate)
    if (speed != 1).any() or (pitch != 1).any():
        # Playing faster raises the pitch, so the sound is first made longer by as much.
        longer = np.concatenate(([0.0], np.cumsum(_glide(pitch, rate) / speed)))
        wave = _stretch(wave, longer, rate)
        wave = np.interp(np.interp(np.arange(np.ceil(places[-1])), places, longer), np.arange(len(wave)), wave)
    return _limit(wave), places


def _glide(factors: Curve, rate: int) -> Curve:
    half = round(_GLIDE * rate / 2)
    sums = np.cumsum(np.pad(factors, half, mode="edge"))
    return (sums[2 * half :] - sums[: -2 * half]) / (2 * half)


def _stretch(wave: Curve, places: Curve, rate: int) -> Curve:
    """Moves each sample to its place and keeps the pitch, by overlapping grains where their waves agree (WSOLA)."""
    hop, search = round(_HOP * rate), round(_SEARCH * rate)
    window = np.hanning(2 * hop + 1)[:-1]
    centers = np.arange(0, places[-1] + hop, hop)
    sources = np.interp(centers, places, np.arange(len(places))).round().astype(int) + search
    padded = np.pad(wave, (hop + search, 3 * hop + search))
    result = np.zeros((len(centers) + 1) * hop)
    follows = search
    for index, source in enumerate(sources):
        if abs(follows - source) > search:
            near = padded[source - search : source + search + 2 * hop]
            agreement = np.correlate(near, padded[follows : follows + 2 * hop] * window)
            follows = source - search + int(agreement.argmax()) if agreement.any() else source
        result[index * hop : (index + 2) * hop] += padded[follows : follows + 2 * hop] * window
        follows += hop
    return result[hop:]


def _limit(wave: Curve) -> NDArray[np.int16]:
    knee, room = _KNEE * _FULL_SCALE, (1 - _KNEE) * _FULL_SCALE
    within = wave.clip(-knee, knee)
    limited: Curve = within + room * np.tanh((wave - within) / room)
    return limited.round().astype(np.int16)
