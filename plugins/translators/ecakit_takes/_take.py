"""A performance that is kept until its end, for formats that store each track whole."""

from array import array
from collections.abc import Mapping, Sequence
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Swing, avatar_for
from ecakit_core.frame import Event, Frame
from ecakit_core.rig import JOINTS, Skeleton
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point, SceneObject, Stage
from ecakit_drawing import Scenery, starting_frame
from ecakit_takes._tracks import Tracks

_UNSEEN = -1


class ObjectTrack(NamedTuple):
    """An object's `positions` (times, 3) and `rotations` (times, 4) in the world.

    `shown` (times, looks) says when each of its looks is seen.
    """

    positions: Floats
    rotations: Floats
    shown: NDArray[np.bool_]


class Take:
    """Whatever a moment leaves out stays as it was. `events` come with their time and character.

    `characters` have their avatars' bones. `looks` are all that each object has had, in order.
    """

    def __init__(self, stage: Stage) -> None:
        avatars = {character.id: avatar_for(character) for character in stage.characters}
        self._file = TemporaryFile()  # noqa: SIM115 - It stays open until `close`.
        self.times = array("d")
        self.events: list[tuple[float, str, Event]] = []
        self.characters = {name: Tracks(self._file, len(avatar.bone_names)) for name, avatar in avatars.items()}
        self.looks: dict[str, list[SceneObject]] = {thing.id: [thing] for thing in stage.objects}
        self._swings = {name: Swing(avatar) for name, avatar in avatars.items()}
        self._frames = {character.id: starting_frame(character) for character in stage.characters}
        self._scenery = Scenery(stage)
        # For each change of an object: the moment's number, the look that is seen, the position and the rotation.
        self._changes: dict[str, array[float]] = {}

    def add(self, frames: Sequence[Frame]) -> None:
        if not frames:
            return
        self._frames |= {frame.character: frame for frame in frames}
        self.events += [(frame.time, frame.character, event) for frame in frames for event in frame.events]
        for name, tracks in self.characters.items():
            frame = self._frames[name]
            tracks.add(self._swings[name].bone_rotations(frame), frame.root, frame.face)
        changed = self._scenery.change(pose for frame in frames for pose in frame.objects)
        for pose, looks, restyled in changed:
            if restyled:
                self.looks.setdefault(pose.id, []).append(looks)
        for pose, _, _ in changed if self.times else self._scenery.props.values():
            look = len(self.looks[pose.id]) - 1 if pose.visible else _UNSEEN
            change = len(self.times), look, *pose.position, *pose.rotation
            self._changes.setdefault(pose.id, array("d")).extend(change)
        self.times.append(frames[0].time)

    def object(self, name: str) -> ObjectTrack:
        """One that was added waits unseen at its first place."""
        changes = np.array(self._changes[name]).reshape(-1, 9)
        latest = np.searchsorted(changes[:, 0], np.arange(len(self.times)), "right") - 1
        rows = changes[latest.clip(0)]
        seen = np.where(latest < 0, _UNSEEN, rows[:, 1])
        return ObjectTrack(rows[:, 2:5], rows[:, 5:], seen[:, None] == np.arange(len(self.looks[name])))

    def close(self) -> None:
        self._file.close()


def joint_places(offsets: Mapping[str, Floats], rotations: Mapping[str, Floats]) -> dict[str, Point]:
    """Where the rig's joints are in the world, from each one's place and rotation relative to its parent."""
    skeleton = Skeleton(np.array([offsets[joint] for joint in JOINTS]))
    places = skeleton.pose(np.array([rotations[joint] for joint in JOINTS]), skeleton.offsets[0])[1]
    return {joint: (x, y, z) for joint, (x, y, z) in zip(JOINTS, places.tolist(), strict=True)}
