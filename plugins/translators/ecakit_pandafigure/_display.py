"""Draws a camera's view, antialiased, into an array or a window."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_pandafigure._damage import WHOLE, Area
from ecakit_pandafigure._screen import LARGEST, Screen, in_pixels, open_canvas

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
        # OpenGL shrinks the canvas onto the output, on all of a CPU renderer's threads. Otherwise numpy halves it.
        self.screen = Screen(output, camera, transparent=transparent) if output.get_gsg().supports_glsl else None
        drawn = output if self.screen is not None else self._open_software_canvas(camera)
        self._patch = drawn.make_display_region()
        self._patch.active = False
        self._picture: NDArray[np.uint32] | None = None

    def _open_software_canvas(self, camera: p3d.NodePath) -> p3d.GraphicsOutput:
        width, height = self.size
        # It is too slow for a canvas behind a window.
        doubled = not self._windowed and 2 * max(width, height) <= LARGEST
        canvas = (open_canvas(self._output, (2 * width, 2 * height), 0) if doubled else None) or self._output
        canvas.set_clear_color((0, 0, 0, 0))
        canvas.set_clear_color_active(self._transparent)
        canvas.set_clear_depth_active(True)
        canvas.make_display_region().camera = camera
        return canvas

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
        self._draw(damage and WHOLE)
        # Panda3D would show this frame only as the next begins.
        self._output.engine.flip_frame()

    def picture(self, damage: Area | None) -> NDArray[np.uint8]:
        """RGBA (height, width, 4), top row first. Only `damage` differs from what was drawn last."""
        width, height = self.size
        if self._picture is None or self._picture.shape != (height, width):
            self._picture, damage = np.empty((height, width), "<u4"), WHOLE
        if damage is not None:
            # The software renderer clips to an area inexactly.
            area = WHOLE if self.screen is None else damage
            self._draw(area)
            left, right, bottom, top = in_pixels(area, self.size)
            self._patch.dimensions = (left / width, right / width, bottom / height, top / height)
            self._read(self._picture[::-1][bottom:top, left:right])
        return self._picture.copy().view(np.uint8).reshape(height, width, 4)

    def _draw(self, area: Area | None) -> None:
        if self.screen is not None:
            self.screen.prepare(area, self.size)
        # Panda3D would pad the canvas to powers of two, and clear all of that each frame. The setting is global.
        padding = p3d.Texture.get_textures_power_2()
        if self.screen is not None:
            p3d.Texture.set_textures_power_2(p3d.ATS_none)
        try:
            self._step()
        finally:
            p3d.Texture.set_textures_power_2(padding)

    def _read(self, pixels: NDArray[np.uint32]) -> None:
        """Fill in the patch as RGBA words, bottom row first."""
        shot = self._patch.get_screenshot()
        if shot is None:
            raise OutputError("Panda3D could not read back its picture")
        stored = shot.get_ram_image() if shot.num_components == 4 else shot.get_ram_image_as("BGRA")
        words = np.frombuffer(stored, "<u4").reshape(shot.y_size, shot.x_size)
        if self.screen is None and shot.x_size == 2 * self.size[0]:
            words = _mean(words[::2], words[1::2])
            words = _mean(words[:, ::2], words[:, 1::2])
        # From BGRA a word at a time, which is four times as fast as Panda3D's own conversion.
        turned = words.byteswap()
        turned >>= 8
        turned |= words & _ALPHA if self._transparent else _ALPHA
        pixels[:] = _straight(turned) if self._transparent else turned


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
