"""The face's shapes: ARKit's from the data, and the visemes mixed from them."""

from collections.abc import Iterable, Mapping

import numpy as np

from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_core.rig import FACE, FACE_INDEX, VISEMES
from ecakit_core.rotation import Floats

_ARKIT = FACE[: FACE_INDEX[VISEMES[0]]]

# Conversational speech. A name without a side stands for both.
_VISEME_MIXES = {
    "PP": {"jawOpen": 0.08, "mouthClose": 0.1, "mouthPress": 0.4, "mouthRollLower": 0.25, "mouthRollUpper": 0.25},
    "FF": {"jawOpen": 0.08, "mouthRollLower": 0.65, "mouthUpperUp": 0.35},
    "TH": {"jawOpen": 0.2, "tongueOut": 0.6, "mouthUpperUp": 0.2},
    "DD": {"jawOpen": 0.14, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2, "mouthStretch": 0.1},
    "kk": {"jawOpen": 0.2, "mouthLowerDown": 0.2, "mouthStretch": 0.2},
    "CH": {"jawOpen": 0.06, "mouthFunnel": 0.55, "mouthUpperUp": 0.3, "mouthLowerDown": 0.25},
    "SS": {"jawOpen": 0.03, "mouthLowerDown": 0.4, "mouthUpperUp": 0.25, "mouthSmile": 0.15, "mouthStretch": 0.2},
    "nn": {"jawOpen": 0.13, "mouthLowerDown": 0.15, "mouthUpperUp": 0.1, "tongueOut": 0.12},
    "RR": {"jawOpen": 0.12, "mouthFunnel": 0.35, "mouthPucker": 0.3},
    "aa": {"jawOpen": 0.42, "mouthLowerDown": 0.2, "mouthUpperUp": 0.15},
    "E": {"jawOpen": 0.24, "mouthStretch": 0.3, "mouthSmile": 0.15, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2},
    "I": {"jawOpen": 0.12, "mouthSmile": 0.3, "mouthStretch": 0.25, "mouthLowerDown": 0.3, "mouthUpperUp": 0.15},
    "O": {"jawOpen": 0.3, "mouthFunnel": 0.5, "mouthPucker": 0.45},
    "U": {"jawOpen": 0.14, "mouthPucker": 0.85, "mouthFunnel": 0.35},
}


def face_shapes(data: MakeHuman) -> dict[str, Floats]:
    """What each ARKit shape and viseme adds to each vertex (v, 3) of the base mesh."""
    shapes = {name: data.face_unit(name) for name in _ARKIT}
    return shapes | {f"viseme_{name}": mix(shapes, parts.items()) for name, parts in _VISEME_MIXES.items()}


def mix(shapes: Mapping[str, Floats], parts: Iterable[tuple[str, float]]) -> Floats:
    """The weighted sum of some shapes. A name without a side stands for both."""
    total = np.zeros_like(shapes["jawOpen"])
    for name, weight in parts:
        for side in ("",) if name in shapes else ("Left", "Right"):
            total += weight * shapes[name + side]
    return total
