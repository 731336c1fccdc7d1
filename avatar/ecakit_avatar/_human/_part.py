"""A piece of the person while it is being made, and its conversion to a finished mesh."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._rigging import BindPose, bone_weights
from ecakit_avatar._model import Material, Mesh, Morph
from ecakit_avatar._surface import grid_triangles, vertex_normals
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats

# A morph leaves out vertices that move less (meters) and whose normals turn less (radians) than anyone could see.
_LEAST_MOVE = 5e-5
_LEAST_TURN = 0.02


@dataclass(frozen=True, eq=False)
class Part:
    """Like a `Mesh`, but with every joint's `weights` (v, 54), whole `shapes` (v, 3), and `uvs` (t, 3, 2) by corner.

    Vertices that no triangle uses are allowed. `normals` are given only where the triangles' own would be wrong.
    `shade` is how strongly ambient occlusion darkens red, green and blue.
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
    first = parts[0]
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


def linear(srgb: ArrayLike) -> Floats:
    """The linear light of sRGB colors."""
    color = np.asarray(srgb, float)
    return np.asarray(np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4))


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
    normals = vertex_normals(part.positions, part.triangles)
    morphs = []
    for name, shape in part.shapes.items():
        moves = np.linalg.norm(shape[used], axis=-1) > _LEAST_MOVE
        if moves.any():
            turns = (vertex_normals(part.positions + shape, part.triangles) - normals)[used]
            moved = np.flatnonzero(moves | (np.linalg.norm(turns, axis=-1) > _LEAST_TURN)).astype(np.int32)
            morphs.append(Morph(name, moved, _single(shape[used[moved]]), turns[moved]))
    return Mesh(
        part.name,
        _single(part.positions[used]),
        _single((normals if part.normals is None else part.normals)[used]),
        triangles.reshape(-1, 3).astype(np.int32),
        part.material,
        None if part.uvs is None else _single(part.uvs.reshape(-1, 2)[first]),
        None if part.colors is None else _single(part.colors[used]),
        *bone_weights(bind, part.positions[used], part.weights[used]),
        morphs=tuple(morphs),
    )


def _single(values: Floats) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, np.float32)
