"""Which of Panda3D's renderers to try, and what to say when none works."""

import os
import sys

from panda3d import core as p3d

from ecakit_core.errors import OutputError, unknown

_SETTING = "ECAKIT_PANDA3D_DISPLAY"
_GL, _EGL, SOFTWARE = "pandagl", "p3headlessgl", "p3tinydisplay"


def framebuffer() -> p3d.FrameBufferProperties:
    """For a window or a picture. It has no depth: the scene is drawn on a canvas, or by a renderer with its own."""
    wanted = p3d.FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_rgba_bits(8, 8, 8, 8)
    return wanted


def lacks_display() -> bool:
    """Panda3D would then take X display 0, which may be someone else's screen."""
    return sys.platform not in ("darwin", "win32") and not os.environ.get("DISPLAY")


def renderers(*, window: bool) -> tuple[str, ...]:
    """Display modules, the best first."""
    forced = os.environ.get(_SETTING)
    if forced and forced not in (_GL, _EGL, SOFTWARE):
        raise OutputError(f"{_SETTING}: {unknown('renderer', forced, (_GL, _EGL, SOFTWARE))}")
    if (window or forced == _GL) and lacks_display():
        raise no_renderer(window=window)
    if forced:
        return (forced,)
    return (_GL if window or sys.platform in ("darwin", "win32") else _EGL, SOFTWARE)


def no_renderer(*, window: bool) -> OutputError:
    if (forced := os.environ.get(_SETTING)) and not (window and lacks_display()):
        wish = "open a window" if window else "draw offscreen"
        return OutputError(f"Panda3D cannot {wish} with {forced}; unset {_SETTING}")
    if window:
        return OutputError(
            "cannot open a window; run this on a desktop (on Linux, with DISPLAY set), "
            "or write a video instead: ecakit render FILE -o out.mp4"
        )
    return OutputError(
        "Panda3D cannot draw offscreen; try a smaller size, "
        "or on Debian: apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libx11-6"
    )
