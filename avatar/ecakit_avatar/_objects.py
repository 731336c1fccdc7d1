"""Meshes for the simple shapes that a scene can hold."""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._model import Material, Mesh
from ecakit_avatar._surface import grid_triangles
from ecakit_avatar.color import linear
from ecakit_core.errors import InputError, unknown
from ecakit_core.rotation import Floats, unit
from ecakit_core.stage import SHAPES, SceneObject

# An edge's radius as a share of the shortest half side: enough to catch the light, not to change the shape.
_BEVEL = 0.12
# Steps around a round shape; its outline is then within 0.3% of a circle.
_SIDES = 40
# Painted wood: a broad, faint highlight.
_ROUGHNESS = 0.55

_Surface = tuple[Floats, Floats, NDArray[np.int32]]


def object_mesh(obj: SceneObject) -> Mesh:
    """The object's shape at its size and in its color, centered on the origin. A cylinder or cone stands along Y."""
    if obj.shape not in SHAPES:
        raise InputError(unknown("shape", obj.shape, SHAPES))
    half = np.array(obj.size, float) / 2
    positions, normals, triangles = _box(half) if obj.shape == "box" else _turned(obj.shape, half)
    red, green, blue = linear(obj.color).tolist()
    material = Material(color=(red, green, blue, 1.0), roughness=_ROUGHNESS)
    return Mesh(obj.id, positions.astype(np.float32), normals.astype(np.float32), triangles, material)


def _box(half: Floats) -> _Surface:
    """Each face is a grid whose outer rows bend halfway around its edges."""
    corner = np.array([-1, -1, -1, 1, 1, 1.0])
    lean = np.tan(np.radians([-45, -22.5, 0, 0, 22.5, 45]))
    corners: list[Floats] = []
    normals: list[Floats] = []
    for axis in range(3):
        for sign in (1, -1):
            for values, faces in ((corner, corners), (lean, normals)):
                face = np.stack([np.full((6, 6), sign), *np.meshgrid(sign * values, values, indexing="ij")], -1)
                faces.append(np.roll(face, axis, -1).reshape(-1, 3))
    radius = _BEVEL * half.min()
    outward = unit(np.vstack(normals))
    triangles = np.vstack([grid_triangles(6, 6) + 36 * face for face in range(6)])
    return np.vstack(corners) * (half - radius) + radius * outward, outward, triangles


def _turned(shape: str, half: Floats) -> _Surface:
    """An outline of (radius, height) from top to bottom, turned about Y."""
    width = float(half[[0, 2]].mean())
    if shape == "sphere":
        outward = _arc(90, -90, _SIDES // 2 + 1)
        outline, stretch = outward, half
    else:
        outline, outward = _beveled(shape, width, half[1])
        stretch = half / [outline[:, 0].max(), half[1], outline[:, 0].max()]
    around = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
    ring = np.stack([np.sin(around), np.ones(_SIDES), np.cos(around)], -1)
    positions, normals = ((rows[:, None, [0, 1, 0]] * ring).reshape(-1, 3) for rows in (outline, outward))
    return positions * stretch, unit(normals / stretch), grid_triangles(len(outline), _SIDES, closed=True)


def _beveled(shape: str, radius: float, height: float) -> tuple[Floats, Floats]:
    """A cylinder's or cone's outline and its normals: the path around two small circles, one at each corner."""
    bevel = _BEVEL * min(radius, height) * (1 if shape == "cylinder" else 0.5)
    low = np.array([radius - bevel, bevel - height])
    high = np.array([radius - bevel if shape == "cylinder" else 0, height - bevel])
    slope = np.degrees(np.arctan2(low[0] - high[0], high[1] - low[1]))
    upper, lower = _arc(90, slope, 5), _arc(slope, -90, 6)
    outline = np.vstack([[0, height], high + bevel * upper, low + bevel * lower, [0, -height]])
    return outline, np.vstack([upper[:1], upper, lower, lower[-1:]])


def _arc(start: float, end: float, count: int) -> Floats:
    angles = np.radians(np.linspace(start, end, count))
    return np.stack([np.cos(angles), np.sin(angles)], -1)
