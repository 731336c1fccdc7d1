"""How the pelvis, chest and arms go along with the feet."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecakit_core.rotation import Floats, rotate
from ecakit_motor import _controls as c
from ecakit_motor._kernels.trunk import ankle_places, headroom, solve_trunk
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.feet import place_feet
from ecakit_motor._legs.footsteps import Step
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import OUTWARD, RATE, arms_of, feet_of
from ecakit_motor._plane import turned
from ecakit_motor._signals import blur, sample

# Each pair is for a walk and a run. These are radians for each leg's length that one foot is ahead of the other.
_HIP_YAW, _CHEST_YAW = np.radians([7, 6]), np.radians([4.5, 11])
_ARM_SWING, _ELBOW_SWING = np.radians([21, 30]), np.radians([13, 12])
# With the weight on one leg: legs toward it, and the drop of the other hip.
_SWAY, _HIP_ROLL = np.array([0.028, 0.008]), np.radians([3.6, 3.5])
# Under way: the trunk's pitch, the upper arm's, and the elbow's bend. Then the last two at rest.
_TILT, _SHOULDER, _ELBOW = np.radians([2.5, 9]), np.radians([-7, -20]), np.radians([27, 92])
_RESTING_SHOULDER, _RESTING_ELBOW = np.radians([-2, 22])
_TILT_PER_ACCELERATION = 0.025  # Radians for each meter a second squared.
_INWARD, _FIST = 0.12, 0.75  # A running hand comes in by this share of the arm as it swings forward, loosely closed.
_FORESIGHT, _CHEST_LEAD, _HEAD_LEAD = 0.3, 0.2, 0.4  # They turn by these shares of what the next seconds will bring.
# The pelvis's drop in legs: always; at each walking step, per square of the foot's lead; and at each running step.
_SOFT_KNEES, _DIP, _BOUNCE = 0.005, 0.31, 0.065
_CROUCH = 0.018  # And all through a run.
# The knees give as it sets out. Else a pelvis that rests on one leg would spring up as the other's heel lifts.
_GIVING, _GIVING_SECONDS = 0.014, 0.65
_LOWEST = np.array([0.08, 0.33])  # The share of a step at which it is lowest.
_CUSHION = 0.22  # Beats to either side over which the pelvis's dip between two legs is rounded.


def carry(rows: Floats, steps: Sequence[Step], gait: Gait) -> None:
    """Fill in the controls of rows that have their stances and feet."""
    times, feet, stance, leg = np.arange(len(rows)) / RATE, feet_of(rows), rows[:, m.STANCE], gait.leg
    beat, lands = gait.beat * RATE, [step.land for step in steps]
    running = blur(np.interp(times, [step.lift for step in steps], [step.running for step in steps]), beat)
    speed = turned(np.gradient(stance[:, :2], axis=0) * RATE, -stance[:, 2])[:, 1]
    going = np.tanh(np.maximum(speed, 0) * gait.beat / (0.25 * leg))
    running *= going

    def mixed(pair: Floats) -> Floats:
        mix: Floats = pair[0] + running * (pair[1] - pair[0])
        return mix

    apart = turned(feet[:, c.LEFT, m.PLACE] - feet[:, c.RIGHT, m.PLACE], -stance[:, 2])[:, 1] / leg
    # The thighs, which the arms balance, are ahead of the feet.
    stride = _later(blur(apart, 0.6 * beat), (0.16 + 0.1 * running) * beat) / (1 + 0.25 * running)
    on_left = blur(feet[:, c.RIGHT, m.AIR] - feet[:, c.LEFT, m.AIR], 0.7 * beat)
    coming = _later(stance[:, 2], _FORESIGHT * RATE) - stance[:, 2]
    rows[:, c.SHIFT_X] = leg * mixed(_SWAY) * (1.3 - 0.3 * going) * on_left
    rows[:, c.HIP_ROLL] = mixed(_HIP_ROLL) * (0.4 + 0.6 * going) * _later(on_left, 0.35 * beat * (1 - running))
    rows[:, c.BEND] = -1.25 * rows[:, c.HIP_ROLL]
    rows[:, c.HIP_YAW] = -mixed(_HIP_YAW) * stride
    rows[:, c.TURN] = mixed(_HIP_YAW + _CHEST_YAW) * stride + _CHEST_LEAD * coming
    rows[:, c.HEAD_YAW] = _HEAD_LEAD * coming
    rows[:, c.TILT] = mixed(_TILT) * going + _TILT_PER_ACCELERATION * blur(np.gradient(speed) * RATE, beat)

    forward = -OUTWARD * stride[:, None]
    shoulder = (_RESTING_SHOULDER + going * (mixed(_SHOULDER) - _RESTING_SHOULDER))[:, None]
    elbow = (_RESTING_ELBOW + going * (mixed(_ELBOW) - _RESTING_ELBOW))[:, None]
    shoulder, elbow = shoulder + mixed(_ARM_SWING)[:, None] * forward, elbow + mixed(_ELBOW_SWING)[:, None] * forward
    arms, bones = arms_of(rows), gait.body.limbs.arm
    arms[..., 1:3] = _wrist(shoulder, elbow, bones) - _wrist(_RESTING_SHOULDER, _RESTING_ELBOW, bones)
    arms[..., 0] = -_INWARD * gait.body.reach * running[:, None] * (0.2 + forward) / 2
    arms[..., -1] = _FIST * running[:, None]

    phase = np.interp(times, [lands[0] - steps[0].seconds, *lands], np.arange(len(lands) + 1))
    low = (1 + np.cos(2 * np.pi * (phase - mixed(_LOWEST)))) / 2
    dips = _DIP * np.interp(times, lands, [step.ahead**2 for step in steps])
    drop = _SOFT_KNEES + _CROUCH * running + low * (blur(dips, beat) * (1 - running) + _BOUNCE * running)
    giving = _GIVING * (steps[0].lift > 0) * np.sin(np.pi * np.minimum(times / _GIVING_SECONDS, 1) ** 0.8) ** 2
    rows[:, c.RISE] = _within_reach(rows, -leg * (going * drop + giving), gait)


def _within_reach(rows: Floats, wanted: Floats, gait: Gait) -> Floats:
    """The pelvis's rise, low enough for both legs, and rounded so that the knee that lands gives under the weight."""
    controls, limbs = place_feet(rows, gait.body), gait.body.limbs
    trunk = solve_trunk(controls, limbs)
    hips = trunk.root[:, None] + rotate(trunk.pelvis[:, None], limbs.hips)
    highest = headroom(hips - ankle_places(controls, limbs), limbs).min(1) + trunk.root[:, 1] - limbs.root[1]
    reach = round(_CUSHION * gait.beat * RATE)
    lacking = sliding_window_view(np.pad(np.maximum(wanted - highest, 0), reach, "edge"), 2 * reach + 1).max(-1)
    return wanted - blur(lacking, reach)


def _later(values: Floats, rows: Floats | float) -> Floats:
    return sample(values, np.arange(len(values), dtype=float) + rows)


def _wrist(shoulder: Floats, elbow: Floats, bones: Floats) -> Floats:
    """Its height and how far forward it is (..., 2), from the shoulder."""
    upper, lower = (np.stack([-np.cos(angle), np.sin(angle)], -1) for angle in (shoulder, shoulder + elbow))
    wrist: Floats = bones[0] * upper + bones[1] * lower
    return wrist
