"""The lines and curves of a dynamic `HandLocation`, as points."""

from collections.abc import Mapping

import numpy as np

from ecakit_core.form import Segment
from ecakit_core.rotation import Floats, cross, unit
from ecakit_motor._controls import MIRROR
from ecakit_motor._forms import symbols
from ecakit_motor._forms.reading import Reading
from ecakit_motor._kernels.chain import Z, length
from ecakit_motor._refusal import Refusal

_VALUES = ("start", "end", "direction", "distance", "normal", "shape", "extension", "extent", "roundness", "skewedness")
_KINDS = ("linear", "curve", "chop", "via")
_SIDES = {"RightC": 1.0, "LeftC": -1.0, "RightS": 1.0, "LeftS": -1.0}
_EXTENSIONS = {"Flat": 0.3, "Normal": 0.6, "Large": 1.0}  # 1 is a half circle.
_ROUNDNESS = {"Sharp": 0.9, "Normal": 0.0, "Broad": -0.9}
_SKEWS = {"Round": 0.0, "FunnelS": -0.8, "FunnelE": 0.8}
_CHOPPING_UPPER_ARM = np.array([0.15, -1, 0.5])
_ARC = np.linspace(-1, 1, 49)


def segment_values(segment: Segment, reading: Reading) -> dict[str, str]:
    return {reading.spell("value of a path", name, _VALUES): reading.fill(value) for name, value in segment.values}


def chop(segment: Segment, reading: Reading) -> Floats | None:
    """The arc of a forearm that swings from one direction to another, if that is what the segment gives."""
    values = segment_values(segment, reading)
    if (segment.type or "").lower() != "chop" or not values.get("start", "").lower().startswith("dir"):
        return None
    first, last = (symbols.direction(values.get(name, "DirA"), reading) for name in ("start", "end"))
    body, share = reading.body, (_ARC[:, None] + 1) / 2
    elbow = (body.shoulder + body.limbs.arm[0] * unit(_CHOPPING_UPPER_ARM)) * MIRROR[reading.side]
    return np.asarray(elbow + body.limbs.arm[1] * unit(first * (1 - share) + last * share + 0.3 * Z))


def trace(segment: Segment, start: Floats, reading: Reading) -> Floats:
    """The points (n, 3) of one segment, from `start` on."""
    values = segment_values(segment, reading)
    if "end" in values:
        end = symbols.place(values["end"], reading)
    elif "direction" in values:
        way = symbols.direction(values["direction"], reading)
        end = start + way * symbols.distance(values.get("distance", "DistNorm"), reading)
    elif "start" in values and len(values) == 1:
        end = start
    else:
        raise Refusal('a path needs an "end", or a "direction" and a "distance"')
    if reading.spell("kind of path", segment.type or "linear", _KINDS) != "curve":
        return np.array([start, end])
    if "normal" not in values:
        raise Refusal('a curve needs the "normal" of its plane')

    def amount(name: str, table: Mapping[str, float], default: str, low: float, high: float) -> float:
        word = values.get(name, values.get("extent", default) if name == "extension" else default)
        number = symbols.numbers([word])
        return table[reading.spell(name, word, table)] if number is None else float(np.clip(number[0], low, high))

    shape = reading.spell("curve shape", values.get("shape", "RightC"), _SIDES)
    aside = _SIDES[shape] * unit(cross(end - start, symbols.direction(values["normal"], reading)))
    along, out = _arc(
        amount("extension", _EXTENSIONS, "Normal", 0.02, 1.5),
        amount("roundness", _ROUNDNESS, "Normal", -1, 1),
        amount("skewedness", _SKEWS, "Round", -1, 1),
    )
    if shape.endswith("S"):
        along, out = np.append(along, 1 + along[1:]) / 2, np.append(out, -out[1:]) / 2
    points: Floats = start + along[:, None] * (end - start) + out[:, None] * aside * length(end - start)
    return points


def _arc(extension: float, roundness: float, skew: float) -> tuple[Floats, Floats]:
    """A bow over a chord of length 1: how far along it each point is, and how far out."""
    half_angle = 2 * np.arctan(extension)
    along = np.sin(_ARC * half_angle) / np.sin(half_angle)
    out = (np.cos(_ARC * half_angle) - np.cos(half_angle)) / np.sin(half_angle) / 2
    # A sharp bow gathers its points toward the middle, and a skewed one leans toward an end.
    rise = out / out.max()
    return (1 + along * (1 - 0.5 * roundness * rise) + 0.6 * skew * rise) / 2, out
