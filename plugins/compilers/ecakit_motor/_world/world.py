"""The deeds that are scheduled, and the situations that they lead to."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from ecakit_core.stage import Stage
from ecakit_motor._world.deed import Timed
from ecakit_motor._world.milestones import MEMORY, Milestones, after
from ecakit_motor._world.situation import Situation

_KEPT = 1024  # Situations.

Key = tuple[int, str]
"""A run's serial number and a behavior's id."""


class Upset(NamedTuple):
    """From `since` on, what `names` do is not what was expected, because of the run with this `serial`."""

    serial: int
    since: float
    names: frozenset[str]


class World:
    """`watchers` are told the time and the names whenever the future changes, and `upsets` keeps the same for later."""

    def __init__(self, stage: Stage) -> None:
        self.watchers: list[Callable[[float, frozenset[str]], None]] = []
        self.upsets: list[Upset] = []
        self.eventful = False  # Whether it has ever had a deed.
        self._history = Milestones(Situation.of(stage))
        self._open: dict[Key, Sequence[Timed]] = {}
        self._deeds: list[Timed] = []
        self._known: dict[float, Situation] = {}
        self._concerns: set[frozenset[str]] = set()
        self._first_stale = math.inf

    @property
    def deeds(self) -> Sequence[Timed]:
        """In order. Those that ended a while ago are forgotten, but for their effect."""
        return self._deeds

    def at(self, time: float, deeds: Sequence[Timed] | None = None) -> Situation:
        """With `deeds`, in order, in place of its own. The result is shared, so it must be left as it is."""
        if deeds is not None:
            return self._history.at(deeds, time)
        if not self._deeds:
            return self._history.past
        if time not in self._known:
            if len(self._known) >= _KEPT:
                self._known.clear()
            self._known[time] = self._history.at(self._deeds, time)
        return self._known[time]

    def of(self, key: Key) -> Sequence[Timed]:
        return self._open.get(key, ())

    def without(self, keys: Iterable[Key]) -> Sequence[Timed]:
        """All deeds but those of these behaviors, in order."""
        own = {id(each) for key in keys for each in self.of(key)}
        return [each for each in self._deeds if id(each) not in own] if own else self._deeds

    def plan(self, key: Key, deeds: Sequence[Timed], now: float) -> None:
        """Set a behavior's deeds, in place of those that it had."""
        old = self.of(key)
        if list(old) == list(deeds):
            return
        self._deeds = sorted([*self.without([key]), *deeds], key=attrgetter("moment"))
        if deeds:
            self._open[key] = deeds
        else:
            self.close(key)
        self._take_in(self._deeds if old else deeds, afresh=bool(old))
        self.eventful = True
        names = frozenset().union(*(each.deed.concerns for each in (*old, *deeds)))
        self.upsets.append(Upset(key[0], min(each.times["start"] for each in (*old, *deeds)), names))
        for watcher in self.watchers:
            watcher(now, names)

    def cut(self, key: Key, now: float, *, begun: bool) -> list[Timed]:
        """Interrupt a behavior's deeds for good, and return what is left of them."""
        started = [each for each in self.of(key) if begun and each.times["start"] <= now]
        remains = [each if each.times["end"] <= now else each.deed.cut(each.times, now) for each in started]
        self.plan(key, left := [each for each in remains if each], now)
        self.close(key)
        return left

    def close(self, key: Key) -> None:
        """The behavior is over, and its deeds stand."""
        self._open.pop(key, None)

    def forget(self, now: float) -> None:
        """Fold the deeds that ended a while ago into the past, but for any that must follow one still under way."""
        if now <= self._first_stale:
            return
        kept: list[Timed] = []
        done: list[Timed] = []
        blocked: set[str] = set()
        for each in self._deeds:
            if _stale_from(each) < now and blocked.isdisjoint(each.deed.concerns):
                done.append(each)
            else:
                kept.append(each)
                blocked |= each.deed.concerns
        if done:
            self._history, self._deeds = Milestones(after(self._history.past, done, now)), kept
            self._take_in(kept, afresh=True)

    def movers(self, names: Collection[str]) -> set[str]:
        """The names, and all that can move what they name: a held object goes where its holder does."""
        things = self._history.past.things
        holders = {thing.holder.character for name in names if (thing := things.get(name)) and thing.holder}
        return holders.union(names, *(group for group in self._concerns if not group.isdisjoint(names)))

    def stirring(self, names: Collection[str], start: float, end: float) -> list[tuple[float, float]]:
        """The stretches between two times in which any of the named may move. They may overlap."""
        meanwhile = [each for each in self._deeds if each.times["start"] <= end and each.times["end"] >= start]
        if not meanwhile:
            return []
        movers = self.movers(names)
        spans = (each.times for each in meanwhile if not movers.isdisjoint(each.deed.concerns))
        return [(max(times["start"], start), min(times["end"], end)) for times in spans]

    def _take_in(self, deeds: Sequence[Timed], *, afresh: bool) -> None:
        """Sum up what would otherwise take a pass through all the deeds at every frame."""
        if afresh:
            self._concerns, self._first_stale = set(), math.inf
        self._concerns.update(each.deed.concerns for each in deeds)
        self._first_stale = min([self._first_stale, *map(_stale_from, deeds)])
        self._known.clear()


def _stale_from(timed: Timed) -> float:
    """A tracker makes dozens of instant deeds a second, and only its latest matters."""
    start, end = timed.times["start"], timed.times["end"]
    return end + (MEMORY if end > start else 0)
