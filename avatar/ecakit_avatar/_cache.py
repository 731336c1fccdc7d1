"""Built avatars on disk. An entry is one .npz file of plain arrays, whose zip checksums reveal damage."""

import hashlib
import json
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from platformdirs import user_cache_path

from ecakit_avatar._looks import Looks
from ecakit_avatar._model import Avatar, Collider, Material, Mesh, Morph, SpringBone, TwistBone
from ecakit_core import rig, rotation
from ecakit_core.errors import InputError
from ecakit_core.rig import Skeleton

_MESH_ARRAYS = ("positions", "normals", "triangles", "uvs", "colors", "bones", "weights")
_MORPH_ARRAYS = ("vertices", "positions", "normals")
_FINISH = ("roughness", "blend", "double_sided", "cutoff", "layered")

# What reading a missing, cut-off or overwritten entry raises.
_DAMAGE = (OSError, EOFError, LookupError, ValueError, TypeError, RuntimeError, zipfile.BadZipFile, zlib.error)


def cache_folder() -> Path:
    """Where avatars and the data they are built from are kept."""
    return Path(os.environ.get("ECAKIT_CACHE") or user_cache_path("ecakit")).expanduser() / "avatars"


def entry_path(name: str, looks: Looks) -> Path:
    """The file for these looks as this code builds them."""
    key = hashlib.sha256(_builder_digest() + repr(looks).encode()).hexdigest()[:16]
    return cache_folder() / f"{name}-{key}.npz"


@cache
def _builder_digest() -> bytes:
    """Of the code that shapes a person. A module that `_human` comes to use must be added here."""
    package = Path(__file__).parent
    shared = ("_cache.py", "_download.py", "_model.py", "_surface.py", "_twist.py", "color.py")
    sources = [package / name for name in shared]
    sources += sorted(path for path in (package / "_human").rglob("*") if path.is_file() and path.suffix != ".pyc")
    sources += [Path(rig.__file__), Path(rotation.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is whole, so that other processes never see a part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_avatar(entry: Path, avatar: Avatar) -> None:
    """Stores the avatar as `entry`, named WHO-VERSION.npz, and removes the other versions of the same WHO.

    An imported avatar's WHO must tell its file from others of the same name, with a hash of the path for example.
    """
    arrays: dict[str, Any] = {"offsets": avatar.skeleton.offsets, "inverse_binds": avatar.inverse_binds}
    meshes = []
    textures: dict[int, str] = {}
    for index, mesh in enumerate(avatar.meshes):
        material = mesh.material
        texture = textures.setdefault(id(material.texture), f"{index}.texture")
        meshes.append(
            {
                "name": mesh.name,
                "color": material.color,
                "finish": {key: getattr(material, key) for key in _FINISH},
                "texture": texture,
                "morphs": [(morph.name, len(morph.vertices)) for morph in mesh.morphs],
            }
        )
        arrays[texture] = material.texture
        arrays |= {f"{index}.{key}": getattr(mesh, key) for key in _MESH_ARRAYS}
        if mesh.morphs:
            for key in _MORPH_ARRAYS:
                arrays[f"{index}.morph.{key}"] = np.concatenate([getattr(morph, key) for morph in mesh.morphs])
            arrays |= {f"{index}.morph.{number}.colors": morph.colors for number, morph in enumerate(mesh.morphs)}
    outline: dict[str, Any] = {"name": avatar.name, "meshes": meshes}
    for key in ("twist_bones", "spring_bones", "colliders"):
        outline[key] = [astuple(record) for record in getattr(avatar, key)]
    arrays["outline"] = np.array(json.dumps(outline, default=lambda number: number.tolist()))
    with replacing(entry) as file:
        np.savez(file, **{key: array for key, array in arrays.items() if array is not None})
    who = entry.stem.rpartition("-")[0]
    for other in entry.parent.glob("*.npz"):
        if who and other != entry and other.stem.rpartition("-")[0] == who:
            with suppress(OSError):  # Windows refuses while another process reads it; the next build tries again.
                other.unlink()


def read_skeleton(entry: Path) -> Skeleton | None:
    """The entry's skeleton alone, or None if that is missing or damaged."""
    try:
        with entry.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return Skeleton(arrays["offsets"])
    except (*_DAMAGE, InputError):
        return None


def read_avatar(entry: Path) -> Avatar | None:
    """The entry's avatar, or None if it is missing or damaged."""
    try:
        with entry.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        outline = json.loads(arrays["outline"].item())
        meshes = tuple(_mesh(arrays, index, mesh) for index, mesh in enumerate(outline["meshes"]))
        return Avatar(
            outline["name"],
            Skeleton(arrays["offsets"]),
            meshes,
            arrays["inverse_binds"],
            tuple(TwistBone(*bone) for bone in outline["twist_bones"]),
            tuple(SpringBone(*_frozen(bone)) for bone in outline["spring_bones"]),
            tuple(Collider(*_frozen(collider)) for collider in outline["colliders"]),
        )
    except (*_DAMAGE, InputError):
        return None


def _frozen(fields: list[Any]) -> list[Any]:
    return [tuple(field) if isinstance(field, list) else field for field in fields]


def _mesh(arrays: Mapping[str, Any], index: int, outline: Mapping[str, Any]) -> Mesh:
    morphs = []
    start = 0
    for number, (name, count) in enumerate(outline["morphs"]):
        shape = {key: arrays[f"{index}.morph.{key}"][start : start + count] for key in _MORPH_ARRAYS}
        morphs.append(Morph(name, **shape, colors=arrays.get(f"{index}.morph.{number}.colors")))
        start += count
    material = Material(tuple(outline["color"]), arrays.get(outline["texture"]), **outline["finish"])
    present = {key: arrays[f"{index}.{key}"] for key in _MESH_ARRAYS if f"{index}.{key}" in arrays}
    return Mesh(outline["name"], material=material, morphs=tuple(morphs), **present)
