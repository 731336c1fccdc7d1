"""Puts the studio's light on a surface: with a shader, or with texture stages where there are no shaders."""

from collections.abc import Callable

import numpy as np
from panda3d import core as p3d

from ecakit_avatar import Material
from ecakit_core.rotation import Floats
from ecakit_drawing import lit_ball, to_srgb
from ecakit_pandafigure._geometry import make_texture

Shading = Callable[[p3d.NodePath, Material], None]

# GLSL 1.20 is the newest that macOS offers in Panda3D's default context.
# The curves are fits to sRGB's, within one step of 255, that spare a CPU renderer six powers for each pixel.
_SHARED = """
uniform sampler2D ball;
uniform vec3 typical_texel;
varying vec4 color;
varying vec2 uv;
#if MATTE
varying vec3 back_color;
#else
varying vec3 normal;
#endif

vec3 to_linear(vec3 c) {
    return mix(c / 12.92, c * (c * (c * 0.322959 + 0.669146) + 0.009208) + 0.001906, step(0.04045, c));
}

vec3 to_srgb(vec3 c) {
    vec3 root = sqrt(c);
    return mix(c * 12.92, 0.818767 * root + 0.311028 * sqrt(root) - 0.050485 * c - 0.079726, step(0.0031308, c));
}

vec3 lit(vec3 albedo, vec3 facing, float gloss) {
    vec4 light = texture2D(ball, normalize(facing).xy * 0.5 + 0.5);
    light *= light * RANGE;
    return to_srgb(albedo * light.rgb + gloss * light.a);
}
"""

_VERTEX = """
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform mat3 p3d_NormalMatrix;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    uv = p3d_MultiTexCoord0;
    color = vec4(to_linear(p3d_Color.rgb), p3d_Color.a);
    // Measure the normal against the line of sight, so the ball's edge is the outline everywhere in the picture.
    vec3 back = -normalize((p3d_ModelViewMatrix * p3d_Vertex).xyz);
    vec3 right = normalize(vec3(back.z, 0.0, -back.x));
    vec3 facing = (p3d_NormalMatrix * p3d_Normal) * mat3(right, cross(back, right), back);
#if MATTE
    // Light the texture's typical color, and scale every texel as that color was scaled.
    vec3 albedo = color.rgb * to_linear(typical_texel);
    color.rgb = lit(albedo, facing, 1.0) / typical_texel;
    back_color = TWO_SIDED ? lit(albedo, -facing, 1.0) / typical_texel : vec3(0.0);
#else
    normal = facing;
#endif
}
"""

_FRAGMENT = """
uniform sampler2D p3d_Texture0;

void main() {
    vec4 texel = TEXTURED ? texture2D(p3d_Texture0, uv) : vec4(1.0);
    bool behind = TWO_SIDED && !gl_FrontFacing;
#if MATTE
    gl_FragColor = texel * (behind ? vec4(back_color, color.a) : color);
#else
    vec3 albedo = max(color.rgb, 0.0) * (TEXTURED ? to_linear(texel.rgb) : vec3(1.0));
    // Dark paint on skin is hair, which the skin's broad highlight would turn gray.
    float tone = PAINTED ? min(texel.g / typical_texel.g, 1.0) : 1.0;
    gl_FragColor = vec4(lit(albedo, behind ? -normal : normal, tone * tone), color.a * texel.a);
#endif
}
"""

# The most light that the shader's ball can hold. It stores square roots, which keeps dim light smooth in eight bits.
_RANGE = 1.5
# Surfaces this rough have no sharp highlight, so they are lit at their vertices, which saves a fifth of the frame.
_MATTE = 0.85
# Surfaces this smooth are wet or polished. Only they get a highlight without shaders, where it costs a second drawing.
_GLOSSY = 0.35
# sRGB. Darker, and dividing by the typical texel would blow out a texture's bright details.
_DARKEST_TYPICAL = 0.1


def shading_for(output: p3d.GraphicsOutput) -> Shading:
    """What lights a surface from `attach_mesh` for this window or buffer."""
    return _shade if output.get_gsg().supports_glsl else _shade_without_shaders


def _shade(surface: p3d.NodePath, material: Material) -> None:
    """Light in linear RGB, and write sRGB."""
    options = {
        "MATTE": int(material.roughness >= _MATTE),
        "TEXTURED": str(material.texture is not None).lower(),
        "TWO_SIDED": str(material.double_sided).lower(),
        "PAINTED": str(material.texture is not None and material.roughness > _GLOSSY).lower(),
        "RANGE": _RANGE,
    }
    header = "#version 120\n" + "".join(f"#define {name} {value}\n" for name, value in options.items()) + _SHARED
    surface.set_shader(p3d.Shader.make(p3d.Shader.SL_GLSL, header + _VERTEX, header + _FRAGMENT))
    surface.set_shader_input("ball", _texture(np.sqrt(np.dstack(lit_ball(material.roughness)) / _RANGE)))
    typical = np.ones(3) if material.texture is None else material.texture[::4, ::4, :3].mean((0, 1)) / 255
    surface.set_shader_input("typical_texel", p3d.Vec3(*np.maximum(typical, _DARKEST_TYPICAL)))


def _shade_without_shaders(surface: p3d.NodePath, material: Material) -> None:
    """sRGB is nearly a power, so the product of two sRGB values is nearly the sRGB of the linear product."""
    # A game's lamps would light it a second time.
    surface.set_light_off()
    if surface.has_texture():
        # The software renderer takes only sides that are powers of two.
        surface.get_texture().rescale_texture()
    diffuse, highlights = lit_ball(material.roughness)
    if material.roughness <= _GLOSSY and not material.blend:
        drawn = surface.get_child(0)
        base, gloss = surface.attach_new_node("base"), surface.attach_new_node("gloss")
        drawn.reparent_to(base)
        drawn.instance_to(gloss)
        gloss.set_texture_off()
        gloss.set_color(1, 1, 1, 1, 1)
        gloss.set_transparency(p3d.TransparencyAttrib.M_alpha)
        gloss.set_depth_offset(1)
        gloss.set_depth_write(False)
        gloss.set_bin("fixed", 0)
        _map_ball(gloss, np.dstack([np.ones_like(diffuse), highlights]))
        surface = base
    _map_ball(surface, np.dstack([to_srgb(diffuse), np.ones_like(highlights)]))


def _map_ball(path: p3d.NodePath, ball: Floats) -> None:
    stage = p3d.TextureStage("ball")
    stage.sort = 1
    path.set_texture(stage, _texture(ball))
    path.set_tex_gen(stage, p3d.TexGenAttrib.M_eye_sphere_map)


def _texture(values: Floats) -> p3d.Texture:
    return make_texture(np.round(255 * np.clip(values, 0, 1)).astype(np.uint8), mipmaps=False)
