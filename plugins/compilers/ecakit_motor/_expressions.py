"""Face lexemes and FACS action units as face weights (70,) at an amount of 1."""

import re

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rig import FACE, FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._tables import read_table

_TABLE = read_table("face")
_SIDES = {"LEFT": ("Left",), "RIGHT": ("Right",), "BOTH": ("Left", "Right")}
_SUFFIXES = {"L": "LEFT", "R": "RIGHT"}


def unit_weights(au: int, side: str) -> Floats:
    if str(au) not in _TABLE["units"]:
        raise Refusal(f"no action unit {au} on the face; there is {', '.join(_TABLE['units'])}")
    weights = np.zeros(len(FACE))
    for shape, weight in _TABLE["units"][str(au)].items():
        if shape == "jawLeft" and side == "RIGHT":
            shape = "jawRight"
        weights[[FACE_INDEX[shape]] if shape in FACE_INDEX else [FACE_INDEX[shape + s] for s in _SIDES[side]]] = weight
    return weights


def lexeme_weights(lexeme: str) -> Floats:
    name = _TABLE["aliases"].get(lexeme.upper(), lexeme.upper())
    if name not in _TABLE["lexemes"]:
        raise Refusal(unknown("face lexeme", lexeme, [*_TABLE["lexemes"], *_TABLE["aliases"]]))
    weights = np.zeros(len(FACE))
    for unit, amount in _TABLE["lexemes"][name].items():
        weights += amount * unit_weights(int(unit.rstrip("LR")), _SUFFIXES.get(unit[-1], "BOTH"))
    return weights


def named_weights(name: str) -> Floats:
    """An ARKit shape, on both sides unless it names one; or else a lexeme."""
    shapes = np.array(
        [
            name.lower() in (shape.lower(), re.sub("(?<!^jaw)(?<!^mouth)(Left|Right)$", "", shape).lower())
            for shape in FACE
        ]
    )
    return shapes.astype(float) if shapes.any() else lexeme_weights(name)
