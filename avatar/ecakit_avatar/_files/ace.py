"""Skeleton files of the Articulated Communicator Engine (ACE), as text or as XML.

Lengths are millimeters; +X is forward, +Y left and +Z up. A link moves and then turns, and its joint turns again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.rotation import Floats, about, multiply, to_matrix
from ecakit_core.source import Source

_SIGNS = re.compile(rb"\bFigureTypeName\b|^[^\S\n]*+Limbs:\s*\d|<Humanoid\b", re.MULTILINE)
_OTHER_FORMATS = re.compile(rb"\A(glTF|\s*\{|Kaydara)|<X3D\b")
_HEAD = 8192  # Bytes.
_MOST_JOINTS = 2000

_LIMBS = {"{}_clavicle": "Shoulder", "{}_shoulder": "UpperArm", "{}_elbow": "LowerArm", "{}_wrist": "Hand"}
_LIMBS |= {"{}l_hip": "UpperLeg", "{}l_knee": "LowerLeg", "{}l_ankle": "Foot", "{}e_eye": "Eye"}
_LIMBS |= {f"{{}}h_t_joint{n}": f"Thumb{bone}" for n, bone in enumerate(("Metacarpal", "Proximal", "Distal"), 1)}
_LIMBS |= {
    f"{{}}h_{letter}_joint{n}": finger + bone
    for letter, finger in zip("pmrl", ("Index", "Middle", "Ring", "Little"), strict=True)
    for n, bone in enumerate(("Proximal", "Intermediate", "Distal"), 1)
}
_HUMANOID = {side + bone: name.format(side[0]) for side in ("left", "right") for name, bone in _LIMBS.items()}
_HUMANOID |= {"hips": "HumanoidRoot", "neck": "vc4", "head": "skullbase"}


@dataclass(frozen=True, eq=False)
class Figure:
    """Each node is a joint, whose local matrix is its row of `links` (nodes, 4, 4) times its own rotation."""

    model: Model
    links: Floats = field(repr=False)

    def node(self, name: str) -> int:
        for index, own in enumerate(self.model.names):
            if _key(own) == _key(name):
                return index
        raise InputError(f"{self.model.path.name} has {unknown('joint', name, self.model.names)}")


@dataclass(slots=True)
class _Joint:
    name: str
    turn: Floats
    parent: str | None = None
    link: Floats = field(default_factory=lambda: np.eye(4))


def is_ace(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD).replace(b"\0", b"")  # In case it is UTF-16.
    except (OSError, ValueError):
        return False
    return _SIGNS.search(head) is not None and not _OTHER_FORMATS.search(head)


def read_ace(path: Path) -> Figure:
    source = Source.from_file(path)
    joints = list(_xml_joints(source) if "<Humanoid" in source.text else _text_joints(source))
    order = [joint for joint in joints if joint.parent is None]
    if len(order) != 1 or len(joints) > _MOST_JOINTS:
        loose = f'no link leads to "{order[1].name}"' if len(order) > 1 else f"it has {len(joints)} joints"
        raise InputError(f"this is not a whole ACE skeleton: {loose}", Location(source.name))
    parents = [-1]
    for index, parent in enumerate(order):
        children = [joint for joint in joints if joint.parent == _key(parent.name) and id(joint) not in map(id, order)]
        order += children
        parents += [index] * len(children)
    nodes = {_key(joint.name): index for index, joint in enumerate(order)}
    humanoid = {bone: nodes[_key(name)] for bone, name in _HUMANOID.items() if _key(name) in nodes}
    links = np.array([joint.link for joint in order])
    rest, names = links @ np.array([joint.turn for joint in order]), tuple(joint.name for joint in order)
    return Figure(Model(path, names, tuple(parents), rest, meters=0.001, humanoid=humanoid, files=(path,)), links)


def _key(name: str) -> str:
    """The files survive as scans of print, where "vl5" and "v15" are both found for one joint."""
    return name.replace("1", "l")


def _numbers(fields: list[str], place: Location) -> list[float]:
    try:
        numbers = [float(each) for each in fields]
    except ValueError:
        numbers = [np.nan]
    if not all(abs(number) < 1e6 for number in numbers):
        raise InputError(f'expected lengths or angles, and found "{" ".join(fields)[:60]}"', place)
    return numbers


def _matrix(axes: str, degrees: list[float], shift: list[float] | None = None) -> Floats:
    turns = [about(np.eye(3)["xyz".index(axis)], np.radians(angle)) for axis, angle in zip(axes, degrees, strict=True)]
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = to_matrix(multiply(*turns)), shift or 0
    return matrix


def _turn(kind: str, degrees: list[float]) -> Floats:
    x, y, z = (*degrees, 0.0, 0.0, 0.0)[:3]
    return _matrix("zyx", [z, y, x]) if kind.endswith("RPY") else _matrix("xyz", [x, y, z])


def _text_joints(source: Source) -> Iterator[_Joint]:
    joints: dict[str, _Joint] = {}
    lines = [(number, line.partition("#")[0].split()) for number, line in enumerate(source.text.split("\n"), 1)]
    for number, fields in lines:
        place = Location(source.name, number)
        if len(fields) > 1 and re.fullmatch(r"[A-Za-z]+_Joint[A-Z]*", fields[0]):
            # Each axis has its angle, two limits and two more numbers.
            joints[_key(fields[1])] = _Joint(fields[1], _turn(fields[0], _numbers(fields[3::5], place)))
        elif fields and fields[0].endswith("_Link"):
            values = _numbers(fields[5:], place)
            if len(fields) < 5 or len(values) not in (0, 3, 6):
                raise InputError("a link needs its name, two joints, an index, and three or six numbers", place)
            for name in (name for name in fields[2:4] if _key(name) not in joints):
                raise InputError(unknown("joint", name, (joint.name for joint in joints.values())), place)
            angles, shift = (values[:3], values[3:]) if fields[0] == "Align_Link" else (values[3:], values[:3])
            child = joints[_key(fields[3])]
            child.parent, child.link = _key(fields[2]), _matrix("zyx", angles or [0, 0, 0], shift)
    yield from joints.values()


def _xml_joints(source: Source) -> Iterator[_Joint]:
    from ecakit_core.xmlreader import locate, read_xml

    for element in read_xml(source)[0].iter("Joint"):
        place = locate(element, source.name)
        angles = [axis.get("angle", "0") for n in (1, 2, 3) for axis in element.findall(f"Axis{n}")]
        joint = _Joint(element.get("name", ""), _turn(element.get("type", ""), _numbers(angles, place)))
        if (parent := next(element.iterancestors("Joint"), None)) is not None:
            link = next(element.iterancestors())
            place = locate(link, source.name)
            turn, shift = (_numbers(link.get(key, "0 0 0").split(), place) for key in ("rotation", "translation"))
            if len(turn) != 3 or len(shift) != 3:
                raise InputError("a segment's rotation and translation need three numbers each", place)
            joint.parent, joint.link = _key(parent.get("name", "")), _matrix("zyx", turn, shift)
        yield joint
