"""Objects that a program adds, moves, shows and hides, beside whatever the characters are doing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

from ecakit._inventory import Inventory
from ecakit._scene.color import color_in
from ecakit._scene.reader import VIEWER
from ecakit_avatar.color import parse_color
from ecakit_core.behavior import ObjectChange
from ecakit_core.errors import InputError, unknown
from ecakit_core.frame import ObjectPose
from ecakit_core.limits import Limit
from ecakit_core.stage import SHAPES, Point, SceneObject

_FARTHEST, _SMALLEST = 1000, 0.001  # Meters, as in BML.
_LONGEST_MOVE = 3600  # Seconds.
_EASED = 0.3  # Seconds from which a move starts and stops gently. Shorter ones come from trackers, end to end.
_LONGEST_NAME = 200


class _Glide(NamedTuple):
    origin: Point
    goal: Point
    start: float
    seconds: float

    def at(self, time: float) -> Point:
        share = (time - self.start) / self.seconds
        if share >= 1:
            return self.goal
        share = share * share * (3 - 2 * share) if self.seconds > _EASED else share
        x, y, z = (a + share * (b - a) for a, b in zip(self.origin, self.goal, strict=True))
        return x, y, z


class Stagehand:
    """Every change that it `makes` takes no time, so no block can wait for one, pause it or replace it.

    A move over some seconds is therefore made a step at a time.
    """

    def __init__(
        self,
        inventory: Inventory,
        characters: Iterable[str],
        make: Callable[[Sequence[ObjectChange]], None],
        now: Callable[[], float],
    ) -> None:
        self._inventory, self._make, self._now = inventory, make, now
        self._reserved = {*VIEWER, *(name.lower() for name in characters)}
        self._glides: dict[str, _Glide] = {}

    def add_object(
        self,
        name: str,
        position: Iterable[float],
        shape: str = "box",
        size: float | Iterable[float] = 0.1,
        color: str | Iterable[float] | None = None,
        visible: bool = True,
    ) -> None:
        name, place = self._new_name(name), _point(position, "a position", -_FARTHEST, _FARTHEST)
        if not isinstance(shape, str) or shape.lower() not in SHAPES:
            raise InputError(unknown("shape", str(shape), SHAPES))
        if not isinstance(visible, bool):
            raise InputError(f"visible must be true or false, not {visible!r}")
        sides = _point([size] * 3 if isinstance(size, Real) else size, "a size", _SMALLEST, _FARTHEST, "one or three")
        if color is None:
            color = color_in(name) or SceneObject(name, place).color
        paint = parse_color(color) if isinstance(color, str) else _point(color, "a color", 0, 1, "a name, or three")
        self._glides.pop(name, None)
        change = ObjectChange(id="", target=name, position=place, visible=visible)
        self._apply([replace(change, shape=shape.lower(), size=sides, color=paint)])

    def move_object(self, name: str, position: Iterable[float], seconds: float = 0.0) -> None:
        name, goal = self._known(name), _point(position, "a position", -_FARTHEST, _FARTHEST)
        if not _within(seconds, 0, _LONGEST_MOVE):
            raise InputError(f"a move takes from 0 to {_LONGEST_MOVE} seconds, not {seconds!r}")
        self._glides.pop(name, None)
        if seconds and (pose := self._inventory.poses.get(name)):
            self._glides[name] = _Glide(pose.position, goal, self._now(), float(seconds))
        else:
            self._apply([ObjectChange(id="", target=name, position=goal)])

    def show_object(self, name: str) -> None:
        self._apply([ObjectChange(id="", target=self._known(name), visible=True)])

    def hide_object(self, name: str) -> None:
        self._apply([ObjectChange(id="", target=self._known(name), visible=False)])

    def carry_on(self) -> None:
        """Bring the moves up to the present. One ends when a hand takes its object."""
        if not self._glides:
            return
        now, poses = self._now(), self._inventory.poses
        glides = {name: glide for name, glide in self._glides.items() if not poses[name].holder}
        self._glides = {name: glide for name, glide in glides.items() if now < glide.start + glide.seconds}
        steps = (ObjectChange(id="", target=name, position=glide.at(now)) for name, glide in glides.items())
        if changes := [step for step in steps if step.position != poses[step.target].position]:
            self._apply(changes)

    def _apply(self, changes: Sequence[ObjectChange]) -> None:
        self._make([replace(change, id=f"o{number}") for number, change in enumerate(changes)])
        poses = self._inventory.poses
        for change in changes:  # The next request may come before the next frame.
            old = poses.get(change.target) or (change.position and ObjectPose(change.target, change.position))
            if old and not (old.holder and change.position):
                visible = old.visible if change.visible is None else change.visible
                pose = replace(old, position=change.position or old.position, visible=visible)
                looks = SceneObject(pose.id, pose.position, size=change.size) if change.size else old.looks
                poses[pose.id] = replace(pose, looks=looks)

    def _known(self, name: str) -> str:
        if not isinstance(name, str) or (found := self._inventory.find(name)) is None:
            raise InputError(unknown("object", str(name), self._inventory.names()))
        return found

    def _new_name(self, name: str) -> str:
        if not (isinstance(name, str) and name.isprintable() and len(name) <= _LONGEST_NAME and name == name.strip()):
            raise InputError(f"an object's name is a line of up to {_LONGEST_NAME} characters, not {name!r:.60}")
        if not any(map(str.isalpha, name)):
            raise InputError(f'an object\'s name needs a letter, or scripts would take "{name}" for a place')
        if name.lower() in self._reserved:
            raise InputError(f'"{name}" is already a character or the viewer; choose another name')
        found = self._inventory.find(name)
        if found is None and len(self._inventory.poses) >= Limit.OBJECTS:
            raise InputError(f"there are {Limit.OBJECTS} objects already; add one of their names again to reuse it")
        return found or name


def _within(value: Any, least: float, most: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and bool(least <= value <= most)  # type: ignore[operator]


def _point(value: Any, what: str, least: float, most: float, count: str = "three") -> Point:
    try:
        x, y, z = value
    except (TypeError, ValueError):
        x = y = z = None
    if isinstance(value, bytes) or not all(_within(each, least, most) for each in (x, y, z)):
        raise InputError(f"{what} is {count} numbers from {least:g} to {most:g}, not {value!r:.60}")
    return float(x), float(y), float(z)
