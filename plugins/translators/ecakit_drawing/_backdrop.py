"""The studio's seamless wall and floor, and how deep a camera sees into it."""

import math

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats, unit
from ecakit_core.stage import Camera

# sRGB by the line of sight's angle above the horizon, in degrees: a warm floor that sweeps up into a cool wall.
_ELEVATIONS = (-40.0, -16.0, -5.0, 8.0, 40.0)
_COLORS = np.array([(226, 223, 219), (226, 225, 224), (214, 220, 227), (198, 209, 222), (176, 192, 212)]) / 255
# How much darker the picture's corners are, which draws the eye to its middle.
_VIGNETTE = 0.10
# Rows and columns of the wall's grid: enough to hide its facets.
_STEPS = 17
# Meters. The wall hides whatever is further away.
_WALL_DISTANCE = 200.0
# Meters. A software renderer's depth is coarse, so the near plane keeps to a share of the distance to the subject.
_NEAR_SHARE, _MOST_NEAR, _FAR = 0.15, 0.5, 400.0


def clip_planes(camera: Camera) -> tuple[float, float]:
    """Near and far, in meters."""
    return min(_NEAR_SHARE * (math.dist(camera.position, camera.look_at) or 1), _MOST_NEAR), _FAR


def wall(camera: Camera, aspect: float) -> tuple[Floats, NDArray[np.int32], Floats]:
    """An unlit card that fills the view: points (v, 3), counterclockwise triangles (t, 3) and sRGB colors (v, 3).

    The points are in the camera's axes: +X right, +Y up, +Z toward the viewer.
    """
    half_height = math.tan(math.radians(camera.fov) / 2)
    ahead_x, ahead_y, ahead_z = np.subtract(camera.look_at, camera.position).tolist()
    pitch = math.atan2(ahead_y, math.hypot(ahead_x, ahead_z))
    # A little too large, so that no edge shows.
    x, y = (values.ravel() for values in np.meshgrid(*[np.linspace(-1.01, 1.01, _STEPS)] * 2))
    points = np.stack([x * half_height * aspect, y * half_height, -np.ones_like(x)], -1)
    elevation = np.degrees(np.arcsin(np.clip(unit(points) @ [0, math.cos(pitch), -math.sin(pitch)], -1, 1)))
    colors = np.stack([np.interp(elevation, _ELEVATIONS, channel) for channel in _COLORS.T], -1)
    colors *= (1 - _VIGNETTE * (0.75 * x * x + 0.25 * y * y))[:, None]
    index = np.arange(_STEPS**2, dtype=np.int32).reshape(_STEPS, _STEPS)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return _WALL_DISTANCE * points, np.stack([a, b, c, a, c, d], -1).reshape(-1, 3), colors
