"""What the exporters share: a whole performance as arrays, the files beside an export, angles and ARKit's face."""

from ecakit_takes._angles import euler_angles
from ecakit_takes._arkit import ARKIT, SPOKEN, capitalized, with_speech
from ecakit_takes._files import SoundFile, files_by_character, required_path
from ecakit_takes._take import Take, joint_places

__all__ = [
    "ARKIT",
    "SPOKEN",
    "SoundFile",
    "Take",
    "capitalized",
    "euler_angles",
    "files_by_character",
    "joint_places",
    "required_path",
    "with_speech",
]
