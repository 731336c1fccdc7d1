"""A mesh's vertex colors as a renderer takes them, and how the face changes them."""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_drawing._color import to_bytes, to_srgb


def tint(mesh: Mesh, face: Floats | None = None) -> NDArray[np.uint8]:
    """sRGB and alpha (v, 4), with the material's color, and under a frame's `face` weights if given."""
    material = mesh.material
    colors = mesh.vertex_colors(face) * np.array(material.color, np.float32)
    colors[:, :3] = to_srgb(colors[:, :3])
    if not (material.blend or material.cutoff):
        colors[:, 3] = 1
    return to_bytes(colors)


class Complexion:
    """Follows the color morphs of an avatar's meshes."""

    def __init__(self, meshes: tuple[Mesh, ...]) -> None:
        self._meshes = meshes
        channels = ([FACE_INDEX[morph.name] for morph in mesh.morphs if morph.colors is not None] for mesh in meshes)
        self._channels = {index: some for index, some in enumerate(channels) if some}
        self._shown = {index: [0.0] * len(some) for index, some in self._channels.items()}

    def changes(self, face: Floats) -> dict[int, NDArray[np.uint8]]:
        """The new `tint` of each mesh, by its index, whose colors this face makes other than the last."""
        shown, self._shown = self._shown, {index: face[some].tolist() for index, some in self._channels.items()}
        return {index: tint(self._meshes[index], face) for index in shown if shown[index] != self._shown[index]}
