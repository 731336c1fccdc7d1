"""The face's shapes: ARKit's from the data, and the visemes mixed from them."""

from collections.abc import Iterable, Mapping

import numpy as np

from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._human._painting import blob
from ecakit_avatar._human._topology import smoothed
from ecakit_avatar._surface import smoothstep
from ecakit_core.rig import FACE, FACE_INDEX, VISEMES
from ecakit_core.rotation import Floats

_ARKIT = FACE[: FACE_INDEX[VISEMES[0]]]

# Where the lips meet on the base mesh.
_MOUTH = (0, 0.66, 0.148)

# The lids must meet without crossing and follow the gaze, a smile must reach the eyes, and frowns must overcome a
# friendly resting face.
_SIDED_RETOUCHES = {
    "eyeBlink": {"eyeBlink": 0.88},
    "eyeLookDown": {"eyeLookDown": 1, "eyeBlink": 0.22},
    "eyeLookUp": {"eyeLookUp": 1, "eyeWide": 0.45},
    "cheekSquint": {"cheekSquint": 1.15, "eyeSquint": 0.35},
    "browDown": {"browDown": 1.35},
    "mouthFrown": {"mouthFrown": 1.35, "mouthSmile": -0.15},
    "mouthPress": {"mouthPress": 1, "mouthSmile": -0.45},
}

# Conversational speech. A name without a side stands for both.
_VISEME_MIXES = {
    "PP": {
        "jawOpen": 0.08,
        "mouthClose": 0.11,
        "sealCorners": 0.04,
        "mouthPress": 0.25,
        "mouthRollLower": 0.25,
        "mouthRollUpper": 0.25,
    },
    "FF": {"jawOpen": 0.07, "mouthRollLower": 0.65, "mouthUpperUp": 0.36},
    "TH": {"jawOpen": 0.2, "tongueForward": 1.0, "tongueUp": 0.35, "mouthUpperUp": 0.2},
    "DD": {"jawOpen": 0.16, "tongueUp": 0.2, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2, "mouthStretch": 0.1},
    "kk": {"jawOpen": 0.2, "mouthLowerDown": 0.2, "mouthStretch": 0.2},
    "CH": {"jawOpen": 0.08, "mouthFunnel": 0.35, "mouthUpperUp": 0.3, "mouthLowerDown": 0.35, "roundLips": 0.25},
    "SS": {"jawOpen": 0.06, "mouthLowerDown": 0.5, "mouthUpperUp": 0.25, "mouthSmile": 0.08, "mouthStretch": 0.2},
    "nn": {"jawOpen": 0.17, "mouthLowerDown": 0.15, "mouthUpperUp": 0.1, "tongueUp": 0.35, "tongueForward": 0.25},
    "RR": {"jawOpen": 0.15, "mouthFunnel": 0.2, "mouthPucker": 0.25, "roundLips": 0.3},
    "aa": {"jawOpen": 0.54, "mouthLowerDown": 0.2, "mouthUpperUp": 0.15},
    "E": {"jawOpen": 0.35, "mouthStretch": 0.25, "mouthSmile": 0.1, "mouthLowerDown": 0.25, "mouthUpperUp": 0.2},
    "I": {"jawOpen": 0.19, "mouthSmile": 0.18, "mouthStretch": 0.25, "mouthLowerDown": 0.3, "mouthUpperUp": 0.15},
    "O": {"jawOpen": 0.42, "mouthFunnel": 0.15, "mouthPucker": 0.4, "roundLips": 0.7},
    "U": {"jawOpen": 0.17, "mouthPucker": 0.75, "mouthFunnel": 0.2, "roundLips": 0.55},
}


def face_shapes(data: MakeHuman) -> dict[str, Floats]:
    """What each shape adds to each vertex (v, 3) of the base mesh: ARKit's, the visemes, and their ingredients."""
    shapes = _retouched(data, {name: data.face_unit(name) for name in _ARKIT})
    x, _, z = data.positions.T[..., None]
    mouth, tongue = _near_mouth(data), _within(data, "helper-tongue") * smoothstep(0.11, 0.138, z)
    shapes["sealCorners"] = shapes["mouthClose"] * smoothstep(0.004, 0.017, np.abs(x)) * mouth**0.5
    shapes["roundLips"] = mouth * np.hstack([-0.45 * x, 0.001 - 0.2 * np.abs(x), 0 * x])
    shapes["tongueUp"], shapes["tongueForward"] = tongue * [0, 0.01, 0], tongue * [0, 0, 0.01]
    return shapes | {f"viseme_{name}": mix(shapes, parts.items()) for name, parts in _VISEME_MIXES.items()}


def _retouched(data: MakeHuman, shapes: dict[str, Floats]) -> dict[str, Floats]:
    """The data's shapes, made to read well at the weights that a compiler gives them."""
    cheeks = smoothstep(0.6, 0.2, _near_mouth(data)) * smoothstep(0.722, 0.712, data.positions[:, 1:2])
    shapes["browInnerUp"] *= 1.8
    for side in ("Left", "Right"):
        # As they come, these dent the cheeks, and pull the mouth's corners up into a smirk.
        for name in ("mouthSmile", "cheekSquint"):
            shapes[name + side] = smoothed(shapes[name + side], data.quads["body"], 7, cheeks) * [1.1, 0.8, 1]
        for name, parts in _SIDED_RETOUCHES.items():
            shapes[name + side] = mix(shapes, ((part + side, weight) for part, weight in parts.items()))
    return shapes


def _within(data: MakeHuman, group: str) -> Floats:
    """1 for the group's vertices and 0 for the others (v, 1)."""
    return np.isin(np.arange(len(data.positions)), data.quads[group])[:, None].astype(float)


def _near_mouth(data: MakeHuman) -> Floats:
    """1 on the skin where the lips meet, fading to 0 on the cheeks and chin (v, 1)."""
    return blob(data.positions, _MOUTH, (0.036, 0.019, 0.04))[:, None] * _within(data, "body")


def mix(shapes: Mapping[str, Floats], parts: Iterable[tuple[str, float]]) -> Floats:
    """The weighted sum of some shapes. A name without a side stands for both."""
    total = np.zeros_like(shapes["jawOpen"])
    for name, weight in parts:
        for side in ("",) if name in shapes else ("Left", "Right"):
            total += weight * shapes[name + side]
    return total
