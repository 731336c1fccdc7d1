"""The lines and curves of a dynamic `HandLocation`, as points."""

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.form import Segment
from ecakit_core.rotation import Floats, cross, unit
from ecakit_motor._arms import symbols
from ecakit_motor._body import Body
from ecakit_motor._kernels.chain import length
from ecakit_motor._refusal import Refusal

_BULGES = {"Flat": 0.15, "Normal": 0.3, "Large": 0.5}  # As shares of the chord; 0.5 is a half circle.
_SIDES = {"RightC": 1.0, "LeftC": -1.0, "RightS": 1.0, "LeftS": -1.0}
_ARC = np.linspace(-1, 1, 33)[:, None]


def trace(segment: Segment, start: Floats, body: Body) -> Floats:
    """The points (n, 3) of one segment, from `start` on."""
    values = {name.lower(): value for name, value in segment.values}
    if "end" in values:
        end = symbols.place(values["end"], body)
    elif "direction" in values:
        end = start + symbols.direction(values["direction"]) * symbols.distance(
            values.get("distance", "DistNorm"), body
        )
    else:
        raise Refusal('a path needs an "end", or a "direction" and a "distance"')
    kind = (segment.type or "linear").lower()
    if kind == "linear":
        return np.array([start, end])
    if kind != "curve":
        raise Refusal(unknown("kind of path", kind, ["linear", "curve"]))
    if "normal" not in values:
        raise Refusal('a curve needs the "normal" of its plane')
    shape = values.get("shape", "RightC")
    aside = symbols.look_up("curve shape", shape, _SIDES) * unit(
        cross(end - start, symbols.direction(values["normal"]))
    )
    extent = values.get("extension", values.get("extent", "Normal"))
    number = symbols.numbers([extent])
    bulge = symbols.look_up("extension", extent, _BULGES) if number is None else float(np.clip(number[0], 0.01, 1))
    if shape.lower().endswith("c"):
        return _arc(start, end, aside, bulge)
    middle = (start + end) / 2
    return np.vstack([_arc(start, middle, aside, bulge), _arc(middle, end, -aside, bulge)[1:]])


def _arc(start: Floats, end: Floats, aside: Floats, bulge: float) -> Floats:
    half_angle = 2 * np.arctan(2 * bulge)
    half_chord, angles = (end - start) / 2, _ARC * half_angle
    offsets = half_chord * np.sin(angles) + aside * length(half_chord) * (np.cos(angles) - np.cos(half_angle))
    points: Floats = start + half_chord + offsets / np.sin(half_angle)
    return points
