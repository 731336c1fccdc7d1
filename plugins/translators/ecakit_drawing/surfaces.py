"""Meshes, shadows and the wall as `Surface`s."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera
from ecakit_drawing._backdrop import wall
from ecakit_drawing._color import to_bytes
from ecakit_drawing._shaders import ball_image, cutoffs, lit_pass, repeats, texture_of
from ecakit_drawing._shadows import Shadow, shadow_texture
from ecakit_drawing._tint import tint
from ecakit_drawing.parcels import Image, Layer, Pass, Surface, Vertices

_VARYINGS = """
uniform sampler2D image0;
varying vec4 tint;
varying vec2 uv;
"""

_PLACE = """
void main() {
    gl_Position = PROJECTION * MODELVIEW * gl_Vertex;
    tint = gl_Color;
    uv = gl_MultiTexCoord0.xy;
}
"""

_SHADOW = """
void main() {
    vec4 spot = texture2D(image0, uv);
    gl_FragColor = vec4(spot.rgb, 1.0) * spot.a * tint.a;
}
"""

_SPREAD = """
void main() {
    gl_Position = PROJECTION * MODELVIEW * gl_Vertex;
    tint = gl_Color;
    uv = (gl_Vertex.xy * vec2(1.0, CANVAS_UP) + 1.0) / 2.0;
}
"""

# Each pixel's middle is the corner of four texels of the canvas, which the linear filter averages.
_WALL = """
void main() {
    vec4 scene = texture2D(image0, uv);
    gl_FragColor = %s;
}
"""
_OVER_THE_WALL = "vec4(scene.rgb + (1.0 - scene.a) * tint.rgb, 1.0)"
_STRAIGHT_ALPHA = "vec4(scene.rgb / max(scene.a, 0.001), scene.a)"

_SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])


def mesh_surfaces(meshes: Sequence[Mesh]) -> list[Surface]:
    """Meshes that share a texture share its bytes."""
    textures = {id(texture): texture for texture in map(texture_of, meshes) if texture is not None}
    images = {key: _image(texture) for key, texture in textures.items()}
    return [_mesh_surface(mesh, images.get(id(texture_of(mesh)))) for mesh in meshes]


def _mesh_surface(mesh: Mesh, texture: Image | None) -> Surface:
    images = [_image(ball_image(mesh.material.roughness))]
    if texture is not None:
        images.append(texture._replace(repeats=repeats(mesh), mipmaps=True))
    passes = tuple(lit_pass(mesh, cutoff) for cutoff in cutoffs(mesh))
    return Surface(
        Vertices(floats(mesh.positions), floats(mesh.normals), tint(mesh).tobytes()),
        floats(np.zeros((len(mesh.positions), 2)) if mesh.uvs is None else mesh.uvs),
        mesh.triangles.astype(np.int32).tobytes(),
        tuple(images),
        passes,
        mesh.material.double_sided,
        Layer.BLENDED if passes[-1].blends else Layer.OPAQUE,
    )


def shadow_surface(shadows: Sequence[Shadow]) -> Surface:
    """All the shadows in one, which `shadow_vertices` can move."""
    triangles = 4 * np.arange(len(shadows))[:, None] + [0, 1, 2, 0, 2, 3]
    return Surface(
        shadow_vertices(shadows),
        floats(np.tile(_SQUARE / 2 + 0.5, (len(shadows), 1))),
        triangles.astype(np.int32).tobytes(),
        (_image(shadow_texture()),),
        (Pass(_VARYINGS + _PLACE, _VARYINGS + _SHADOW, blends=True),),
        False,
        Layer.SHADOWS,
    )


def shadow_vertices(shadows: Sequence[Shadow]) -> Vertices:
    x, z, heading, scale_x, scale_z, opacity, y = np.array(shadows).T[..., None]
    across, along = _SQUARE[:, 0] * scale_x, _SQUARE[:, 1] * scale_z
    cos, sin = np.cos(heading), np.sin(heading)
    corners = np.stack([x + across * cos + along * sin, y.repeat(4, 1), z + along * cos - across * sin], -1)
    return _unlit(corners.reshape(-1, 3), np.repeat(opacity, 4 * 4).reshape(-1, 4))


def wall_surface(*, transparent: bool) -> Surface:
    """The card that turns the canvas into the picture, which `wall_vertices` can color."""
    points, triangles, _ = wall(Camera(), 1)
    fragment = _VARYINGS + _WALL % (_STRAIGHT_ALPHA if transparent else _OVER_THE_WALL)
    return Surface(
        wall_vertices(Camera(), 1),
        floats(np.zeros((len(points), 2))),
        triangles.astype(np.int32).tobytes(),
        (),
        (Pass(_VARYINGS + _SPREAD, fragment),),
        True,
        Layer.OPAQUE,
    )


def wall_vertices(camera: Camera, aspect: float) -> Vertices:
    points, _, colors = wall(camera, aspect)
    return _unlit(_spread(points), np.column_stack([colors, np.ones(len(colors))]))


def floats(values: Floats) -> bytes:
    return values.astype(np.float32, copy=False).tobytes()


def _spread(points: Floats) -> Floats:
    """The wall's points from -1 to 1 in X and Y, at a Z of -1."""
    spread: Floats = points / np.abs(points).max(0)
    return spread


def _unlit(positions: Floats, colors: Floats) -> Vertices:
    return Vertices(floats(positions), floats(np.ones_like(positions)), to_bytes(colors).tobytes())


def _image(pixels: NDArray[np.uint8]) -> Image:
    return Image((pixels.shape[1], pixels.shape[0]), pixels.tobytes())
