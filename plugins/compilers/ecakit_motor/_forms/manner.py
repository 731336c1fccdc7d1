"""How extent and repetition change a score."""

import numpy as np

from ecakit_core.expressivity import Expressivity
from ecakit_core.rotation import Floats
from ecakit_motor._body import Body
from ecakit_motor._controls import MIRROR
from ecakit_motor._forms.layout import repeated
from ecakit_motor._forms.score import Key, Move, Score, seconds_for

_CENTER = np.array([0.12, -0.2, 0.24])  # Of one hand's gesture space: meters from between the shoulders.
_PULSE = np.array([0, -0.04, 0.015])  # Meters; how a pose that is only held is made again.


def in_manner(score: Score, manner: Expressivity, body: Body) -> Score:
    if manner.extent != 1:
        score = _scaled(score, manner.extent, body)
    if manner.repetition > 1:
        score = repeated(score if score.duration else _pulsed(score, body), manner.repetition)
    return score


def _scaled(score: Score, extent: float, body: Body) -> Score:
    """The movement grows by the whole factor. Its place moves out by less, so that it stays within reach."""

    def scaled(key: Key, points: Floats) -> Floats:
        side, slot = key
        if slot in ("Neck", "Trunk", "Shoulders"):
            return np.asarray(points * min(extent, 1.5))
        if side is None or slot != "HandLocation" or side in score.contacts:
            return points  # A hand that touches something has to stay where that is.
        every = np.vstack([move.points for move in score.tracks[key]])
        middle = (every.min(0) + every.max(0)) / 2
        center = body.shoulder * [0, 1, 1] + _CENTER * MIRROR[side] * body.scale
        return np.asarray(center + (middle - center) * extent**0.5 + (points - middle) * extent)

    return score.mapped(scaled)


def _pulsed(score: Score, body: Body) -> Score:
    pulsed = score.mapped(lambda key, points: points)
    for key, place in score.last_values().items():
        if key[1] == "HandLocation":
            points = np.array([place - _PULSE * body.scale, place])
            pulsed.duration = seconds_for(key[1], points)
            pulsed.tracks[key] = [Move(0.0, pulsed.duration, points)]
    return pulsed
