"""What a body does by itself: breath, sway, shifts of weight, blinks and small saccades.

All of it is a function of the seed and the time, so it needs no plan, never loops, and does not depend on the
frame rate.
"""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import ease
from ecakit_motor._kernels.noise import chance, noise
from ecakit_motor._kernels.weight import weight_side


class Traits(NamedTuple):
    """Each is (n,). `size` is the legs' length over an adult's, and the rest are the levels of channels."""

    seed: Floats
    size: Floats
    blink: Floats
    breath: Floats
    sway: Floats
    weight: Floats
    saccades: Floats
    accents: Floats


# Smooth noise: (control, new values a second, size). Sway is octaves whose size falls with the root of their rate,
# which is a random walk over seconds, and bounded by their sum.
_OCTAVES = (0.07, 0.15, 0.31, 0.67)
_SWAY = (
    *((c.SHIFT_X, rate, 0.0011 / rate**0.5) for rate in _OCTAVES),
    *((c.SHIFT_Z, rate, 0.0021 / rate**0.5) for rate in _OCTAVES),
    (c.HIP_YAW, 0.17, np.radians(1.5)),
    (c.TURN, 0.45, np.radians(0.7)),
    (c.LEAN, 0.40, np.radians(0.4)),
    (c.BEND, 0.37, np.radians(0.4)),
)
_HEAD = (
    (c.HEAD_YAW, 0.40, np.radians(1.3)),
    (c.HEAD_PITCH, 0.45, np.radians(0.9)),
    (c.HEAD_ROLL, 0.30, np.radians(1.5)),
)
_TALKING = (
    (c.TURN, 0.45, np.radians(2.0)),
    (c.LEAN, 0.40, np.radians(1.1)),
    (c.BEND, 0.37, np.radians(1.0)),
    (c.HEAD_YAW, 1.30, np.radians(2.2)),
    (c.HEAD_PITCH, 1.90, np.radians(1.0)),
    (c.HEAD_ROLL, 1.05, np.radians(2.0)),
)
_COLUMNS, _RATES, _SIZES = (np.array(column) for column in zip(*_SWAY, *_HEAD, *_TALKING, strict=True))
_KINDS = np.repeat([0, 1, 2], [len(_SWAY), len(_HEAD), len(_TALKING)])
_WANDERING = np.unique(_COLUMNS)
_SPREAD = _SIZES[:, None] * (_COLUMNS[:, None] == _WANDERING)
# New values a second for the pace and the depth of the breath, the pace of the blinks, and the depth of a stance.
_DRIFTS = np.array([0.13, 0.11, 0.03, 0.05])

# With the weight on the left leg the pelvis moves over it and rises on that side, which eases the other knee. The
# spine bends back further, so the shoulders tilt the other way, and the arms swing out to hang plumb past the hips.
_WEIGHT_TURNS = [c.HIP_ROLL, c.BEND, c.HIP_YAW, c.TURN]
_WEIGHT_ANGLES = np.radians([6.0, -10.0, 3.0, -2.5])
_FREE_KNEE = np.radians(14)  # It falls inward.
_WEIGHT_PLACES = [c.SHIFT_X, c.RESTING.start, c.RESTING.start + c.RESTING_WIDTH]
_WEIGHT_METERS = np.array([0.058, 0.044, -0.03])
_WEIGHT_VARIETY = 0.12  # Of the size.
_SQUATTING, _STRADDLING = 0.15, 0.25  # Meters of squat, and of a foot out of its place, at which the weight is even.

_BREATH_RATE = 0.24  # A second: 14 breaths a minute.
_BREATH_DRIFT, _BREATH_VARIETY = 2.2, 0.25  # Radians of its cycle; a share of its depth.
_BREATH_SHRUG = 0.035

_BLINK_SLOT = 4.3  # Seconds; one blink falls somewhere in each. Gaze shifts and pauses add more.
_BLINK_DRIFT = 2.2  # Seconds by which the slots wander, so that the blinks keep no beat.
BLINK_CLOSING, BLINK_SHUT, BLINK_OPENING = 0.08, 0.03, 0.17  # Seconds.

_FIXATION = 0.85  # Seconds between small saccades, on average.
_SACCADE = 0.04  # Seconds.
_SACCADE_SIZE = np.radians([1.0, 0.6])  # Yaw and pitch: from eye to eye to mouth of someone near.


def add_idle(controls: Floats, times: Floats, traits: Traits) -> None:
    """Add to `controls` (n, BODY or more) in place."""
    seeds, standing = traits.seed, 1 - np.clip(controls[:, c.AFOOT], 0, 1)
    values = noise(times[:, None] * np.append(_RATES, _DRIFTS), seeds)
    breath_pace, breath_depth, blink_pace, stance_depth = values[:, len(_RATES) :].T
    talking = traits.accents * np.clip(controls[:, c.TALK], 0, 1)
    levels = np.stack([traits.sway * standing, traits.sway, talking], 1)
    controls[:, _WANDERING] += (values[:, : len(_RATES)] * levels[:, _KINDS]) @ _SPREAD

    astray = controls[:, c.ASTRAY] / _STRADDLING + controls[:, c.SQUAT] / _SQUATTING
    depth = traits.weight * standing * (1 - ease(astray)) * (1 + _WEIGHT_VARIETY * stance_depth)
    side = (depth * weight_side(times, seeds))[:, None]
    controls[:, _WEIGHT_TURNS] += side * _WEIGHT_ANGLES
    controls[:, c.KNEES] += _FREE_KNEE * side * (side * c.MIRROR[:, 0] < 0)
    # Each arm is described as a left one, so on the right leg the two change places.
    meters = np.where(side > 0, _WEIGHT_METERS, _WEIGHT_METERS[[0, 2, 1]] * [1, -1, -1])
    controls[:, _WEIGHT_PLACES] += side * traits.size[:, None] * meters

    breath = np.sin(2 * np.pi * _BREATH_RATE * times + _BREATH_DRIFT * breath_pace)
    breath *= traits.breath * (1 + _BREATH_VARIETY * breath_depth)
    controls[:, c.BREATH] += breath
    controls[:, c.SHOULDERS] += _BREATH_SHRUG * breath[:, None]

    slot, into = np.divmod(times + _BLINK_DRIFT * (1 + blink_pace), _BLINK_SLOT)
    since = into - _BLINK_SLOT * (0.5 + 0.38 * chance(slot, seeds, 100))
    blink = ease(since / BLINK_CLOSING) - ease((since - BLINK_CLOSING - BLINK_SHUT) / BLINK_OPENING)
    blink *= chance(slot, seeds, 104) < 2 * traits.blink - 1
    controls[:, c.BLINK] = np.maximum(controls[:, c.BLINK], blink)

    slot, into = np.divmod(times[:, None], _FIXATION)
    since = into - _FIXATION * (0.5 + 0.4 * chance(slot, seeds[:, None], 101))
    before, after = (chance(slot + step, seeds[:, None], np.array([102, 103])) for step in (0, 1))
    jumps = before + (after - before) * ease(since / _SACCADE)
    controls[:, c.EYES][:, :2] += traits.saccades[:, None] * _SACCADE_SIZE * jumps
