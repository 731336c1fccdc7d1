"""A frame's face as VRM's expression presets and as "perfect sync", which is ARKit's shapes by name."""

import numpy as np

from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_takes import ARKIT, capitalized, with_speech

FACES = ("both", "presets", "arkit")

# Each preset's names in VRM 0 and VRM 1, and the weights that make it. VRM has only vowels, so a consonant takes a
# little of the nearest one. Emotions stay under full strength, as on many models they also shut the eyes.
_PRESETS: dict[tuple[str, ...], dict[str, float]] = {
    ("A", "aa"): {"viseme_aa": 1, "jawOpen": 1, "viseme_kk": 0.3, "viseme_nn": 0.2, "viseme_TH": 0.25},
    ("E", "ee"): {"viseme_E": 1, "viseme_DD": 0.35},
    ("I", "ih"): {"viseme_I": 1, "viseme_SS": 0.5, "viseme_CH": 0.3, "viseme_FF": 0.15},
    ("O", "oh"): {"viseme_O": 1, "mouthFunnel": 0.5},
    ("U", "ou"): {"viseme_U": 1, "viseme_RR": 0.45, "viseme_CH": 0.35, "mouthPucker": 0.7},
    ("Blink_L", "blinkLeft"): {"eyeBlinkLeft": 1},
    ("Blink_R", "blinkRight"): {"eyeBlinkRight": 1},
    ("Joy", "happy"): {"cheekSquintLeft": 0.2, "cheekSquintRight": 0.2},
    ("Fun", "relaxed"): {"mouthSmileLeft": 0.4, "mouthSmileRight": 0.4},
    ("Angry", "angry"): {"browDownLeft": 0.45, "browDownRight": 0.45},
    ("Sorrow", "sad"): {"mouthFrownLeft": 0.45, "mouthFrownRight": 0.45},
    ("Surprised", "surprised"): {"eyeWideLeft": 0.45, "eyeWideRight": 0.45},
    ("LookUp", "lookUp"): {"eyeLookUpLeft": 0.5, "eyeLookUpRight": 0.5},
    ("LookDown", "lookDown"): {"eyeLookDownLeft": 0.5, "eyeLookDownRight": 0.5},
    ("LookLeft", "lookLeft"): {"eyeLookOutLeft": 0.5, "eyeLookInRight": 0.5},
    ("LookRight", "lookRight"): {"eyeLookInLeft": 0.5, "eyeLookOutRight": 0.5},
}


def expressions(face: Floats, kind: str) -> dict[str, float]:
    """`kind` is one of `FACES`. With `both`, speech goes to the presets alone, lest a mouth open twice as far."""
    values: dict[str, float] = {}
    if kind != "arkit":
        for names, parts in _PRESETS.items():
            total = sum(share * float(face[FACE_INDEX[shape]]) for shape, share in parts.items())
            values |= dict.fromkeys(names, min(total, 1.0))
    if kind != "presets":
        shapes = with_speech(face) if kind == "arkit" else np.asarray(face[: len(ARKIT)], float)
        values |= zip(map(capitalized, ARKIT), shapes.tolist(), strict=True)
    return values
