"""Objects in COL: their looks as `prop` and `grip`, and their poses as `object`."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ecakit_core.col._attributes import Attributes, element, exact, written
from ecakit_core.errors import InputError, unknown
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.stage import SHAPES, Grip, SceneObject

Element = tuple[str, dict[str, str]]

# A scheme or a drive letter, a root, or what no path may hold.
_NOT_RELATIVE = re.compile(r"\A[a-z][a-z0-9+.-]*:|\A/|[\\\0]", re.IGNORECASE)


def starting_pose(looks: SceneObject) -> ObjectPose:
    """Where an object is until a frame moves it."""
    half = math.radians(looks.facing) / 2
    return ObjectPose(looks.id, looks.position, (0.0, math.sin(half), 0.0, math.cos(half)), None, looks.visible, looks)


def latest_poses(frames: Iterable[Frame]) -> dict[str, tuple[ObjectPose, ...]]:
    """All that frames in time order say of objects, for one that skips them.

    Each object has its last pose with its last looks, under the character whose frame carried that pose.
    """
    latest: dict[str, tuple[str, ObjectPose]] = {}
    for frame in frames:
        for pose in frame.objects:
            looks = pose.looks or (latest[pose.id][1].looks if pose.id in latest else None)
            latest[pose.id] = frame.character, replace(pose, looks=looks)
    carriers = {character for character, _ in latest.values()}
    return {name: tuple(pose for character, pose in latest.values() if character == name) for name in carriers}


def looks_elements(looks: SceneObject) -> Iterator[Element]:
    """The `prop`, and then its grips."""
    given = {"id": looks.id, "position": exact(*looks.position), "shape": looks.shape}
    given |= {"size": exact(*looks.size), "color": exact(*looks.color)}
    given |= {"facing": exact(looks.facing)} if looks.facing else {}
    given |= {} if looks.visible else {"visible": "false"}
    yield "prop", given | ({} if looks.model is None else {"model": looks.model})
    for grip in looks.grips:
        palm = {} if grip.palm is None else {"palm": exact(*grip.palm)}
        yield "grip", {"name": grip.name, "position": exact(*grip.position), **palm}


def looks_xml(looks: SceneObject) -> str:
    (_, prop), *grips = looks_elements(looks)
    inside = "".join(element(tag, **given) for tag, given in grips)
    return f"<prop {written(prop.items())}>{inside}</prop>" if grips else element("prop", **prop)


def pose_attributes(pose: ObjectPose) -> dict[str, str]:
    given = {"id": pose.id, "position": exact(*pose.position), "rotation": exact(*pose.rotation)}
    return given | ({"holder": pose.holder} if pose.holder else {}) | ({} if pose.visible else {"visible": "false"})


def read_looks(attributes: Attributes) -> SceneObject:
    plain = SceneObject(attributes.text("id"), attributes.point("position", (0.0, 0.0, 0.0)))
    if (shape := attributes.given.get("shape", plain.shape)) not in SHAPES:
        raise InputError(unknown("shape", shape, SHAPES))
    size, color = attributes.point("size", plain.size), attributes.point("color", plain.color)
    if min(size) <= 0 or min(color) < 0 or max(color) > 1:
        raise InputError("a prop's size must be above 0, and its color from 0 to 1")
    facing, visible = attributes.number("facing", plain.facing), attributes.truth("visible", plain.visible)
    model = attributes.given.get("model") or None
    return replace(plain, shape=shape, size=size, color=color, facing=facing, visible=visible, model=model)


def with_grip(looks: SceneObject, attributes: Attributes) -> SceneObject:
    palm = attributes.point("palm") if "palm" in attributes.given else None
    return replace(looks, grips=(*looks.grips, Grip(attributes.text("name"), attributes.point("position"), palm)))


def confined(looks: SceneObject, folder: Path | None) -> SceneObject:
    """With its model's full path if that lies in the folder, and otherwise with no model."""
    # Judged by its text first: on Windows even resolving a path such as //host/share uses the network.
    if looks.model is None or folder is None or _NOT_RELATIVE.search(looks.model):
        return replace(looks, model=None)
    try:
        path = Path(os.path.realpath(folder / looks.model))
    except ValueError:  # A name that the file system cannot encode.
        return replace(looks, model=None)
    return replace(looks, model=str(path) if path.is_relative_to(os.path.realpath(folder)) else None)


class ObjectsReader:
    """Collects one frame's `poses`. A `prop` stands where it says, unless its `object` comes next."""

    def __init__(self) -> None:
        self.poses: list[ObjectPose] = []
        self._looks: SceneObject | None = None

    def prop(self, attributes: Attributes) -> None:
        self._looks = read_looks(attributes)
        self.poses.append(starting_pose(self._looks))

    def grip(self, attributes: Attributes) -> None:
        if self._looks is None:
            raise InputError("a grip must follow its prop")
        self._looks = with_grip(self._looks, attributes)
        self.poses[-1] = starting_pose(self._looks)

    def object(self, attributes: Attributes) -> None:
        x, y, z, w = attributes.numbers("rotation", 4) if "rotation" in attributes.given else (0.0, 0.0, 0.0, 1.0)
        if not any((x, y, z, w)):
            raise InputError("an object's rotation must be a quaternion x y z w, such as 0 0 0 1")
        if (holder := attributes.given.get("holder")) and holder not in JOINT_INDEX:
            raise InputError(unknown("joint", holder, JOINTS))
        name, visible = attributes.text("id"), attributes.truth("visible", True)
        looks = self.poses.pop().looks if self._looks and self._looks.id == name else None
        self.poses.append(ObjectPose(name, attributes.point("position"), (x, y, z, w), holder or None, visible, looks))
        self._looks = None
