"""What a COL file holds so far, read from the disk."""

from collections.abc import Mapping
from pathlib import Path

from ecakit_core.col import Decoder, Header, starting_pose
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import ReadBack
from ecakit_core.rig import FACE, JOINTS, Skeleton
from ecakit_core.speech import Sound
from ecakit_core.stage import Point


class ColReader:
    """Each call decodes only what has been added to the file since the last."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._decoder = Decoder(str(path))
        self._bytes_read = 0
        self._time = 0.0
        self._skeletons: dict[str, Skeleton] = {}
        self._frames: dict[str, Frame] = {}
        self._objects: dict[str, ObjectPose] = {}
        self._sounds: dict[str, tuple[float, float]] = {}  # When each file began to play, and its duration.

    def read_back(self, cue_names: Mapping[str, str]) -> ReadBack:
        """`cue_names` has the name of the cue that each sound file was written for."""
        with self._path.open("rb") as file:
            file.seek(self._bytes_read)
            data = file.read()
        self._bytes_read += len(data)
        for item in self._decoder.feed(data):
            if isinstance(item, Header):
                self._skeletons = {character.id: character.skeleton for character in item.stage.characters}
                self._objects = {thing.id: starting_pose(thing) for thing in item.stage.objects}
            else:
                self._take(item)
        return ReadBack(
            joints={name: self._joints(frame) for name, frame in self._frames.items()},
            face={name: dict(zip(FACE, frame.face.tolist(), strict=True)) for name, frame in self._frames.items()},
            objects={name: pose.position for name, pose in self._objects.items() if pose.visible},
            sound={
                cue_names[name]: self._time - began
                for name, (began, duration) in self._sounds.items()
                if name in cue_names and self._time < began + duration
            },
        )

    def _take(self, frame: Frame) -> None:
        self._time, self._frames[frame.character] = frame.time, frame
        self._objects |= {pose.id: pose for pose in frame.objects}
        for cue in frame.audio:
            file = self._path.parent / cue.name
            if cue.stop:
                self._sounds.pop(cue.name, None)
            elif file.parent == self._path.with_suffix(".audio") and file.is_file():
                self._sounds[cue.name] = frame.time - cue.offset, Sound.from_wav(file.read_bytes()).duration

    def _joints(self, frame: Frame) -> dict[str, Point]:
        places = self._skeletons[frame.character].pose(frame.rotations, frame.root)[1]
        return {joint: (x, y, z) for joint, (x, y, z) in zip(JOINTS, places.tolist(), strict=True)}
