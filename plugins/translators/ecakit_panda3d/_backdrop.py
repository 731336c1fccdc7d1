"""The studio's seamless wall and floor, and the soft shadows on that floor."""

import numpy as np
from panda3d import core as p3d

from ecakit_core.rotation import Floats, unit
from ecakit_panda3d._geometry import geom_node

# sRGB by the line of sight's angle above the horizon, in degrees: a warm floor that sweeps up into a cool wall.
_ELEVATIONS = (-40.0, -16.0, -5.0, 8.0, 40.0)
_COLORS = np.array([(226, 223, 219), (226, 225, 224), (214, 220, 227), (198, 209, 222), (176, 192, 212)]) / 255
# How much darker the picture's corners are, which draws the eye to its middle.
_VIGNETTE = 0.10
# Rows and columns of the wall's grid: enough to hide its facets.
_STEPS = 17

_SHADOW_COLOR = (0.16, 0.17, 0.22)
_SHADOW_RINGS, _SHADOW_SIDES = 9, 24


def _grid(rows: int, columns: int) -> "np.typing.NDArray[np.int32]":
    index = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    return np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)


def _behind_everything(path: p3d.NodePath, order: int) -> None:
    path.set_bin("background", order)
    path.set_depth_test(False)
    path.set_depth_write(False)
    path.set_two_sided(True)


def make_wall(half_size: tuple[float, float], up: Floats) -> p3d.NodePath:
    """A card for a camera to carry, 1 m ahead. `half_size` is its view there, and `up` the world's +Y in its axes."""
    # A little too large, so that no edge shows.
    x, y = (values.ravel() for values in np.meshgrid(*[np.linspace(-1.01, 1.01, _STEPS)] * 2))
    points = np.stack([x * half_size[0], y * half_size[1], -np.ones_like(x)], -1)
    elevation = np.degrees(np.arcsin(np.clip(unit(points) @ up, -1, 1)))
    colors = np.stack([np.interp(elevation, _ELEVATIONS, channel) for channel in _COLORS.T], -1)
    colors *= (1 - _VIGNETTE * (0.75 * x * x + 0.25 * y * y))[:, None]
    rgba = np.column_stack([colors, np.ones_like(x)])
    wall = p3d.NodePath(geom_node("wall", np.hstack([points, -points]), _grid(_STEPS, _STEPS), rgba))
    _behind_everything(wall, 0)
    return wall


class Shadow:
    """A soft spot on the floor under something, which spreads and fades as that rises."""

    def __init__(self, parent: p3d.NodePath, darkness: float) -> None:
        radius, angle = np.meshgrid(np.linspace(0, 1, _SHADOW_RINGS), np.linspace(0, 2 * np.pi, _SHADOW_SIDES + 1))
        radius, angle = radius.ravel(), angle.ravel()
        points = np.zeros((len(radius), 6))
        points[:, 0], points[:, 2], points[:, 4] = radius * np.cos(angle), radius * np.sin(angle), 1
        colors = np.column_stack([np.tile(_SHADOW_COLOR, (len(radius), 1)), darkness * (1 - radius**2) ** 3])
        self._path = parent.attach_new_node(
            geom_node("shadow", points, _grid(_SHADOW_SIDES + 1, _SHADOW_RINGS), colors)
        )
        self._path.set_transparency(p3d.TransparencyAttrib.M_alpha)
        _behind_everything(self._path, 1)

    def place(self, underside: p3d.Point3, ahead: p3d.Vec3, width: float, length: float) -> None:
        """Lie under a thing `width` by `length` meters, whose length points `ahead`."""
        spread = max(underside.y, 0.0) / 2
        half_turn = float(np.arctan2(ahead.x, ahead.z)) / 2
        turn = p3d.Quat(np.cos(half_turn), 0, np.sin(half_turn), 0)
        self._path.set_pos_quat_scale((underside.x, 0, underside.z), turn, (width + spread, 1, length + spread))
        self._path.set_alpha_scale(float(np.sqrt(width * length / ((width + spread) * (length + spread)))))
