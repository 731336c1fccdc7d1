"""A few channels over time, as a sum of polynomial pieces.

A piece adds nothing before it starts and keeps its last value after it ends. Pieces may overlap, as the
submovements of a human reach do, and the sum stays smooth.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecakit_core.rotation import Floats
from ecakit_motor._kernels.blocks import product

# Coefficients of s, s², ... s⁶ for s from 0 to 1.
_DEGREE = 6
_STEP = np.array([0.0, 0, 10, -15, 6, 0])[:, None]  # Minimum jerk: from 0 to 1 with a bell-shaped speed.
_BUMP = np.array([0.0, 0, 64, -192, 192, -64])[:, None]  # To 1 and back.
_COAST = np.array([1.0, 0, -6, 8, -3, 0])[:, None]  # Leaves 0 at unit speed and comes to rest there.
_CUBIC = np.array([[0.0, 3, -2, 0, 0, 0], [1, -2, 1, 0, 0, 0], [0, -1, 1, 0, 0, 0]])  # Hermite: rise, two slopes.
_WHOLE = np.ones(_DEGREE)  # The powers at the end.

_INSTANT = 1e-6  # Seconds; the least length of a piece, so that nothing divides by zero.
_ROUNDING = 1e-10
_SPREAD = 5  # Samples to either side over which a correction is smoothed.
_PROBE = 1e-4  # Seconds over which a velocity is measured.
# Each piece is worked out at each time. Beyond so many pairs it is quicker to take each half of the times by itself.
_MOST_PAIRS, _FEWEST_HALVED = 4096, 32
_NONE: Floats = np.empty(0)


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
    """A piece that loses a gap."""

    start: float
    end: float
    gap: Floats
    coefficients: Floats


class Curve:
    def __init__(self, start: Floats) -> None:
        self._base: Floats = np.array(start, float)
        self.final: Floats = self._base.copy()
        """The value once every piece has ended."""
        self._joins: list[_Join] = []
        # Pieces are only noted as they come, singly or in runs, and are put in order when a value is asked for.
        self._singles: list[tuple[float, float, Floats]] = []
        self._runs: list[tuple[Floats, Floats, Floats]] = []
        self._starts = self._lengths = self._coefficients = _NONE
        self._over = _NONE  # By when each piece and all before it have ended,
        self._reached = _NONE  # and the value that they leave.

    @property
    def nil(self) -> bool:
        """Whether it is 0 from now on, but for what is left of rounding."""
        return not (len(self._starts) or self._singles or self._runs or np.count_nonzero(abs(self._base) > _ROUNDING))

    def step(self, start: float, end: float, change: Floats) -> None:
        if np.count_nonzero(change):
            self._singles.append((start, end - start, _STEP * change))
            self.final = self.final + change

    def move(self, start: float, end: float, value: Floats) -> None:
        """Step to `value` from where the pieces so far lead."""
        self.step(start, end, value - self.final)

    def bump(self, start: float, end: float, peak: Floats) -> None:
        if np.count_nonzero(peak):
            self._singles.append((start, end - start, _BUMP * peak))

    def steps(self, starts: Floats, ends: Floats, changes: Floats) -> None:
        """Many steps at once: (n,), (n,) and (n, channels)."""
        self._runs.append((starts.copy(), ends - starts, _STEP * changes[:, None, :]))
        self.final = self.final + changes.sum(0)

    def path(self, times: Floats, values: Floats) -> None:
        """Add the movement through `values` (n, channels) at rising `times`, from rest to rest."""
        if len(times) < 2:
            return
        lengths = (times[1:] - times[:-1])[:, None]
        rises = values[1:] - values[:-1]
        rates = rises / lengths
        # Each side counts by the other's length, so a long hold beside a quick move does not overshoot.
        limit = 3 * np.minimum(np.abs(rates[:-1]), np.abs(rates[1:]))
        blended = (rates[:-1] * lengths[1:] + rates[1:] * lengths[:-1]) / (lengths[:-1] + lengths[1:])
        slopes = np.minimum(np.maximum(blended, -limit), limit)
        terms = np.zeros((len(rises), 3, values.shape[1]))
        terms[:, 0], terms[1:, 1], terms[:-1, 2] = rises, slopes * lengths[1:], slopes * lengths[:-1]
        self._runs.append((times[:-1].copy(), lengths[:, 0], _CUBIC.T @ terms))
        self.final = self.final + (values[-1] - values[0])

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
        gaps = old.at(probe) - self.at(probe)
        if np.abs(gaps).max() <= _ROUNDING / 2:
            return
        gap, speed = gaps[0], (gaps[1] - gaps[0]) / _PROBE
        if fading:
            gap, speed = np.maximum(gap, 0), 0 * speed
        if max(np.abs(gap).max(), np.abs(speed).max() * _PROBE) > _ROUNDING:
            self._mend(_Join(now, now + duration, gap, _COAST * (speed * duration) - _STEP * gap))

    def _mend(self, join: _Join) -> None:
        self._joins.append(join)
        self._base = self._base + join.gap
        self._singles.append((join.start, join.end - join.start, join.coefficients))

    def at(self, times: Floats) -> Floats:
        """The values (n, channels) at rising `times`."""
        self._gather()
        ended = int(self._over.searchsorted(times[0], "right"))
        live = slice(ended, int(self._starts.searchsorted(times[-1])))
        base = self._reached[ended - 1] if ended else self._base
        if live.stop <= ended:
            return base[:, None].repeat(len(times), 1).T
        if len(times) > _FEWEST_HALVED and (live.stop - ended) * len(times) > _MOST_PAIRS:
            half = len(times) // 2
            return np.concatenate([self.at(times[:half]).T, self.at(times[half:]).T], 1).T
        powers = np.empty((live.stop - ended, _DEGREE, len(times)))
        powers[:, 0] = progress = _within_unit((times - self._starts[live, None]) / self._lengths[live, None])
        np.multiply(progress, progress, out=powers[:, 1])
        np.multiply(progress, powers[:, 1], out=powers[:, 2])
        np.multiply(powers[:, :3], powers[:, 2:3], out=powers[:, 3:])
        values = product(self._coefficients[live].reshape(-1, len(base)).T, powers.reshape(-1, len(times))).T
        values += base
        return values

    def forget(self, before: float) -> None:
        """Fold away the pieces that ended before this time, which is never asked for again."""
        self._gather()
        if not len(self._over) or self._over[0] > before:
            return
        ended = int(self._over.searchsorted(before, "right"))
        self._base = self._reached[ended - 1].copy()
        columns = self._starts, self._lengths, self._coefficients, self._over, self._reached
        # These are views, so the cost does not grow with what is still to come. A finished plan is let go of.
        left = [column[ended:] if ended < len(column) else _NONE for column in columns]
        self._starts, self._lengths, self._coefficients, self._over, self._reached = left

    def _gather(self) -> None:
        if not (self._singles or self._runs):
            return
        runs = [(self._starts, self._lengths, self._coefficients)] if len(self._starts) else []
        runs += self._runs
        if self._singles:
            starts, lengths, coefficients = map(np.array, zip(*self._singles, strict=True))
            runs.append((starts, lengths, coefficients))
        self._singles, self._runs = [], []
        starts, lengths, coefficients = runs[0] if len(runs) == 1 else map(np.concatenate, zip(*runs, strict=True))
        order = starts.argsort(kind="stable")
        self._starts, self._lengths = starts[order], np.maximum(lengths[order], _INSTANT)
        self._coefficients = coefficients.take(order, 0)
        self._over = np.maximum.accumulate(self._starts + self._lengths)
        self._reached = self._base + (_WHOLE @ self._coefficients).cumsum(0)
