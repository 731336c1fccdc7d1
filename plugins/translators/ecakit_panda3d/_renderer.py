"""Opens a window or an offscreen buffer with the best renderer that this machine has."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d import core as p3d

from ecakit_pandafigure import SOFTWARE, framebuffer, no_renderer, renderers

# Pipes live as long as the process: freeing one ends the EGL display under every other.
_pipes: dict[tuple[str, bool], p3d.GraphicsPipe] = {}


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
    modules = renderers(window=window)
    with _quiet():
        for pipe in filter(None, (_pipe(module, window=window) for module in modules)):
            output = engine.make_output(pipe, "ecakit", 0, wanted, properties, flags | pipe.BF_fb_props_optional)
            engine.open_windows()
            if output is not None and output.is_valid():
                return output
            engine.remove_all_windows()
    raise no_renderer(window=window)


def _pipe(module: str, *, window: bool) -> p3d.GraphicsPipe | None:
    if (module, window) not in _pipes:
        selection = p3d.GraphicsPipeSelection.get_global_ptr()
        if module == SOFTWARE and not window:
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
