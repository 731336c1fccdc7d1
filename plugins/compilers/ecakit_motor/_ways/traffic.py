"""Keeping clear of what moves: by a detour, or by letting it pass first."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import along, interpolated
from ecakit_motor._ways.paths import Route
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import Situation

_TICK = 0.125  # Seconds between looks at what moves.
_LAG = 0.5  # Seconds that are lost in setting out.
_EARLY, _LATE = 0.5, 0.9  # Seconds by which the legs may be ahead of the estimate, and behind it.
_LINGER = 3.0  # Seconds for which the goal must stay free.
_WAITS = np.arange(0, 10.1, 0.25)  # Seconds.
_IMPATIENCE = 2.0  # Seconds that one would rather walk than wait for one.
_GIVING_UP = 30.0  # The same for not getting there.
_DETOURS = 4
_OBSTRUCTED = 0.08  # Meters. Legs cut a path's corners a little, which is no reason to find another.
_NOWHERE = f.disc(np.array([1e9, 1e9]), 0)

Clock = Callable[[Route], Floats]


@dataclass(frozen=True)
class Pace:
    """`clock` is the legs' own reckoning of `times`, which knows what turning takes."""

    speed: float
    clock: Clock | None = None

    def times(self, route: Route) -> Floats:
        """When the walker is likely to be at each point, in seconds from the start."""
        if self.clock:
            return self.clock(route)
        free = along(route.points) / self.speed + _LAG
        held = np.zeros(len(free)) if route.times is None else np.maximum.accumulate(route.times - free)
        times: Floats = free + np.maximum(held, 0)
        return times


class Traffic:
    """What others move in the next `seconds`. `ground` holds what stays where it is."""

    def __init__(self, outlook: Outlook, seconds: float) -> None:
        now, walker, situation = outlook.time, outlook.character, outlook.at(outlook.time)
        seconds += _WAITS[-1] + _LINGER
        deeds = [each for each in outlook.deeds if each.times["end"] >= now and each.times["start"] < now + seconds]
        deeds = [each for each in deeds if each.deed.concerns != {walker}]
        names = sorted({name for each in deeds for name in each.deed.concerns} - {walker})
        self.times = np.arange(0, seconds, _TICK) if deeds else np.zeros(1)
        stirring = self.times == 0
        for _, times in deeds:
            stirring |= (now + self.times >= times["start"]) & (now + self.times <= times["end"] + _TICK)
        self._situations = [outlook.at(now + time) for time in self.times[stirring].tolist()]
        self._latest = np.cumsum(stirring) - 1
        girth, self._tracks = f.Girth.of(situation.spots[walker]), {}
        for name in names:
            prints = [f.footprint(name, each, girth) for each in self._situations]
            track = np.array([_NOWHERE if each is None else each for each in prints])
            if np.ptp(track, axis=0).max() > 1e-3:
                self._tracks[name] = track[self._latest]
        self.ground = Ground.of(situation, walker, self._tracks)

    def trail(self, name: str) -> Floats:
        """Where a target is (n, 2) at each of `times`."""
        places = [_center(name, each) for each in self._situations]
        first = next((place for place in places if place is not None), None)
        if first is None:
            raise Refusal(f'"{name}" is not there at that time', "NO_SUCH_TARGET")
        trail: Floats = np.array([first if place is None else place for place in places])[self._latest]
        return trail

    def give_way(self, plan: Callable[[Ground], Route], pace: Pace, leader: str | None = None) -> Route:
        """The best route that `plan` makes, as it is told of more places to keep out of."""
        ground, route = self.ground, plan(self.ground)
        first, best, least, culprit = route, None, np.inf, None
        for _ in range(_DETOURS + 1 if self._tracks else 0):
            times = pace.times(route)
            if not (clashes := self._clashes(route.points, times, leader)):
                return route if times[-1] + _GIVING_UP * len(route.notes) < least or best is None else best
            culprit = culprit or next(iter(clashes))
            for wait in _WAITS[1:].tolist():
                if (cost := times[-1] + _IMPATIENCE * wait + _GIVING_UP * len(route.notes)) >= least:
                    break
                if not self._clashes(route.points, times + wait, leader):
                    best, least = route._replace(times=times + wait), cost
            for name, prints in clashes.items():
                ground = ground.plus([name] * len(prints), prints)
            try:
                route = plan(ground)
            except Refusal:
                break
        if best or not culprit:
            return best or first
        note = Refusal(f'cannot keep clear of "{culprit}"; start at another time, or leave more room to pass')
        return first._replace(notes=(*first.notes, note))

    def obstructs(self, points: Floats, times: Floats) -> bool:
        """Whether one who is at the points at these times would run into anything."""
        ground = self.ground.starting(points[0]).ending(points[-1])
        return bool(ground.room(points).min() < -_OBSTRUCTED or self._clashes(points, times, None, doubting=False))

    def _clashes(
        self, points: Floats, times: Floats, leader: str | None, *, doubting: bool = True
    ) -> dict[str, Floats]:
        """The footprints of each mover at the moments when the walker may touch it."""
        clashes, ticks = {}, np.arange(0, times[-1] + _LINGER, _TICK)
        doubts = np.arange(-_LATE, _EARLY + _TICK, _TICK) if doubting else np.zeros(1)
        places = interpolated(points, times, (ticks[:, None] + doubts).ravel()).reshape(len(ticks), -1, 2)
        for name, whole in self._tracks.items():
            track = whole[np.minimum(np.arange(len(ticks)), len(whole) - 1)]
            # Two who start side by side need only come no closer.
            need = np.minimum(track[:, f.NEED], f.distance(whole[0], points[0]))
            # A follower goes by the leader, not by the clock, so it is never early.
            gaps = f.distance(track[:, None], places[:, doubts <= 0] if name == leader else places).min(1)
            touching = gaps < need - 0.02
            if norm(points[-1] - points[0]) > 0 and touching.any():
                clashes[name] = np.unique(track[touching], axis=0)
        return clashes


def _center(name: str, situation: Situation) -> Floats | None:
    if spot := situation.spots.get(name):
        return spot.stance[:2]
    return None if (place := situation.place(name)) is None else place[::2]
