"""Draws a camera's view, antialiased, into an array or a window."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_pandafigure._damage import WHOLE, Area
from ecakit_pandafigure._renderer import framebuffer

# The canvas's width and height, as multiples of the picture's. A standing person's edges are mostly upright, and are
# smoothed by samples side by side, so fewer rows look the same and spare a CPU renderer an eighth of the frame.
# Without OpenGL numpy shrinks the canvas, and can only halve it.
_OVERSIZE, _OVERSIZE_IN_SOFTWARE = (2, 1.5), (2, 2)
# Pixels. Not every driver can make a larger buffer, so a picture over half this size is not antialiased.
_LARGEST = 8192
# The software renderer rounds down at each multiplication, so that opaque comes out as little as this, of 255.
_NEARLY_OPAQUE = 250
_ALPHA = np.uint32(0xFF000000)


class Display:
    """Takes over a window or buffer. It draws on a larger canvas, and shrinks that.

    On Mesa's CPU renderer this is faster than multisampling; it also works in the software renderer, and smooths
    cut-out hair. `step` has the graphics engine draw one frame.
    """

    def __init__(
        self, output: p3d.GraphicsOutput, camera: p3d.NodePath, step: Callable[[], None], *, transparent: bool
    ) -> None:
        self._output = output
        self._step = step
        self._transparent = transparent
        self._windowed = isinstance(output, p3d.GraphicsWindow)
        for region in output.display_regions:
            region.active = False
        output.disable_clears()
        has_shaders = output.get_gsg().supports_glsl
        self._oversize = _OVERSIZE if has_shaders else _OVERSIZE_IN_SOFTWARE
        # The software renderer is too slow for a canvas behind a window.
        canvas = self._open_canvas(resizable=has_shaders) if has_shaders or not self._windowed else None
        self._canvas = output if canvas is None else canvas
        # OpenGL shrinks the canvas onto the output, on all of a CPU renderer's threads. Otherwise numpy does.
        self._screen = self._make_screen() if has_shaders and canvas is not None else None
        self._canvas.set_clear_color((0, 0, 0, 0))
        self._canvas.set_clear_color_active(transparent)
        self._canvas.set_clear_depth_active(True)
        # The stencil shares its words with the depth, and to keep it is slower than to clear it.
        self._canvas.set_clear_stencil_active(True)
        self._view = self._canvas.make_display_region()
        self._view.camera = camera
        self._patch = (self._canvas if self._screen is None else output).make_display_region()
        self._patch.active = False
        self._picture: NDArray[np.uint32] | None = None

    def _open_canvas(self, *, resizable: bool) -> p3d.GraphicsOutput | None:
        output = self._output
        flags = p3d.GraphicsPipe.BF_refuse_window | (p3d.GraphicsPipe.BF_resizeable if resizable else 0)
        size = p3d.WindowProperties(size=self._canvas_size())
        return output.engine.make_output(
            output.pipe, "canvas", output.sort - 1, framebuffer(), size, flags, output.get_gsg(), output
        )

    def _canvas_size(self) -> tuple[int, int]:
        width, height = self.size
        across, down = self._oversize if 2 * max(width, height) <= _LARGEST else (1, 1)
        return math.ceil(across * width), math.ceil(down * height)

    def _make_screen(self) -> p3d.NodePath:
        """A scene that covers the output with the canvas."""
        texture = p3d.Texture()
        texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
        texture.wrap_u = texture.wrap_v = p3d.SamplerState.WM_clamp
        self._canvas.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy)
        lens = p3d.OrthographicLens()
        lens.set_film_size(2, 2)
        lens.set_near_far(-1, 1)
        screen = p3d.NodePath("screen")
        screen.set_depth_test(False)
        screen.set_depth_write(False)
        screen.set_two_sided(True)
        card = p3d.CardMaker("canvas")
        card.set_frame_fullscreen_quad()
        screen.attach_new_node(card.generate()).set_texture(texture)
        self._output.make_display_region().camera = screen.attach_new_node(p3d.Camera("screen", lens))
        return screen

    @property
    def is_open(self) -> bool:
        return bool(self._output.is_valid())

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._output.size
        return max(width, 1), max(height, 1)

    def show(self, damage: Area | None) -> None:
        """Draw into the window. Only `damage` differs from what was drawn last."""
        self._picture = None
        self._draw(self._widened(damage))
        # Panda3D would show this frame only as the next begins.
        self._output.engine.flip_frame()

    def picture(self, damage: Area | None) -> NDArray[np.uint8]:
        """RGBA (height, width, 4), top row first. Only `damage` differs from what was drawn last."""
        width, height = self.size
        if self._picture is None or self._picture.shape != (height, width):
            self._picture, damage = np.empty((height, width), "<u4"), WHOLE
        if area := self._widened(damage):
            self._draw(area)
            patch = self._read(area)
            left, bottom = round(area[0] * width), round(area[2] * height)
            self._picture[::-1][bottom : bottom + patch.shape[0], left : left + patch.shape[1]] = patch
        return self._picture.copy().view(np.uint8).reshape(height, width, 4)

    def _widened(self, damage: Area | None) -> Area | None:
        """The area to draw, if any. Fits the canvas to a window that has been resized."""
        # The software renderer clips to an area inexactly.
        if self._screen is None:
            return WHOLE
        if tuple(self._canvas.size) != self._canvas_size():
            self._canvas.set_size(*self._canvas_size())
            return WHOLE
        return None if damage is None else _grown(damage, self.size)

    def _draw(self, area: Area | None) -> None:
        self._view.active = area is not None
        if area is not None:
            # A pixel at the area's edge may take in a sample beyond it.
            self._view.camera.get_top().set_attrib(p3d.ScissorAttrib.make(*_grown(area, self.size)))
            if self._screen is not None and not self._windowed:
                self._screen.set_attrib(p3d.ScissorAttrib.make(*area))
        # Panda3D would pad the canvas to powers of two, and clear all of that each frame. The setting is global.
        padding = p3d.Texture.get_textures_power_2()
        if self._screen is not None:
            p3d.Texture.set_textures_power_2(p3d.ATS_none)
        try:
            self._step()
        finally:
            p3d.Texture.set_textures_power_2(padding)

    def _read(self, area: Area) -> NDArray[np.uint32]:
        """RGBA pixels as words, bottom row first."""
        self._patch.dimensions = area
        shot = self._patch.get_screenshot()
        if shot is None:
            raise OutputError("Panda3D could not read back its picture")
        stored = shot.get_ram_image() if shot.num_components == 4 else shot.get_ram_image_as("BGRA")
        words = np.frombuffer(stored, "<u4").reshape(shot.y_size, shot.x_size)
        if self._screen is None and shot.x_size == 2 * self.size[0]:
            words = _mean(words[::2], words[1::2])
            words = _mean(words[:, ::2], words[:, 1::2])
        # From BGRA a word at a time, which is four times as fast as Panda3D's own conversion.
        pixels: NDArray[np.uint32] = words.byteswap() >> 8 | (words & _ALPHA if self._transparent else _ALPHA)
        return _straight(pixels) if self._transparent else pixels


def _grown(area: Area, size: tuple[int, int]) -> Area:
    """In whole pixels, and with one to spare for rounding."""
    width, height = size
    left, right = max(math.floor(area[0] * width) - 1, 0), min(math.ceil(area[1] * width) + 1, width)
    bottom, top = max(math.floor(area[2] * height) - 1, 0), min(math.ceil(area[3] * height) + 1, height)
    return left / width, right / width, bottom / height, top / height


def _mean(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The mean of each of the four bytes in a word."""
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F)


def _straight(words: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Pixels drawn over clear black have their color multiplied by their alpha. This undoes that, in place."""
    pixels = words.view(np.uint8).reshape(-1, 4)
    pixels[pixels[:, 3] >= _NEARLY_OPAQUE, 3] = 255
    edge = np.flatnonzero((pixels[:, 3] > 0) & (pixels[:, 3] < 255))
    pixels[edge, :3] = np.minimum(np.round(pixels[edge, :3] * (255 / pixels[edge, 3:])), 255)
    return words
