"""Where a compiler's frames have the objects, and who holds them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.rotation import Floats, about, inverse, rotate
from ecakit_core.stage import SceneObject


@dataclass(frozen=True)
class Prop:
    """An object in each frame. `holders` has the character and the joint. Until it is added, it is hidden."""

    poses: list[ObjectPose]
    holders: list[tuple[str, str] | None]

    @cached_property
    def path(self) -> Floats:
        return np.array([pose.position for pose in self.poses], float)

    @cached_property
    def turns(self) -> Floats:
        return np.array([pose.rotation for pose in self.poses], float)

    @property
    def half(self) -> Floats:
        looks = self.poses[-1].looks
        return np.array([side / 2 for side in looks.size] if looks else [0.0, 0.0, 0.0])

    def outside(self, points: Floats) -> Floats:
        """The meters by which points (..., frames, 3) are outside its box; negative inside."""
        beyond = np.abs(rotate(inverse(self.turns), points - self.path)) - self.half
        gaps: Floats = np.linalg.norm(beyond.clip(0), axis=-1) + beyond.max(-1).clip(max=0)
        return gaps


def follow(name: str, looks: SceneObject | None, moments: list[tuple[Frame, ...]]) -> Prop:
    """`looks` is the object as the stage has it, if it does."""
    now, holder, prop = ObjectPose(name, (0.0, 0.0, 0.0), visible=False), None, Prop([], [])
    if looks:
        turn = tuple(about([0, 1, 0], np.radians(looks.facing)).tolist())
        now = ObjectPose(name, looks.position, turn, None, looks.visible, looks)
    for frames in moments:
        for frame in frames:
            for pose in (pose for pose in frame.objects if pose.id == name):
                now = replace(pose, looks=pose.looks or now.looks)
                holder = (frame.character, pose.holder) if pose.holder else None
        prop.poses.append(now)
        prop.holders.append(holder)
    return prop
