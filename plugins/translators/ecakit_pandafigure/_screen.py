"""With OpenGL: the part of the view that has changed is drawn large on a clear canvas, and shrunk over the wall."""

import math

import numpy as np
from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_core.stage import Camera
from ecakit_drawing import wall
from ecakit_pandafigure._backdrop import make_wall
from ecakit_pandafigure._damage import Area
from ecakit_pandafigure._renderer import framebuffer

# Pixels. Not every driver can make a larger buffer, so a picture over half this size is not antialiased.
LARGEST = 8192
# The canvas's width and height, as multiples of the picture's. A CPU renderer pays for every sample. A standing
# person's edges are mostly upright, and are smoothed by samples side by side, so it saves most on the rows.
_OVERSIZE, _OVERSIZE_ON_CPU = (2.0, 2.0), (1.5, 1.25)
# Pixels after which the canvas's samples fall on the picture as before.
_PERIOD = 4
# All of the canvas is cleared for every frame, so it is kept little larger than what is drawn. It grows in steps of
# this many of the picture's pixels, and shrinks once it has been too large for this many frames.
_STEP, _PATIENCE = 32, 8

# The wall's points are shares of the picture. `crop` has the canvas's corner and size in the same measure.
_VERTEX = """#version 120
attribute vec4 p3d_Vertex, p3d_Color;
uniform vec4 crop;
varying vec2 uv;
varying vec3 wall;
void main() {
    gl_Position = vec4(2.0 * p3d_Vertex.xy - 1.0, 0.0, 1.0);
    uv = (p3d_Vertex.xy - crop.xy) / crop.zw;
    wall = p3d_Color.rgb;
}
"""
_FRAGMENT = """#version 120
uniform sampler2D p3d_Texture0;
varying vec2 uv;
varying vec3 wall;
void main() {
    vec4 scene = texture2D(p3d_Texture0, uv);
    gl_FragColor = %s;
}
"""
_OVER_THE_WALL = "vec4(scene.rgb + (1.0 - scene.a) * wall, 1.0)"


def open_canvas(output: p3d.GraphicsOutput, size: tuple[int, int], flags: int) -> p3d.GraphicsOutput | None:
    """A buffer with depth that is drawn before `output`."""
    wanted = framebuffer()
    wanted.set_depth_bits(24)
    flags |= p3d.GraphicsPipe.BF_refuse_window
    properties = p3d.WindowProperties(size=size)
    return output.engine.make_output(
        output.pipe, "canvas", output.sort - 1, wanted, properties, flags, output.get_gsg(), output
    )


def in_pixels(area: Area, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """With a pixel to spare for rounding, and from a row and column at which the samples always fall alike."""
    width, height = size
    left, right = max(math.floor(area[0] * width) - 1, 0), min(math.ceil(area[1] * width) + 1, width)
    bottom, top = max(math.floor(area[2] * height) - 1, 0), min(math.ceil(area[3] * height) + 1, height)
    return left - left % _PERIOD, right, bottom - bottom % _PERIOD, top


class Screen:
    """Shows what `camera` sees on `output`."""

    def __init__(self, output: p3d.GraphicsOutput, camera: p3d.NodePath, *, transparent: bool) -> None:
        canvas = open_canvas(output, (_STEP, _STEP), p3d.GraphicsPipe.BF_resizeable)
        if canvas is None:
            raise OutputError("OpenGL has no offscreen buffers here; set ECAKIT_PANDA3D_DISPLAY=p3tinydisplay")
        self._canvas = canvas
        self._oversize = _OVERSIZE_ON_CPU if "llvmpipe" in output.get_gsg().driver_renderer else _OVERSIZE
        canvas.set_clear_color((0, 0, 0, 0))
        canvas.set_clear_color_active(True)
        canvas.set_clear_depth_active(True)
        # The stencil shares its words with the depth, and to keep it is slower than to clear it.
        canvas.set_clear_stencil_active(True)
        self._camera, self._cropped = camera.node(), p3d.Camera("cropped")
        canvas.make_display_region().camera = camera.attach_new_node(self._cropped)
        # The picture's pixels that the canvas has room for, and what the last frames needed.
        self._room = (0, 0)
        self._needs: list[tuple[int, int]] = []

        self._card = p3d.NodePath("screen")
        self._card.set_depth_test(False)
        self._card.set_depth_write(False)
        fragment = _FRAGMENT % ("scene" if transparent else _OVER_THE_WALL)
        self._card.set_shader(p3d.Shader.make(p3d.Shader.SL_GLSL, _VERTEX, fragment))
        # The shader places it.
        self._card.node().set_bounds(p3d.OmniBoundingVolume())
        self._card.node().set_final(True)
        output.make_display_region().camera = self._card.attach_new_node(p3d.Camera("screen"))
        self._wall = self._card.attach_new_node("wall")
        texture = p3d.Texture()
        texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
        texture.wrap_u = texture.wrap_v = p3d.SamplerState.WM_clamp
        canvas.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy)
        self._card.set_texture(texture)

    def show_wall(self, camera: Camera, aspect: float) -> None:
        points, triangles, colors = wall(camera, aspect)
        self._wall.remove_node()
        self._wall = make_wall((points / np.abs(points).max(0) + 1) / 2, triangles, colors)
        self._wall.reparent_to(self._card)

    def prepare(self, area: Area | None, size: tuple[int, int]) -> None:
        """The next frame draws this area of a picture of `size` pixels, or else shows the last one's again."""
        self._canvas.active = area is not None
        if area is None:
            return
        width, height = size
        left, right, bottom, top = in_pixels(area, size)
        self._make_room((right - left, top - bottom), self._oversize if 2 * max(size) <= LARGEST else (1, 1))
        across, up = self._room

        lens = self._camera.get_lens().make_copy()
        pixel_x, pixel_y = lens.film_size.x / width, lens.film_size.y / height
        lens.set_film_size(across * pixel_x, up * pixel_y)
        lens.set_focal_length(self._camera.get_lens().focal_length)
        lens.set_film_offset((left + (across - width) / 2) * pixel_x, (bottom + (up - height) / 2) * pixel_y)
        self._cropped.set_lens(lens)

        self._card.set_shader_input("crop", p3d.Vec4(left / width, bottom / height, across / width, up / height))
        self._card.set_attrib(p3d.ScissorAttrib.make(left / width, right / width, bottom / height, top / height))

    def _make_room(self, need: tuple[int, int], oversize: tuple[float, float]) -> None:
        self._needs = [*self._needs[-_PATIENCE:], need]
        across, up = (_STEP * math.ceil(max(sides) / _STEP) for sides in zip(*self._needs, strict=True))
        self._room = across, up
        wanted = round(across * oversize[0]), round(up * oversize[1])
        if tuple(self._canvas.size) != wanted:
            self._canvas.set_size(*wanted)
