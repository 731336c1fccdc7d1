"""Meshes, shadows and the wall as `Surface`s, with the shaders that give them the studio's look.

The shaders work on sRGB values. That curve is nearly a power, so a product of such values is nearly the sRGB of the
linear product, and a CPU renderer is spared the conversions for every pixel.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera
from ecakit_drawing._backdrop import wall
from ecakit_drawing._color import to_srgb
from ecakit_drawing._light import lit_ball
from ecakit_drawing._shadows import Shadow, shadow_texture
from ecakit_drawing.parcels import Image, Layer, Pass, Surface, Vertices

# The power that is nearest to sRGB's curve.
_GAMMA = 2.2
# The most diffuse light, after that curve, that the ball's eight bits can hold.
_RANGE = 1.25
# Surfaces this rough have no sharp highlight, so they are lit at their vertices.
_MATTE = 0.85
# Surfaces this smooth are wet or polished, and shine alike whatever their paint.
_GLOSSY = 0.35
# Where a blended surface is at least this opaque it hides what is behind it, so hair cards need no sorting.
_SOLID_ALPHA = 0.8
# Texture coordinates this far outside 0 to 1 are rounding.
_UV_SLACK = 1e-3

_VARYINGS = """
uniform sampler2D image0, image1;
varying vec4 tint, front, back;
varying vec2 uv;
"""

_LIGHT = """
vec4 light_on(vec3 facing) {
    return texture2D(image0, normalize(facing).xy * vec2(0.5, -0.5) + 0.5) * vec4(vec3(RANGE), 1.0);
}
"""

_PLACE = """
void main() {
    vec4 seen = MODELVIEW * gl_Vertex;
    gl_Position = PROJECTION * seen;
    tint = gl_Color;
    uv = gl_MultiTexCoord0.xy;
#ifdef RANGE
    // The ball is seen along the line of sight, so its edge is the outline anywhere in the picture.
    vec3 z = normalize(-seen.xyz), x = normalize(cross(vec3(0.0, 1.0, 0.0), z));
    vec3 facing = (MODELVIEW * vec4(gl_Normal, 0.0)).xyz * mat3(x, cross(z, x), z);
    front = MATTE ? light_on(facing) : vec4(facing, 0.0);
    back = MATTE && TWO_SIDED ? light_on(-facing) : -front;
#endif
}
"""

_LIT = """
void main() {
    vec4 paint = TEXTURED ? tint * texture2D(image1, uv) : tint;
    if (SOLID_PART && paint.a < SOLID_ALPHA) discard;
    vec4 side = TWO_SIDED && !gl_FrontFacing ? back : front;
    vec4 light = MATTE ? side : light_on(side.xyz);
    // Paint that is darker than most of the skin is hair, which the skin's broad highlight would turn gray.
    if (PAINTED) light.a *= min(paint.g / (tint.g * TYPICAL_GREEN + 0.001), 1.0);
    vec3 diffuse = paint.rgb * light.rgb;
    // Light adds as squares do, nearly.
    vec4 color = vec4(min(sqrt(diffuse * diffuse + light.a * light.a), 1.0), 1.0);
    gl_FragColor = BLENDS ? color * paint.a : color;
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


def mesh_surface(mesh: Mesh) -> Surface:
    material, count = mesh.material, len(mesh.positions)
    linear = np.array(material.color[:3]) * (np.ones((count, 3)) if mesh.colors is None else mesh.colors)
    colors = np.column_stack([to_srgb(linear), np.full(count, material.color[3])])
    diffuse, highlights = lit_ball(material.roughness)
    images = [_image(_bytes_of(np.dstack([diffuse ** (1 / _GAMMA) / _RANGE, np.sqrt(highlights)])))]
    green = 1.0
    if material.texture is not None and mesh.uvs is not None:
        # Repeat only where the mesh asks for it; otherwise the root of a lash bleeds onto its tip.
        u, v = (np.abs(mesh.uvs - 0.5) > 0.5 + _UV_SLACK).any(0).tolist()
        images.append(_image(material.texture)._replace(repeats=(u, v), mipmaps=True))
        green = float(material.texture[::4, ::4, 1].mean()) / 255
    painted = len(images) > 1 and _GLOSSY < material.roughness < _MATTE

    def lit(*, solid_part: bool, blends: bool) -> Pass:
        options = {
            "MATTE": material.roughness >= _MATTE,
            "TWO_SIDED": material.double_sided,
            "TEXTURED": len(images) > 1,
            "PAINTED": painted,
            # The same text where it is not used, so that more surfaces share a program.
            "TYPICAL_GREEN": green if painted else 1.0,
            "SOLID_PART": solid_part,
            "BLENDS": blends,
            "RANGE": _RANGE,
            "SOLID_ALPHA": _SOLID_ALPHA,
        }
        start = "".join(f"#define {key} {str(value).lower()}\n" for key, value in options.items()) + _VARYINGS + _LIGHT
        return Pass(start + _PLACE, start + _LIT, blends)

    passes = [lit(solid_part=material.blend, blends=False)]
    if material.blend:
        passes.append(lit(solid_part=False, blends=True))
    return Surface(
        Vertices(floats(mesh.positions), floats(mesh.normals), _bytes_of(colors).tobytes()),
        floats(np.zeros((count, 2)) if mesh.uvs is None else mesh.uvs),
        mesh.triangles.astype(np.int32).tobytes(),
        tuple(images),
        tuple(passes),
        material.double_sided,
        Layer.BLENDED if material.blend else Layer.OPAQUE,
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
    x, z, heading, scale_x, scale_z, opacity = np.array(shadows).T[..., None]
    across, along = _SQUARE[:, 0] * scale_x, _SQUARE[:, 1] * scale_z
    cos, sin = np.cos(heading), np.sin(heading)
    corners = np.stack([x + across * cos + along * sin, 0 * across, z + along * cos - across * sin], -1)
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
    return Vertices(floats(positions), floats(np.ones_like(positions)), _bytes_of(colors).tobytes())


def _bytes_of(values: Floats) -> NDArray[np.uint8]:
    return np.round(255 * np.clip(values, 0, 1)).astype(np.uint8)


def _image(pixels: NDArray[np.uint8]) -> Image:
    return Image((pixels.shape[1], pixels.shape[0]), pixels.tobytes())
