"""Draws a camera's view, antialiased, into an array or a window."""

import math

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_panda3d._damage import WHOLE, Area
from ecakit_panda3d._renderer import framebuffer, open_output

# Pixels. Not every driver can make a larger buffer, so a picture over half this size is not antialiased.
_LARGEST = 8192


class Display:
    """Draws on a canvas twice as wide and high as the picture, and shrinks that.

    On Mesa's CPU renderer this is faster than multisampling; it also works in the software renderer, and smooths
    cut-out hair. Each display has its own graphics engine, so several can be open at once.
    """

    def __init__(self, size: tuple[int, int], *, title: str | None) -> None:
        """With a `title` it has a `window`."""
        self._engine = p3d.GraphicsEngine()
        self._scale = _oversize(size) if title is None else 1
        self._canvas = open_output(self._engine, (size[0] * self._scale, size[1] * self._scale), title)
        self.window: p3d.GraphicsWindow | None = None if title is None else self._canvas
        self.has_shaders: bool = self._canvas.get_gsg().supports_glsl
        if self.window is not None and self.has_shaders:
            self._put_canvas_behind(self.window)
        # A window forgets its picture between frames, and the software renderer clips to an area inexactly.
        self._keeps_picture = self.has_shaders and self._canvas is not self.window
        self._canvas.set_clear_color_active(False)
        self._canvas.set_clear_depth_active(True)
        self._view = self._canvas.make_display_region()
        self._patch = self._canvas.make_display_region()
        self._patch.active = False
        self._picture: NDArray[np.uint32] | None = None

    def _put_canvas_behind(self, window: p3d.GraphicsWindow) -> None:
        """Draw on a texture, and cover the window with that."""
        flags = p3d.GraphicsPipe.BF_refuse_window | p3d.GraphicsPipe.BF_resizeable
        size = p3d.WindowProperties(size=(1, 1))
        canvas = self._engine.make_output(
            window.pipe, "canvas", -1, framebuffer(), size, flags, window.get_gsg(), window
        )
        if canvas is None:
            return
        texture = p3d.Texture()
        texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
        canvas.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy)
        lens = p3d.OrthographicLens()
        lens.set_film_size(2, 2)
        lens.set_near_far(-1, 1)
        self._screen = p3d.NodePath("screen")
        self._screen.set_depth_test(False)
        canvas.get_texture_card().reparent_to(self._screen)
        window.make_display_region().camera = self._screen.attach_new_node(p3d.Camera("screen", lens))
        window.disable_clears()
        self._canvas = canvas

    @property
    def is_open(self) -> bool:
        return bool((self.window or self._canvas).is_valid())

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.window.size if self.window else (side // self._scale for side in self._canvas.size)
        return max(width, 1), max(height, 1)

    def look_through(self, camera: p3d.NodePath) -> None:
        self._view.camera = camera

    def show(self, damage: Area | None) -> None:
        """Draw into the window. Only `damage` differs from what was drawn last."""
        self._picture = None
        self._draw(self._widened(damage))
        # Panda3D would show this frame only as the next begins.
        self._engine.flip_frame()

    def picture(self, damage: Area | None) -> NDArray[np.uint8]:
        """Opaque RGBA (height, width, 4), top row first. Only `damage` differs from what was drawn last."""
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
        """The area to draw, in whole pixels and with one to spare for rounding."""
        if not self._keeps_picture or self._follow_window():
            return WHOLE
        if damage is None:
            return None
        width, height = self.size
        left, right = max(math.floor(damage[0] * width) - 1, 0), min(math.ceil(damage[1] * width) + 1, width)
        bottom, top = max(math.floor(damage[2] * height) - 1, 0), min(math.ceil(damage[3] * height) + 1, height)
        return left / width, right / width, bottom / height, top / height

    def _follow_window(self) -> bool:
        """Fit the canvas to the window. True if that changed it."""
        if self.window is None:
            return False
        self._scale = _oversize(self.size)
        wanted = tuple(side * self._scale for side in self.size)
        if tuple(self._canvas.size) == wanted:
            return False
        self._canvas.set_size(*wanted)
        return True

    def _draw(self, area: Area | None) -> None:
        self._view.active = area is not None
        if area is not None:
            self._view.camera.get_top().set_attrib(p3d.ScissorAttrib.make(*area))
        self._engine.render_frame()
        # ShowBase does this every frame; without it every transform ever set stays in memory.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()

    def _read(self, area: Area) -> NDArray[np.uint32]:
        """RGBA pixels as words, bottom row first."""
        self._patch.dimensions = area
        shot = self._patch.get_screenshot()
        if shot is None:
            raise OutputError("Panda3D could not read back its picture")
        stored = shot.get_ram_image() if shot.num_components == 4 else shot.get_ram_image_as("BGRA")
        words = np.frombuffer(stored, "<u4").reshape(shot.y_size, shot.x_size)
        if self._scale == 2:
            words = _mean(words[::2], words[1::2])
            words = _mean(words[:, ::2], words[:, 1::2])
        # From BGRA a word at a time, which is four times as fast as Panda3D's own conversion.
        pixels: NDArray[np.uint32] = words.byteswap() >> 8 | 0xFF000000
        return pixels

    def close(self) -> None:
        self._engine.remove_all_windows()


def _oversize(size: tuple[int, int]) -> int:
    return 2 if 2 * max(size) <= _LARGEST else 1


def _mean(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The mean of each of the four bytes in a word."""
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F)
