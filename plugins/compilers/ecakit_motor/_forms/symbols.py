"""MURML's places, directions and distances, in the character's frame and at the size of one body."""

import math
import re

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_motor._body import Body
from ecakit_motor._controls import MIRROR
from ecakit_motor._forms.reading import Reading
from ecakit_motor._refusal import Refusal

# Each height is a share of the way from the hip joints to the shoulders (0 to 1) and on to the eyes (2).
_HEIGHTS = {
    "LocBelowHip": -0.1,
    "LocHip": 0.1,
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
    "LocAboveHead": 2.75,
}
# Meters from the midline, for the reference adult.
_ASIDE = {"CCenter": 0.08, "Center": 0.17, "Periphery": 0.31, "ExtremePeriphery": 0.43, "": 0.5}
_SIDEWAYS = {
    "LocCCenter": 0.0,
    "LocCenter": 0.0,
    "LocBackof": 0.0,
    "LocCenterLLeft": 0.24,
    "LocCenterRRight": -0.24,
    **{f"Loc{name}{side}": sign * x for name, x in _ASIDE.items() for side, sign in (("Left", 1), ("Right", -1))},
}
_BEHIND = np.array([0.24, 0, -0.26])  # LocBackof: beside the hand's own hip, and back from the belly.
# Meters ahead of the belly.
_AHEAD = {"LocContact": 0.03, "LocNear": 0.09, "LocNorm": 0.16, "LocFar": 0.24, "LocFFar": 0.3}
_AHEAD |= {"LocStretched": 0.36, "LocStreched": 0.36}
# Points on the skin of the head, in meters from between the eyes, on the side of the hand that goes there.
_ON_HEAD = {
    "AtChin": (0, -0.1, 0.016),
    "AtMouth": (0, -0.063, 0.026),
    "AtNose": (0, -0.032, 0.04),
    "AtForehead": (0, 0.04, 0.026),
    "AtEye": (0.03, 0, 0.018),
    "AtCheek": (0.05, -0.045, 0.0),
    "AtTemple": (0.068, 0.025, -0.025),
    "AtEar": (0.082, -0.015, -0.075),
    "AtCrown": (0.02, 0.118, -0.07),
    "AtNeck": (0.048, -0.115, -0.095),
    "AtThroat": (0, -0.145, -0.045),
}
_LENGTHS = {"DistShort": 0.1, "DistNorm": 0.2, "DistFar": 0.3, "DistFFar": 0.4}
_LETTERS = {"L": (1, 0, 0), "R": (-1, 0, 0), "U": (0, 1, 0), "D": (0, -1, 0), "A": (0, 0, 1), "T": (0, 0, -1)}
_WAYS = ("L", "R", "U", "D", "A", "T", "LU", "LD", "RU", "RD", "AL", "AR", "AU", "AD", "TL", "TR", "TU", "TD")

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


def place(value: str, reading: Reading) -> Floats:
    """Three symbols or one `At` symbol, which three numbers in centimeters may adjust; or three numbers alone."""
    words, body = value.split(), reading.body
    nudge = numbers(words[-3:]) if len(words) >= 3 else None
    names = words if nudge is None else words[:-3]
    if nudge is not None and not names:
        return body.limbs.root + _in_meters(nudge, reading)
    if len(names) not in (1, 3):
        example = "LocChest LocCenterRight LocNorm"
        raise Refusal(f'"{value}" is not a place; write a height, a side and a distance, such as "{example}"')
    if nudge is not None and np.abs(nudge).max() > 200:
        raise Refusal(f'"{value}" is beyond an arm\'s reach; the numbers after the symbols are centimeters')
    adjustment = np.zeros(3) if nudge is None else nudge / 100 * body.scale
    if len(names) == 1:
        on_head = np.array(_ON_HEAD[reading.spell("place", names[0], _ON_HEAD)])
        return np.asarray(body.limbs.between_eyes + on_head * MIRROR[reading.side] * body.head_scale + adjustment)
    height = _height(_HEIGHTS[reading.spell("height", names[0], _HEIGHTS)], body)
    sideways = reading.spell("sideways place", names[1], _SIDEWAYS)
    offset = np.array([_SIDEWAYS[sideways], 0, _AHEAD[reading.spell("distance", names[2], _AHEAD)]])
    if sideways == "LocBackof":
        offset = _BEHIND * MIRROR[reading.side]
    belly = body.front(_height(_HEIGHTS["LocStomach"], body))
    return np.asarray(np.array([0, height, belly]) + offset * body.scale + adjustment)


def direction(value: str, reading: Reading) -> Floats:
    """`Dir` and letters that add up (left, right, up, down, away, toward), or three numbers."""
    words = value.split()
    vector = numbers(words) if len(words) == 3 else None
    if vector is None:
        prefix = "Palm" if value.strip().upper().startswith("PALM") else "Dir"
        letters = re.fullmatch(r"(?:DIR|PALM)([LRUDAT]+)", value.strip().upper())
        way = (
            letters[1] if letters else reading.spell("direction", value, [prefix + way for way in _WAYS])[len(prefix) :]
        )
        vector = np.sum([_LETTERS[letter] for letter in way], 0, float)
    if not vector.any():
        raise Refusal(f'the direction "{value}" cancels itself out')
    return unit(vector / np.abs(vector).max())


def distance(value: str, reading: Reading) -> float:
    if (number := numbers([value])) is not None:
        return float(_in_meters(number, reading)[0])
    return _LENGTHS[reading.spell("distance", value.strip(), _LENGTHS)] * reading.body.scale


def _height(share: float, body: Body) -> float:
    hip, shoulder, eyes = body.place("l_hip")[1], body.shoulder[1], body.limbs.between_eyes[1]
    return float(np.interp(share, [-1, 0, 1, 2, 3], [2 * hip - shoulder, hip, shoulder, eyes, 2 * eyes - shoulder]))


def _in_meters(values: Floats, reading: Reading) -> Floats:
    for meters in (1.0, 0.01, 0.001):
        if np.abs(values).max() * meters <= _LONGEST_MOVE:
            return np.asarray(values * meters * (1 if reading.literal else reading.body.scale))
    raise Refusal(f"{np.abs(values).max():g} is beyond an arm's reach, even in millimeters")
