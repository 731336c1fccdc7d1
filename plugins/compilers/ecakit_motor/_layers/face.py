"""Expressions. Temporary ones add to each other and to the base that a shift sets."""

import numpy as np

from ecakit_core.rig import FACE
from ecakit_core.rotation import Floats
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Holding
from ecakit_motor._layers.agenda import Agenda

_SETTLING = 0.3  # Seconds for an overshoot to fall back.


def plan_face(agenda: Agenda) -> Curve:
    base: Floats = np.zeros(len(FACE))
    curve = Curve(base)
    for act in agenda.of(Holding):
        weights, times = act.intent.parts.get("face"), act.times
        if weights is None:
            continue
        extra = act.intent.overshoot * weights
        if act.intent.shift:
            peak = times["end"] - min(_SETTLING, (times["end"] - times["start"]) / 2) * bool(act.intent.overshoot)
            curve.step(times["start"], peak, weights + extra - base)
            curve.step(peak, times["end"], -extra)
            base = weights
        else:
            curve.step(times["start"], times["attackPeak"], weights + extra)
            curve.step(times["attackPeak"], min(times["attackPeak"] + _SETTLING, times["end"]), -extra)
            curve.step(times["relax"], times["end"], -weights)
    return curve
