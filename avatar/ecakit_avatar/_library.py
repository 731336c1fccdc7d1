"""The built-in avatars by name: from memory, from the cache, newly built, or else the mannequin."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np

from ecakit_avatar._cache import entry_path, read_avatar, read_skeleton, write_avatar
from ecakit_avatar._download import WHEEL_SIZE, UnavailableError, fetch_wheel, local_wheel
from ecakit_avatar._looks import CAST
from ecakit_avatar._mannequin import MANNEQUIN_SKELETON, build_mannequin
from ecakit_avatar._model import Avatar
from ecakit_core.errors import InputError, unknown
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


def load_avatar(name: str, *, notify: Notify | None = None) -> Avatar:
    """One of `AVATARS`, or the mannequin if a person's data cannot be had. `notify` is told of waits and fallbacks."""
    if name == MANNEQUIN:
        return _mannequin(MANNEQUIN_SKELETON)
    entry = _entry(name)
    if entry not in _loaded:
        _loaded[entry] = read_avatar(entry) or _build(name, entry, notify or _ignore)
    return _loaded[entry]


def load_skeleton(name: str, *, notify: Notify | None = None) -> tuple[str, Skeleton]:
    """The name and skeleton of what `load_avatar` gives, without reading a cached avatar's meshes."""
    if name == MANNEQUIN:
        return name, MANNEQUIN_SKELETON
    entry = _entry(name)
    if entry not in _loaded and (skeleton := read_skeleton(entry)):
        return name, skeleton
    avatar = load_avatar(name, notify=notify)
    return avatar.name, avatar.skeleton


def avatar_for(character: Character, *, notify: Notify | None = None) -> Avatar:
    """The character's avatar if that has the character's skeleton, else a mannequin made to fit."""
    notify = notify or _ignore
    if character.avatar not in AVATARS:
        notify(f"{unknown('avatar', character.avatar, AVATARS)} (using the mannequin)")
    elif character.avatar != MANNEQUIN:
        avatar = load_avatar(character.avatar, notify=notify)
        if np.abs(avatar.skeleton.offsets - character.skeleton.offsets).max() <= _SAME_BONE:
            return avatar
        if avatar.name != MANNEQUIN:
            notify(f"{character.id} does not have the skeleton of the avatar {avatar.name}; using the mannequin")
    return _mannequin(character.skeleton)


def avatar_status(name: str) -> str:
    """One line on what loading an avatar would take. Nothing is downloaded or built."""
    if name == MANNEQUIN:
        return "built in"
    entry = _entry(name)
    if read_skeleton(entry):
        return f"cached at {entry}"
    if wheel := local_wheel():
        return f"will be built on first use from {wheel}{'' if wheel.is_file() else ', which is missing'}"
    return f"will be built on first use, after a download of {WHEEL_SIZE}"


def _ignore(notice: str) -> None:
    """The `notify` of a caller that gave none."""


def _entry(name: str) -> Path:
    if name not in CAST:
        raise InputError(unknown("avatar", name, AVATARS))
    return entry_path(name, CAST[name])


def _build(name: str, entry: Path, notify: Notify) -> Avatar:
    # The builder and Pillow are needed once in a cache's life, so other runs do not pay for importing them.
    from ecakit_avatar._human import build_human

    try:
        wheel = fetch_wheel(notify)
    except UnavailableError as error:
        notify(f"cannot build {name}, so the mannequin stands in: {error}")
        return _mannequin(MANNEQUIN_SKELETON)
    notify(f"building {name} (first use only)")
    avatar = build_human(name, CAST[name], wheel)
    try:
        write_avatar(entry, avatar)
    except OSError as error:
        notify(f"cannot cache {name} in {entry.parent} ({error.strerror}); set ECAKIT_CACHE to a writable folder")
    return avatar
