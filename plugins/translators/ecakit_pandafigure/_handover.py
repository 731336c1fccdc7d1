"""Keeps every core busy under llvmpipe, Mesa's CPU renderer.

It transforms vertices on the calling thread, and its other threads begin to paint only when it is flushed. Left alone
it does all of one, then all of the other. With a flush after each large mesh, that is painted while the next is set up.
"""

import ctypes
from contextlib import suppress
from operator import methodcaller
from types import SimpleNamespace
from typing import Any

from panda3d import core as p3d

from ecakit_pandafigure._cast import Cast

# Triangles between two flushes. Fewer take less time to paint than the threads take to wake.
_BATCH = 4000
# Drawn first, in the order given to it.
_BIN = "background"


def hand_over_early(cast: Cast, output: p3d.GraphicsOutput) -> None:
    """Does nothing for another renderer."""
    if "llvmpipe" in output.get_gsg().driver_renderer:
        # Panda3D has no call for it.
        with suppress(OSError):
            _add_flushes(cast, ctypes.CDLL("libGL.so.1"))


def _add_flushes(cast: Cast, gl: ctypes.CDLL) -> None:
    # Ctrl-C could land in a Python function, and Panda3D would print that as a fault, so the callback is all C.
    flush = ctypes.PYFUNCTYPE(None)(("glFlush", gl))
    # Converting its ignored argument tells Panda3D that no state was lost. Otherwise Panda3D forgets which vertex
    # arrays are on, and a mesh that is drawn later can lose its texture coordinates.
    keeping: Any = SimpleNamespace(from_param=methodcaller("set_lost_state", False))
    flush.argtypes = [keeping]
    node = p3d.CallbackNode("flush")
    node.draw_callback = p3d.PythonCallbackObject(flush)
    # The first flush hands over the clearing of the canvas.
    order, waiting = 0, _BATCH
    for figure in cast.figures.values():
        for mesh, surface, _, _ in sorted(figure.surfaces, key=lambda drawn: 0 not in drawn.passes):
            if waiting >= _BATCH:
                cast.world.attach_new_node("handover").attach_new_node(node).get_parent().set_bin(_BIN, order)
                waiting = 0
            surface.set_bin(_BIN, order + 1)
            order, waiting = order + 2, waiting + len(mesh.triangles)
