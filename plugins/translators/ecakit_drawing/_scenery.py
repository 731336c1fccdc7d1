"""A stage's objects as the frames leave them."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ecakit_core.col import starting_pose
from ecakit_core.frame import ObjectPose
from ecakit_core.stage import SceneObject, Stage


class Prop(NamedTuple):
    """`restyled` is whether its meshes must be made anew, or for the first time."""

    pose: ObjectPose
    looks: SceneObject
    restyled: bool


class Scenery:
    """`props` has every object so far by its id, the hidden ones too."""

    def __init__(self, stage: Stage) -> None:
        self.props: dict[str, Prop] = {}
        self.change(map(starting_pose, stage.objects))

    def change(self, poses: Iterable[ObjectPose]) -> list[Prop]:
        """The objects after each pose. One whose looks have never been given is left out."""
        changed = []
        for pose in poses:
            before = self.props[pose.id].looks if pose.id in self.props else None
            if looks := pose.looks or before:
                length = math.hypot(*pose.rotation) or 1.0
                x, y, z, w = (part / length for part in pose.rotation)
                restyled = before is None or _drawn(before) != _drawn(looks)
                self.props[pose.id] = Prop(replace(pose, rotation=(x, y, z, w)), looks, restyled)
                changed.append(self.props[pose.id])
        return changed


def _drawn(looks: SceneObject) -> tuple[object, ...]:
    return looks.shape, looks.size, looks.color, looks.model
