"""The shaders that give a mesh the studio's light, in every engine.

They work on sRGB values. That curve is nearly a power, so a product of such values is nearly the sRGB of the linear
product, and a CPU renderer is spared the conversions for every pixel.
"""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_drawing._color import to_bytes
from ecakit_drawing._light import highlight_width, lit_ball
from ecakit_drawing.parcels import Pass
from ecakit_drawing.tuning import GLOSSY, MATTE, SOLID_ALPHA

# The power that is nearest to sRGB's curve.
_GAMMA = 2.2
# The most diffuse light, after that curve, that the ball's eight bits can hold.
_RANGE = 1.25
# Texture coordinates this far outside 0 to 1 are rounding.
_UV_SLACK = 1e-3

# A CPU renderer pays for each number that varies, so the vertices' color is folded into their light where it can be.
_SHARED = """
uniform sampler2D image0, image1;
varying vec4 front, back;
varying vec3 tint, normal;
varying vec2 uv;
varying float alpha;

// Diffuse light on the color, and the highlight.
vec4 light_on(vec3 color, vec3 facing) {
    return texture2D(image0, normalize(facing).xy * vec2(0.5, -0.5) + 0.5) * vec4(color * RANGE, 1.0);
}

// Light adds as squares do, nearly.
vec4 summed(vec4 light) {
    return vec4(sqrt(light.rgb * light.rgb + light.a * light.a), 1.0);
}
"""

_VERTEX = """
void main() {
    vec4 seen = MODELVIEW * gl_Vertex;
    gl_Position = PROJECTION * seen;
    tint = gl_Color.rgb;
    alpha = gl_Color.a;
    uv = gl_MultiTexCoord0.xy;
    // The ball is seen along the line of sight, so its edge is the outline anywhere in the picture.
    vec3 z = normalize(-seen.xyz), x = normalize(cross(vec3(0.0, 1.0, 0.0), z));
    normal = (MODELVIEW * vec4(gl_Normal, 0.0)).xyz * mat3(x, cross(z, x), z);
#if AT_VERTICES
    front = light_on(tint, normal);
    back = light_on(tint, -normal);
#if !TEXTURED
    front = summed(front);
    back = summed(back);
#endif
#endif
}
"""

_FRAGMENT = """
void main() {
    bool behind = TWO_SIDED == 1 && !gl_FrontFacing;
#if AT_VERTICES
    vec4 color = behind ? back : front;
#else
    vec4 color = light_on(tint, behind ? -normal : normal);
#endif
    float opacity = alpha;
#if TEXTURED
    vec4 texel = texture2D(image1, uv);
    opacity *= texel.a;
    // Paint that is darker than most of the skin is hair, which the skin's broad highlight would turn gray.
    color *= vec4(texel.rgb, TYPICAL_GREEN > 0.0 ? min(texel.g / max(TYPICAL_GREEN, 0.001), 1.0) : 1.0);
#endif
    if (CUTOFF > 0.0 && opacity < CUTOFF) discard;
    color = vec4((TEXTURED == 1 || AT_VERTICES == 0 ? summed(color) : color).rgb, 1.0);
    gl_FragColor = BLENDS == 1 ? min(color, 1.0) * opacity : color;
}
"""


def ball_image(roughness: float) -> NDArray[np.uint8]:
    """The shaders' `image0`, whose first row is at v = 0."""
    diffuse, highlights = lit_ball(roughness)
    return to_bytes(np.dstack([diffuse ** (1 / _GAMMA) / _RANGE, np.sqrt(highlights)]))


def texture_of(mesh: Mesh) -> NDArray[np.uint8] | None:
    """The shaders' `image1`."""
    return None if mesh.uvs is None else mesh.material.texture


def repeats(mesh: Mesh) -> tuple[bool, bool]:
    """Whether the texture repeats in u and in v: only where it must, or the root of a lash bleeds onto its tip."""
    assert mesh.uvs is not None
    u, v = (np.abs(mesh.uvs - 0.5) > 0.5 + _UV_SLACK).any(0).tolist()
    return u, v


def cutoffs(mesh: Mesh) -> list[float | None]:
    """For each drawing of the mesh the least alpha that it paints solid, or None if it blends."""
    material, texture = mesh.material, texture_of(mesh)
    if material.cutoff or not material.blend:
        return [float(material.cutoff)]
    if material.layered:
        return [None]
    # Color morphs are left out: a mesh that fades in is a film on another, as tears are.
    most = material.color[3] * float(mesh.vertex_colors()[:, 3].max(initial=0))
    if texture is not None:
        most *= int(texture[..., 3].max()) / 255
    return [SOLID_ALPHA, None] if most >= SOLID_ALPHA else [None]


def lit_pass(mesh: Mesh, cutoff: float | None) -> Pass:
    """One of the mesh's drawings, by its entry in `cutoffs`."""
    material, texture = mesh.material, texture_of(mesh)
    # Zero where it is not used, so that more surfaces share a program.
    green = 0.0
    if texture is not None and GLOSSY < material.roughness < MATTE:
        green = float(texture[::4, ::4, 1].mean()) / 255
    options = {
        "AT_VERTICES": int(_lit_at_vertices(mesh)),
        "TWO_SIDED": int(material.double_sided),
        "TEXTURED": int(texture is not None),
        "BLENDS": int(cutoff is None),
        "TYPICAL_GREEN": f"{green:.4f}",
        "CUTOFF": f"{cutoff or 0:.4f}",
        "RANGE": _RANGE,
    }
    start = "".join(f"#define {key} {value}\n" for key, value in options.items()) + _SHARED
    return Pass(start + _VERTEX, start + _FRAGMENT, cutoff is None)


def _lit_at_vertices(mesh: Mesh) -> bool:
    """Whether the highlight is so broad, or a character's mesh so fine, that lighting each pixel would show no more."""
    roughness = mesh.material.roughness
    if roughness >= MATTE or roughness <= GLOSSY or mesh.bones is None:
        return roughness >= MATTE
    a, b, c = mesh.positions[mesh.triangles.T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    normals = mesh.normals[mesh.triangles]
    bends = np.linalg.norm(normals - np.roll(normals, 1, 1), axis=2).mean(1)
    return bool((areas * bends).sum() < areas.sum() * highlight_width(roughness))
