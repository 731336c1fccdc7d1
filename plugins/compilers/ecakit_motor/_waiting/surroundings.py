"""Who is near, and what stirs that they would notice."""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._world.deed import Timed
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.world import World

_MOST = 6  # Characters that notice any one thing, so that a crowd costs no more than a group.
# Meters.
_RANGE, _COMPANY = 6.0, 2.5  # Within which anything is noticed, and at which someone has walked up.
_MOVED, _CAME = 0.02, 0.5  # The least for an object, and for a character toward another.
# Seconds.
_ARRIVING = 2.0  # Before the end of a walk.
_FORESIGHT = 60.0
_JUST_BEFORE = 0.25  # A tracker moves an object in small steps, which only show over a while.


class Stir(NamedTuple):
    event: str
    source: str
    witnesses: list[str]


class Surroundings:
    def __init__(self, world: World) -> None:
        self._world, self._order = world, itertools.count()
        self._coming: list[tuple[float, int, str, Timed]] = []
        self._known: dict[int, Timed] = {}
        self._mapped: Situation | None = None
        self._names = list(world.at(0.0).spots)
        self._places: Floats = np.empty((0, 2))

    @property
    def due(self) -> float:
        return self._coming[0][0] if self._coming else math.inf

    def near(self, source: str, now: float, within: float = _RANGE) -> list[str]:
        """The characters nearest to another or to an object."""
        situation = self._world.at(now)
        if (place := situation.place(source)) is None:
            return []
        if situation is not self._mapped:
            self._mapped, self._places = situation, np.array([situation.spots[n].stance[:2] for n in self._names])
        distances = np.hypot(*(self._places - place[::2]).T)
        close = np.flatnonzero(distances < within)
        nearest = close[distances[close].argsort(kind="stable")[: _MOST + 1]]
        return [self._names[n] for n in nearest if self._names[n] != source][:_MOST]

    def change(self, now: float) -> None:
        """The world's deeds have changed."""
        known, self._known = self._known, {id(timed): timed for timed in self._world.deeds}
        for timed in (timed for key, timed in self._known.items() if key not in known):
            for name in sorted(timed.deed.concerns):
                walking = name in self._world.at(now).spots
                time = max(timed.moment, timed.times["end"] - _ARRIVING) if walking else timed.moment
                if now <= timed.times["end"] and time < math.inf:
                    heapq.heappush(self._coming, (max(time, now), next(self._order), name, timed))
        if len(self._coming) > 8 * len(self._known):
            self._coming = sorted(entry for entry in self._coming if id(entry[3]) in self._known)

    def stirs(self, now: float) -> Iterator[Stir]:
        while self.due <= now:
            *_, name, timed = heapq.heappop(self._coming)
            if id(timed) not in self._known:
                continue
            end = min(timed.times["end"], now + _FORESIGHT)
            after = self._world.at(end)
            if name in after.spots:
                yield Stir("approach", name, self._approached(name, timed.moment, end))
            elif (thing := after.things.get(name)) and thing.visible:
                before = self._world.at(now - _JUST_BEFORE)
                was, place = before.place(name), after.place(name)
                if was is None or place is None or not before.things[name].visible or math.dist(was, place) > _MOVED:
                    yield Stir("object", name, self.near(name, now))

    def _approached(self, name: str, start: float, end: float) -> list[str]:
        first, after = self._world.at(start).spots[name].stance[:2], self._world.at(end)
        last = after.spots[name].stance[:2]
        places = {other: after.spots[other].stance[:2] for other in self.near(name, end, _COMPANY)}
        return [other for other, place in places.items() if math.dist(first, place) - math.dist(last, place) > _CAME]
