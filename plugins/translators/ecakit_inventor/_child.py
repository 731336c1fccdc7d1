"""The worker's way in. It and the modules that it imports need only pivy and the standard library of Python 3.10."""

import os
import sys
from typing import TYPE_CHECKING

from ecakit_core.errors import OutputError
from ecakit_drawing.parcels import Surface
from ecakit_drawing.x11 import Window
from ecakit_inventor._python import INSTALL_HINT

if TYPE_CHECKING:
    from ecakit_inventor._scene import Scene


def start(size: tuple[int, int], title: str | None, wall: Surface) -> "Scene":
    """With a `title` it opens a window."""
    window = None if title is None else Window(size, title)
    # Coin asks GLX about the context, which is EGL's. Finding none, it would keep to OpenGL 1.0 or give up.
    os.environ.pop("DISPLAY", None)
    os.environ.update(COIN_FULL_INDIRECT_RENDERING="1", COIN_GL_NO_CURRENT_CONTEXT_CHECK="1")
    try:
        from ecakit_inventor._scene import Scene
    except ImportError as error:
        raise OutputError(f"{sys.executable} cannot import pivy ({error}); to get it: {INSTALL_HINT}") from None
    return Scene(window, wall)
