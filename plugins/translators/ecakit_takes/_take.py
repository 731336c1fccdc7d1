"""A performance that is kept until its end, for formats that store each track whole."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Swing, avatar_for
from ecakit_core.frame import Event, Frame, ObjectPose
from ecakit_core.rig import JOINTS, Skeleton
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point, SceneObject, Stage
from ecakit_drawing import Scenery, starting_frame

_UNSEEN = -1


class ObjectTrack(NamedTuple):
    """An object's `positions` (times, 3) and `rotations` (times, 4) in the world.

    `looks` are all that it has had, in order, and `shown` (times, looks) says when each is seen.
    """

    positions: Floats
    rotations: Floats
    looks: list[SceneObject]
    shown: NDArray[np.bool_]


class Take:
    """Whatever a moment leaves out stays as it was. `events` come with their time and character."""

    def __init__(self, stage: Stage) -> None:
        self.times: list[float] = []
        self.events: list[tuple[float, str, Event]] = []
        self._swings = {character.id: Swing(avatar_for(character)) for character in stage.characters}
        self._frames = {character.id: starting_frame(character) for character in stage.characters}
        self._scenery = Scenery(stage)
        self._looks = {thing.id: [thing] for thing in stage.objects}
        self._bodies: dict[str, list[tuple[Floats, Floats, Floats]]] = {name: [] for name in self._frames}
        self._paths: dict[str, list[tuple[ObjectPose, int]]] = {}

    def add(self, frames: Sequence[Frame]) -> None:
        if not frames:
            return
        self.times.append(frames[0].time)
        self._frames |= {frame.character: frame for frame in frames}
        self.events += [(frame.time, frame.character, event) for frame in frames for event in frame.events]
        for pose, looks, restyled in self._scenery.change(pose for frame in frames for pose in frame.objects):
            if restyled:
                self._looks.setdefault(pose.id, []).append(looks)
        for name, rows in self._bodies.items():
            frame = self._frames[name]
            rotations = self._swings[name].bone_rotations(frame).astype(np.float32)
            rows.append((rotations, frame.root.copy(), frame.face.copy()))
        for name, (pose, _, _) in self._scenery.props.items():
            if name not in self._paths:
                self._paths[name] = [(pose, _UNSEEN)] * (len(self.times) - 1)
            self._paths[name].append((pose, len(self._looks[name]) - 1 if pose.visible else _UNSEEN))

    def character(self, name: str) -> tuple[Floats, Floats, Floats]:
        """Its avatar's bone rotations (times, bones, 4), its root (times, 3) and its face (times, 70)."""
        rotations, roots, faces = map(np.array, zip(*self._bodies[name], strict=True))
        return rotations, roots, faces

    def objects(self) -> dict[str, ObjectTrack]:
        """One that was added waits unseen at its first place."""
        return {
            name: ObjectTrack(
                np.array([pose.position for pose, _ in path], float),
                np.array([pose.rotation for pose, _ in path], float),
                self._looks[name],
                np.array([[look] for _, look in path]) == np.arange(len(self._looks[name])),
            )
            for name, path in self._paths.items()
        }


def joint_places(offsets: Mapping[str, Floats], rotations: Mapping[str, Floats]) -> dict[str, Point]:
    """Where the rig's joints are in the world, from each one's place and rotation relative to its parent."""
    skeleton = Skeleton(np.array([offsets[joint] for joint in JOINTS]))
    places = skeleton.pose(np.array([rotations[joint] for joint in JOINTS]), skeleton.offsets[0])[1]
    return {joint: (x, y, z) for joint, (x, y, z) in zip(JOINTS, places.tolist(), strict=True)}
