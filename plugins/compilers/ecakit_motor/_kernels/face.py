"""The final face weights: speech over expression on the mouth, blinks, and lids that follow the eyes."""

import numpy as np

from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_motor._controls import BLINK, FACE, TALK
from ecakit_motor._kernels.look import Look


def _columns(*prefixes: str) -> list[int]:
    return [index for name, index in FACE_INDEX.items() if name.startswith(prefixes)]


_OPENERS = _columns("jawOpen", "mouthLowerDown", "mouthUpperUp", "mouthFunnel", "tongueOut")
_SHUTTERS = _columns("mouthPress", "mouthRoll", "mouthClose", "mouthShrug", "mouthPucker", "cheekPuff")
_WIDENERS = _columns("mouthSmile", "mouthStretch", "mouthDimple")
_CLOSURES = _columns("viseme_PP", "viseme_FF")
_ROUNDED = _columns("viseme_O", "viseme_U", "viseme_CH", "viseme_RR")
_BLINK, _WIDE, _SQUINT = _columns("eyeBlink"), _columns("eyeWide"), _columns("eyeSquint")
_DOWN, _IN, _OUT, _UP = (_columns(f"eyeLook{way}") for way in ("Down", "In", "Out", "Up"))

# How much of an expression gives way while speaking: enough to read the lips, and no more, so a smile survives.
_OPENER_YIELD, _SHUTTER_YIELD, _WIDENER_YIELD, _ROUNDING_YIELD = 0.6, 0.85, 0.12, 0.45
_FULL_LOOK = np.radians(32)  # The eye's turn at which an eyeLook weight is 1.
_OUTWARD = np.array([1, -1])


def solve_face(controls: Floats, look: Look) -> Floats:
    """The weights (n, 70)."""
    face = np.clip(controls[:, FACE], 0, 1)
    talk = np.clip(controls[:, TALK, None], 0, 1)
    closure = np.minimum(face[:, _CLOSURES].sum(-1, keepdims=True), 1)
    rounding = np.minimum(face[:, _ROUNDED].sum(-1, keepdims=True), 1)
    face[:, _OPENERS] *= (1 - _OPENER_YIELD * talk) * (1 - closure)
    face[:, _SHUTTERS] *= 1 - _SHUTTER_YIELD * talk
    face[:, _WIDENERS] *= (1 - _WIDENER_YIELD * talk) * (1 - _ROUNDING_YIELD * np.maximum(rounding, closure / 2))

    # Eyes that are widened on purpose do not blink by themselves.
    blink = np.clip(controls[:, BLINK, None], 0, 1) * np.clip(1.5 - 3 * face[:, _WIDE], 0, 1)
    opened = (1 - face[:, _BLINK]) * (1 - blink)
    face[:, _BLINK] = 1 - opened
    outward, down = look.eye_yaw * _OUTWARD / _FULL_LOOK, look.eye_pitch / _FULL_LOOK
    for columns, amount in ((_OUT, outward), (_IN, -outward), (_DOWN, down), (_UP, -down)):
        face[:, columns] = np.clip(amount, 0, 1) * opened
    face[:, _WIDE + _SQUINT] *= np.tile(opened, 2)
    return face
