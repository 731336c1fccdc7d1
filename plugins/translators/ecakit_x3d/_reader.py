"""Where a written X3D file's animation ends."""

from collections.abc import Iterator

import numpy as np
from lxml import etree

from ecakit_core.plugin import ReadBack
from ecakit_core.rotation import Floats, about, multiply, rotate, unit
from ecakit_core.stage import Point
from ecakit_x3d._nodes import Node

_WIDTHS = {"set_translation": 3, "set_rotation": 4, "set_scale": 3, "set_weight": 1}


def last_pose(data: bytes) -> ReadBack:
    # The file is our own, and its textures are longer than the limits that guard against a stranger's.
    root = etree.fromstring(data, etree.XMLParser(huge_tree=True, resolve_entities=False))
    _play_to_the_end(root)
    bodies = {body.attrib["name"]: body for body in root.iter("HAnimHumanoid")}
    return ReadBack(
        joints={name: dict(_joints(body, np.zeros(3), about([0, 0, 1], 0))) for name, body in bodies.items()},
        face={name: dict(_weights(body)) for name, body in bodies.items()},
        objects={
            each[0].attrib["name"]: _point(_field(each, "translation"))
            for each in root.iterfind("Scene/Transform")
            if any(_field(look, "scale").any() for look in each.iterfind("Transform"))
        },
    )


def _play_to_the_end(root: Node) -> None:
    named = {each.attrib["DEF"]: each for each in root.iterfind(".//*[@DEF]")}
    for route in root.iterfind(".//ROUTE[@fromField='value_changed']"):
        field, values = route.attrib["toField"], named[route.attrib["fromNode"]].attrib["keyValue"].split()
        named[route.attrib["toNode"]].set(field.removeprefix("set_"), " ".join(values[-_WIDTHS[field] :]))


def _joints(parent: Node, shift: Floats, turn: Floats) -> Iterator[tuple[str, Point]]:
    """`turn` and then `shift` take the parent's points into the world."""
    for joint in parent.iterfind("HAnimJoint[@DEF]"):
        center, rotation = _field(joint, "center"), _field(joint, "rotation", "0 0 1 0")
        place = shift + rotate(turn, center + _field(joint, "translation"))
        turned = multiply(turn, about(unit(rotation[:3]), rotation[3]))
        yield joint.attrib["name"], _point(place)
        yield from _joints(joint, place - rotate(turned, center), turned)


def _weights(body: Node) -> Iterator[tuple[str, float]]:
    for displacer in body.iter("HAnimDisplacer"):
        yield displacer.attrib["name"].removesuffix("_action"), float(displacer.get("weight", 0))


def _field(node: Node, name: str, default: str = "0 0 0") -> Floats:
    return np.array(node.get(name, default).split(), float)


def _point(vector: Floats) -> Point:
    x, y, z = vector.tolist()
    return x, y, z
