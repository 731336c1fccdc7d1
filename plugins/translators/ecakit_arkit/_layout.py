"""The columns of Live Link Face's table. Some readers go by their order, and not by their names."""

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX
from ecakit_core.rotation import multiply
from ecakit_takes import capitalized, euler_angles, with_speech

_SIDES = ("Left", "Right")
_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")


def _paired(*shapes: str) -> list[str]:
    return [shape + side for shape in shapes for side in _SIDES]


_SHAPES = (
    *(f"eye{shape}{side}" for side in _SIDES for shape in _EYE),
    *("jawForward", "jawRight", "jawLeft", "jawOpen"),
    *("mouthClose", "mouthFunnel", "mouthPucker", "mouthRight", "mouthLeft"),
    *_paired("mouthSmile", "mouthFrown", "mouthDimple", "mouthStretch"),
    *("mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper"),
    *_paired("mouthPress", "mouthLowerDown", "mouthUpperUp", "browDown"),
    *("browInnerUp", *_paired("browOuterUp"), "cheekPuff", *_paired("cheekSquint", "noseSneer"), "tongueOut"),
)
_COLUMNS = [FACE_INDEX[shape] for shape in _SHAPES]
_ANGLES = [part + angle for part in ("Head", "LeftEye", "RightEye") for angle in ("Yaw", "Pitch", "Roll")]
# Frames a second in a timecode. It is the app's own rate, which readers assume whatever the rows' is.
_TIMECODE_RATE = 60

HEADINGS = ("Timecode", "BlendShapeCount", *map(capitalized, _SHAPES), *_ANGLES)


def row(frame: Frame) -> list[str]:
    neck, head, *eyes = (
        frame.rotations[JOINT_INDEX[joint]] for joint in ("vc4", "skullbase", "l_eyeball_joint", "r_eyeball_joint")
    )
    angles = euler_angles(np.array([multiply(neck, head), *eyes]), "YXZ") * [1, -1, 1]  # Pitch is upward.
    values = np.concatenate([with_speech(frame.face)[_COLUMNS], angles.ravel()]).tolist()
    return [_timecode(frame.time), str(len(values)), *(f"{value:z.5f}" for value in values)]


def _timecode(time: float) -> str:
    frames, thousandths = divmod(round(time * _TIMECODE_RATE * 1000), 1000)
    seconds, frames = divmod(frames, _TIMECODE_RATE)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}.{thousandths:03}"
