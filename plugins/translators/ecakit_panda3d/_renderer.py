"""Opens a window or an offscreen buffer with the best renderer that this machine has."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d import core as p3d

from ecakit_core.errors import OutputError, unknown

_SETTING = "ECAKIT_PANDA3D_DISPLAY"
_GL, _EGL, _SOFTWARE = "pandagl", "p3headlessgl", "p3tinydisplay"

# Pipes live as long as the process: freeing one ends the EGL display under every other.
_pipes: dict[tuple[str, bool], p3d.GraphicsPipe] = {}


def framebuffer() -> p3d.FrameBufferProperties:
    wanted = p3d.FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_rgba_bits(8, 8, 8, 8)
    wanted.set_depth_bits(24)
    return wanted


def open_output(engine: p3d.GraphicsEngine, size: tuple[int, int], title: str | None) -> p3d.GraphicsOutput:
    """A window with this `title`, or without one an offscreen buffer."""
    window = title is not None
    wanted = framebuffer()
    if window:
        # Some desktops would show a window with alpha as see-through.
        wanted.set_alpha_bits(0)
        wanted.set_back_buffers(1)
    properties = p3d.WindowProperties(size=size, title=title or "")
    flags = p3d.GraphicsPipe.BF_require_window if window else p3d.GraphicsPipe.BF_refuse_window
    modules = _modules(window=window)
    with _quiet():
        for pipe in filter(None, (_pipe(module, window=window) for module in modules)):
            output = engine.make_output(pipe, "ecakit", 0, wanted, properties, flags | pipe.BF_fb_props_optional)
            engine.open_windows()
            if output is not None and output.is_valid():
                return output
            engine.remove_all_windows()
    raise OutputError(_failure(window=window))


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
        # Never released, even as Python exits: a software window that outlives its pipe corrupts the heap.
        pipe.ref()
        _pipes[module, window] = pipe
    return _pipes[module, window]


def _failure(*, window: bool) -> str:
    if forced := os.environ.get(_SETTING):
        return f"Panda3D cannot {'open a window' if window else 'draw offscreen'} with {forced}; unset {_SETTING}"
    if window:
        return (
            "cannot open a window; run this on a desktop (on Linux, with DISPLAY set), "
            "or write a video instead: ecakit render FILE -o out.mp4"
        )
    return (
        "Panda3D cannot draw offscreen; try a smaller size, "
        "or on Debian: apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libx11-6"
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """Panda3D, Mesa and Xlib each write to standard error about what they try in vain, though the next try works."""
    try:
        kept = os.dup(2)
    except OSError:
        # A program started without a console has nothing to silence.
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
