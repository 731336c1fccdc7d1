"""The value of each MURML slot as a vector, in the character's frame."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms import symbols
from ecakit_motor._arms.hands import hand_shape
from ecakit_motor._body import Body
from ecakit_motor._expressions import lexeme_weights
from ecakit_motor._refusal import Refusal


class Slot(NamedTuple):
    """`seconds` is how long a change by 1 takes, beyond a least time. A slot with `columns` is not an arm's."""

    read: Callable[[str, Body], Floats]
    seconds: float
    columns: slice | list[int] | None = None
    mirror: tuple[float, ...] = (1,)


def _palm(value: str, body: Body) -> Floats:
    """A direction, and 1 if it is relative: what the palm would face were the fingers pointing away."""
    return np.append(symbols.direction(value), bool(re.fullmatch(r"PALM[LRUD]+", value.strip().upper())))


def _amounts(count: int, limit: float, unit: float, example: str) -> Callable[[str, Body], Floats]:
    def read(value: str, body: Body) -> Floats:
        values = symbols.numbers(value.split())
        if values is None or len(values) != count or np.abs(values).max() > limit:
            raise Refusal(f'"{value}" should be like "{example}", with no number beyond ±{limit:g}')
        return values * unit

    return read


def _face(value: str, body: Body) -> Floats:
    """Face lexemes, each with an optional amount: `RAISE_BROWS 0.6 JOY`."""
    weights = np.zeros(c.FACE.stop - c.FACE.start)
    for lexeme, amount in re.findall(r"(\S+)(?:\s+(\d*\.?\d+)(?!\S))?", value):
        weights += lexeme_weights(lexeme) * min(float(amount or 0.5), 1)
    return weights


_DEGREE = np.pi / 180

SLOTS = {
    "HandLocation": Slot(symbols.place, 0.0, mirror=(-1, 1, 1)),
    "ExtFingerOrientation": Slot(lambda value, body: symbols.direction(value), 0.13, mirror=(-1, 1, 1)),
    "PalmOrientation": Slot(_palm, 0.13, mirror=(-1, 1, 1, 1)),
    "HandShape": Slot(lambda value, body: hand_shape(value), 0.08),
    "Elbow": Slot(_amounts(1, 90, _DEGREE, "30"), 0.3),
    "Neck": Slot(_amounts(3, 60, _DEGREE, "0 10 0"), 0.45, c.HEAD, (-1, 1, -1)),
    "Trunk": Slot(_amounts(3, 50, _DEGREE, "0 10 0"), 1.2, [c.TURN, c.LEAN, c.BEND], (-1, 1, -1)),
    "Shoulders": Slot(lambda value, body: _amounts(1, 1, 1, "0.8")(value, body).repeat(2), 0.15, c.SHOULDERS),
    "Face": Slot(_face, 0.12, c.FACE),
}


def slot_named(name: str) -> str:
    for known in SLOTS:
        if known.lower() == name.lower():
            return known
    raise Refusal(unknown("slot", name, SLOTS))
