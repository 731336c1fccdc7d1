"""What an OpenGL scene graph is given, as plain data. It needs only the standard library, so any Python can read it."""

from enum import IntEnum
from typing import NamedTuple

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
"""x y z w."""


class Image(NamedTuple):
    """RGBA bytes, whose first row is at v = 0. `repeats` is for u and for v."""

    size: tuple[int, int]
    pixels: bytes
    repeats: tuple[bool, bool] = (False, False)
    mipmaps: bool = False


class Pass(NamedTuple):
    """One drawing of a surface. One that `blends` has premultiplied alpha and leaves the depth buffer alone.

    The shaders are GLSL 1.20 that lacks its version line, the matrices `MODELVIEW` and `PROJECTION`, and `CANVAS_UP`:
    1.0 if the canvas's v runs up the picture, else -1.0. They read the images as `image0` and `image1`.
    """

    vertex: str
    fragment: str
    blends: bool = False


class Layer(IntEnum):
    """The order of drawing."""

    OPAQUE = 0
    SHADOWS = 1
    BLENDED = 2


class Vertices(NamedTuple):
    """`positions` and `normals` are three float32 a vertex, and `colors` four bytes: sRGB and alpha."""

    positions: bytes
    normals: bytes
    colors: bytes


class Surface(NamedTuple):
    """`uvs` are two float32 a vertex, and `triangles` three int32 each, counterclockwise."""

    vertices: Vertices
    uvs: bytes
    triangles: bytes
    images: tuple[Image, ...]
    passes: tuple[Pass, ...]
    two_sided: bool
    layer: Layer


class View(NamedTuple):
    """A camera that looks along its -Z, with `fov` in radians from bottom to top.

    The scene is drawn on a clear texture of `canvas` pixels. The `wall`, seen from -1 to 1 in X and Y with that
    texture as its `image0`, then makes the picture of `size` pixels.
    """

    position: Vector
    turn: Quaternion
    fov: float
    near: float
    far: float
    canvas: tuple[int, int]
    size: tuple[int, int]
    wall: Vertices


class Event(NamedTuple):
    """The pointer's place in pixels, and the button, by `Orbit`'s name for it, that went down or up there, if any."""

    pointer: tuple[int, int]
    button: str = ""
    down: bool = False


class Input(NamedTuple):
    """A window's size now, and what the user has done since it was last asked."""

    size: tuple[int, int]
    events: list[Event]
    closed: bool
