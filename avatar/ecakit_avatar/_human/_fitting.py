"""Measuring a body, to fit generated things to it."""

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._makehuman import Indices
from ecakit_core.rotation import Floats, cross

# Rays or points handled at once, which bounds the memory.
_BATCH = 128


def reach(origin: Floats, directions: Floats, corners: Floats) -> Floats:
    """How far (...) rays from one origin go before they meet one of the triangles (t, 3, 3); infinite for a miss."""
    a, b, c = np.moveaxis(corners - origin, 1, 0)
    walls = np.stack([cross(b, c), cross(c, a), cross(a, b)])
    volumes = (a * walls[0]).sum(-1)
    walls *= np.sign(volumes)[:, None]
    rays = directions.reshape(-1, 3)
    distances = []
    for start in range(0, len(rays), _BATCH):
        # A ray meets a triangle when it is inside the three walls from the origin to the triangle's sides.
        inside = walls @ rays[start : start + _BATCH].T
        hits = np.abs(volumes)[:, None] / np.maximum(inside.sum(0), 1e-15)
        distances.append(np.where((inside >= -1e-12).all(0) & (hits > 0), hits, np.inf).min(0))
    return np.concatenate(distances).reshape(directions.shape[:-1])


def nearest(points: Floats, candidates: Floats, count: int = 1) -> Indices:
    """For each point (n, 3), the `count` closest candidates (n, count), in no order."""
    lengths = (candidates * candidates).sum(-1)
    batches = np.array_split(points, len(points) // _BATCH + 1)
    found = [np.argpartition(lengths - 2 * batch @ candidates.T, count, -1)[:, :count].copy() for batch in batches]
    return np.vstack(found).astype(np.int32)


def carried(points: Floats, before: Floats, after: Floats) -> Floats:
    """The points (..., 3) under the affine map that best takes some vertices from `before` to `after`."""
    center = before.mean(0)
    matrix = np.linalg.lstsq(before - center, after - after.mean(0))[0]
    return np.asarray((points - center) @ matrix + after.mean(0))


def spline(controls: ArrayLike, parts: Floats) -> Floats:
    """Points (n, ...) on the Catmull-Rom curve through `controls` (c, ...), for `parts` (n,) from 0 to 1."""
    knots = np.asarray(controls, float)
    knots = np.concatenate([2 * knots[:1] - knots[1:2], knots, 2 * knots[-1:] - knots[-2:-1]])
    places = parts * (len(knots) - 3)
    index = np.clip(places.astype(int), 0, len(knots) - 4)
    t = (places - index).reshape(-1, *[1] * (knots.ndim - 1))
    a, b, c, d = (knots[index + step] for step in range(4))
    return np.asarray(b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2)
