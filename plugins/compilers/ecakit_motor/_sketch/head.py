"""Sketches of nods, shakes and tilts."""

import numpy as np

from ecakit_core.behavior import Head
from ecakit_core.errors import unknown
from ecakit_motor._intents import Nodding
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._tables import read_table

_LEXEMES = read_table("head")
_FADE = 0.82  # Each repeat is smaller than the last.
_FAINTEST = 0.45
_QUICKEST = 0.2  # Of the natural time. A hurried swing is made smaller instead of faster.
_SLOWEST = 2.5


def sketch_head(head: Head) -> Sketch:
    if head.lexeme.upper() not in _LEXEMES:
        raise Refusal(unknown("head lexeme", head.lexeme, _LEXEMES))
    lexeme = _LEXEMES[head.lexeme.upper()]
    swing, seconds = np.radians(lexeme["swing"]) * head.amount, lexeme["seconds"]
    waypoints, phases = [], []

    def go(until: str, size: float, share: float) -> None:
        waypoints.append((until, size * swing))
        phases.append(Phase(until, share * seconds, _QUICKEST * share * seconds, _SLOWEST * share * seconds))

    go("ready", lexeme["windup"], 0.8 if lexeme["windup"] else 0.1)
    phases.append(Phase.hold("strokeStart", wait=0.01))
    for n in range(1, head.repetition + 1):
        size = max(_FADE ** (n - 1), _FAINTEST)
        go("stroke" if n == 1 else f"stroke:{n}", size, 1.0)
        if n < head.repetition:
            go(f"stroke:{n}:back", min(lexeme["rebound"], 0.1) * size, 1.0)
        else:
            go("strokeEnd", lexeme["rebound"] * size, 1.15)
    phases.append(Phase.hold("relax", lexeme["hold"]))
    go("end", 0.0, 1.1)
    return Sketch(Nodding(tuple(waypoints)), tuple(phases))
