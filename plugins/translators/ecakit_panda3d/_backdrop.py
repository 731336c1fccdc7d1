"""The studio's seamless wall and floor, and the soft shadows on that floor."""

import math

import numpy as np
from panda3d import core as p3d

from ecakit_core.rotation import Floats, unit
from ecakit_panda3d._geometry import geom_node, make_texture

# sRGB by the line of sight's angle above the horizon, in degrees: a warm floor that sweeps up into a cool wall.
_ELEVATIONS = (-40.0, -16.0, -5.0, 8.0, 40.0)
_COLORS = np.array([(226, 223, 219), (226, 225, 224), (214, 220, 227), (198, 209, 222), (176, 192, 212)]) / 255
# How much darker the picture's corners are, which draws the eye to its middle.
_VIGNETTE = 0.10
# Rows and columns of the wall's grid: enough to hide its facets.
_STEPS = 17

_SHADOW_COLOR = (41, 43, 56)
_SHADOW_TEXELS = 64
# Meters that a shadow spreads even at contact.
_PENUMBRA = 0.005


def make_wall(half_size: tuple[float, float], up: Floats, distance: float) -> p3d.NodePath:
    """A card for a camera to carry. `half_size` is its view 1 m ahead, and `up` the world's +Y in its axes."""
    # A little too large, so that no edge shows.
    x, y = (values.ravel() for values in np.meshgrid(*[np.linspace(-1.01, 1.01, _STEPS)] * 2))
    points = np.stack([x * half_size[0], y * half_size[1], -np.ones_like(x)], -1)
    elevation = np.degrees(np.arcsin(np.clip(unit(points) @ up, -1, 1)))
    colors = np.stack([np.interp(elevation, _ELEVATIONS, channel) for channel in _COLORS.T], -1)
    colors *= (1 - _VIGNETTE * (0.75 * x * x + 0.25 * y * y))[:, None]
    index = np.arange(_STEPS**2, dtype=np.int32).reshape(_STEPS, _STEPS)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)
    rgba = np.column_stack([colors, np.ones_like(x)])
    wall = p3d.NodePath(geom_node("wall", np.hstack([distance * points, -points]), triangles, rgba))
    # After the opaque meshes, so that it is not painted where they hide it.
    wall.set_bin("fixed", -2)
    wall.set_depth_write(False)
    return wall


class Shadow:
    """A soft spot on the floor under something, which spreads and fades as that rises."""

    def __init__(self, parent: p3d.NodePath, darkness: float) -> None:
        steps = np.linspace(-1, 1, _SHADOW_TEXELS)
        spot = np.empty((_SHADOW_TEXELS, _SHADOW_TEXELS, 4), np.uint8)
        spot[..., :3] = _SHADOW_COLOR
        spot[..., 3] = np.round(255 * darkness * np.maximum(1 - steps**2 - steps[:, None] ** 2, 0) ** 3)
        # One triangle around the spot: the software renderer paints an edge between two triangles twice.
        corners = np.array([(0, 0, -2), (-(3**0.5), 0, 1), (3**0.5, 0, 1)])
        points = np.hstack([corners, np.tile([0, 1, 0], (3, 1))])
        node = geom_node("shadow", points, np.array([(0, 1, 2)], np.int32), np.ones((3, 4)), corners[:, ::2] / 2 + 0.5)
        node.modify_geom(0).set_bounds(p3d.BoundingBox((-1, 0, -1), (1, 0, 1)))
        self._path = parent.attach_new_node(node)
        self._path.set_texture(make_texture(spot, mipmaps=False))
        self._path.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self._path.set_bin("fixed", -1)
        self._path.set_depth_write(False)

    def place(self, underside: p3d.Point3, ahead: p3d.Vec3, width: float, length: float) -> None:
        """Lie under a thing `width` by `length` meters, whose length points `ahead`."""
        spread = max(underside.y, 0.0) / 2 + _PENUMBRA
        half_turn = math.atan2(ahead.x, ahead.z) / 2
        turn = p3d.Quat(math.cos(half_turn), 0, math.sin(half_turn), 0)
        self._path.set_pos_quat_scale((underside.x, 0, underside.z), turn, (width + spread, 1, length + spread))
        self._path.set_alpha_scale(width * length / ((width + spread) * (length + spread)))
