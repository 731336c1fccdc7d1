"""The final face weights: speech over expression on the mouth, blinks, and lids that follow the eyes."""

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_motor._controls import BLINK, FACE, TALK
from ecakit_motor._kernels.chain import within
from ecakit_motor._kernels.look import Look


def _columns(*prefixes: str) -> NDArray[np.intp]:
    return np.array([index for name, index in FACE_INDEX.items() if name.startswith(prefixes)])


_OPENERS = _columns("jawOpen", "mouthLowerDown", "mouthUpperUp", "mouthFunnel", "tongueOut")
_SHUTTERS = _columns("mouthPress", "mouthRoll", "mouthClose", "mouthShrug", "mouthPucker", "cheekPuff")
_WIDENERS = _columns("mouthSmile", "mouthStretch", "mouthDimple")
_CLOSURES = _columns("viseme_PP", "viseme_FF")
_ROUNDED = _columns("viseme_O", "viseme_U", "viseme_CH", "viseme_RR")
_BLINK, _WIDE, _SQUINT = _columns("eyeBlink"), _columns("eyeWide"), _columns("eyeSquint")
_LOOKS = np.array([_columns(f"eyeLook{way}") for way in ("Out", "In", "Down", "Up")])

# How much of an expression gives way while speaking: enough to read the lips, and no more, so a smile survives.
_OPENER_YIELD, _SHUTTER_YIELD, _WIDENER_YIELD, _ROUNDING_YIELD = 0.6, 0.85, 0.12, 0.45
_FULL_LOOK = np.radians(32)  # The eye's turn at which an eyeLook weight is 1.
_OUTWARD = np.array([[1], [-1]])


def solve_face(controls: Floats, look: Look) -> Floats:
    """The weights (n, 70)."""
    face = within(controls[:, FACE].T, 0.0, 1.0)  # A row for each weight.
    talk = within(controls[:, TALK], 0.0, 1.0)
    closure = np.minimum(np.add.reduce(face[_CLOSURES]), 1.0)
    rounding = np.minimum(np.add.reduce(face[_ROUNDED]), 1.0)
    face[_OPENERS] *= (1 - _OPENER_YIELD * talk) * (1 - closure)
    face[_SHUTTERS] *= 1 - _SHUTTER_YIELD * talk
    face[_WIDENERS] *= (1 - _WIDENER_YIELD * talk) * (1 - _ROUNDING_YIELD * np.maximum(rounding, closure / 2))

    # Eyes that are widened on purpose do not blink by themselves.
    blink = within(controls[:, BLINK], 0.0, 1.0) * within(1.5 - 3 * face[_WIDE], 0.0, 1.0)
    opened = (1 - face[_BLINK]) * (1 - blink)
    face[_BLINK] = 1 - opened
    outward, down = look.eye_yaw.T * _OUTWARD, look.eye_pitch.T
    face[_LOOKS] = within(np.array([outward, -outward, down, -down]) / _FULL_LOOK, 0.0, 1.0) * opened
    face[_WIDE] *= opened
    face[_SQUINT] *= opened
    return face.T
