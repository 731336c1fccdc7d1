"""Where to stop for a place, an object or a person."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats
from ecakit_motor._plane import heading, norm, yaw_of
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.paths import Route, check_distance, path_to
from ecakit_motor._world.situation import VIEWER, Situation

_CONVERSATION = 1.1  # Meters between two who talk.
_HANDY = 0.75  # Of the arm's length: from the walker's middle to the side of an object.
_BEARINGS = 48
_FARTHER = np.array([0, 0.04, 0.08, 0.13, 0.2, 0.3, 0.4, 0.55, 0.7, 0.9, 1.2, 1.6, 2.2, 3])  # Meters, if need be.
_KEEN = 12.0  # Meters that one walks to get a meter closer to a target, such as round a table.
_CONTENT = 2.5  # The same for a place inside something, which cannot be had anyway.
_CRAMPED = 20.0  # The same for a meter more of elbow room.
_BEHIND = 0.9  # Meters that one walks so as not to stop behind a person.
_SQUEEZED = 0.08  # Meters from a table at which one can still get in front of its chair.
_THERE = 0.045  # Meters by which a place may be missed without a note.
_SHORT = 0.5  # Meters by which a stop may be farther than was meant, without a note.


class Target(NamedTuple):
    """Distances are measured from its `outline`. `front` is the way that a person faces."""

    name: str
    outline: Floats
    usual: float | None
    front: Floats | None = None

    @classmethod
    def of(cls, name: str, situation: Situation, walker: str) -> "Target":
        if (place := situation.place(name)) is None:
            raise Refusal(f'"{name}" is not there at that time', "NO_SUCH_TARGET")
        thing, point = situation.things.get(name), f.disc(place[::2], 0)
        point[f.TOP] = place[1]
        if thing:
            handy = _HANDY * situation.spots[walker].body.reach
            return cls(name, point if thing.holder else f.outline_of_thing(thing), handy)
        if spot := situation.spots.get(name):
            point[:2] = f.outline_of_person(spot)[:2]
            return cls(name, point, _CONVERSATION, heading(spot.stance[2]))
        return cls(name, point, _CONVERSATION if name in VIEWER else None)

    @property
    def center(self) -> Floats:
        return self.outline[:2]


def seek_place(ground: Ground, goal: Floats, touching: Collection[str] = ()) -> Route:
    """Exactly there, if one can stand there. Those that it may be `touching` are still not walked through."""
    if norm(goal - ground.origin) < 1e-3:
        return Route(ground.origin[None])
    gaps = f.distance(ground.prints, goal) + [np.inf if name in touching else 0 for name in ground.names]
    room = gaps - (_SQUEEZED if touching else ground.prints[:, f.NEED])
    if room.min(initial=0) >= 0:
        return Route(path_to(ground.ending(goal), goal[None], np.zeros(1), "the place"))
    depth, name = max(-float(gaps.min()), 0), ground.names[int(room.argmin())]
    places = _rings(f.disc(goal, 0), depth + np.append(_FARTHER[1:], _FARTHER[-1] + depth), ground)
    nudged = goal - (room.min() - 1e-6) * f.outward(ground.prints[room.argmin()], goal)
    places = np.vstack([nudged, places])
    places = np.vstack([places[ground.room(places) >= 0], ground.origin])
    points = path_to(ground, places, (_CONTENT if depth else _KEEN) * norm(places - goal), "the place")
    where = "taken by" if depth else "too close to"
    note = Refusal(f'stops {norm(points[-1] - goal):.2f} m short: the place is {where} "{name}"')
    return Route(points, notes=(note,) if norm(points[-1] - goal) > _THERE else ())


def seek(ground: Ground, target: Target, distance: float | None) -> Route:
    """To `distance` from the target, facing it. One who is nearer than the usual distance only turns."""
    wanted = target.usual if distance is None else distance
    if not wanted and (target.usual is None or not _is_solid(ground, target)):
        return seek_place(ground, target.center)
    wanted, gap = wanted or 0, float(f.distance(target.outline, ground.origin))
    if distance is None and gap <= wanted + _FARTHER[1] and _in_view(ground, target, ground.origin[None])[0]:
        points = ground.origin[None]
    else:
        points = path_to(ground, *stops(ground, target, wanted), f'"{target.name}"')
    left, notes = float(f.distance(target.outline, points[-1])), []
    if left > max(wanted, ground.girth.arms) + _SHORT:
        notes.append(Refusal(f'stops {left:.2f} m from "{target.name}": there is no room to stand any closer'))
    toward = target.center - points[-1]
    if target.outline[f.WIDE : f.DEEP + 1].max() > 1 and left > 0:  # The middle of a wall may be far to one side.
        toward = -f.outward(target.outline, points[-1])
    return Route(points, yaw_of(toward) if norm(toward) > 1e-3 else None, tuple(notes))


def stops(ground: Ground, target: Target, wanted: float) -> tuple[Floats, Floats]:
    """The places (m, 2) to stand at for a target, and a penalty for each."""
    check_distance(abs(float(f.distance(target.outline, ground.origin)) - wanted), f'"{target.name}"')
    places = _rings(target.outline, wanted + _FARTHER, ground)
    places = places[ground.standing_room(places) >= 0]
    places = places[_in_view(ground, target, places)]
    if not len(places):
        others = [name for name in ground.names if name != target.name] or [target.name]
        name = min(others, key=lambda name: float(f.distance(ground.prints[ground.names.index(name)], target.center)))
        raise Refusal(f'there is no way to "{target.name}": "{name}" blocks it; move that, or leave a wider gap')
    penalties = _KEEN * (f.distance(target.outline, places) - wanted) - _CRAMPED * np.minimum(ground.room(places), 0)
    if target.front is not None:
        away = places - target.center
        penalties += _BEHIND * np.maximum(-away @ target.front / np.maximum(norm(away), 1e-9), 0) ** 0.5
    penalties -= penalties.min()
    # The rest are left out to keep the search small, but for a few in case the good ones are walled in.
    kept = (penalties < _KEEN) | (np.arange(len(places)) % 4 == 0)
    return places[kept], penalties[kept]


def _rings(outline: Floats, distances: Floats, ground: Ground) -> Floats:
    """Places at these distances from an outline. The first on each ring is the nearest to the walker."""
    yaws = yaw_of(ground.origin - outline[:2]) + np.arange(_BEARINGS) * 2 * np.pi / _BEARINGS
    seeds = outline[:2] + heading(yaws) * (norm(outline[f.WIDE : f.DEEP + 1]) + outline[f.ROUND] + distances[0] + 0.01)
    seeds[0] = ground.origin
    outward = f.outward(outline, seeds)
    places: Floats = seeds + outward * (distances[:, None] - f.distance(outline, seeds))[..., None]
    return places.reshape(-1, 2)


def _is_solid(ground: Ground, target: Target) -> bool:
    return bool((f.distance(ground.prints, target.center) <= 0).any())


def _in_view(ground: Ground, target: Target, places: Floats) -> NDArray[np.bool_]:
    """Whether no wall stands between each place and the target. What the target is on or in does not count."""
    prints = ground.prints
    gaps, reach = f.distance(prints, target.center), norm(places - target.center).max(initial=0)
    walls = prints[(gaps > 0) & (gaps < reach) & (prints[:, f.TOP] > max(target.outline[f.TOP], ground.girth.hands))]
    walls = walls[np.maximum(walls[:, f.WIDE], walls[:, f.DEEP]) > ground.girth.arms]  # One can reach round a post.
    seen = np.ones(len(places), bool)
    for wall in walls:
        axes = heading(np.array([wall[f.YAW] + np.pi / 2, wall[f.YAW]]))
        half, first = wall[f.WIDE : f.DEEP + 1] + wall[f.ROUND], (target.center - wall[:2]) @ axes.T
        rays = (places - target.center) @ axes.T
        crossings = (np.array([-half, half]) - first)[:, None] / np.where(np.abs(rays) < 1e-9, 1e-9, rays)
        seen &= np.maximum(crossings.min(0).max(1), 0) > np.minimum(crossings.max(0).min(1), 1)
    return seen
