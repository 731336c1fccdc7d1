"""Which part of a picture has to be drawn again. Most of a frame is backdrop, which a CPU renderer pays for in full."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from panda3d import core as p3d

from ecakit_core.rotation import Floats
from ecakit_core.stage import Point

Area = tuple[float, float, float, float]
"""Left, right, bottom and top, as shares of the picture's width and height."""

WHOLE: Area = (0.0, 1.0, 0.0, 1.0)

_CORNERS = np.array(list(product((0, 1), repeat=3)))


def corners_under(path: p3d.NodePath) -> Floats:
    """The corners (3, 8) of the box around the mesh below `path`, in that node's axes."""
    bounds = path.find("**/+GeomNode").node().get_geom(0).get_bounds()
    low, high = bounds.min, bounds.max
    return np.array([(low.x, low.y, low.z), (high.x, high.y, high.z)], np.float32)[_CORNERS, [0, 1, 2]].T


def box_corners(size: Point) -> Floats:
    """Those (3, 8) of a box about the origin."""
    box: Floats = ((_CORNERS - 0.5) * size).T
    return box


def area_of(points: Floats, path: p3d.NodePath, camera: p3d.NodePath) -> Area | None:
    """What the camera sees of a shape with these corners (3, n) in the axes of `path` lies within this area."""
    if not points.size:
        return None
    projection = path.get_mat(camera) * camera.node().get_lens().get_projection_mat()
    matrix = np.array([(row.x, row.y, row.w) for row in projection.rows], np.float32)
    seen = matrix[:3].T @ points
    seen += matrix[3, :, None]
    depth = seen[2]
    if not depth.min() > 0:
        # A shape that reaches behind the camera has no outline in the picture.
        return None if depth.max() <= 0 else WHOLE
    flat = seen[:2] / depth
    left, bottom, right, top = (min(max(end / 2 + 0.5, 0), 1) for end in flat.min(1).tolist() + flat.max(1).tolist())
    return (left, right, bottom, top) if left < right and bottom < top else None


def around(areas: Iterable[Area | None]) -> Area | None:
    if not (given := [area for area in areas if area is not None]):
        return None
    lefts, rights, bottoms, tops = zip(*given, strict=True)
    return min(lefts), max(rights), min(bottoms), max(tops)
