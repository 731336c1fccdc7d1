"""Where a written .glb file's animation ends."""

import json
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from ecakit_core.plugin import ReadBack
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, multiply, rotate
from ecakit_core.stage import Point

_JSON_STARTS = 20
_NO_TURN = np.array([0.0, 0.0, 0.0, 1.0])


def last_pose(data: bytes) -> ReadBack:
    (length,) = struct.unpack_from("<I", data, _JSON_STARTS - 8)
    model = json.loads(data[_JSON_STARTS : _JSON_STARTS + length])
    _play_to_the_end(model, memoryview(data)[_JSON_STARTS + length + 8 :])
    joints: dict[str, dict[str, Point]] = {}
    face: dict[str, dict[str, float]] = {}
    objects: dict[str, Point] = {}
    for top in model["scenes"][model["scene"]]["nodes"]:
        role = model["nodes"][top].get("extras", {})
        for node, place in _placed(model["nodes"], top, np.zeros(3), _NO_TURN):
            if "object" in role:
                if "size" in node.get("extras", {}) and any(node.get("scale", [1])):
                    objects[role["object"]] = place
            elif "weights" in node:
                names = model["meshes"][node["mesh"]]["extras"]["targetNames"]
                face.setdefault(role["character"], {}).update(zip(names, node["weights"], strict=True))
            elif node["name"] in JOINT_INDEX and "mesh" not in node:
                joints.setdefault(role["character"], {})[node["name"]] = place
    return ReadBack(joints=joints, face=face, objects=objects)


def _play_to_the_end(model: dict[str, Any], binary: memoryview) -> None:
    for animation in model.get("animations", ()):
        for channel in animation["channels"]:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            view = model["bufferViews"][model["accessors"][sampler["output"]]["bufferView"]]
            values = np.frombuffer(binary, "<f4", view["byteLength"] // 4, view["byteOffset"])
            keys = model["accessors"][sampler["input"]]["count"]
            model["nodes"][target["node"]][target["path"]] = values.reshape(keys, -1)[-1].tolist()


def _placed(nodes: list[Any], index: int, origin: Floats, turn: Floats) -> Iterator[tuple[Any, Point]]:
    """A node and all below it, with their places in the world."""
    node = nodes[index]
    place = origin + rotate(turn, np.array(node.get("translation", (0, 0, 0)), float))
    x, y, z = place.tolist()
    yield node, (x, y, z)
    for child in node.get("children", ()):
        yield from _placed(nodes, child, place, multiply(turn, np.array(node.get("rotation", _NO_TURN))))
