"""Where the objects and the characters are by now, as far as frames and requests tell."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ecakit._scene.reader import Scene
from ecakit_core.behavior import Block, ObjectChange, Script
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.source import Context
from ecakit_core.stage import Camera, Point

# Meters. An arm cannot point at what is nearer to its own body.
_ELBOW_ROOM = 0.45


class Inventory:
    """One thread changes it, and others may read it: each entry is replaced whole."""

    def __init__(self, scene: Scene) -> None:
        self.poses = {each.id: ObjectPose(each.id, each.position, visible=each.visible) for each in scene.objects}
        self._spots = {role.id: (role.position, role.facing) for role in scene.roles}
        # The automatic camera's place depends on the avatars, but it is always in front, as the default is.
        self._camera = scene.aimed(Camera()).position
        self._frames: Sequence[Frame] = ()
        self._promised: dict[str, None] = {}

    def note(self, frames: Sequence[Frame]) -> None:
        self._frames = frames
        for frame in frames:
            for pose in frame.objects:
                earlier = self.poses.get(pose.id)
                keeps = earlier and earlier.looks and not pose.looks
                self.poses[pose.id] = replace(pose, looks=earlier.looks) if earlier and keeps else pose

    def expect(self, script: Script) -> None:
        """What a script will add can be named by the next one."""
        for block in script.blocks:
            for each in block.behaviors:
                if isinstance(each, ObjectChange) and each.position and (each.shape or each.size or each.color):
                    self._promised[each.target] = None

    def find(self, name: str) -> str | None:
        """In any letter case, as the compiler finds it."""
        names = self.names()
        return name if name in names else next((each for each in names if each.lower() == name.lower()), None)

    def names(self) -> list[str]:
        return list(self.poses | self._promised)

    def informed(self, context: Context) -> Context:
        bearings = _Bearings(self._spots, self._frames, self._camera, list(self.poses.values()))
        return replace(context, objects=tuple(self.names()), bearings=bearings)

    def additions(self) -> Block:
        """What gives a fresh compiler the objects that have been added."""
        looks = ((pose, pose.looks) for pose in list(self.poses.values()) if pose.looks)
        changes = (
            ObjectChange(id=f"o{number}", target=pose.id, position=pose.position, size=look.size, visible=pose.visible)
            for number, (pose, look) in enumerate(looks)
        )
        return Block("_inventory", tuple(changes))


@dataclass(frozen=True, eq=False)
class _Bearings(Sequence[tuple[str, str, float]]):
    """Worked out when first read: a crowd has thousands, and few languages look at them."""

    starts: Mapping[str, tuple[Point, float]]
    frames: Sequence[Frame]
    camera: Point
    poses: Sequence[ObjectPose]

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __iter__(self) -> Iterator[tuple[str, str, float]]:
        return iter(self._all)

    @cached_property
    def _all(self) -> tuple[tuple[str, str, float], ...]:
        return tuple(self._find())

    def _find(self) -> Iterator[tuple[str, str, float]]:
        """What is held or hidden has none, so nothing points at it unasked."""
        spots = {**self.starts, **{frame.character: _spot(frame) for frame in self.frames}}
        places = {"camera": self.camera} | {name: place for name, (place, _) in spots.items()}
        places |= {pose.id: pose.position for pose in self.poses if pose.visible and not pose.holder}
        for character, (origin, facing) in spots.items():
            for name, (x, _, z) in places.items():
                if math.hypot(x - origin[0], z - origin[2]) >= _ELBOW_ROOM:
                    heading = math.degrees(math.atan2(x - origin[0], z - origin[2]))
                    yield character, name, math.remainder(heading - facing, 360)


def _spot(frame: Frame) -> tuple[Point, float]:
    """The root's place, and degrees about +Y."""
    (x, y, z), (i, j, k, w) = frame.root.tolist(), frame.rotations[0].tolist()
    return (x, y, z), math.degrees(math.atan2(2 * (i * k + j * w), 1 - 2 * (i * i + j * j)))
