"""Fewer triangles for a finished mesh, by merging vertices into their neighbors where that shows least.

The vertices that stay keep their normals, colors, weights and morphs, so the mesh is shaded as the fine one was.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._topology import border, sides
from ecakit_avatar._model import Mesh, Morph
from ecakit_core.rotation import Floats, cross, unit

# What a whole unit of difference along an edge costs, against meters off the surface for each meter of the edge.
_NORMALS, _COLORS, _WEIGHTS = 0.12, 0.5, 0.5
# The same for a difference of a meter in how morphs move its ends, and for the edge's length alone.
_MORPHS, _LENGTH = 60.0, 0.02

# The cosine of the most that a triangle may lean from its vertices' normals, unless it already did.
_MOST_LEAN = 0.6


def simplified(mesh: Mesh, most: int) -> Mesh:
    """With about `most` triangles. Open edges and texture seams stay as they are."""
    points, triangles, traits = mesh.positions.astype(float), mesh.triangles, _traits(mesh)
    spots = np.column_stack([points, np.ones(len(points))])
    faces = _faces(points[triangles])
    planes = np.column_stack([faces, -(faces * points[triangles[:, 0]]).sum(-1)])
    # Garland and Heckbert's quadrics: the squared distance to the planes that a vertex stands for.
    quadrics = np.zeros((len(points), 4, 4))
    np.add.at(quadrics, triangles, (planes[:, :, None] * planes[:, None] / 6)[:, None])
    fixed = np.isin(np.arange(len(points)), border(triangles))
    refused = np.zeros(0, np.int64)
    while len(triangles) > most:
        edges = sides(triangles)
        keys = edges[:, 0].astype(np.int64) * len(points) + edges[:, 1]
        movable = ~fixed[edges[:, 0]] & ~np.isin(keys, refused)
        if not movable.any():
            break
        (gone, kept), keys = edges[movable].T, keys[movable]
        costs = np.einsum("ei,eij,ej->e", spots[kept], quadrics[gone], spots[kept])
        differences = ((traits[gone] - traits[kept]) ** 2).sum(-1) + _LENGTH**2
        costs += differences * ((points[gone] - points[kept]) ** 2).sum(-1)
        chosen = _apart(edges, gone, kept, np.argsort(costs)[: len(costs) // 4 + 1])[: (len(triangles) - most) // 2 + 1]
        sound = _keeps_shape(mesh, triangles, gone[chosen], kept[chosen])
        refused, chosen = np.append(refused, keys[chosen[~sound]]), chosen[sound]
        quadrics[kept[chosen]] += quadrics[gone[chosen]]
        triangles, whole = _merged(triangles, gone[chosen], kept[chosen])
        triangles = triangles[whole]
    return _compacted(mesh, triangles)


def _traits(mesh: Mesh) -> Floats:
    """What else (v, k) should be alike at both ends of an edge that is removed."""
    count, random = len(mesh.positions), np.random.default_rng(0)
    # Random projections keep distances, in far fewer columns than there are bones and morphs.
    mixed = np.zeros((count, 12))
    if mesh.bones is not None and mesh.weights is not None:
        codes = unit(random.normal(size=(mesh.bones.max() + 1, 12)))
        mixed += _WEIGHTS * (codes[mesh.bones] * mesh.weights[..., None]).sum(1)
    for morph in mesh.morphs:
        mixed[morph.vertices] += _MORPHS * morph.positions @ unit(random.normal(size=(3, 12)))
    return np.hstack(
        [mixed, _NORMALS * mesh.normals, *([] if mesh.colors is None else [_COLORS * mesh.colors])], dtype=np.float32
    )


def _apart(edges: Indices, gone: Indices, kept: Indices, order: NDArray[np.intp]) -> Indices:
    """As many of the merges as can be made at once, in this order, without touching each other's triangles."""
    edges = edges[np.argsort(edges[:, 0])]
    starts, neighbors = np.searchsorted(edges[:, 0], np.arange(edges.max() + 2)).tolist(), edges[:, 1].tolist()
    busy: set[int] = set()
    chosen = []
    for index, start, end in zip(order.tolist(), gone[order].tolist(), kept[order].tolist(), strict=True):
        if start not in busy and end not in busy:
            busy.update(neighbors[starts[start] : starts[start + 1]], (start,))
            chosen.append(index)
    return np.array(chosen, np.int32)


def _keeps_shape(mesh: Mesh, triangles: Indices, gone: Indices, kept: Indices) -> NDArray[np.bool_]:
    after, whole = _merged(triangles, gone, kept)
    changed = whole & (after != triangles).any(-1)
    old, new = (
        (_faces(mesh.positions[corners])[:, None] * mesh.normals[corners]).sum(-1).min(-1)
        for corners in (triangles[changed], after[changed])
    )
    return ~np.isin(gone, triangles[changed][new < np.minimum(old, _MOST_LEAN)])


def _merged(triangles: Indices, gone: Indices, kept: Indices) -> tuple[Indices, NDArray[np.bool_]]:
    """The triangles with their new corners, and which of them still have three."""
    heirs = np.arange(triangles.max() + 1, dtype=np.int32)
    heirs[gone] = kept
    after = heirs[triangles]
    return after, np.asarray((after != np.roll(after, 1, 1)).all(-1))


def _faces(corners: Floats) -> Floats:
    return unit(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def _compacted(mesh: Mesh, triangles: Indices) -> Mesh:
    used, renumbered = np.unique(triangles, return_inverse=True)
    morphs = []
    for morph in mesh.morphs:
        stay = np.isin(morph.vertices, used)
        if stay.any():
            vertices = np.searchsorted(used, morph.vertices[stay]).astype(np.int32)
            colors = None if morph.colors is None else morph.colors[stay]
            morphs.append(Morph(morph.name, vertices, morph.positions[stay], morph.normals[stay], colors))
    arrays = {key: getattr(mesh, key) for key in ("positions", "normals", "uvs", "colors", "bones", "weights")}
    arrays = {key: values[used] for key, values in arrays.items() if values is not None}
    return replace(mesh, triangles=renumbered.reshape(-1, 3).astype(np.int32), morphs=tuple(morphs), **arrays)
