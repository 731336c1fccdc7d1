"""A mesh as a Shape, all but its points and normals."""

import base64

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_drawing import to_srgb
from ecakit_glb import alpha_mode, repeats, texture_png
from ecakit_x3d._nodes import Node, node, numbers

# The highlight of the smoothest material, as a share of the light. X3D's is added to the paint, so more looks chalky.
_GLOSS = 0.35
# Decimals of a color: finer than eight bits.
_COLOR_DECIMALS = 3


def add_shape(parent: Node, mesh: Mesh, first: int = 0, field: str | None = None) -> Node:
    """Returns the geometry, whose points are to be given from index `first` on."""
    shape = node(parent, "Shape", field)
    material, smoothness = mesh.material, float(np.clip(1 - mesh.material.roughness, 0, 1))
    mode = alpha_mode(mesh)
    opaque = mode["alphaMode"] == "OPAQUE"
    appearance = node(shape, "Appearance", **mode)
    node(
        appearance,
        "Material",
        diffuseColor=to_srgb(np.array(material.color[:3])),
        ambientIntensity=1,
        specularColor=[_GLOSS * smoothness**2] * 3,
        shininess=smoothness**2,
        transparency=0 if opaque else float(np.clip(1 - material.color[3], 0, 1)),
    )
    geometry = node(shape, "IndexedFaceSet", solid=not material.double_sided, coordIndex=_faces(mesh.triangles + first))
    if (png := texture_png(mesh)) and mesh.uvs is not None:
        across, down = repeats(mesh)
        url = f'"data:image/png;base64,{base64.b64encode(png).decode()}"'
        node(appearance, "ImageTexture", url=url, repeatS=across, repeatT=down)
        node(geometry, "TextureCoordinate", point=mesh.uvs * [1, -1] + [0, 1])
        geometry.set("texCoordIndex", numbers(_faces(mesh.triangles)))
    if mesh.colors is not None:
        # These replace the material's color, where in the mesh they multiply it.
        linear = mesh.vertex_colors() * material.color
        colors = to_srgb(linear[:, :3]) if opaque else np.hstack([to_srgb(linear[:, :3]), linear[:, 3:]])
        node(geometry, "Color" if opaque else "ColorRGBA", color=numbers(colors, _COLOR_DECIMALS))
        geometry.set("colorIndex", numbers(_faces(mesh.triangles)))
    return geometry


def _faces(triangles: NDArray[np.int32]) -> NDArray[np.int32]:
    return np.pad(triangles, ((0, 0), (0, 1)), constant_values=-1)
