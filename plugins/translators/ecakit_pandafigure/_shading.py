"""Puts the studio's light on a surface: with a shader, or with texture stages where there are no shaders."""

import re
from collections.abc import Callable

import numpy as np
from panda3d import core as p3d

from ecakit_core.rotation import Floats
from ecakit_drawing import GLOSSY, ball_image, lit_ball, lit_pass, to_bytes, to_srgb
from ecakit_pandafigure._geometry import Drawn, make_texture

Shading = Callable[[Drawn], None]

# GLSL 1.20 is the newest that macOS offers in Panda3D's default context.
_PRELUDE = """#version 120
#define MODELVIEW p3d_ModelViewMatrix
#define PROJECTION p3d_ProjectionMatrix
#define image1 p3d_Texture0
"""
_INPUTS = """
uniform mat4 MODELVIEW, PROJECTION;
attribute vec4 p3d_Vertex, p3d_Color;
attribute vec3 p3d_Normal;
attribute vec2 p3d_MultiTexCoord0;
"""


def shading_for(output: p3d.GraphicsOutput) -> Shading:
    """What lights a surface from `attach_mesh` for this window or buffer."""
    return _shade if output.get_gsg().supports_glsl else _shade_without_shaders


def _shade(drawn: Drawn) -> None:
    drawn.path.set_shader_input("image0", make_texture(ball_image(drawn.mesh.material.roughness)[::-1], mipmaps=False))
    for cutoff, drawing in drawn.passes.items():
        vertex, fragment, blends = lit_pass(drawn.mesh, cutoff)
        vertex = re.sub(r"gl_(?=Vertex|Color|Normal|MultiTexCoord0)", "p3d_", vertex)
        drawing.set_shader(p3d.Shader.make(p3d.Shader.SL_GLSL, _PRELUDE + _INPUTS + vertex, _PRELUDE + fragment))
        drawing.clear_attrib(p3d.AlphaTestAttrib)
        if blends:
            drawing.set_transparency(p3d.TransparencyAttrib.M_premultiplied_alpha)


def _shade_without_shaders(drawn: Drawn) -> None:
    """sRGB is nearly a power, so the product of two sRGB values is nearly the sRGB of the linear product."""
    # A game's lamps would light it a second time.
    drawn.path.set_light_off()
    if drawn.path.has_texture():
        # The software renderer takes only sides that are powers of two.
        drawn.path.get_texture().rescale_texture()
    diffuse, highlights = lit_ball(drawn.mesh.material.roughness)
    for drawing in drawn.passes.values():
        _map_ball(drawing, np.dstack([to_srgb(diffuse), np.ones_like(highlights)]))
    # A highlight costs a second drawing, so only what is wet or polished gets one.
    if drawn.mesh.material.roughness <= GLOSSY and 0 in drawn.passes:
        gloss = drawn.path.attach_new_node("gloss")
        gloss.attach_new_node(drawn.node)
        gloss.set_texture_off()
        gloss.set_color(1, 1, 1, 1, 1)
        gloss.set_transparency(p3d.TransparencyAttrib.M_alpha)
        gloss.set_depth_offset(1)
        gloss.set_depth_write(False)
        gloss.set_bin("fixed", 0)
        _map_ball(gloss, np.dstack([np.ones_like(diffuse), highlights]))


def _map_ball(path: p3d.NodePath, ball: Floats) -> None:
    stage = p3d.TextureStage("ball")
    stage.sort = 1
    path.set_texture(stage, make_texture(to_bytes(ball), mipmaps=False))
    path.set_tex_gen(stage, p3d.TexGenAttrib.M_eye_sphere_map)
