"""Triangles and normals for generated surfaces."""

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats, cross, unit


def split_quads(quads: NDArray[np.int32]) -> NDArray[np.int32]:
    """Two triangles (2q, 3) for each quad (q, 4)."""
    return np.vstack([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def grid_triangles(rows: int, columns: int, *, closed: bool = False) -> NDArray[np.int32]:
    """Triangles over points laid out row by row. They face along (next row) x (next column).

    A `closed` grid joins its last column to its first, as a tube does.
    """
    index = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    if closed:
        index = np.hstack([index, index[:, :1]])
    return split_quads(np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], -1).reshape(-1, 4))


def vertex_normals(positions: Floats, triangles: NDArray[np.int32]) -> NDArray[np.float32]:
    """Smooth normals (v, 3), weighted by area. A point on no triangle gets +Y."""
    corners = positions[triangles]
    faces = np.repeat(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), 3, axis=0)
    sums = np.stack([np.bincount(triangles.ravel(), faces[:, axis], len(positions)) for axis in range(3)], -1)
    sums[~sums.any(-1), 1] = 1
    return unit(sums).astype(np.float32)


def smoothstep(low: float, high: float, values: Floats) -> Floats:
    """0 at `low`, 1 at `high` and smooth between. `low` may be the greater."""
    part: Floats = np.clip((values - low) / (high - low), 0, 1)
    return part * part * (3 - 2 * part)
