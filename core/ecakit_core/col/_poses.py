"""What a decoder remembers, since a frame holds only what has changed."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import InputError, OutputError, unknown
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.limits import Limit
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import about
from ecakit_core.stage import Character, Stage

# Bytes. A frame with everything in it takes 10 kB; the rest is room for an event's text.
LARGEST_PART = 1 << 20


@dataclass(slots=True)
class Pose:
    """One character's latest values."""

    character: str
    rotations: NDArray[np.float32]
    root: NDArray[np.float32]
    face: NDArray[np.float32]

    def frame(self, time: float, audio: list[AudioCue], objects: list[ObjectPose], events: list[Event]) -> Frame:
        arrays = self.rotations.copy(), self.root.copy(), self.face.copy()
        return Frame(time, self.character, *arrays, tuple(audio), tuple(objects), tuple(events))


class Poses:
    """Every character's pose, starting as a T at its place on the stage."""

    def __init__(self, stage: Stage) -> None:
        self._poses = {character.id: _starting_pose(character) for character in stage.characters}
        self.characters = list(self._poses)
        self._time = 0.0

    def at(self, time: float, character: str) -> Pose:
        """The pose that a frame at this time goes on to change."""
        if not self._time <= time <= Limit.NUMBER:
            raise InputError(f"time must run forward from 0, but {time:g} follows {self._time:g}")
        if character not in self._poses:
            raise InputError(unknown("character", character, self.characters))
        self._time = time
        return self._poses[character]


def _starting_pose(character: Character) -> Pose:
    rotations = np.tile(np.array([0, 0, 0, 1], np.float32), (len(JOINTS), 1))
    rotations[0] = about((0, 1, 0), math.radians(character.facing))
    root = (character.skeleton.offsets[0] + character.position).astype(np.float32)
    return Pose(character.id, rotations, root, np.zeros(len(FACE), np.float32))


def check_writable(frame: Frame, characters: dict[str, int]) -> None:
    """Refuse a frame that no decoder would take back."""
    if frame.character not in characters:
        raise OutputError(unknown("character", frame.character, characters))
    if not math.isfinite(frame.rotations.sum() + frame.root.sum() + frame.face.sum()):
        raise OutputError(f'the frame of "{frame.character}" at {frame.time:g} s holds a number that is not finite')
