"""A performance that is kept until its end, for formats that store each track whole."""

from collections.abc import Mapping, Sequence

import numpy as np

from ecakit_avatar import Swing, avatar_for
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.rig import JOINTS, Skeleton
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point, Stage
from ecakit_drawing import starting_frame


class Take:
    """Whatever a moment leaves out stays as it was."""

    def __init__(self, stage: Stage) -> None:
        self.times: list[float] = []
        self._swings = {character.id: Swing(avatar_for(character)) for character in stage.characters}
        self._frames = {character.id: starting_frame(character) for character in stage.characters}
        self._poses = {thing.id: ObjectPose(thing.id, thing.position) for thing in stage.objects}
        self._bodies: dict[str, list[tuple[Floats, Floats, Floats]]] = {name: [] for name in self._frames}
        self._paths: dict[str, list[ObjectPose]] = {name: [] for name in self._poses}

    def add(self, frames: Sequence[Frame]) -> None:
        if not frames:
            return
        self.times.append(frames[0].time)
        self._frames |= {frame.character: frame for frame in frames}
        self._poses |= {pose.id: pose for frame in frames for pose in frame.objects}
        for name, rows in self._bodies.items():
            frame = self._frames[name]
            rotations = self._swings[name].bone_rotations(frame).astype(np.float32)
            rows.append((rotations, frame.root.copy(), frame.face.copy()))
        for name, path in self._paths.items():
            path.append(self._poses[name])

    def character(self, name: str) -> tuple[Floats, Floats, Floats]:
        """Its avatar's bone rotations (times, bones, 4), its root (times, 3) and its face (times, 70)."""
        rotations, roots, faces = map(np.array, zip(*self._bodies[name], strict=True))
        return rotations, roots, faces

    def object(self, name: str) -> tuple[Floats, Floats]:
        """Its position (times, 3) and rotation (times, 4) in the world."""
        path = self._paths[name]
        return np.array([pose.position for pose in path], float), np.array([pose.rotation for pose in path], float)


def joint_places(offsets: Mapping[str, Floats], rotations: Mapping[str, Floats]) -> dict[str, Point]:
    """Where the rig's joints are in the world, from each one's place and rotation relative to its parent."""
    skeleton = Skeleton(np.array([offsets[joint] for joint in JOINTS]))
    places = skeleton.pose(np.array([rotations[joint] for joint in JOINTS]), skeleton.offsets[0])[1]
    return {joint: (x, y, z) for joint, (x, y, z) in zip(JOINTS, places.tolist(), strict=True)}
