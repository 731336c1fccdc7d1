"""What VRM 0.x and 1.0 add to glTF: which node is which bone, expressions, and hair that swings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from ecakit_avatar._files.gltf_document import Document, Json
from ecakit_avatar._files.model import Model, Spring
from ecakit_avatar._model import Collider
from ecakit_core.rotation import unit
from ecakit_core.stage import Point

_OLD_THUMB = {"ThumbProximal": "ThumbMetacarpal", "ThumbIntermediate": "ThumbProximal"}
_OLD_PRESETS = {
    "a": "aa",
    "i": "ih",
    "u": "ou",
    "e": "ee",
    "o": "oh",
    "joy": "happy",
    "sorrow": "sad",
    "fun": "relaxed",
    "blink_l": "blinkLeft",
    "blink_r": "blinkRight",
    "lookup": "lookUp",
    "lookdown": "lookDown",
    "lookleft": "lookLeft",
    "lookright": "lookRight",
    "angry": "angry",
    "blink": "blink",
    "neutral": "neutral",
    "surprised": "surprised",
}
# Meters by which VRM 0.x extends the last bone of a chain.
_LAST_BONE = 0.07


def with_vrm(
    model: Model, document: Document, numbers: Mapping[int, int], morphs: Sequence[tuple[int, Mapping[int, str]]]
) -> Model:
    """`numbers` are the nodes' by their index. `morphs` has each part's node index and its morphs' names by index."""
    extensions = document.json.get("extensions", {})
    reader = _Vrm(model, document, numbers, morphs)
    if vrm := extensions.get("VRMC_vrm") or extensions.get("VRMC_vrm_animation"):
        bones = {name: bone.get("node") for name, bone in vrm.get("humanoid", {}).get("humanBones", {}).items() if bone}
        model = replace(model, humanoid=reader.humanoid(bones), expressions=reader.expressions(vrm))
    elif vrm := extensions.get("VRM"):
        bones = {bone.get("bone", ""): bone.get("node") for bone in vrm.get("humanoid", {}).get("humanBones", ())}
        model = replace(model, humanoid=reader.humanoid(bones, old=True), expressions=reader.old_expressions(vrm))
        reader.read_old_springs(vrm.get("secondaryAnimation") or {})
    reader.read_springs(extensions.get("VRMC_springBone", {}))
    springs = tuple(reader.springs[node] for node in sorted(reader.springs))
    return replace(model, springs=springs, colliders=tuple(reader.colliders))


class _Vrm:
    """References to nodes that are gone are passed over, as VRM viewers do: editors leave many."""

    def __init__(
        self,
        model: Model,
        document: Document,
        numbers: Mapping[int, int],
        morphs: Sequence[tuple[int, Mapping[int, str]]],
    ) -> None:
        self._model, self._document, self._numbers, self._morphs = model, document, numbers, morphs
        self.springs: dict[int, Spring] = {}
        self.colliders: list[Collider] = []

    def humanoid(self, bones: Mapping[str, Any], old: bool = False) -> dict[str, int]:
        # Drafts of 1.0 still had the old names.
        if old or any(name.endswith("ThumbIntermediate") for name in bones):
            renamed = {side + was: side + now for side in ("left", "right") for was, now in _OLD_THUMB.items()}
            bones = {renamed.get(name, name): node for name, node in bones.items()}
        return {str(name): self._numbers[node] for name, node in bones.items() if node in self._numbers}

    def expressions(self, vrm: Json) -> dict[str, tuple[tuple[int, str, float], ...]]:
        given = vrm.get("expressions", {})
        if isinstance(given, list):
            named = {e.get("name") if e.get("preset", "custom") == "custom" else e["preset"]: e for e in given}
        else:
            named = given.get("custom", {}) | given.get("preset", {})
        found = {
            str(name): tuple(
                moved
                for bind in expression.get("morphTargetBinds", ())
                for moved in self._bound([bind.get("node")], bind.get("index"), bind.get("weight", 1))
            )
            for name, expression in named.items()
        }
        return {name: binds for name, binds in found.items() if binds}

    def old_expressions(self, vrm: Json) -> dict[str, tuple[tuple[int, str, float], ...]]:
        found = {}
        nodes = self._document.json.get("nodes", ())
        for group in vrm.get("blendShapeMaster", {}).get("blendShapeGroups", ()):
            binds: list[tuple[int, str, float]] = []
            for bind in group.get("binds") or ():
                users = [index for index, _ in self._morphs if nodes[index]["mesh"] == bind.get("mesh")]
                binds += self._bound(users, bind.get("index"), bind.get("weight", 100) / 100)
            own = str(group.get("name", ""))
            preset = _OLD_PRESETS.get(str(group.get("presetName")).lower())
            name = preset or _OLD_PRESETS.get(own.lower(), own)
            if binds and (preset or name not in found):
                found[name] = tuple(binds)
        return found

    def _bound(self, nodes: Sequence[int], target: int, weight: float) -> list[tuple[int, str, float]]:
        self._document.reading.check_finite(weight, "an expression")
        parts = enumerate(self._morphs)
        return [
            (part, names[target], float(weight)) for part, (node, names) in parts if node in nodes and target in names
        ]

    def read_springs(self, given: Json) -> None:
        places = {}
        for index, collider in enumerate(given.get("colliders", ())):
            shapes = collider.get("shape", {})
            shape = shapes.get("sphere", shapes.get("capsule"))
            if shape is not None and collider.get("node") in self._numbers:
                tail = self._point(shape.get("tail", (0, 0, 0))) if "sphere" not in shapes else None
                offset, radius = self._point(shape.get("offset", (0, 0, 0))), self._number(shape, "radius", 0)
                places[index] = len(self.colliders)
                self.colliders.append(Collider(self._numbers[collider["node"]], offset, radius, tail))
        groups = {
            index: [places[each] for each in group.get("colliders", ()) if each in places]
            for index, group in enumerate(given.get("colliderGroups", ()))
        }
        world = self._model.world() if given else self._model.rest
        for chain in given.get("springs", ()):
            joints = [joint for joint in chain.get("joints", ()) if joint.get("node") in self._numbers]
            for joint, following in pairwise(joints):
                node = self._numbers[joint["node"]]
                tail = np.linalg.pinv(world[node]) @ world[self._numbers[following["node"]], :, 3]
                gravity = self._point(joint.get("gravityDir", (0, -1, 0)))
                self._add(node, tail[:3], joint, "stiffness", gravity, _met(chain, groups))

    def read_old_springs(self, given: Json) -> None:
        groups: dict[int, list[int]] = {}
        for index, group in enumerate(given.get("colliderGroups", ())):
            for sphere in group.get("colliders", ()) if group.get("node") in self._numbers else ():
                groups.setdefault(index, []).append(len(self.colliders))
                offset, radius = self._old_point(sphere.get("offset", {})), self._number(sphere, "radius", 0)
                self.colliders.append(Collider(self._numbers[group["node"]], offset, radius))
        parents, world = self._model.parents, self._model.world()
        first_child = {parent: node for node, parent in reversed(list(enumerate(parents)))}
        chains = {
            self._numbers[root]: chain
            for chain in given.get("boneGroups", ())
            for root in chain.get("bones", ())
            if root in self._numbers
        }
        for node, parent in enumerate(parents):
            if (chain := chains.get(node, chains.get(parent))) is None:
                continue
            chains[node] = chain
            if node in first_child:
                tail = self._model.rest[first_child[node], :3, 3]
            else:
                onward = _LAST_BONE * unit(world[node, :3, 3] - world[max(parent, 0), :3, 3])
                tail = np.linalg.pinv(world[node, :3, :3]) @ onward
            gravity = self._old_point(chain.get("gravityDir", {"y": -1}))
            # The format has the word misspelled.
            self._add(node, tail, chain, "stiffiness", gravity, _met(chain, groups))

    def _add(self, node: int, tail: Any, settings: Json, stiffness: str, down: Point, met: tuple[int, ...]) -> None:
        if np.any(tail):
            gravity = self._point(np.multiply(down, self._number(settings, "gravityPower", 0)))
            drag, radius = self._number(settings, "dragForce", 0.5), self._number(settings, "hitRadius", 0)
            stiff = self._number(settings, stiffness, 1)
            self.springs[node] = Spring(node, self._point(tail), stiff, min(1.0, drag), gravity, radius, met)

    def _number(self, owner: Json, key: str, default: float) -> float:
        number = float(owner.get(key, default))
        self._document.reading.check_finite(number, f"the {key} of a spring bone")
        return number

    def _point(self, values: Any) -> Point:
        x, y, z = map(float, values)
        self._document.reading.check_finite((x, y, z), "a spring bone")
        return x, y, z

    def _old_point(self, values: Json) -> Point:
        """VRM 0.x left these in Unity's axes, whose Z is the opposite of the nodes'."""
        return self._point((values.get("x", 0), values.get("y", 0), -values.get("z", 0)))


def _met(chain: Json, groups: Mapping[int, Sequence[int]]) -> tuple[int, ...]:
    """The colliders that a chain stays outside of."""
    return tuple(sorted({each for group in chain.get("colliderGroups", ()) for each in groups.get(group, ())}))
