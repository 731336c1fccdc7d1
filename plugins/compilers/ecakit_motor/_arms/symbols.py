"""MURML's places, directions and distances, in the character's frame and at the size of one body."""

import math
import re
from collections.abc import Mapping

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats, unit
from ecakit_motor._body import Body
from ecakit_motor._refusal import Refusal

# Each height is a share of the way from the hip joints to the shoulders (0 to 1) and on to the eyes (2).
_HEIGHTS = {
    "LocBelowHip": -0.2,
    "LocHip": 0.05,
    "LocBelowStomach": 0.22,
    "LocLowerStomach": 0.25,
    "LocStomach": 0.36,
    "LocUpperStomach": 0.44,
    "LocAbdomen": 0.48,
    "LocLowerChest": 0.56,
    "LocChest": 0.7,
    "LocUpperChest": 0.84,
    "LocShoulder": 1.0,
    "LocNeck": 1.25,
    "LocLowerChin": 1.4,
    "LocChin": 1.5,
    "LocMouth": 1.67,
    "LocNose": 1.84,
    "LocEyes": 2.0,
    "LocForehead": 2.2,
    "LocHead": 2.35,
    "LocAboveHead": 2.85,
}
# Meters from the midline, for the reference adult.
_ASIDE = {"CCenter": 0.08, "Center": 0.17, "Periphery": 0.31, "ExtremePeriphery": 0.43, "": 0.53}
_SIDEWAYS = {
    "LocCCenter": 0.0,
    "LocCenter": 0.0,
    "LocBackof": 0.0,
    "LocCenterLLeft": 0.24,
    "LocCenterRRight": -0.24,
    **{f"Loc{name}{side}": sign * x for name, x in _ASIDE.items() for side, sign in (("Left", 1), ("Right", -1))},
}
# Meters ahead of the belly.
_AHEAD = {"LocContact": 0.03, "LocNear": 0.09, "LocNorm": 0.16, "LocFar": 0.24, "LocFFar": 0.3}
_AHEAD |= {"LocStretched": 0.38, "LocStreched": 0.38}
_LENGTHS = {"DistShort": 0.1, "DistNorm": 0.2, "DistFar": 0.3, "DistFFar": 0.4}
_LETTERS = {"L": (1, 0, 0), "R": (-1, 0, 0), "U": (0, 1, 0), "D": (0, -1, 0), "A": (0, 0, 1), "T": (0, 0, -1)}
_DIRECTIONS = ("DirL", "DirR", "DirU", "DirD", "DirA", "DirT", "DirAU", "DirAD", "DirAL", "DirAR", "DirLU", "DirRU")

# Files write lengths in meters, centimeters and millimeters without saying which. The first unit that gives no
# more than this many meters is the one that an arm can move by.
_LONGEST_MOVE = 0.95


def numbers(words: list[str]) -> Floats | None:
    """The words as finite numbers, or None if they are not all that."""
    try:
        values = [float(word) for word in words]
    except ValueError:
        return None
    return np.array(values) if values and all(map(math.isfinite, values)) else None


def look_up(kind: str, word: str, table: Mapping[str, float]) -> float:
    for name, value in table.items():
        if name.lower() == word.lower():
            return value
    raise Refusal(unknown(kind, word, table))


def place(value: str, body: Body) -> Floats:
    """Three symbols, which three numbers in centimeters may adjust; or three numbers from the pelvis."""
    words = value.split()
    if len(words) == 3 and (point := numbers(words)) is not None:
        return body.limbs.root + _in_meters(point) * body.scale
    nudge = numbers(words[3:]) if len(words) == 6 else np.zeros(3)
    if len(words) not in (3, 6) or nudge is None:
        raise Refusal(
            f'"{value}" is not a place; write a height, side and distance such as "LocChest LocCenterRight LocNorm"'
        )
    hip, shoulder, eyes = body.place("l_hip")[1], body.shoulder[1], body.limbs.between_eyes[1]
    levels = [2 * hip - shoulder, hip, shoulder, eyes, 2 * eyes - shoulder]
    height = np.interp(look_up("height", words[0], _HEIGHTS), [-1, 0, 1, 2, 3], levels)
    sideways = look_up("sideways place", words[1], _SIDEWAYS)
    ahead = look_up("distance", words[2], _AHEAD)
    belly = body.front(hip + 0.36 * (shoulder - hip))
    return np.array([0, height, belly]) + (np.array([sideways, 0, ahead]) + nudge / 100) * body.scale


def direction(value: str) -> Floats:
    """`Dir` and letters that add up (left, right, up, down, away, toward), or three numbers."""
    words = value.split()
    vector = numbers(words) if len(words) == 3 else None
    if letters := re.fullmatch(r"(?:DIR|PALM)([LRUDAT]+)", value.strip().upper()):
        vector = np.sum([_LETTERS[letter] for letter in letters[1]], 0, float)
    if vector is None:
        raise Refusal(unknown("direction", value, _DIRECTIONS))
    if not vector.any():
        raise Refusal(f'the direction "{value}" cancels itself out')
    return unit(vector / np.abs(vector).max())


def distance(value: str, body: Body) -> float:
    if (number := numbers([value])) is not None:
        return float(_in_meters(number)[0]) * body.scale
    return look_up("distance", value.strip(), _LENGTHS) * body.scale


def _in_meters(values: Floats) -> Floats:
    for meters in (1.0, 0.01, 0.001):
        if np.abs(values).max() * meters <= _LONGEST_MOVE:
            return np.asarray(values * meters)
    raise Refusal(f"{np.abs(values).max():g} is beyond an arm's reach, even in millimeters")
