"""Motion files as clips on the common rig. It is for ecakit's own packages."""

import json
import struct
from functools import lru_cache
from pathlib import Path

import numpy as np

from ecakit_avatar._clips.frames import locals_of, rigid, starts_with_calibration, thinned
from ecakit_avatar._clips.reference import fit_take, up_of
from ecakit_avatar._files import read_model
from ecakit_avatar._files.bvh import read_bvh
from ecakit_avatar._files.geometry import distinct
from ecakit_avatar._files.model import Model, Take
from ecakit_core.clip import Clip
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.limits import Limit
from ecakit_core.rig import JOINTS
from ecakit_core.rotation import between, multiply, rotate

__all__ = ["SUFFIXES", "load_clip", "take_names"]

SUFFIXES = (".bvh", ".gltf", ".glb", ".fbx")
"""How the names of motion files end."""

_CHUNK = 512  # Frames that are posed at once, which bounds the memory of a long capture.
_STILL_RATE = 30.0  # Frames a second, for a take of one frame.
_GLB_JSON = 20  # Bytes before a .glb file's JSON; the four from 12 on are its length.

_Stamp = tuple[Path, int, int]


def take_names(path: Path) -> tuple[str, ...]:
    """Quickly where it can, and so a damaged file may pass."""
    stamp = _stamp(path)
    if path.suffix.lower() == ".bvh":
        return (path.stem,)
    return _gltf_names(path) or tuple(take.name for take in _read(stamp).takes)


def load_clip(path: Path, take: str | None = None) -> Clip:
    """`take` may be left out if the file has only one. The clip is kept until the file changes."""
    return _load(_stamp(path), take)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        raise InputError("there is no such motion file", Location(str(path))) from None
    return path, status.st_mtime_ns, status.st_size


def _gltf_names(path: Path) -> tuple[str, ...]:
    """Empty for anything but a sound glTF file; the full reader then says what it is."""
    try:
        if (size := path.stat().st_size) > Limit.MODEL:
            return ()
        with path.open("rb") as file:
            head = file.read(_GLB_JSON)
            if head.startswith(b"glTF"):
                animations = json.loads(file.read(min(struct.unpack_from("<I", head, 12)[0], size)))["animations"]
            else:
                animations = json.loads(head + file.read())["animations"]
        names = distinct([str(each.get("name") or f"animation{n}") for n, each in enumerate(animations)])
        paths = [{channel["target"]["path"] for channel in each["channels"]} for each in animations]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error):
        return ()
    return tuple(name for name, moved in zip(names, paths, strict=True) if moved & {"rotation", "translation"})


@lru_cache(maxsize=2)
def _read(stamp: _Stamp) -> Model:
    path = stamp[0]
    return read_bvh(path) if path.suffix.lower() == ".bvh" else read_model(path, meshes=False)


@lru_cache(maxsize=64)
def _load(stamp: _Stamp, name: str | None) -> Clip:
    model = _read(stamp)
    take = _choose(model, name)
    fit = fit_take(model, take)
    carriers = {node := fit.bones["HumanoidRoot"]}
    while (node := model.parents[node]) >= 0:
        carriers.add(node)
    posed = [
        fit.pose(model.world(rigid(locals_of(model, take, slice(start, start + _CHUNK)), model.rest, carriers)))
        for start in range(0, len(take.times), _CHUNK)
    ]
    rotations, root = (np.concatenate(arrays) for arrays in zip(*posed, strict=True))
    if not (np.isfinite(rotations).all() and np.isfinite(root).all()):
        raise InputError(f'the take "{take.name}" has values that are not numbers', Location(str(model.path)))
    if starts_with_calibration(take):
        rotations[0], root[0] = rotations[1], root[1]  # Not dropped, so that times stay those of the file.
    upright = between(fit.matrix[:3, :3] @ up_of(model, take, fit), np.array([0.0, 1, 0]))
    rotations[:, 0], root = multiply(upright, rotations[:, 0]), rotate(upright, root)
    rate = (len(root) - 1) / float(take.times[-1]) if take.times[-1] else _STILL_RATE
    rotations, root, rate = thinned(rotations, root, rate)
    return Clip(fit.skeleton, rate, rotations.astype(np.float32), root, frozenset(JOINTS) - fit.bones.keys())


def _choose(model: Model, name: str | None) -> Take:
    takes, where = {take.name: take for take in model.takes}, Location(str(model.path))
    if not takes:
        raise InputError("this file has no animation", where)
    if name is None and len(takes) > 1:
        cause = f'this file has {len(takes)} takes; name one, such as take="{model.takes[0].name}"'
        raise InputError(cause, where)
    if name is None:
        return model.takes[0]
    if found := takes.get(name) or next((take for take in model.takes if take.name.lower() == name.lower()), None):
        return found
    raise InputError(unknown("take", name, takes), where)
