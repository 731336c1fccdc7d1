"""Situations along a long line of deeds, so that a late one need not be worked out from the first."""

from collections.abc import Iterable, Sequence
from operator import is_
from typing import NamedTuple

from ecakit_motor._world.deed import Timed
from ecakit_motor._world.situation import Situation

MEMORY = 2.0  # Seconds after its end for which a deed may still be changing things, and can be asked about.
_APART = 6  # Deeds.


class _Milestone(NamedTuple):
    """From the time `since` on, these deeds and all before them leave this situation."""

    deeds: Sequence[Timed]
    since: float
    situation: Situation


class Milestones:
    def __init__(self, past: Situation) -> None:
        self.past = past
        self._line: list[_Milestone] = []

    def at(self, deeds: Sequence[Timed], time: float) -> Situation:
        """`deeds` are in order. Milestones are kept for as far as they are those of the last call."""
        situation, since, done = self.past, -float("inf"), 0
        for number in range(len(deeds) // _APART):
            stretch = deeds[done : done + _APART]
            if number < len(self._line) and all(map(is_, stretch, self._line[number].deeds)):
                if self._line[number].since > time:
                    break
            else:
                since = max(since, *(max(each.times["end"], each.moment) + MEMORY for each in stretch))
                if since > time:
                    break
                self._line[number:] = [_Milestone(stretch, since, after(situation, stretch, since))]
            _, since, situation = self._line[number]
            done += _APART
        return after(situation, deeds[done:], time)


def after(past: Situation, deeds: Iterable[Timed], time: float) -> Situation:
    situation = past.copy()
    for each in deeds:
        if each.moment > time:
            break
        each.deed.affect(situation, each.times, time)
    return situation
