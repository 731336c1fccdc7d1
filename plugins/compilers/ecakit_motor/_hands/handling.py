"""The deed of taking an object, letting go of it, or both in turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ecakit_core.rotation import inverse, multiply
from ecakit_motor._curve import ease
from ecakit_motor._hands.reach import Reach
from ecakit_motor._hands.ways import SETTLING
from ecakit_motor._intents import Act, Aim, Holding
from ecakit_motor._sketch.gaze import look
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.thing import Holder, Slip

if TYPE_CHECKING:
    from ecakit_motor._sketch.sketch import Sketch
    from ecakit_motor._world.outlook import Outlook

# Seconds.
TAKING, OPENING = 0.08, 0.2  # For which the hand stays after it has taken, and after it has let go.
_LOOKING, _LOOKING_AWAY = 0.45, 0.7
_SLOWEST = 1.6  # Times a reach's natural length. Given longer, the hand sets out later.


class Step(NamedTuple):
    """At one sync point the object leaves the hands of the `giver`, comes into those of the `taker`, or both."""

    sync: str
    giver: Reach | None
    taker: Reach | None

    @property
    def reaches(self) -> list[Reach]:
        return [reach for reach in (self.giver, self.taker) if reach]

    @property
    def seconds(self) -> float:
        return max(reach.seconds for reach in self.reaches)

    @property
    def stay(self) -> float:
        return OPENING if self.giver else TAKING


class _Span(NamedTuple):
    step: Step
    start: float
    contact: float
    end: float


@dataclass(frozen=True, eq=False)
class Handling(Deed):
    """`before` is what an earlier plan of the same behavior has already done. Nothing happens after it is `stopped`.

    `revise` answers for `adapted`.
    """

    name: str
    character: str
    steps: tuple[Step, ...]
    revise: "Callable[[Handling, Outlook, Times], tuple[Sketch, Times] | None] | None" = None
    before: Timed | None = None
    stopped: float = np.inf

    @property
    def concerns(self) -> frozenset[str]:
        names = frozenset({self.name, self.character, *(each.character for s in self.steps for each in s.reaches)})
        return names | self.before.deed.concerns if self.before else names

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        if self.before:
            self.before.deed.affect(situation, self.before.times, time)
        for span in self._spans(times):
            if span.start <= time:
                self._affect(situation, span, time)

    def acts(self, times: Times, seed: int) -> Sequence[Act[Any]]:
        acts = list(self.before.deed.acts(self.before.times, seed)) if self.before else []
        for step, start, contact, end in self._spans(times):
            for reach in step.reaches if contact <= self.stopped else ():
                there, relax = contact - SETTLING, contact + step.stay
                syncs = {"start": start, "ready": there, "strokeStart": there, "stroke": contact, "strokeEnd": relax}
                looked = min(start + _LOOKING, relax)
                glance = {"start": start, "ready": looked, "relax": relax, "end": relax + _LOOKING_AWAY}
                acts.append(Act(reach, syncs | {"relax": relax, "end": end}, seed, character=reach.character))
                acts.append(Act(_glance(reach), glance, seed, character=reach.character))
        return acts

    def cut(self, times: Times, now: float) -> Timed:
        return Timed(replace(self, stopped=min(now, self.stopped), revise=None), times)

    def adapted(self, outlook: "Outlook", times: Times) -> "tuple[Sketch, Times] | None":
        return self.revise(self, outlook, times) if self.revise else None

    def _spans(self, times: Times) -> Iterator[_Span]:
        free = times["start"]
        for step, later in zip(self.steps, [*self.steps[1:], None], strict=False):
            contact = times[step.sync]
            start, free = max(free, contact - _SLOWEST * step.seconds), contact + step.stay
            end = free + step.seconds
            if later and (gap := times[later.sync] - free) > _SLOWEST * later.seconds:
                free = end = min(end, free + gap / 2)
            elif later:  # The hand and the trunk go straight from one to the other.
                end = times[later.sync] - SETTLING
            elif step.sync != "end":
                end = min(max(times["end"], free + 0.6 * step.seconds), free + _SLOWEST * step.seconds)
            if start < self.stopped:
                yield _Span(step, start, contact, end)

    def _affect(self, situation: Situation, span: _Span, time: float) -> None:
        (_, giver, taker), thing = span.step, situation.things.get(self.name)
        holder = thing.holder if thing else None
        if not thing or (holder.character if holder else None) != (giver.character if giver else None):
            return  # What was to come first has been interrupted.
        if giver and holder:
            if holder.sides != list(giver.arms):
                return
            if holder.holds != giver.holds:
                slip = Slip(holder.holds, span.start, max(span.contact - SETTLING, span.start + SETTLING))
                holder = replace(holder, holds=giver.holds, slip=slip)
            there = situation.spots[giver.character].to_own(giver.position)
            share = _share(min(time, self.stopped), span.start, span.contact)
            share *= 1 - _share(time, self.stopped, self.stopped + giver.seconds) if time > self.stopped else 1
            thing = replace(thing, holder=holder, position=thing.position + share * (there - thing.position))
        if span.contact <= min(time, self.stopped):
            if taker:
                spot, origin = situation.spots[taker.character], None if giver else taker.position
                place = spot.to_own(taker.position)
                place = place + _share(time, span.contact, span.end) * (taker.carried + spot.eyes_moved - place)
                rotation = multiply(inverse(spot.turn), taker.rotation)
                holder = Holder(taker.character, taker.holds, span.contact, origin, taker.rotation)
                thing = replace(thing, holder=holder, position=place, rotation=rotation)
            elif giver:
                thing = replace(thing, holder=None, position=giver.position, rotation=giver.rotation)
        situation.things[self.name] = thing


def _share(time: float, start: float, end: float) -> float:
    return 1.0 if time >= end else float(ease(np.array((time - start) / (end - start))))


def _glance(reach: Reach) -> Holding:
    target = reach.aim or " ".join(map(repr, reach.position.tolist()))
    return Holding(look(np.zeros(3)), incidental=True, aim=Aim(target, look))
