"""glTF meshes with their skins and morphs, a part for each primitive."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files import draco, geometry
from ecakit_avatar._files.gltf_document import Document, Json
from ecakit_avatar._files.gltf_materials import Materials
from ecakit_avatar._files.model import Part
from ecakit_avatar._model import Mesh, Morph
from ecakit_core.rotation import Floats

_TRIANGLES, _STRIP, _FAN = 4, 5, 6


def read_parts(
    document: Document, numbers: Mapping[int, int], world: Floats
) -> tuple[tuple[Part, ...], list[tuple[int, dict[int, str]]]]:
    """The parts, and for each its node's index in the file and its morphs' names by their index there."""
    materials = Materials(document)
    parts, origins = [], []
    shown = {
        index: document.item("meshes", document.json["nodes"][index]["mesh"]) for index in _shown(document, numbers)
    }
    unpacked = draco.unpack(document, (each for mesh in shown.values() for each in mesh["primitives"]))
    for index, mesh in shown.items():
        node = document.json["nodes"][index]
        name = str(node.get("name") or mesh.get("name") or f"mesh{node['mesh']}")
        for description in mesh["primitives"]:
            if description.get("mode", _TRIANGLES) < _TRIANGLES or "POSITION" not in description["attributes"]:
                document.reading.warn(f'the points and lines of "{name}" are left out')
                continue
            primitive = _Primitive(document, description, name, unpacked)
            if not len(primitive.triangles):
                continue
            skinned = "skin" in node and "JOINTS_0" in description["attributes"]
            joints, binds = _skin(document, node["skin"], numbers) if skinned else ((numbers[index],), np.eye(4)[None])
            morphs = primitive.morphs(mesh)
            made = primitive.mesh(materials, len(joints) if skinned else 0, tuple(morphs.values()))
            at_rest = dict(enumerate(node.get("weights") or mesh.get("weights") or ()))
            weights = tuple(float(at_rest.get(target, 0)) for target in morphs)
            document.reading.check_finite(weights, f'the mesh "{name}"')
            parts.append(geometry.unmirrored(Part(made, joints, binds, skinned, weights), world))
            origins.append((index, {target: morph.name for target, morph in morphs.items()}))
    return tuple(parts), origins


def _shown(document: Document, numbers: Mapping[int, int]) -> list[int]:
    """The nodes with meshes in the scene that the file opens with; those of the whole file if it has none."""
    nodes = document.json.get("nodes", ())
    scene = document.item("scenes", document.json.get("scene", 0)) if document.json.get("scenes") else {}
    inside = set(scene.get("nodes", ()))
    for index in numbers:
        if index in inside:
            inside.update(nodes[index].get("children", ()))
    with_mesh = [index for index in numbers if "mesh" in nodes[index]]
    return [index for index in with_mesh if index in inside] or with_mesh


def _skin(document: Document, index: int, numbers: Mapping[int, int]) -> tuple[tuple[int, ...], Floats]:
    skin = document.item("skins", index)
    joints = tuple(numbers[document.index("nodes", joint)] for joint in skin["joints"])
    document.reading.reserve(128 * len(joints), f"skin {index}")
    binds = np.tile(np.eye(4), (len(joints), 1, 1))
    if "inverseBindMatrices" in skin:
        stored = document.floats(skin["inverseBindMatrices"])
        if not 0 < len(joints) <= len(stored) or stored.shape[1] != 16:
            raise document.reading.damaged(f"skin {index} has {len(joints)} joints and {len(stored)} bind matrices")
        binds[:, :3] = stored[: len(joints)].reshape(-1, 4, 4).swapaxes(1, 2)[:, :3]
    return joints, binds


class _Primitive:
    """Only the vertices that its triangles use are kept: all the primitives of a mesh may share one list."""

    def __init__(
        self, document: Document, description: Json, name: str, unpacked: Mapping[int, draco.Unpacked]
    ) -> None:
        self._document, self._description, self._name = document, description, name
        self._attributes: dict[str, int] = description["attributes"]
        self._unpacked: dict[int, NDArray[Any]] = {}
        corners: NDArray[Any] | None = None
        if packed := description.get("extensions", {}).get(draco.EXTENSION):
            corners, values = unpacked[packed["bufferView"]]
            self._unpacked = {self._attributes[key]: values[number] for key, number in packed["attributes"].items()}
        self._count = len(self._whole(self._attributes["POSITION"]))
        if corners is None:
            indexed = "indices" in description
            corners = document.stored(description["indices"])[:, 0] if indexed else np.arange(self._count)
            corners = _triangles(corners, description.get("mode", _TRIANGLES))
        if corners.size and (corners.dtype.kind == "f" or corners.min() < 0 or corners.max() >= self._count):
            raise document.reading.damaged(f'"{name}" uses vertex {corners.max()}, and has {self._count}')
        document.reading.reserve(64 * corners.size, f'the mesh "{name}"')
        self._used, renumbered = np.unique(corners, return_inverse=True)
        self.triangles = renumbered.reshape(-1, 3).astype(np.int32)
        self._positions = self._values(self._attributes["POSITION"], 3)

    def _whole(self, accessor: int) -> NDArray[np.float32]:
        if accessor in self._unpacked:
            return self._document.dequantized(self._unpacked[accessor], accessor)
        return self._document.floats(accessor)

    def _values(self, accessor: int, width: int) -> NDArray[np.float32]:
        values = self._whole(accessor)
        if len(values) != self._count or values.shape[1] < width:
            raise self._document.reading.damaged(f'accessor {accessor} does not fit the vertices of "{self._name}"')
        return (values if len(self._used) == self._count else values[self._used])[:, :width]

    def _attribute(self, name: str, width: int) -> NDArray[np.float32] | None:
        return self._values(self._attributes[name], width).copy() if name in self._attributes else None

    def mesh(self, materials: Materials, joints: int, morphs: tuple[Morph, ...]) -> Mesh:
        surface = materials.surface(self._description.get("material"))
        normals = self._attribute("NORMAL", 3)
        if normals is None or not normals.any():
            normals = geometry.smooth_normals(self._positions, self.triangles)
        uvs = self._attribute(surface.attribute if surface.attribute in self._attributes else "TEXCOORD_0", 2)
        if uvs is not None:
            uvs = (uvs @ surface.placement[:2] + surface.placement[2]).astype(np.float32)
            self._document.reading.check_finite(uvs, f'the texture of "{self._name}"')
        elif surface.material.texture is not None:
            uvs = np.zeros((len(normals), 2), np.float32)
        colors = self._attribute("COLOR_0", 3) if surface.vertex_colors else None
        bones, weights = self._influences(joints) if joints else geometry.rigid(len(normals))
        positions, normals = self._positions.copy(), geometry.directions(normals)
        return Mesh(
            self._name, positions, normals, self.triangles, surface.material, uvs, colors, bones, weights, morphs
        )

    def _influences(self, joints: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        sets = [name.removeprefix("JOINTS") for name in self._attributes if name.startswith("JOINTS_")]
        bones, weights = geometry.strongest_four(
            np.hstack([self._values(self._attributes[f"JOINTS{each}"], 4) for each in sets]).astype(np.int64),
            np.hstack([self._values(self._attributes[f"WEIGHTS{each}"], 4) for each in sets]),
        )
        if bones.min() < 0 or bones.max() >= joints:
            raise self._document.reading.damaged(f'"{self._name}" follows joint {bones.max()} of a skin of {joints}')
        return bones, weights

    def morphs(self, mesh: Json) -> dict[int, Morph]:
        """Those that move this primitive, by their index."""
        targets = self._description.get("targets", ())
        extras = [each["extras"] for each in (mesh, self._description) if isinstance(each.get("extras"), dict)]
        given = dict(enumerate(next((each["targetNames"] for each in extras if each.get("targetNames")), ())))
        size = float(np.ptp(self._positions, axis=0).max())
        moving = {index: target for index, target in enumerate(targets) if "POSITION" in target}
        # Some converters name a target's accessor instead.
        names = [
            str(given.get(index) or self._document.item("accessors", target["POSITION"]).get("name") or f"morph{index}")
            for index, target in moving.items()
        ]
        morphs = {}
        for (index, target), name in zip(moving.items(), geometry.distinct(names), strict=True):
            turns = self._values(target["NORMAL"], 3) if "NORMAL" in target else None
            if morph := geometry.sparse_morph(name, self._values(target["POSITION"], 3), turns, size):
                self._document.reading.reserve(28 * len(morph.vertices), f'the morphs of "{self._name}"')
                morphs[index] = morph
        return morphs


def _triangles(corners: NDArray[Any], mode: int) -> NDArray[Any]:
    if mode == _TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    return corners[geometry.fan(len(corners)) if mode == _FAN else geometry.strip(len(corners))]
