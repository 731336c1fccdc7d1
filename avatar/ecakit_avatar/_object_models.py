"""Scene objects that are drawn from a model file."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ecakit_avatar._model import Mesh
from ecakit_avatar._objects import object_mesh
from ecakit_core.errors import InputError, Location
from ecakit_core.rotation import Floats, unit
from ecakit_core.stage import Point, SceneObject

# The least side as a share of the longest, so that a flat model, such as a poster, still has a box.
_THINNEST = 0.001


class _Still(NamedTuple):
    """A file's meshes at rest, in meters and centered on the origin."""

    meshes: tuple[Mesh, ...]
    size: Floats
    warnings: tuple[str, ...]


def model_size(path: str | os.PathLike[str]) -> Point:
    """The width, height and depth in meters of what a glTF, VRM, X3D or FBX file holds. Raises `InputError`."""
    x, y, z = _still(Path(path)).size.tolist()
    return x, y, z


def object_meshes(obj: SceneObject, *, notify: Callable[[str], None] | None = None) -> tuple[Mesh, ...]:
    """The object's model stretched to fill its box, centered on the origin; else its plain shape.

    `notify` is told why a model cannot be had, and what was left out of it.
    """
    if obj.model is None:
        return (object_mesh(obj),)
    try:
        still = _still(Path(obj.model))
    except InputError as error:
        if notify:
            notify(f'{error} (drawing "{obj.id}" as a {obj.shape})')
        return (object_mesh(obj),)
    if notify:
        for warning in still.warnings:
            notify(f"{Path(obj.model).name}: warning: {warning}")
    scale = (np.array(obj.size) / still.size).astype(np.float32)
    return tuple(
        replace(mesh, positions=mesh.positions * scale, normals=unit(mesh.normals / scale).astype(np.float32))
        for mesh in still.meshes
    )


def _still(path: Path) -> _Still:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return _read(path, None)  # The reader says what is wrong.
    return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=32)
def _read(path: Path, version: object) -> _Still:
    # Most scenes have no model, and do not pay for importing the readers.
    from ecakit_avatar._files import read_model
    from ecakit_avatar._retarget.tree import moved, skinning

    model = read_model(path)
    world, meshes, corners = model.world(), [], []
    for part in (part for part in model.parts if len(part.mesh.triangles)):
        mesh, matrices = part.mesh, skinning(part, world)
        positions = mesh.positions.astype(float)
        for morph, weight in zip(mesh.morphs, part.weights, strict=False):
            positions[morph.vertices] += weight * morph.positions
        positions = moved(matrices, positions) * (model.meters or 1.0)
        x, y, z = matrices[:, :3, :3].transpose(2, 0, 1)
        # The cofactors turn normals as the inverse transpose does, and exist even for a node that is squashed flat.
        cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], -1)
        normals = unit((cofactors @ mesh.normals[..., None])[..., 0])
        meshes.append(Mesh(mesh.name, positions, normals, mesh.triangles, mesh.material, mesh.uvs, mesh.colors))
        used = positions[np.unique(mesh.triangles)]
        corners += [used.min(0), used.max(0)]
    if not meshes or not (size := np.ptp(corners, axis=0)).max() > 0:
        raise InputError("the model has nothing to draw; export it with its meshes", Location(str(path)))
    middle = np.min(corners, 0) + size / 2
    centered = tuple(replace(mesh, positions=(mesh.positions - middle).astype(np.float32)) for mesh in meshes)
    return _Still(centered, np.maximum(size, _THINNEST * size.max()), model.warnings)
