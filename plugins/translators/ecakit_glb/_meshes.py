"""Meshes with their materials, skin weights and morph targets."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rotation import Floats, unit
from ecakit_glb._document import INDICES, VERTICES, Document, Json
from ecakit_glb._paint import alpha_mode, repeats, texture_png, uses_alpha

_LINEAR, _MIPMAPS, _REPEAT, _CLAMP = 9729, 9987, 10497, 33071


class Meshes:
    """Adds each mesh and each image to a document once, however many characters use it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._meshes: dict[Mesh, int] = {}
        self._images: dict[tuple[int, bool], int] = {}

    def index_of(self, mesh: Mesh) -> int:
        if mesh not in self._meshes:
            primitive = {
                "attributes": self._attributes(mesh),
                "indices": self._document.accessor(mesh.triangles.ravel(), INDICES, code="u4"),
                "material": self._material(mesh),
            }
            item: Json = {"name": mesh.name, "primitives": [primitive]}
            if mesh.morphs:
                primitive["targets"] = self._targets(mesh)
                item |= {"weights": [0] * len(mesh.morphs), "extras": {"targetNames": [m.name for m in mesh.morphs]}}
            self._meshes[mesh] = self._document.add("meshes", item)
        return self._meshes[mesh]

    def _attributes(self, mesh: Mesh) -> Json:
        normals = unit(mesh.normals.astype(float))
        normals[np.linalg.norm(normals, axis=1) < 0.5] = 0, 1, 0  # A vertex of no triangle has none.
        arrays: dict[str, Floats] = {"POSITION": mesh.positions, "NORMAL": normals}
        if mesh.uvs is not None:
            arrays["TEXCOORD_0"] = mesh.uvs
        if mesh.colors is not None or _changes_color(mesh):
            arrays["COLOR_0"] = mesh.vertex_colors()
        attributes = {}
        if mesh.bones is not None and mesh.weights is not None:
            bones, arrays["WEIGHTS_0"] = _influences(mesh.bones, mesh.weights)
            attributes["JOINTS_0"] = self._document.accessor(bones, VERTICES, code="u2")
        return attributes | {name: self._document.accessor(values, VERTICES) for name, values in arrays.items()}

    def _targets(self, mesh: Mesh) -> list[Json]:
        targets, colored = [], _changes_color(mesh)
        for morph in mesh.morphs:
            deltas = {"POSITION": morph.positions, "NORMAL": morph.normals}
            if colored:  # Every target must say so: where one is silent, three.js adds the color to itself.
                deltas["COLOR_0"] = np.zeros((len(morph.vertices), 4), "f4") if morph.colors is None else morph.colors
            sparse, count = self._document.sparse_accessor, len(mesh.positions)
            targets.append({name: sparse(count, morph.vertices, values) for name, values in deltas.items()})
        return targets

    def _material(self, mesh: Mesh) -> int:
        material = mesh.material
        paint: Json = {
            "baseColorFactor": np.clip(material.color, 0, 1).tolist(),
            "metallicFactor": 0,
            "roughnessFactor": float(np.clip(material.roughness, 0, 1)),
        }
        if (image := self._image(mesh)) is not None:
            across, down = (_REPEAT if each else _CLAMP for each in repeats(mesh))
            sampler = {"magFilter": _LINEAR, "minFilter": _MIPMAPS, "wrapS": across, "wrapT": down}
            texture = {"source": image, "sampler": self._document.add("samplers", sampler)}
            paint["baseColorTexture"] = {"index": self._document.add("textures", texture)}
        sides = alpha_mode(mesh) | {"doubleSided": bool(material.double_sided)}
        return self._document.add("materials", {"name": mesh.name, "pbrMetallicRoughness": paint} | sides)

    def _image(self, mesh: Mesh) -> int | None:
        key = id(mesh.material.texture), uses_alpha(mesh)
        if key not in self._images and (png := texture_png(mesh)):
            image = {"name": mesh.name, "mimeType": "image/png", "bufferView": self._document.view(png)}
            self._images[key] = self._document.add("images", image)
        return None if mesh.uvs is None else self._images.get(key)


def _changes_color(mesh: Mesh) -> bool:
    return any(morph.colors is not None for morph in mesh.morphs)


def _influences(bones: NDArray[np.int32], weights: Floats) -> tuple[NDArray[np.int32], Floats]:
    """As glTF demands them: no bone twice for a vertex, and bone 0 where the weight is 0."""
    merged = weights.astype(float).clip(0)
    for first, second in combinations(range(4), 2):
        same = bones[:, first] == bones[:, second]
        merged[same, first] += merged[same, second]
        merged[same, second] = 0
    merged[~merged.any(1), 0] = 1
    return np.where(merged > 0, bones, 0), merged / merged.sum(1, keepdims=True)
