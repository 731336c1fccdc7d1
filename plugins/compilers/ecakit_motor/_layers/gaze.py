"""The eyes jump to a target, the head follows, and the trunk comes last."""

import math

import numpy as np

from ecakit_motor import _controls as c
from ecakit_motor._curve import Curve
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.looks import PURSUIT, Shift

COLUMNS = [c.HEAD_YAW, c.HEAD_PITCH, c.TURN, c.HIP_YAW]

_SACCADE, _SACCADE_PER_RADIAN = 0.04, 0.06  # Seconds.
_HEAD_DELAY, _TRUNK_DELAY = 0.04, 0.1  # Seconds after the eyes.
_HEAD_SECONDS, _TRUNK_SECONDS = 0.3, 0.75  # The least time, per root of a radian.
_EYES_OVERLAP, _HEAD_OVERLAP = 2, 5  # Steps of a pursuit that are under way at once, which makes it smooth.


def plan_eyes(agenda: Agenda) -> Curve:
    curve = Curve(agenda.looks.first.eyes)
    for shift in agenda.looks.shifts:
        size = math.dist(shift.eyes.tolist()[:2], curve.final.tolist()[:2])
        saccade = shift.start, min(shift.start + _SACCADE + _SACCADE_PER_RADIAN * size, shift.end)
        curve.move(*(_spread(shift, _EYES_OVERLAP) if shift.pursuit else saccade), shift.eyes)
    return curve


def plan_aim(agenda: Agenda) -> Curve:
    """The eyes' bearing at the head's pace, by which the head makes up for a clip."""
    curve = Curve(agenda.looks.first.eyes)
    for shift in agenda.looks.shifts:
        turn = shift.start, max(shift.end, shift.start + _HEAD_SECONDS)
        curve.move(*(_spread(shift, _HEAD_OVERLAP) if shift.pursuit else turn), shift.eyes)
    return curve


def plan_turns(agenda: Agenda) -> Curve:
    curve = Curve(agenda.looks.first.turns)
    for shift in agenda.looks.shifts:
        if shift.pursuit:
            curve.move(*_spread(shift, _HEAD_OVERLAP), shift.turns)
            continue
        yaw, pitch, spine, hips = (shift.turns - curve.final).tolist()
        for change, delay, seconds in (
            ((yaw, pitch, 0, 0), _HEAD_DELAY, _HEAD_SECONDS),
            ((0, 0, spine, hips), _TRUNK_DELAY, _TRUNK_SECONDS),
        ):
            if least := seconds * math.sqrt(sum(map(abs, change))):
                setting_out = shift.start + min(max(shift.end - shift.start - least, 0), delay)
                curve.step(setting_out, max(shift.end, setting_out + least), np.array(change))
    return curve


def _spread(shift: Shift, overlap: int) -> tuple[float, float]:
    more = (overlap - 1) * PURSUIT / 2
    return shift.start - more, shift.end + more
