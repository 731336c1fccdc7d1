"""What a COL stream says before its first frame."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ecakit_core.col._attributes import Attributes, element, exact, written
from ecakit_core.col._objects import looks_xml, read_looks, with_grip
from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import Limit
from ecakit_core.rig import JOINT_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.stage import Camera, Character, SceneObject, Stage

VERSION = 2

# Ten times the largest crowd that is animated live; it bounds what a header can make the decoder hold.
_MOST_ON_STAGE = 4096
_FOLLOWED: Final = ("nobody", "everyone", "face")


@dataclass(frozen=True, slots=True)
class Header:
    """The world at time 0, and how many frames a second follow for each character."""

    stage: Stage
    fps: float = 30.0


def header_xml(header: Header) -> str:
    """The document up to its first frame, with `col` still open."""
    lines = [f'<col version="{VERSION}" fps="{exact(header.fps)}">']
    for character in header.stage.characters:
        place = {"position": exact(*character.position), "facing": exact(character.facing)}
        lines.append(f"  <character {written({'id': character.id, 'avatar': character.avatar, **place}.items())}>")
        for name, parent, offset in zip(JOINTS, PARENTS, character.skeleton.offsets, strict=True):
            parent_name = JOINTS[parent] if parent >= 0 else None
            lines.append("    " + element("bone", name=name, parent=parent_name, offset=" ".join(map(str, offset))))
        lines.append("  </character>")
    lines += (f"  {looks_xml(prop)}" for prop in header.stage.objects)
    camera = header.stage.camera
    view = {"position": exact(*camera.position), "lookAt": exact(*camera.look_at), "fov": exact(camera.fov)}
    lines.append("  " + element("camera", **view, follows=None if camera.follows == "nobody" else camera.follows))
    return "\n".join(lines) + "\n"


def joint_index(name: str) -> int:
    if name not in JOINT_INDEX:
        raise InputError(unknown("joint", name, JOINTS))
    return JOINT_INDEX[name]


class HeaderReader:
    """Collects the header's elements as they are parsed."""

    def __init__(self) -> None:
        self._fps = 30.0
        self._characters: dict[str, Character] = {}
        self._objects: dict[str, SceneObject] = {}
        self._camera = Camera()
        self._character = Attributes("character", {})
        self._offsets: dict[int, tuple[float, float, float]] = {}

    def col(self, attributes: Attributes) -> None:
        if (version := attributes.given.get("version", "1")) != str(VERSION):
            raise InputError(f"this is COL version {version}, and only version {VERSION} can be read")
        self._fps = attributes.number("fps", self._fps)
        if not 0 < self._fps <= Limit.FPS:
            raise InputError(f"fps must be above 0 and at most {Limit.FPS}, not {self._fps:g}")

    def character(self, attributes: Attributes) -> None:
        self._admit(attributes.text("id"))
        self._character, self._offsets = attributes, {}

    def bone(self, attributes: Attributes) -> None:
        joint = joint_index(attributes.text("name"))
        parent = attributes.given.get("parent")
        if parent and joint_index(parent) != PARENTS[joint]:
            raise InputError(f'"{parent}" is not the parent of "{JOINTS[joint]}"')
        self._offsets[joint] = attributes.point("offset")

    def end_character(self) -> None:
        attributes = self._character
        name = attributes.text("id")
        if missing := [bone for joint, bone in enumerate(JOINTS) if joint not in self._offsets]:
            raise InputError(f'"{name}" lacks {len(missing)} of the {len(JOINTS)} bones, first "{missing[0]}"')
        plain = Character(name, Skeleton(np.array([self._offsets[joint] for joint in range(len(JOINTS))])))
        self._characters[name] = replace(
            plain,
            avatar=attributes.given.get("avatar", plain.avatar),
            position=attributes.point("position", plain.position),
            facing=attributes.number("facing", plain.facing),
        )

    def prop(self, attributes: Attributes) -> None:
        looks = read_looks(attributes)
        self._admit(looks.id)
        self._objects[looks.id] = looks

    def grip(self, attributes: Attributes) -> None:
        name = next(reversed(self._objects))
        self._objects[name] = with_grip(self._objects[name], attributes)

    def camera(self, attributes: Attributes) -> None:
        plain = Camera()
        position, look_at = attributes.point("position", plain.position), attributes.point("lookAt", plain.look_at)
        given = attributes.given.get("follows", plain.follows)
        if (follows := next((each for each in _FOLLOWED if each == given), None)) is None:
            raise InputError(unknown("subject to follow", given, _FOLLOWED))
        self._camera = Camera(position, look_at, attributes.number("fov", plain.fov), follows)
        if position == look_at or not 0 < self._camera.fov < 180:
            raise InputError("the camera must look away from its own position, with a fov between 0 and 180")

    def finish(self) -> Header:
        if not self._characters:
            raise InputError("there is no <character> before the frames")
        return Header(Stage(tuple(self._characters.values()), tuple(self._objects.values()), self._camera), self._fps)

    def _admit(self, name: str) -> None:
        if name in self._characters or name in self._objects:
            raise InputError(f'the id "{name}" is used twice')
        if len(self._characters) + len(self._objects) >= _MOST_ON_STAGE:
            raise InputError(f"there are more than {_MOST_ON_STAGE} characters and props")
