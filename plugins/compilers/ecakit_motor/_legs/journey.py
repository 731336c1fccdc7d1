"""What the legs do for one behavior, as a deed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._intents import Act, Holding
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.moving import Moving
from ecakit_motor._legs.walking import Outset, stop
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot

_MEMORY = 3.0  # Seconds for which a motion is kept once another has taken over.
_UNPOSED = Holding({"feet": np.zeros(6), "crossed": np.zeros(2)}, shift=True, at_ease=True)


@dataclass(frozen=True, eq=False)
class Journey(Deed):
    """`timed` gives its motions in order, for the behavior's times.

    When it is cut short, `undo` gives what follows the motions that are left. `adapt` is given those that have begun.
    One that is `unposing` ends the pose that a shift gave the legs.
    """

    character: str
    body: Body
    timed: Callable[[Times], Sequence[Moving]]
    undo: Callable[[Sequence[Moving], float], Sequence[Moving]] | None = None
    adapt: Callable[[Outlook, Times, Sequence[Moving]], tuple[Sketch, Times] | None] | None = None
    unposing: bool = False
    _known: dict[tuple[float, ...], Sequence[Moving]] = field(default_factory=dict, init=False)

    @property
    def concerns(self) -> frozenset[str]:
        return frozenset({self.character})

    def movings(self, times: Times) -> Sequence[Moving]:
        if (key := tuple(times.values())) not in self._known:
            self._known.clear()
            self._known[key] = self.timed(times)
        return self._known[key]

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        spot = situation.spots[self.character]
        moving = next((each for each in reversed(self.movings(times)) if each.start <= time), None)
        if moving:
            spot = moved(spot, moving, time)
        situation.spots[self.character] = replace(spot, settled=times["end"])

    def acts(self, times: Times, seed: int) -> Sequence[Act[Any]]:
        movings = self.movings(times)
        acts: list[Act[Any]] = [Act(each, {"start": each.start, "end": each.end}, seed) for each in movings]
        if self.unposing:
            # Not before both feet are out of the pose, or they would step twice.
            start = movings[0].start + max((step.land for step in movings[0].motion.steps[:2]), default=0)
            acts.append(Act(_UNPOSED, {"start": start, "end": start}, seed))
        return acts

    def cut(self, times: Times, now: float) -> Timed | None:
        """Steps come to a stop. A body that is on its way down or up gets there."""
        left = self._begun(times, now)
        if not left:
            return None
        if left[-1].motion.steps and left[-1].end > now:
            left.append(Moving(stop(Outset.during(left[-1], now), self.body), now))
        if self.undo:
            left += self.undo(left, max(left[-1].end, now))
        remainder = Journey(self.character, self.body, lambda _: left, unposing=self.unposing)
        return Timed(remainder, {"start": times["start"], "end": max(left[-1].end, now)})

    def adapted(self, outlook: Outlook, times: Times) -> tuple[Sketch, Times] | None:
        return self.adapt(outlook, times, self._begun(times, outlook.time)) if self.adapt else None

    def _begun(self, times: Times, now: float) -> list[Moving]:
        begun = [each for each in self.movings(times) if each.start <= now]
        return begun[max(sum(each.start < now - _MEMORY for each in begun) - 1, 0) :]


def moved(spot: Spot, moving: Moving, time: float) -> Spot:
    """While it gets down it has the posture that it is making for, and while it gets up the one that it leaves."""
    motion, (before, after) = moving.motion, moving.motion.reposes
    over = (time - moving.start) * moving.pace >= motion.length
    row = motion.rows[-1] if over else moving.at(np.array([time]))[0]
    posture = (before if after is m.STANDING and time < moving.end - 1e-6 else after).posture
    eyes = spot.body.limbs.between_eyes + row[c.EYES_MOVED]
    return replace(spot, stance=row[m.STANCE].copy(), eyes=eyes, posture=posture, carried=None, moving=moving)
