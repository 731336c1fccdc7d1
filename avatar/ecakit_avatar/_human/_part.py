"""A piece of the person while it is being made, and its conversion to a finished mesh."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._rigging import BindPose, bone_weights
from ecakit_avatar._human._simplifying import simplified
from ecakit_avatar._model import Material, Mesh, Morph
from ecakit_avatar._surface import grid_triangles, vertex_normals
from ecakit_avatar.color import linear
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats

# A morph leaves out vertices that move less (meters) and whose normals turn less (radians) than anyone could see.
_LEAST_MOVE = 5e-5
_LEAST_TURN = 0.02
_LEAST_TINT = 0.002


@dataclass(frozen=True, eq=False)
class Part:
    """Like a `Mesh`, but with every joint's `weights` (v, 54), whole `shapes` (v, 3), and `uvs` (t, 3, 2) by corner.

    Vertices that no triangle uses are allowed. `normals` are given only where the triangles' own would be wrong.
    `shade` is how strongly ambient occlusion darkens red, green and blue. `tints` (v, 3) are face weights that multiply
    the colors. The finished mesh is simplified to `most` triangles. Weights past the 54th are the spring bones'.
    """

    name: str
    positions: Floats
    triangles: Indices
    weights: Floats
    material: Material
    uvs: Floats | None = None
    colors: Floats | None = None
    normals: Floats | None = None
    shapes: Mapping[str, Floats] = field(default_factory=dict)
    shade: tuple[float, float, float] = (0.0, 0.0, 0.0)
    tints: Mapping[str, Floats] = field(default_factory=dict)
    most: int | None = None


def sheet(
    name: str,
    points: Floats,
    joint: str,
    material: Material,
    *,
    uvs: Floats | None = None,
    colors: Floats | None = None,
    normals: Floats | None = None,
) -> Part:
    """A part on one joint, from a grid of points (rows, columns, 3) that faces along (next row) x (next column).

    The other arrays are by point too. Where the last column repeats the first, the two are joined without a crease.
    """
    rows, columns = points.shape[:2]
    corners = grid_triangles(rows, columns)
    closed = np.allclose(points[:, 0], points[:, -1], rtol=0, atol=1e-6)
    return Part(
        name,
        points.reshape(-1, 3),
        np.where(closed & (corners % columns == columns - 1), corners - columns + 1, corners),
        rigid(joint, rows * columns),
        material,
        None if uvs is None else uvs.reshape(-1, 2)[corners],
        None if colors is None else colors.reshape(-1, 3),
        None if normals is None else normals.reshape(-1, 3),
    )


def joined(parts: Sequence[Part]) -> Part:
    """Parts of one kind as one, which an engine draws in one call."""
    first, columns = parts[0], max(part.weights.shape[1] for part in parts)
    parts = [
        replace(part, weights=np.pad(part.weights, ((0, 0), (0, columns - part.weights.shape[1])))) for part in parts
    ]
    starts = np.cumsum([0, *(len(part.positions) for part in parts[:-1])], dtype=np.int32)
    arrays: dict[str, Any] = {
        key: np.concatenate([getattr(part, key) for part in parts])
        for key in ("positions", "weights", "uvs", "colors", "normals")
        if getattr(first, key) is not None
    }
    triangles = np.vstack([part.triangles + start for part, start in zip(parts, starts, strict=True)])
    shapes = {name: np.vstack([part.shapes[name] for part in parts]) for name in first.shapes}
    return replace(first, triangles=triangles, shapes=shapes, **arrays)


def rigid(joint: str, count: int) -> Floats:
    """Weights (count, 54) for vertices that follow one joint."""
    weights = np.zeros((count, len(JOINTS)), np.float32)
    weights[:, JOINT_INDEX[joint]] = 1
    return weights


def opaque(srgb: ArrayLike) -> tuple[float, float, float, float]:
    """A material's color."""
    red, green, blue = linear(srgb).tolist()
    return red, green, blue, 1.0


def finish(part: Part, bind: BindPose) -> Mesh:
    """Drops unused vertices, splits those on texture seams, and makes the weights and shapes sparse."""
    corners = part.triangles.reshape(-1, 1)
    keys = corners if part.uvs is None else np.hstack([corners, part.uvs.reshape(-1, 2)])
    _, first, triangles = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    used = corners[first, 0]
    # A part may hold the whole body's vertices, and its own are enough to find its normals.
    own, inverse = np.unique(part.triangles, return_inverse=True)
    faces, slots = inverse.reshape(-1, 3).astype(np.int32), np.searchsorted(own, used)
    normals = vertex_normals(part.positions[own], faces)[slots]
    morphs = []
    for name, shape in part.shapes.items():
        moves = np.linalg.norm(shape[used], axis=-1) > _LEAST_MOVE
        if moves.any():
            turns = vertex_normals(part.positions[own] + shape[own], faces)[slots] - normals
            turns *= part.normals is None
            moved = np.flatnonzero(moves | (np.linalg.norm(turns, axis=-1) > _LEAST_TURN)).astype(np.int32)
            morphs.append(Morph(name, moved, _single(shape[used[moved]]), turns[moved]))
    for name, tint in part.tints.items():
        change = (np.asarray(part.colors) * tint).clip(0, 1)[used] - np.asarray(part.colors)[used]
        moved = np.flatnonzero(np.abs(change).max(-1) > _LEAST_TINT).astype(np.int32)
        still = np.zeros((len(moved), 3), np.float32)
        morphs.append(Morph(name, moved, still, still, _single(np.pad(change[moved], ((0, 0), (0, 1))))))
    mesh = Mesh(
        part.name,
        _single(part.positions[used]),
        _single(normals if part.normals is None else part.normals[used]),
        triangles.reshape(-1, 3).astype(np.int32),
        part.material,
        None if part.uvs is None else _single(part.uvs.reshape(-1, 2)[first]),
        None if part.colors is None else _single(part.colors[used]),
        *bone_weights(bind, part.positions[used], part.weights[used]),
        morphs=tuple(morphs),
    )
    return mesh if part.most is None else simplified(mesh, part.most)


def _single(values: Floats) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, np.float32)
