"""Scene files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ecakit._motions import is_motion, motion_entries, split_take
from ecakit._scene.files import file_in
from ecakit._scene.objects import read_object
from ecakit._scene.visemes import read_visemes
from ecakit_avatar import AVATARS
from ecakit_core.errors import InputError, unknown
from ecakit_core.expressivity import RANGES, Expressivity
from ecakit_core.limits import Limit, check_count
from ecakit_core.source import Source
from ecakit_core.stage import Camera, Point, SceneObject
from ecakit_core.tomltable import Table
from ecakit_core.waiting import CHANNELS, Liveliness, WaitingRules, read_waiting

_VERSION = 1
VIEWER = ("camera", "user")
_ORIGIN = (0.0, 0.0, 0.0)
_AS_WRITTEN = Expressivity()
_NATURAL = Liveliness()


@dataclass(frozen=True, slots=True)
class Role:
    """A character before its avatar is loaded. `table` is for the line of a fault that is only found later."""

    id: str
    avatar: str | None = None
    position: Point = _ORIGIN
    facing: float = 0.0
    voice: str | None = None
    expressivity: Expressivity = _AS_WRITTEN
    table: Table | None = None
    visemes: Mapping[str, str] = field(default_factory=dict)
    idle: str | None = None
    idle_file: Path | None = None
    liveliness: Liveliness = _NATURAL
    waiting: WaitingRules | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    """`camera` holds the settings that the file gives; the others follow from who and what is on the stage."""

    roles: tuple[Role, ...] = (Role("ada"),)
    objects: tuple[SceneObject, ...] = ()
    camera: Table | None = None
    gestures: tuple[Path, ...] = ()

    def aimed(self, automatic: Camera) -> Camera:
        """The automatic camera with the file's settings over it."""
        if (table := self.camera) is None:
            return automatic
        position, look_at = table.point("position", automatic.position), table.point("look_at", automatic.look_at)
        camera = Camera(position, look_at, table.number("fov", automatic.fov))
        if not 1 <= camera.fov <= 170:
            raise table.error(f"fov must be from 1 to 170 degrees, not {camera.fov:g}", "fov")
        if position == look_at:
            raise table.error("the camera's position and look_at must differ")
        return camera


def read_scene(path: Path) -> Scene:
    document = Table.parse(Source.from_file(path))
    if (version := document.number("version", _VERSION)) != _VERSION:
        raise document.error(f"this scene is version {version:g}, and this ecakit reads version {_VERSION}", "version")
    document.allow("version", "gestures", "characters", "objects", "camera")
    for kind, limit in (("characters", Limit.CHARACTERS), ("objects", Limit.OBJECTS)):
        for _, table in islice(document.tables(kind), limit, None):
            check_count(limit + 1, limit, f"{kind} in a scene", table.location(), "leave some out")
    roles = tuple(_role(name, table, path.parent) for name, table in document.tables("characters")) or Scene().roles
    objects = tuple(_object(name, table, roles, path.parent) for name, table in document.tables("objects"))
    camera = document.table("camera")
    camera.allow("position", "look_at", "fov")
    gestures = (*_gestures(document, path.parent), *(role.idle_file for role in roles if role.idle_file))
    scene = Scene(roles, objects, camera if "camera" in document else None, gestures)
    scene.aimed(Camera())  # A fault in [camera] is a fault even when a preset takes its place.
    return scene


def _gestures(document: Table, folder: Path) -> tuple[Path, ...]:
    places = tuple(folder / name for name in document.texts("gestures"))
    for place in places:
        if not os.path.exists(split_take(place)[0]):  # noqa: PTH110 - Path's raises for a name that is too long.
            raise document.error(f"there is no file or folder {place}; paths start at the scene's folder", "gestures")
    return places


def _check_name(name: str, table: Table) -> None:
    if name.lower() in VIEWER:
        raise table.error(f'"{name}" is what scripts call the viewer; choose another name')
    if not name.strip():
        raise table.error("a name must not be empty")


def _role(name: str, table: Table, folder: Path) -> Role:
    _check_name(name, table)
    table.allow("avatar", "position", "facing", "voice", "visemes", "expressivity", "idle", "liveliness", "waiting")
    place = table.point("position", _ORIGIN), table.number("facing", 0.0)
    expressivity = _expressivity(table.table("expressivity"))
    return Role(
        name,
        _avatar(table, folder),
        *place,
        table.text("voice"),
        expressivity,
        table,
        _visemes(table, folder),
        *_idle(table, folder),
        _liveliness(table.table("liveliness")),
        _waiting(table, folder),
    )


def _idle(table: Table, folder: Path) -> tuple[str | None, Path | None]:
    """The name of a clip, and the motion file that it is from if the scene names one."""
    if table.holds_table("idle"):
        raise table.error("idle names a clip; levels go in liveliness, as in liveliness = { sway = 0.5 }", "idle")
    if (name := table.text("idle")) is None or not is_motion(folder / name):
        return name, None
    try:
        entries = motion_entries(folder / name)
    except InputError as error:
        raise table.error(str(error), "idle") from None
    if len(entries) > 1:
        raise table.error(f'{name} has {len(entries)} takes; name one, such as "{name}#{entries[0].name}"', "idle")
    return entries[0].name, folder / name


def _avatar(table: Table, folder: Path) -> str | None:
    """A built-in name, or the full path of a file."""
    if (name := table.text("avatar")) is None or name.lower() in AVATARS:
        return name and name.lower()
    if os.path.isfile(folder / name):  # noqa: PTH113 - Path's raises for a name that is too long.
        return str((folder / name).absolute())
    if not any(sign in name for sign in "./\\"):
        raise table.error(unknown("avatar", name, AVATARS), "avatar")
    raise table.error(f"there is no file {folder / name}; paths start at the scene's folder", "avatar")


def _visemes(table: Table, folder: Path) -> dict[str, str]:
    return read_visemes(path) if (path := file_in(table, "visemes", folder)) else {}


def _waiting(table: Table, folder: Path) -> WaitingRules | None:
    return read_waiting(Table.parse(Source.from_file(path))) if (path := file_in(table, "waiting", folder)) else None


def _liveliness(table: Table) -> Liveliness:
    table.allow(*CHANNELS)
    levels = {key: table.number(key, 1.0) for key in CHANNELS}
    for key, level in levels.items():
        if not 0 <= level <= 1:
            raise table.error(f"{key} must be from 0 to 1, not {level:g}", key)
    return Liveliness(**levels)


def _expressivity(table: Table) -> Expressivity:
    table.allow(*RANGES)
    factors = {key: table.number(key, 1.0) for key in RANGES}
    for key, (low, high) in RANGES.items():
        if not low <= factors[key] <= high:
            raise table.error(f"{key} must be from {low:g} to {high:g}, not {factors[key]:g}", key)
    repetition = factors.pop("repetition")
    if not repetition.is_integer():
        raise table.error(f"repetition must be a whole number, not {repetition:g}", "repetition")
    return Expressivity(**factors, repetition=int(repetition))


def _object(name: str, table: Table, roles: tuple[Role, ...], folder: Path) -> SceneObject:
    _check_name(name, table)
    if any(role.id == name for role in roles):
        raise table.error(f'"{name}" is already the name of a character')
    return read_object(name, table, folder)
