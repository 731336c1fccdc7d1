"""What a body does by itself: breath, sway, blinks and small saccades.

All of it is a function of the seed and the time, so it needs no plan, never loops, and does not depend on the
frame rate.
"""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import ease

# Smooth noise: (control, new values a second, size at rest, extra size while talking).
_WANDER = (
    (c.SHIFT_X, 0.35, 0.004, 0.003),
    (c.SHIFT_Z, 0.30, 0.007, 0.003),
    (c.HIP_YAW, 0.17, np.radians(1.5), 0.0),
    (c.TURN, 0.45, np.radians(0.7), np.radians(1.6)),
    (c.LEAN, 0.40, np.radians(0.4), np.radians(0.9)),
    (c.BEND, 0.37, np.radians(0.4), np.radians(0.8)),
    (c.HEAD_YAW, 0.40, np.radians(1.3), 0.0),
    (c.HEAD_PITCH, 0.45, np.radians(0.9), 0.0),
    (c.HEAD_ROLL, 0.30, np.radians(1.5), 0.0),
    (c.HEAD_YAW, 1.30, 0.0, np.radians(2.2)),
    (c.HEAD_PITCH, 1.90, 0.0, np.radians(1.0)),
    (c.HEAD_ROLL, 1.05, 0.0, np.radians(2.0)),
)
_COLUMNS, _RATES, _SIZES, _TALKING_SIZES = (np.array(column) for column in zip(*_WANDER, strict=True))
_SPREAD = np.eye(c.BODY.stop)[_COLUMNS]

# With the weight on the left leg the pelvis moves over it and rises on that side, and the spine bends back.
_WEIGHT_RATE = 0.13
_WEIGHT_COLUMNS = [c.SHIFT_X, c.HIP_ROLL, c.BEND]
_WEIGHT = np.array([0.02, np.radians(1.8), np.radians(-2.4)])

_BREATH_RATE = 0.24  # A second: 14 breaths a minute.
_BREATH_SHRUG = 0.035

_BLINK_SLOT = 4.6  # Seconds; one blink falls somewhere in each. Gaze shifts and pauses add more.
BLINK_CLOSING, BLINK_SHUT, BLINK_OPENING = 0.08, 0.03, 0.17  # Seconds.

_FIXATION = 0.85  # Seconds between small saccades, on average.
_SACCADE = 0.04  # Seconds.
_SACCADE_SIZE = np.radians([1.0, 0.6])  # Yaw and pitch: from eye to eye to mouth of someone near.


def add_idle(controls: Floats, times: Floats, seeds: Floats) -> None:
    """Add to `controls` (n, WIDTH) in place. `seeds` (n,) are whole numbers below 2³²."""
    talk = np.clip(controls[:, c.TALK, None], 0, 1)
    noise = _noise(times[:, None] * np.append(_RATES, [_WEIGHT_RATE, 0.2]), seeds)
    controls[:, c.BODY] += (noise[:, :-2] * (_SIZES + talk * _TALKING_SIZES)) @ _SPREAD
    controls[:, _WEIGHT_COLUMNS] += np.tanh(2.5 * noise[:, -2, None]) * _WEIGHT
    breath = np.sin(2 * np.pi * _BREATH_RATE * times + 1.5 * noise[:, -1])
    controls[:, c.BREATH] += breath
    controls[:, c.SHOULDERS] += _BREATH_SHRUG * breath[:, None]

    slot, into = np.divmod(times, _BLINK_SLOT)
    since = into - _BLINK_SLOT * (0.5 + 0.38 * _random(slot, seeds, 100))
    blink = ease(since / BLINK_CLOSING) - ease((since - BLINK_CLOSING - BLINK_SHUT) / BLINK_OPENING)
    controls[:, c.BLINK] = np.maximum(controls[:, c.BLINK], blink)

    slot, into = np.divmod(times[:, None], _FIXATION)
    since = into - _FIXATION * (0.5 + 0.4 * _random(slot, seeds[:, None], 101))
    before, after = (_random(slot + step, seeds[:, None], np.array([102, 103])) for step in (0, 1))
    controls[:, c.EYES][:, :2] += _SACCADE_SIZE * (before + (after - before) * ease(since / _SACCADE))


def _noise(positions: Floats, seeds: Floats) -> Floats:
    """Smooth values from -1 to 1 with an independent stream in each column."""
    streams = np.arange(positions.shape[1])
    cell, within = np.divmod(positions + 0.37 * streams, 1)
    before, after = (_random(cell + step, seeds[:, None], streams) for step in (0, 1))
    smooth: Floats = before + (after - before) * ease(within)
    return smooth


def _random(index: Floats, seeds: Floats, stream: np.ndarray | int) -> Floats:
    """A fixed value from -1 to 1 for each index, seed and stream, by the SplitMix64 mixing function."""
    bits = (seeds.astype(np.uint64) << np.uint64(32)) + index.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits = bits + (np.asarray(stream).astype(np.uint64) << np.uint64(20))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    values: Floats = (bits >> np.uint64(11)) / 2.0**52 - 1
    return values
