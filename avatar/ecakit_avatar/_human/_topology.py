"""Operations on how a surface's vertices are joined: neighbors, borders, smoothing and subdivision."""

import numpy as np

from ecakit_avatar._human._makehuman import Indices
from ecakit_core.rotation import Floats

# Smoothing this weak changes nothing that shows, so the faces that have no more are skipped.
_NO_STRENGTH = 1e-4


def sides(faces: Indices) -> Indices:
    """Every side (n, 2) of the triangles or quads, face by face."""
    return np.stack([faces, np.roll(faces, -1, 1)], -1).reshape(-1, 2)


def border(faces: Indices) -> Indices:
    """The vertices on the surface's open edges."""
    edges, uses = np.unique(np.sort(sides(faces), -1), axis=0, return_counts=True)
    return np.unique(edges[uses == 1])


def averages(groups: Indices, values: Floats, count: int) -> Floats:
    """The mean (count, k) of the `values` (n, k) in each of the `groups` (n,); zero for an empty group."""
    sums = np.stack([np.bincount(groups, column, count) for column in values.T], -1)
    return np.asarray(sums / np.maximum(np.bincount(groups, minlength=count), 1)[:, None])


def toward_neighbors(values: Floats, faces: Indices) -> Floats:
    """The step (v, k) from each vertex's values to the mean of its neighbors'."""
    start, end = np.vstack([sides(faces), sides(faces)[:, ::-1]]).T
    return averages(start, values[end] - values[start], len(values))


def smoothed(values: Floats, faces: Indices, rounds: int, strength: Floats | float = 1.0) -> Floats:
    """The values (v, k), blurred over the surface. `strength` may differ by vertex (v, 1)."""
    strengths = np.broadcast_to(strength, (len(values), 1))
    faces = faces[(strengths[faces, 0] > _NO_STRENGTH).any(-1)]
    used, inverse = np.unique(faces, return_inverse=True)
    corners, result = inverse.reshape(faces.shape).astype(np.int32), values.astype(float)
    active = np.ix_(used, np.flatnonzero(values[used].any(0)))
    for _ in range(rounds if result[active].size else 0):
        result[active] += 0.5 * strengths[used] * toward_neighbors(result[active], corners)
    return result


def subdivided(values: Floats, quads: Indices) -> tuple[Floats, Indices]:
    """Catmull-Clark's step for the values (v, k) and quads of a closed surface; a border is only roughly right."""
    count = len(values)
    edges, inverse = np.unique(np.sort(sides(quads), -1), axis=0, return_inverse=True)
    edge_of = inverse.ravel().astype(np.int32)
    centers = values[quads].mean(1)
    around = np.repeat(centers, 4, 0)
    middles = values[edges].mean(1)
    valence = np.maximum(np.bincount(edges.ravel(), minlength=count), 3)[:, None]
    pull = averages(quads.ravel(), around, count) + 2 * averages(edges.ravel(), np.repeat(middles, 2, 0), count)
    corners = (pull + (valence - 3) * values) / valence
    following = count + edge_of.reshape(-1, 4)
    inner = np.repeat(count + len(edges) + np.arange(len(quads)), 4).reshape(-1, 4)
    children = np.stack([quads, following, inner, np.roll(following, 1, 1)], -1).reshape(-1, 4).astype(np.int32)
    return np.vstack([corners, (middles + averages(edge_of, around, len(edges))) / 2, centers]), children


def subdivided_corners(corners: Floats) -> Floats:
    """Values by corner (q, 4, k), such as UVs, for the quads that `subdivided` gives."""
    following = (corners + np.roll(corners, -1, 1)) / 2
    inner = np.broadcast_to(corners.mean(1, keepdims=True), corners.shape)
    return np.stack([corners, following, inner, np.roll(following, 1, 1)], 2).reshape(-1, 4, corners.shape[-1])


def split_corners(corners: Floats) -> Floats:
    """Values by corner (q, 4, k), for the triangles that `split_quads` gives."""
    return np.vstack([corners[:, [0, 1, 2]], corners[:, [0, 2, 3]]])
