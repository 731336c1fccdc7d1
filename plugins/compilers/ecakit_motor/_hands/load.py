"""What one hand holds as time goes on, and what that means for its arm."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest, ChestAt
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._hands.carrying import keep_upright, laden
from ecakit_motor._hands.reach import Outline, Reach
from ecakit_motor._intents import Act, Stroke
from ecakit_motor._world.sight import Sight
from ecakit_motor._world.thing import Holder, Thing, in_hands

_STEADYING = 0.3  # Seconds after it is taken by which an object is kept upright.
_CHANGEOVER = 0.35  # Seconds before a reach arrives by which a gesture must have let go of the arm.


class Load:
    """`acts` are those of the given ones that the arm can do: a gesture gives way to a reach and to a full hand.

    If it is not `ever` full, the world does not concern it.
    """

    def __init__(
        self, acts: Sequence[Act[Stroke]], side: int, body: Body, sight: Sight, chest_at: ChestAt, now: float
    ) -> None:
        self._side, self._body, self._sight, self._chest_at = side, body, sight, chest_at
        own = [act for act in acts if side in act.intent.arms and not isinstance(act.intent, Outline)]
        self._reaches = [act for act in own if isinstance(act.intent, Reach)]
        self.ever = bool(self._reaches) or side in in_hands(sight.world.at(now).things, sight.character)
        self.acts = sorted(filter(self._possible, own) if self.ever else own, key=lambda act: act.times["stroke"])

    def at(self, time: float) -> Thing | None:
        return in_hands(self._sight.world.at(time).things, self._sight.character).get(self._side) if self.ever else None

    def rest(self, time: float) -> Floats | None:
        """The arm that has nothing else to do, if the hand is full."""
        return thing.holder.hold(self._side).carry if (thing := self.at(time)) and thing.holder else None

    def gesture(self, controls: Floats, time: float) -> Floats:
        if (thing := self.at(time)) and thing.holder:
            return laden(controls, thing.holder.hold(self._side), thing.half, self._body)
        return controls

    def full(self, times: Floats) -> NDArray[np.bool_]:
        full = np.zeros(len(times), bool)
        for rows, _ in self._spells(times):
            full[rows] = True
        return full

    def steady(self, controls: Floats, times: Floats) -> Floats:
        """The planned controls (n, ARM_WIDTH), with whatever is held upright."""
        for rows, holder in self._spells(times):
            chest = Chest(*self._chest_at(times[rows]), self._side, self._body)
            weights = ease((times[rows] - holder.since) / _STEADYING)
            keep_upright(controls[rows], chest, holder.in_hand(self._side, times[rows])[1], weights)
        controls[:, c.HANG] = np.maximum(controls[:, c.HANG], 0)
        return controls

    def _spells(self, times: Floats) -> Iterator[tuple[slice, Holder]]:
        """The runs of rising times in which the hand is full."""
        if self.ever:
            moments = [act.times[sync] for act in self._reaches for sync in ("start", "stroke")]
            for first, last in pairwise(sorted({0, *times.searchsorted(moments).tolist(), len(times)})):
                if (thing := self.at(float(times[first]))) and thing.holder:
                    yield slice(first, last), thing.holder

    def _possible(self, act: Act[Stroke]) -> bool:
        if isinstance(act.intent, Reach):
            return True
        start, end = act.times["strokeStart"], act.times["relax"]
        if any(start < each.times["relax"] and end > each.times["ready"] - _CHANGEOVER for each in self._reaches):
            return False
        thing = self.at(act.times["stroke"])
        return not (thing and thing.holder and (act.intent.exact or len(thing.holder.holds) > 1))
