"""The trunk's lean and the places of the feet. The feet step, one at a time, with the weight on the other."""

import numpy as np

from ecakit_motor import _controls as c
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Holding
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.holdings import changes

PARTS = ("lean", "feet", "crossed")
COLUMNS = [c.LEAN, c.SHIFT_X, c.SHIFT_Z, *range(c.FEET.start, c.FEET.stop), *range(c.CROSSED.start, c.CROSSED.stop)]

_LEAN_SECONDS = 1.3  # The least time, per root of a radian.
_STEP_SECONDS = 0.5  # The least for one foot.
_CROSSING_SECONDS = 0.9  # The least for a seated leg to go over the other.
_LIFT, _SWAY, _ROUND = 0.035, 0.04, 0.5  # Meters up; meters toward the standing foot; share of a crossing step ahead.


def plan_posture(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(len(COLUMNS)))
    for start, end, parts, _ in changes(agenda.of(Holding), ["lean"]):
        change = np.zeros(len(COLUMNS))
        change[0] = parts.get("lean", np.zeros(1))[0] - curve.final[0]
        curve.step(start, max(end, start + _LEAN_SECONDS * abs(change[0]) ** 0.5), change)
    landed = 0.0
    for start, end, parts, _ in changes(agenda.of(Holding), ["crossed"]):
        moves = parts.get("crossed", np.zeros(2)) - curve.final[9:]
        # One leg comes down before the other goes over.
        for leg in (leg for leg in moves.argsort() if moves[leg]):
            start = max(start, landed)
            landed = start + max((end - start) / np.count_nonzero(moves), _CROSSING_SECONDS)
            curve.step(start, landed, moves[leg] * np.eye(len(COLUMNS))[9 + leg])
    landed = 0.0
    for start, end, parts, _ in changes(agenda.of(Holding), ["feet"]):
        moves = (parts.get("feet", np.zeros(6)) - curve.final[3:9]).reshape(2, 3)
        feet = [foot for foot in (c.LEFT, c.RIGHT) if np.abs(moves[foot]).max() > 1e-6]
        start = max(start, landed)
        for foot in feet:
            landed = start + max((end - start) / (len(feet) - feet.index(foot)), _STEP_SECONDS)
            change, swing = np.zeros((2, len(COLUMNS)))
            own = slice(3 + 3 * foot, 6 + 3 * foot)
            change[own], change[1:3] = moves[foot], moves[foot][::2] * [0.5, 0.25]
            swing[own] = 0, _LIFT, _ROUND * abs(moves[foot][2])
            swing[1] = -c.MIRROR[foot, 0] * _SWAY
            curve.step(start, landed, change)
            curve.bump(start, landed, swing)
            start = landed
    return curve
