"""What the exporters share: a whole performance as tracks, the files beside an export, angles and ARKit's face."""

from ecakit_takes._angles import euler_angles
from ecakit_takes._arkit import ARKIT, SPOKEN, capitalized, with_speech
from ecakit_takes._export import Export
from ecakit_takes._files import SoundFile, files_by_character, required_path
from ecakit_takes._take import Take, joint_places
from ecakit_takes._tracks import Tracks

__all__ = [
    "ARKIT",
    "SPOKEN",
    "Export",
    "SoundFile",
    "Take",
    "Tracks",
    "capitalized",
    "euler_angles",
    "files_by_character",
    "joint_places",
    "required_path",
    "with_speech",
]
