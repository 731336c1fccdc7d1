"""A piece of the person while it is being made, and its conversion to a finished mesh."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._rigging import BindPose, bone_weights
from ecakit_avatar._model import Material, Mesh, Morph
from ecakit_avatar._surface import vertex_normals
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats

# A morph leaves out vertices that move less (meters) and whose normals turn less (radians) than anyone could see.
_LEAST_MOVE = 5e-5
_LEAST_TURN = 0.02


@dataclass(frozen=True, eq=False)
class Part:
    """Like a `Mesh`, but with every joint's `weights` (v, 54), whole `shapes` (v, 3), and `uvs` (t, 3, 2) by corner.

    Vertices that no triangle uses are allowed. `normals` are given only where the triangles' own would be wrong.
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


def rigid(joint: str, count: int) -> Floats:
    """Weights (count, 54) for vertices that follow one joint."""
    weights = np.zeros((count, len(JOINTS)), np.float32)
    weights[:, JOINT_INDEX[joint]] = 1
    return weights


def linear(srgb: ArrayLike) -> Floats:
    """The linear light of sRGB colors."""
    color = np.asarray(srgb, float)
    return np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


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
