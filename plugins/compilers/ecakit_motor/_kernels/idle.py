"""What a body does by itself: breath, sway, shifts of weight, blinks and small saccades.

All of it is a function of the seed and the time, so it needs no plan, never loops, and does not depend on the
frame rate.
"""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import ease
from ecakit_motor._kernels.blocks import product
from ecakit_motor._kernels.chain import within
from ecakit_motor._kernels.noise import chance, cut, noise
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
_WANDERING = np.array(sorted(set(_COLUMNS.tolist())))  # np.unique would import numpy.ma, which takes a while.
_SPREAD = _SIZES * (_WANDERING[:, None] == _COLUMNS)
# New values a second for the pace and the depth of the breath, the pace of the blinks, and the depth of a stance.
_DRIFTS = np.array([0.13, 0.11, 0.03, 0.05])
_ALL_RATES = np.append(_RATES, _DRIFTS)[:, None]

# With the weight on the left leg the pelvis moves over it and rises on that side, which eases the other knee. The
# spine bends back further, so the shoulders tilt the other way, and the arms swing out to hang plumb past the hips.
_WEIGHT_TURNS = np.array([c.HIP_ROLL, c.BEND, c.HIP_YAW, c.TURN])
_WEIGHT_ANGLES = np.radians([6.0, -10.0, 3.0, -2.5])[:, None]
_FREE_KNEE = np.radians(14)  # It falls inward.
_WEIGHT_PLACES = np.array([c.SHIFT_X, c.RESTING.start, c.RESTING.start + c.RESTING_WIDTH])
_ON_LEFT = np.array([0.058, 0.044, -0.03])[:, None]  # Meters.
_ON_RIGHT = _ON_LEFT[[0, 2, 1]] * [[1], [-1], [-1]]  # Each arm is described as a left one, so the two change places.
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
_SACCADE_SIZE = np.radians([[1.0], [0.6]])  # Yaw and pitch: from eye to eye to mouth of someone near.

# The streams of a blink's moment and whether it comes, of a saccade's moment, and of the bearings before and after it.
_DRAWS = np.array([100, 104, 101, 102, 103, 102, 103])[:, None]


def add_idle(controls: Floats, times: Floats, traits: Traits) -> None:
    """Add to `controls` (n, BODY or more) in place."""
    columns = controls.T
    seeds, standing = traits.seed, 1 - within(columns[c.AFOOT], 0.0, 1.0)
    values = noise(_ALL_RATES * times, seeds)
    breath_pace, breath_depth, blink_pace, stance_depth = values[len(_RATES) :]
    levels = np.array([traits.sway * standing, traits.sway, traits.accents * within(columns[c.TALK], 0.0, 1.0)])
    columns[_WANDERING] += product(_SPREAD, values[: len(_RATES)] * levels[_KINDS])

    astray = columns[c.ASTRAY] / _STRADDLING + columns[c.SQUAT] / _SQUATTING
    depth = traits.weight * standing * (1 - ease(astray)) * (1 + _WEIGHT_VARIETY * stance_depth)
    side = depth * weight_side(times, seeds)
    columns[_WEIGHT_TURNS] += side * _WEIGHT_ANGLES
    columns[c.KNEES] += _FREE_KNEE * side * (side * c.MIRROR[:, :1] < 0)
    columns[_WEIGHT_PLACES] += side * traits.size * np.where(side > 0, _ON_LEFT, _ON_RIGHT)

    breath = np.sin(2 * np.pi * _BREATH_RATE * times + _BREATH_DRIFT * breath_pace)
    breath *= traits.breath * (1 + _BREATH_VARIETY * breath_depth)
    columns[c.BREATH] += breath
    columns[c.SHOULDERS] += _BREATH_SHRUG * breath

    slot, into_slot = cut((times + _BLINK_DRIFT * (1 + blink_pace)) / _BLINK_SLOT)
    fixation, into_fixation = cut(times / _FIXATION)
    draws = chance(np.array([slot, slot, fixation, fixation, fixation, fixation + 1, fixation + 1]), seeds, _DRAWS)
    since = _BLINK_SLOT * (into_slot - 0.5 - 0.38 * draws[0])
    jumping = _FIXATION / _SACCADE * (into_fixation - 0.5 - 0.4 * draws[2])
    shut, opened, jumped = ease(
        np.array([since / BLINK_CLOSING, (since - (BLINK_CLOSING + BLINK_SHUT)) / BLINK_OPENING, jumping])
    )
    columns[c.BLINK] = np.maximum(columns[c.BLINK], (shut - opened) * (draws[1] < 2 * traits.blink - 1))
    before, after = draws[3:5], draws[5:]
    columns[c.EYES][:2] += traits.saccades * _SACCADE_SIZE * (before + (after - before) * jumped)
