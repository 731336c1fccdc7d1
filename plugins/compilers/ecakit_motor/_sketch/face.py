"""Sketches of facial expressions."""

import numpy as np

from ecakit_core.behavior import ActionUnit, Expression, Face, FaceFacs, FaceLexeme, FaceShift
from ecakit_core.rig import FACE
from ecakit_motor._expressions import lexeme_weights, unit_weights
from ecakit_motor._intents import Holding
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch

# Seconds. An expression comes faster than it goes.
_ATTACK, _SUSTAIN, _RELEASE, _QUICKEST = 0.3, 1.0, 0.5, 0.03
_BRIEF = {"BLINK": (0.08, 0.03, 0.17), "WINK": (0.14, 0.2, 0.25)}


def sketch_face(face: Face | FaceFacs | FaceLexeme | FaceShift) -> Sketch:
    attack, sustain, release = _ATTACK, _SUSTAIN, _RELEASE
    parts: tuple[Expression | ActionUnit, ...]
    if isinstance(face, FaceLexeme):
        parts = (Expression(face.lexeme),)
        attack, sustain, release = _BRIEF.get(face.lexeme.upper(), (attack, sustain, release))
    else:
        parts = (ActionUnit(face.au, face.side),) if isinstance(face, FaceFacs) else face.parts
    weights = np.zeros(len(FACE))
    for part in parts:
        full = lexeme_weights(part.lexeme) if isinstance(part, Expression) else unit_weights(part.au, part.side)
        weights += full * (face.amount if part.amount is None else part.amount)
    intent = Holding({"face": np.minimum(weights, 1)}, isinstance(face, FaceShift), face.overshoot)
    if intent.shift:
        return Sketch(intent, (Phase("end", release, _QUICKEST),))
    phases = (
        Phase("attackPeak", attack, _QUICKEST, 1.3 * attack),
        Phase.hold("relax", sustain),
        Phase("end", release, _QUICKEST, 1.3 * release),
    )
    return Sketch(intent, phases)
