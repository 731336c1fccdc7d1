"""Avatars by name or file: from memory, from the cache, newly built, or else the mannequin."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from ecakit_avatar._cache import entry_path, read_avatar, read_skeleton, write_avatar
from ecakit_avatar._download import WHEEL_SIZE, UnavailableError, fetch_wheel, local_wheel
from ecakit_avatar._looks import CAST, Looks, read_looks
from ecakit_avatar._mannequin import MANNEQUIN_SKELETON, build_mannequin
from ecakit_avatar._model import Avatar
from ecakit_avatar._retarget.imported import AvatarFile, is_looks
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.rig import Skeleton
from ecakit_core.stage import Character

Notify = Callable[[str], None]

MANNEQUIN = "mannequin"
AVATARS = (*CAST, MANNEQUIN)

# Meters. Well above the rounding of a skeleton written as text, and too little to see.
_SAME_BONE = 0.001

# Fallbacks are kept too: a dead network is waited for once, and the compiler and the translator get the same body.
_loaded: dict[Path, Avatar] = {}

_mannequin = lru_cache(maxsize=8)(build_mannequin)


@dataclass(frozen=True, slots=True)
class _Person:
    name: str
    looks: Looks
    entry: Path


def load_avatar(name: str | os.PathLike[str], *, notify: Notify | None = None) -> Avatar:
    """One of `AVATARS` or a file; the mannequin if a person's data cannot be had.

    `notify` is told of waits, fallbacks and what was left out of a file. A file's avatar has its full path as its name.
    """
    notify = notify or _ignore
    if name == MANNEQUIN:
        return _mannequin(MANNEQUIN_SKELETON)
    source = _source(name)
    if isinstance(source, AvatarFile):
        return _import(source, notify)
    if source.entry not in _loaded:
        _loaded[source.entry] = read_avatar(source.entry) or _build(source, notify)
    return _loaded[source.entry]


def load_skeleton(name: str | os.PathLike[str], *, notify: Notify | None = None) -> tuple[str, Skeleton]:
    """The name and skeleton of what `load_avatar` gives, without reading a cached avatar's meshes."""
    if name == MANNEQUIN:
        return MANNEQUIN, MANNEQUIN_SKELETON
    source = _source(name)
    entry, warnings = (source.recall() or (None, ())) if isinstance(source, AvatarFile) else (source.entry, ())
    if entry and entry not in _loaded and (skeleton := read_skeleton(entry)):
        _tell(source.name, warnings, notify or _ignore)
        return source.name, skeleton
    avatar = load_avatar(name, notify=notify)
    return avatar.name, avatar.skeleton


def avatar_for(character: Character, *, notify: Notify | None = None) -> Avatar:
    """The character's avatar if that has the character's skeleton, else a mannequin made to fit."""
    notify = notify or _ignore
    try:
        # Whoever gave the character its skeleton has heard a file's warnings.
        avatar = load_avatar(character.avatar, notify=notify if character.avatar in AVATARS else None)
    except InputError as error:
        notify(f"{error} (using the mannequin)")
        return _mannequin(character.skeleton)
    if avatar.name != MANNEQUIN:
        if np.abs(avatar.skeleton.offsets - character.skeleton.offsets).max() <= _SAME_BONE:
            return avatar
        notify(f"{character.id} does not have the skeleton of the avatar {avatar.name}; using the mannequin")
    return _mannequin(character.skeleton)


def avatar_status(name: str) -> str:
    """One line on what loading an avatar would take. Nothing is downloaded or built."""
    if name == MANNEQUIN:
        return "built in"
    source = _source(name)
    entry = (source.recall() or (None,))[0] if isinstance(source, AvatarFile) else source.entry
    if entry and read_skeleton(entry):
        return f"cached at {entry}"
    if isinstance(source, AvatarFile):
        return f"will be read on first use from {source.model}"
    if wheel := local_wheel():
        return f"will be built on first use from {wheel}{'' if wheel.is_file() else ', which is missing'}"
    return f"will be built on first use, after a download of {WHEEL_SIZE}"


def avatar_sex(name: str) -> str | None:
    """`female` or `male` for a person who is built from looks, and None for any other avatar."""
    source = None if name == MANNEQUIN else _source(name)
    return source.looks.sex if isinstance(source, _Person) else None


def _ignore(notice: str) -> None:
    """The `notify` of a caller that gave none."""


def _tell(name: str, warnings: Sequence[str], notify: Notify) -> None:
    for warning in warnings:
        notify(f"{Path(name).name}: warning: {warning}")


def _source(name: str | os.PathLike[str]) -> _Person | AvatarFile:
    if isinstance(name, str) and name in CAST:
        return _Person(name, CAST[name], entry_path(name, CAST[name]))
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"an avatar must be a name or a file's path, not {name!r}")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's raises for an unknown user.
    if not os.path.isfile(path):  # noqa: PTH113 - Path's raises for a name that is too long.
        if isinstance(name, str) and not re.search(r"[./\\]", name):
            raise InputError(unknown("avatar", name, AVATARS))
        cause = "this is a folder; name a model in it" if os.path.isdir(path) else "there is no such file"  # noqa: PTH112
        raise InputError(cause, Location(str(path)))
    if not is_looks(path):
        return AvatarFile.at(path)
    looks, full = read_looks(path), os.path.abspath(path)  # noqa: PTH100 - Links keep their own names.
    return _Person(full, looks, entry_path(f"person.{hashlib.sha256(os.fsencode(full)).hexdigest()[:16]}", looks))


def _import(file: AvatarFile, notify: Notify) -> Avatar:
    entry, warnings = file.recall() or (None, ())
    if entry is None or not (avatar := _loaded.get(entry) or read_avatar(entry)):
        rigging = file.rigged()
        avatar, warnings = rigging.avatar, rigging.model.warnings
        entry = file.remember(rigging.model.files, warnings)
        _store(entry, avatar, notify)
    _loaded[entry] = avatar
    _tell(file.name, warnings, notify)
    return avatar


def _build(person: _Person, notify: Notify) -> Avatar:
    # The builder and Pillow are needed once in a cache's life, so other runs do not pay for importing them.
    from ecakit_avatar._human import build_human

    shown = Path(person.name).name
    try:
        wheel = fetch_wheel(notify)
    except UnavailableError as error:
        notify(f"cannot build {shown}, so the mannequin stands in: {error}")
        return _mannequin(MANNEQUIN_SKELETON)
    notify(f"building {shown} (first use only)")
    avatar = build_human(person.name, person.looks, wheel)
    _store(person.entry, avatar, notify)
    return avatar


def _store(entry: Path, avatar: Avatar, notify: Notify) -> None:
    try:
        write_avatar(entry, avatar)
    except OSError as error:
        name = Path(avatar.name).name
        notify(f"cannot cache {name} in {entry.parent} ({error.strerror}); set ECAKIT_CACHE to a writable folder")
