"""A few channels over time, as a sum of polynomial pieces.

A piece adds nothing before it starts and keeps its last value after it ends. Pieces may overlap, as the
submovements of a human reach do, and the sum stays smooth.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecakit_core.rotation import Floats

# Coefficients of s, s², ... s⁶ for s from 0 to 1.
_POWERS = np.arange(1, 7)
_STEP = np.array([0.0, 0, 10, -15, 6, 0])  # Minimum jerk: from 0 to 1 with a bell-shaped speed.
_BUMP = np.array([0.0, 0, 64, -192, 192, -64])  # To 1 and back.
_COAST = np.array([1.0, 0, -6, 8, -3, 0])  # Leaves 0 at unit speed and comes to rest there.
_CUBIC = np.array([[0.0, 3, -2, 0, 0, 0], [1, -2, 1, 0, 0, 0], [0, -1, 1, 0, 0, 0]])  # Hermite: rise, two slopes.

_INSTANT = 1e-6  # Seconds; the least length of a piece, so that nothing divides by zero.
_ROUNDING = 1e-10
_SPREAD = 5  # Samples to either side over which a correction is smoothed.
_PROBE = 1e-4  # Seconds over which a velocity is measured.


def _within_unit(values: Floats) -> Floats:
    """For a few values this is several times as quick as `np.clip`."""
    within: Floats = np.minimum(np.maximum(values, 0.0), 1.0)
    return within


def ease(progress: Floats) -> Floats:
    """The share of a minimum-jerk step that is done at this share of its time."""
    s = _within_unit(progress)
    done: Floats = s * s * s * (10 + s * (6 * s - 15))
    return done


def smoothed(corrections: Floats) -> Floats:
    """Corrections (n, channels) along evenly spaced samples, spread so that they set in gently and lose no height."""
    if len(corrections) < 3 or not corrections.any():
        return corrections
    windows = sliding_window_view(np.pad(corrections, ((2 * _SPREAD, 2 * _SPREAD), (0, 0)), "edge"), 2 * _SPREAD + 1, 0)
    widened = np.maximum(windows.max(-1), 0) + np.minimum(windows.min(-1), 0)
    weights = np.hanning(2 * _SPREAD + 3)[1:-1]
    spread: Floats = sliding_window_view(widened, len(weights), 0) @ weights / weights.sum()
    return spread


class _Join(NamedTuple):
    start: float
    end: float
    gap: Floats
    speed: Floats


class Curve:
    def __init__(self, start: Floats) -> None:
        self._base = np.array(start, float)
        self.final: Floats = self._base.copy()
        """The value once every piece has ended."""
        self._joins: list[_Join] = []
        self._added: list[tuple[Floats, Floats, Floats]] = []
        self._starts: Floats = np.empty(0)
        self._lengths: Floats = np.empty(0)
        self._coefficients: Floats = np.empty((0, len(_POWERS), len(self._base)))

    def step(self, start: float, end: float, change: Floats) -> None:
        self._shape(start, end, _STEP, change)

    def move(self, start: float, end: float, value: Floats) -> None:
        """Step to `value` from where the pieces so far lead."""
        self.step(start, end, value - self.final)

    def bump(self, start: float, end: float, peak: Floats) -> None:
        self._shape(start, end, _BUMP, peak)

    def steps(self, starts: Floats, ends: Floats, changes: Floats) -> None:
        """Many steps at once: (n,), (n,) and (n, channels)."""
        self._add(starts, ends - starts, _STEP[:, None] * changes[:, None, :])

    def path(self, times: Floats, values: Floats) -> None:
        """Add the movement through `values` (n, channels) at rising `times`, from rest to rest."""
        if len(times) < 2:
            return
        lengths = np.diff(times)[:, None]
        rises = np.diff(values, axis=0)
        rates = rises / lengths
        slopes = np.zeros_like(values)
        # Each side counts by the other's length, so a long hold beside a quick move does not overshoot.
        limit = 3 * np.minimum(np.abs(rates[:-1]), np.abs(rates[1:]))
        blended = (rates[:-1] * lengths[1:] + rates[1:] * lengths[:-1]) / (lengths[:-1] + lengths[1:])
        slopes[1:-1] = np.clip(blended, -limit, limit)
        terms = np.stack([rises, slopes[:-1] * lengths, slopes[1:] * lengths], 1)
        self._add(times[:-1], lengths[:, 0], _CUBIC.T @ terms)

    def join(self, old: "Curve", now: float, duration: float, *, inherit: bool = True, fading: bool = False) -> None:
        """Start from the old curve's value and velocity at `now`, and lose the difference over `duration`.

        The differences that the old curve was still losing go on as they were, unless this one does not `inherit`
        them. Were they begun again at every change of plan, frequent changes would keep them alive.
        A `fading` join only lets go of what the old curve had more of.
        """
        for earlier in old._joins if inherit else ():
            if earlier.end > now:
                self._mend(earlier)
        probe = np.array([now, now + _PROBE])
        gap, later = old.at(probe) - self.at(probe)
        speed = (later - gap) / _PROBE
        if fading:
            gap, speed = np.maximum(gap, 0), 0 * speed
        if max(np.abs(gap).max(), np.abs(speed).max() * _PROBE) > _ROUNDING:
            self._mend(_Join(now, now + duration, gap, speed))

    def _mend(self, join: _Join) -> None:
        self._joins.append(join)
        self._base += join.gap
        self.final = self.final + join.gap
        self.step(join.start, join.end, -join.gap)
        self._shape(join.start, join.end, _COAST, join.speed * (join.end - join.start))

    def at(self, times: Floats) -> Floats:
        """The values (n, channels) at rising `times`."""
        self._gather()
        values = np.empty((len(times), len(self._base)))
        values[:] = self._base
        if not (begun := int(self._starts.searchsorted(times[-1]))):
            return values
        starts, lengths, coefficients = self._starts[:begun], self._lengths[:begun], self._coefficients[:begun]
        live = starts + lengths > times[0]
        values += coefficients[~live].sum((0, 1))
        if live.any():
            progress = _within_unit((times[:, None] - starts[live]) / lengths[live])
            powers = (progress[..., None] ** _POWERS).reshape(len(times), 1, -1)
            # A product for each row: one large one would wake BLAS threads, which then spin on another core.
            values += (powers @ coefficients[live].reshape(powers.shape[2], -1))[:, 0]
        return values

    def forget(self, before: float) -> None:
        """Fold away the pieces that ended before this time, which is never asked for again."""
        self._gather()
        if not (begun := int(self._starts.searchsorted(before))):
            return
        live = self._starts[:begun] + self._lengths[:begun] > before
        ended = begun - int(live.sum())
        if not ended:
            return
        self._base += self._coefficients[:begun][~live].sum((0, 1))
        # Only the few running pieces move, so the cost does not grow with what is still to come.
        for array in (self._starts, self._lengths, self._coefficients):
            array[ended:begun] = array[:begun][live]
        self._starts, self._lengths = self._starts[ended:], self._lengths[ended:]
        self._coefficients = self._coefficients[ended:]
        if not len(self._starts):
            self._coefficients = self._coefficients.copy()  # Lets go of the finished plan that it was a view of.

    def _shape(self, start: float, end: float, shape: Floats, size: Floats) -> None:
        if size.any():
            self._add(np.array([start]), np.array([end - start]), (shape[:, None] * size)[None])

    def _add(self, starts: Floats, lengths: Floats, coefficients: Floats) -> None:
        self._added.append((starts, np.maximum(lengths, _INSTANT), coefficients))
        self.final = self.final + coefficients.sum((0, 1))

    def _gather(self) -> None:
        if self._added:
            pieces = [(self._starts, self._lengths, self._coefficients), *self._added]
            starts, lengths, coefficients = (np.concatenate(column) for column in zip(*pieces, strict=True))
            order = np.argsort(starts, kind="stable")
            self._starts, self._lengths, self._coefficients = starts[order], lengths[order], coefficients[order]
            self._added = []
