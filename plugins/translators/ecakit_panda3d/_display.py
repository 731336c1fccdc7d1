"""Opens a window or an offscreen buffer with the best renderer that this machine has."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d
from PIL import Image

from ecakit_core.errors import OutputError, unknown

_SETTING = "ECAKIT_PANDA3D_DISPLAY"
_GL, _EGL, _SOFTWARE = "pandagl", "p3headlessgl", "p3tinydisplay"
_SAMPLES = 4
# The software renderer has no multisampling, so it draws this many times as wide and high, up to its largest size.
_OVERSIZE, _SOFTWARE_LIMIT = 2, 4096

# Pipes live as long as the process: freeing one ends the EGL display under every other.
_pipes: dict[tuple[str, bool], p3d.GraphicsPipe] = {}


class Display:
    """A `target` to draw on, with its own graphics engine so that it shares no state with another."""

    def __init__(self, size: tuple[int, int], *, title: str | None) -> None:
        """With a `title` it is a window."""
        self._engine = p3d.GraphicsEngine()
        modules = _modules(window=title is not None)
        with _quiet():
            for module in modules:
                oversize = module == _SOFTWARE and title is None and max(size) * _OVERSIZE <= _SOFTWARE_LIMIT
                self._scale = _OVERSIZE if oversize else 1
                self.target = self._open(module, (size[0] * self._scale, size[1] * self._scale), title)
                if self.target is not None:
                    break
            else:
                raise OutputError(_failure(modules, size, window=title is not None))
        self.has_shaders: bool = self.target.get_gsg().supports_glsl
        self.target.set_clear_color_active(False)
        self.target.set_clear_depth_active(True)
        self._pixels = p3d.Texture()
        self.target.add_render_texture(self._pixels, p3d.GraphicsOutput.RTM_triggered_copy_ram)

    def _open(self, module: str, size: tuple[int, int], title: str | None) -> p3d.GraphicsOutput | None:
        pipe = _pipe(module, window=title is not None)
        if pipe is None:
            return None
        wanted = p3d.FrameBufferProperties()
        wanted.set_rgb_color(True)
        wanted.set_rgba_bits(8, 8, 8, 8 if title is None else 0)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(_SAMPLES)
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

    def draw(self) -> None:
        self._engine.render_frame()
        # Panda3D would show this frame only as the next begins.
        self._engine.flip_frame()
        # ShowBase does this every frame; without it every transform ever set stays in memory.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()

    def picture(self) -> NDArray[np.uint8]:
        """Draw, and return opaque RGBA (height, width, 4), top row first."""
        self.target.trigger_copy()
        self.draw()
        width, height = self._pixels.x_size, self._pixels.y_size
        pixels = (
            self._pixels.get_ram_image() if self._pixels.num_components == 4 else self._pixels.get_ram_image_as("BGRA")
        )
        if self._scale > 1:
            pixels = (
                Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1).reduce(self._scale).tobytes()
            )
            width, height = width // self._scale, height // self._scale
        # BGRA to opaque RGBA a word at a time, four times as fast as Panda3D's own conversion.
        words = np.frombuffer(pixels, "<u4").reshape(height, width)[::-1].byteswap()
        words >>= 8
        words |= 0xFF000000
        return words.view(np.uint8).reshape(height, width, 4)

    def close(self) -> None:
        self._engine.remove_all_windows()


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
