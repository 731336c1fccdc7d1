"""Scene objects as transforms, and events as metadata."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import object_meshes
from ecakit_core.col import starting_pose
from ecakit_core.frame import Event
from ecakit_core.rotation import Floats
from ecakit_core.stage import SceneObject
from ecakit_x3d._clock import Clock
from ecakit_x3d._nodes import Node, axis_angles, node
from ecakit_x3d._shapes import add_shape


class Prop:
    """A transform defined as `name`, over one for each of the object's looks, whose scale is 0 while it is not seen."""

    def __init__(self, scene: Node, name: str, looks: Sequence[SceneObject], *, shown: bool) -> None:
        """`shown` is whether the first of its `looks` is seen before the clock starts."""
        self._name, self._shown = name, shown
        pose = starting_pose(looks[0])
        place = {"translation": pose.position, "rotation": axis_angles(np.array(pose.rotation))}
        transform = node(scene, "Transform", DEF=name, **place)
        node(transform, "MetadataString", "metadata", name=pose.id)
        for number, each in enumerate(looks):
            look = node(transform, "Transform", DEF=f"{name}_look{number}", scale=[int(shown and not number)] * 3)
            for mesh in object_meshes(each):
                geometry = add_shape(look, mesh)
                node(geometry, "Coordinate", point=mesh.positions)
                node(geometry, "Normal", vector=mesh.normals)

    def animate(self, clock: Clock, positions: Floats, rotations: Floats, shown: NDArray[np.bool_]) -> None:
        clock.drive(self._name, "translation", positions)
        clock.drive(self._name, "rotation", axis_angles(rotations))
        for number, seen in enumerate(shown.T):
            if (seen != (self._shown and not number)).any():
                clock.show(f"{self._name}_look{number}", seen)


def add_events(scene: Node, events: Sequence[tuple[float, str, Event]]) -> None:
    listed = node(node(scene, "WorldInfo"), "MetadataSet", "metadata", name="events")
    for time, character, event in events:
        item = node(listed, "MetadataSet", "value", name=event.name)
        node(item, "MetadataDouble", "value", name="time", value=float(time))
        for name, text in (("character", character), ("data", event.data)):
            escaped = text.replace("\\", "\\\\").replace('"', '\\"')
            node(item, "MetadataString", "value", name=name, value=f'"{escaped}"')
