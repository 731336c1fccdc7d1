"""The value of each MURML slot as a vector, in the character's frame."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._expressions import named_weights
from ecakit_motor._forms import symbols
from ecakit_motor._forms.hand_shapes import hand_shape
from ecakit_motor._forms.reading import Reading
from ecakit_motor._refusal import Refusal

_DEGREE = np.pi / 180
_FAR = 3.0  # Meters at which the eyes rest when they are given only a direction.
_AHEAD_AND_DOWN = np.array([-0.15, -0.5, 0.9])  # From the eyes: where to point for a target that is not known.


class Slot(NamedTuple):
    """`seconds` is how long a change by 1 takes, beyond a least time. `columns` are the controls that it adds to."""

    read: Callable[[str, Reading], Floats]
    seconds: float
    mirror: tuple[float, ...] = (1,)
    of_arm: bool = True
    columns: slice | list[int] | None = None


def _palm(value: str, reading: Reading) -> Floats:
    """A direction, and 1 if it is relative: what the palm would face were the fingers pointing away."""
    if (degrees := symbols.numbers([value])) is not None:
        # 0 faces the midline, and a positive angle rolls the hand clockwise, as its owner sees it.
        inward, angle = -c.MIRROR[reading.side, 0], degrees[0] * _DEGREE
        return np.array([inward * np.cos(angle), inward * np.sin(angle), 0, 1])
    relative = re.fullmatch(r"PALM[LRUD]+", value.strip().upper())
    return np.append(symbols.direction(value, reading), bool(relative))


def _amounts(count: int, limit: float, unit: float, example: str) -> Callable[[str, Reading], Floats]:
    def read(value: str, reading: Reading) -> Floats:
        values = symbols.numbers(value.split())
        if values is None or len(values) != count or np.abs(values).max() > limit:
            raise Refusal(f'"{value}" should be like "{example}", with no number beyond ±{limit:g}')
        return values * unit

    return read


def _shoulders(value: str, reading: Reading) -> Floats:
    """One amount for both, or the left's and the right's."""
    return _amounts(2, 1, 1, "0.8")(value if len(value.split()) > 1 else f"{value} {value}", reading)


def _face(value: str, reading: Reading) -> Floats:
    """Face lexemes and ARKit shapes, each with an optional amount: `RAISE_BROWS 0.6 JOY`."""
    weights = np.zeros(c.FACE.stop - c.FACE.start)
    for lexeme, amount in re.findall(r"(\S+)(?:\s+(\d*\.?\d+)(?!\S))?", value):
        weights += named_weights(lexeme) * min(float(amount or 0.5), 1)
    return weights


def sighted(value: str, reading: Reading) -> Floats:
    """A point to look or point at: a direction, a place, or ACE's three numbers."""
    body = reading.body
    if (point := symbols.numbers(value.split())) is not None and len(point) == 3:
        # Centimeters forward, left and up from the pelvis. Files write a point inside the body for "ahead".
        forward, left, up = np.clip(point, -1e6, 1e6) / 100 * body.scale
        if forward > 0.2 or abs(left) > 0.3:
            return np.asarray(body.limbs.root + np.array([left, up, max(forward, 0)]))
        value = "DirA"
    if value.strip().upper().startswith("DIR"):
        return body.limbs.between_eyes + _FAR * symbols.direction(value, reading)
    return symbols.place(value, reading)


def named_target(value: str, reading: Reading) -> Floats | None:
    """The place of the scene's target that the value names, or None if the value is MURML's own symbols."""
    if re.match(r"\s*(Dir[LRUDAT]+\s*$|Loc\w+\s+Loc|At[A-Z]|[-+.\d])", value):
        return None
    try:
        name = reading.fill(value).strip()
        if re.match(r"Dir[LRUDAT]+$|Loc\w+\s+Loc", name):
            return None
        return reading.locate(re.sub(r"^\$(Loc-)?", "", name))
    except Refusal as refusal:
        reading.note(f"{refusal} (a place ahead is used)", "NO_SUCH_TARGET")
        return np.asarray(reading.body.limbs.between_eyes + _AHEAD_AND_DOWN * reading.body.scale)


SLOTS = {
    "HandLocation": Slot(symbols.place, 0.0, (-1, 1, 1)),
    "ExtFingerOrientation": Slot(symbols.direction, 0.13, (-1, 1, 1)),
    "PalmOrientation": Slot(_palm, 0.13, (-1, 1, 1, 1)),
    "HandShape": Slot(hand_shape, 0.08),
    "Elbow": Slot(_amounts(1, 120, _DEGREE, "30"), 0.3),
    "GazeDirection": Slot(sighted, 0.0, (-1, 1, 1), of_arm=False),
    "Neck": Slot(_amounts(3, 60, _DEGREE, "0 10 0"), 0.45, (-1, 1, -1), False, c.HEAD),
    "Trunk": Slot(_amounts(3, 50, _DEGREE, "0 10 0"), 1.2, (-1, 1, -1), False, [c.TURN, c.LEAN, c.BEND]),
    "Shoulders": Slot(_shoulders, 0.15, (1,), False, c.SHOULDERS),
    "Face": Slot(_face, 0.12, (1,), False, c.FACE),
}
