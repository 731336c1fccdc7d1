"""What every reader does to nodes and meshes to make them those of a `Model`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files.model import Part
from ecakit_avatar._model import Morph
from ecakit_core.rotation import Floats, cross, to_matrix, unit

Integers = NDArray[np.integer[Any]]

# Share of a mesh's size below which a morph does not move a vertex: 0.004 mm on a body. Exporters leave such noise.
_STILL = 2e-6
# Change of a unit normal, about a degree, below which no shading changes.
_UNTURNED = 0.02


def compose(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    """Matrices (..., 4, 4) from translations (..., 3), quaternions (..., 4) and scales (..., 3)."""
    matrices = np.zeros((*translation.shape[:-1], 4, 4), translation.dtype)
    matrices[..., :3, :3] = to_matrix(unit(rotation)) * scale[..., None, :]
    matrices[..., :3, 3] = translation
    matrices[..., 3, 3] = 1
    return matrices


def facing(positions: Floats, triangles: Integers) -> Floats:
    """Each triangle's normal (t, 3), twice as long as its area."""
    a, b, c = positions[triangles.T].astype(float)
    return cross(b - a, c - a)


def summed_facing(positions: Floats, triangles: Integers) -> Floats:
    """For each vertex (v, 3), the sum of `facing` over its triangles."""
    faces = facing(positions, triangles)
    return np.stack([np.bincount(triangles.ravel(), np.repeat(axis, 3), len(positions)) for axis in faces.T], -1)


def directions(vectors: Floats) -> NDArray[np.float32]:
    """Unit normals along vectors (v, 3) of any length, however small; upward for those of none."""
    longest = np.abs(vectors).max(1, keepdims=True)
    return unit(np.where(longest > 0, vectors / np.where(longest > 0, longest, 1), (0, 1, 0))).astype(np.float32)


def smooth_normals(positions: Floats, triangles: Integers) -> NDArray[np.float32]:
    """Each vertex's normal from the triangles around its place, so that seams in the texture do not show."""
    places, numbers = np.unique(positions, axis=0, return_inverse=True)
    numbers = numbers.reshape(-1)
    return directions(summed_facing(places, numbers[triangles]))[numbers]


def strongest_four(bones: Integers, weights: Floats) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """From any number of influences (v, n), four whose weights sum to 1. With no weight, the first has it all."""
    padding = ((0, 0), (0, max(0, 4 - bones.shape[1])))
    bones, weights = np.pad(bones, padding), np.pad(np.maximum(weights, 0), padding)
    order = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    bones, weights = np.take_along_axis(bones, order, 1), np.take_along_axis(weights, order, 1)
    weights[weights[:, 0] == 0, 0] = 1
    return np.where(weights > 0, bones, 0).astype(np.int32), (weights / weights.sum(1)[:, None]).astype(np.float32)


def gather_four(
    count: int, vertices: Integers, bones: Integers, weights: Floats, unweighted: int
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """As `strongest_four`, from a list of influences on `count` vertices. The rest follow the bone `unweighted`."""
    order = np.lexsort((-weights, vertices))
    order = order[weights[order] > 0]
    vertices = vertices[order]
    rank = np.arange(len(order)) - np.searchsorted(vertices, vertices)
    kept = rank < 4
    table, shares = np.full((count, 4), unweighted), np.zeros((count, 4))
    table[vertices[kept], rank[kept]] = bones[order[kept]]
    shares[vertices[kept], rank[kept]] = weights[order[kept]]
    return strongest_four(table, shares)


def rigid(count: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """The bones and weights of `count` vertices that all follow a part's one joint."""
    return np.zeros((count, 4), np.int32), np.tile(np.array([1, 0, 0, 0], np.float32), (count, 1))


def sparse_morph(name: str, moves: Floats, turns: Floats | None, size: float) -> Morph | None:
    """The vertices that these changes (v, 3) to positions and normals affect, in a mesh `size` across; else None."""
    changed = (np.abs(moves) > _STILL * size).any(1)
    if not changed.any():
        return None
    if turns is not None:
        changed |= (np.abs(turns) > _UNTURNED).any(1)
    normals = np.zeros((changed.sum(), 3)) if turns is None else turns[changed]
    vertices = np.flatnonzero(changed).astype(np.int32)
    return Morph(name, vertices, moves[changed].astype(np.float32), normals.astype(np.float32))


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after each that came before."""
    counts: dict[str, int] = {}
    for name in names:
        chosen = name
        while chosen in counts:
            counts[name] += 1
            chosen = f"{name}.{counts[name]}"
        counts[chosen] = 0
    return list(counts)


def unmirrored(part: Part, world: Floats) -> Part:
    """The same surface with no mirroring left in its matrices, so that its triangles stay counterclockwise."""
    mesh = part.mesh
    assert mesh.bones is not None
    signs = np.sign(np.linalg.det(world[list(part.joints)] @ part.inverse_binds))
    if signs[mesh.bones[:, 0]].sum() >= 0:
        return part
    flip = np.array([-1, 1, 1], np.float32)
    mesh = replace(
        mesh,
        positions=mesh.positions * flip,
        normals=mesh.normals * flip,
        triangles=mesh.triangles[:, ::-1].copy(),
        morphs=tuple(replace(m, positions=m.positions * flip, normals=m.normals * flip) for m in mesh.morphs),
    )
    return replace(part, mesh=mesh, inverse_binds=part.inverse_binds * np.array([-1, 1, 1, 1]))


def fan(count: int) -> Integers:
    """The triangles (count - 2, 3) of a fan of so many corners."""
    steps = np.arange(max(0, count - 2))
    return np.stack([0 * steps, steps + 1, steps + 2], 1)


def strip(count: int) -> Integers:
    """The triangles (count - 2, 3) of a strip of so many corners, all facing one way."""
    steps = np.arange(max(0, count - 2))
    return np.stack([steps, steps + 1 + steps % 2, steps + 2 - steps % 2], 1)
