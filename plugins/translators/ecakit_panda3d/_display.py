"""Opens a window or an offscreen buffer with the best renderer that this machine has."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.errors import OutputError, unknown
from ecakit_panda3d._damage import WHOLE, Area

_SETTING = "ECAKIT_PANDA3D_DISPLAY"
_GL, _EGL, _SOFTWARE = "pandagl", "p3headlessgl", "p3tinydisplay"
# A window is multisampled. A picture is drawn twice as wide and high, and then shrunk: that is faster than
# multisampling in Mesa's CPU renderer, works in the software renderer, and also smooths cut-out hair.
_WINDOW_SAMPLES, _OVERSIZE = 4, 2
# Pixels. Not every driver can make a larger buffer.
_LARGEST = 8192

# Pipes live as long as the process: freeing one ends the EGL display under every other.
_pipes: dict[tuple[str, bool], p3d.GraphicsPipe] = {}


class Display:
    """A `target` to draw on, with its own graphics engine so that it shares no state with another."""

    def __init__(self, size: tuple[int, int], *, title: str | None) -> None:
        """With a `title` it is a window."""
        self._engine = p3d.GraphicsEngine()
        modules = _modules(window=title is not None)
        self._scale = _OVERSIZE if title is None and max(size) * _OVERSIZE <= _LARGEST else 1
        with _quiet():
            targets = (self._open(module, (size[0] * self._scale, size[1] * self._scale), title) for module in modules)
            self.target = next((target for target in targets if target is not None), None)
        if self.target is None:
            raise OutputError(_failure(modules, size, window=title is not None))
        self.has_shaders: bool = self.target.get_gsg().supports_glsl
        self.target.set_clear_color_active(False)
        self.target.set_clear_depth_active(True)
        self._view = self.target.make_display_region()
        # A window keeps no picture between frames, and the software renderer clips to an area inexactly.
        self._patches = title is None and self.has_shaders
        self._patch = self.target.make_display_region()
        self._patch.active = False
        self._last = np.zeros((0, 0), "<u4")

    def _open(self, module: str, size: tuple[int, int], title: str | None) -> p3d.GraphicsOutput | None:
        pipe = _pipe(module, window=title is not None)
        if pipe is None:
            return None
        wanted = p3d.FrameBufferProperties()
        wanted.set_rgb_color(True)
        wanted.set_rgba_bits(8, 8, 8, 8 if title is None else 0)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(0 if title is None else _WINDOW_SAMPLES)
        wanted.set_back_buffers(0 if title is None else 1)
        window = p3d.WindowProperties(size=size, title=title or "")
        kind = p3d.GraphicsPipe.BF_refuse_window if title is None else p3d.GraphicsPipe.BF_require_window
        target = self._engine.make_output(
            pipe, "ecakit", 0, wanted, window, kind | p3d.GraphicsPipe.BF_fb_props_optional
        )
        self._engine.open_windows()
        if target is None or not target.is_valid():
            self._engine.remove_all_windows()
            return None
        return target

    @property
    def aspect(self) -> float:
        width, height = self.target.size
        return float(max(width, 1) / max(height, 1))

    def look_through(self, camera: p3d.NodePath) -> None:
        self._view.camera = camera

    def show(self) -> None:
        """Draw into the window."""
        self._draw()
        # Panda3D would show this frame only as the next begins.
        self._engine.flip_frame()

    def picture(self, damage: Area | None) -> NDArray[np.uint8]:
        """Opaque RGBA (height, width, 4), top row first. Only `damage` differs from the last picture."""
        width, height = (side // self._scale for side in self.target.size)
        if not self._patches or self._last.shape != (height, width):
            self._last, damage = np.empty((height, width), "<u4"), WHOLE
        if damage is not None:
            # A pixel to spare, for rounding.
            left, right = max(math.floor(damage[0] * width) - 1, 0), min(math.ceil(damage[1] * width) + 1, width)
            bottom, top = max(math.floor(damage[2] * height) - 1, 0), min(math.ceil(damage[3] * height) + 1, height)
            area = (left / width, right / width, bottom / height, top / height)
            if self._patches:
                self._view.camera.get_top().set_attrib(p3d.ScissorAttrib.make(*area))
            self._draw()
            self._last[::-1][bottom:top, left:right] = self._read(area)
        return self._last.copy().view(np.uint8).reshape(height, width, 4)

    def _draw(self) -> None:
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
        pixels = shot.get_ram_image() if shot.num_components == 4 else shot.get_ram_image_as("BGRA")
        words = np.frombuffer(pixels, "<u4").reshape(shot.y_size, shot.x_size)
        if self._scale > 1:
            words = _mean(words[::2], words[1::2])
            words = _mean(words[:, ::2], words[:, 1::2])
        # From BGRA a word at a time, which is four times as fast as Panda3D's own conversion.
        return words.byteswap() >> 8 | 0xFF000000

    def close(self) -> None:
        self._engine.remove_all_windows()


def _mean(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The mean of each of the four bytes in a word."""
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F)


def _modules(*, window: bool) -> tuple[str, ...]:
    if forced := os.environ.get(_SETTING):
        if forced not in (_GL, _EGL, _SOFTWARE):
            raise OutputError(f"{_SETTING}: {unknown('renderer', forced, (_GL, _EGL, _SOFTWARE))}")
        return (forced,)
    return (_GL if window or sys.platform in ("darwin", "win32") else _EGL, _SOFTWARE)


def _pipe(module: str, *, window: bool) -> p3d.GraphicsPipe | None:
    if (module, window) not in _pipes:
        selection = p3d.GraphicsPipeSelection.get_global_ptr()
        if module == _SOFTWARE and not window:
            # This module's usual pipe needs a display.
            pipe = selection.make_pipe("TinyOffscreenGraphicsPipe", module)
        else:
            pipe = selection.make_module_pipe(module)
        if pipe is None or not pipe.is_valid():
            return None
        _pipes[module, window] = pipe
    return _pipes[module, window]


def _failure(modules: tuple[str, ...], size: tuple[int, int], *, window: bool) -> str:
    tried = f"tried {' and '.join(modules)}"
    if os.environ.get(_SETTING):
        return f"Panda3D cannot {'open a window' if window else 'draw offscreen'} with {modules[0]}; unset {_SETTING}"
    if window:
        return (
            f"cannot open a window ({tried}); run this on a desktop, with DISPLAY set on Linux, "
            "or write a video instead: ecakit render FILE -o out.mp4"
        )
    return (
        f"Panda3D cannot draw a {size[0]}x{size[1]} picture ({tried}); try a smaller size, "
        "or on Debian: apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libx11-6"
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """Panda3D logs each renderer and input device that it tries in vain, though the next one works."""
    categories = [p3d.Notify.ptr().get_category(name) for name in (":display", ":device")]
    severities = [category.severity for category in categories]
    for category in categories:
        category.severity = p3d.NS_fatal
    try:
        yield
    finally:
        for category, severity in zip(categories, severities, strict=True):
            category.severity = severity
