"""Speech for a face that has only ARKit's 52 shapes."""

import numpy as np

from ecakit_core.rig import FACE, FACE_INDEX, VISEMES
from ecakit_core.rotation import Floats

ARKIT = FACE[: FACE_INDEX[VISEMES[0]]]

# A name without a side stands for both. `mouthClose` only undoes `jawOpen`, so it never exceeds it.
_VISEMES = {
    "PP": {"jawOpen": 0.1, "mouthClose": 0.1, "mouthPress": 0.3, "mouthRollLower": 0.25, "mouthRollUpper": 0.25},
    "FF": {"jawOpen": 0.07, "mouthRollLower": 0.65, "mouthUpperUp": 0.35},
    "TH": {"jawOpen": 0.2, "tongueOut": 0.25, "mouthUpperUp": 0.2},
    "DD": {"jawOpen": 0.16, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2, "mouthStretch": 0.1},
    "kk": {"jawOpen": 0.2, "mouthLowerDown": 0.2, "mouthStretch": 0.2},
    "CH": {"jawOpen": 0.08, "mouthFunnel": 0.45, "mouthUpperUp": 0.3, "mouthLowerDown": 0.3},
    "SS": {"jawOpen": 0.06, "mouthLowerDown": 0.45, "mouthUpperUp": 0.25, "mouthStretch": 0.2},
    "nn": {"jawOpen": 0.17, "mouthLowerDown": 0.15, "mouthUpperUp": 0.1},
    "RR": {"jawOpen": 0.15, "mouthFunnel": 0.25, "mouthPucker": 0.35},
    "aa": {"jawOpen": 0.55, "mouthLowerDown": 0.2, "mouthUpperUp": 0.15},
    "E": {"jawOpen": 0.35, "mouthStretch": 0.3, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2},
    "I": {"jawOpen": 0.19, "mouthSmile": 0.18, "mouthStretch": 0.25, "mouthLowerDown": 0.3, "mouthUpperUp": 0.15},
    "O": {"jawOpen": 0.4, "mouthFunnel": 0.4, "mouthPucker": 0.45},
    "U": {"jawOpen": 0.17, "mouthFunnel": 0.3, "mouthPucker": 0.85},
}


def _mixing() -> Floats:
    matrix = np.eye(len(FACE), len(ARKIT))
    for viseme, parts in _VISEMES.items():
        for shape, weight in parts.items():
            for name in (shape,) if shape in ARKIT else (f"{shape}Left", f"{shape}Right"):
                matrix[FACE_INDEX[f"viseme_{viseme}"], FACE_INDEX[name]] = weight
    return matrix


_MIXING = _mixing()

SPOKEN = frozenset(name for name in ARKIT if _MIXING[len(ARKIT) :, FACE_INDEX[name]].any())
"""The shapes that speech adds to."""


def with_speech(face: Floats) -> Floats:
    """ARKit's weights (52,) with the visemes of a frame's face (70,) added in."""
    return np.clip(face @ _MIXING, 0, 1)


def capitalized(shape: str) -> str:
    """`JawOpen`, as face capture programs write it."""
    return shape[0].upper() + shape[1:]
