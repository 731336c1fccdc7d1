"""Motions one after another, each from where the last leaves the body."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ecakit_motor._legs.course import Schedule
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.journey import moved
from ecakit_motor._legs.motion import STANDING, Motion, Repose
from ecakit_motor._legs.moving import Moving
from ecakit_motor._legs.transition import transition
from ecakit_motor._legs.walking import Outset, stop, walk
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot

_LONGEST = 1800.0  # Seconds of one walk, which is worked out whole.
_SAME_START = 0.5  # Seconds. Taking over in mid-stride cannot wait, so it keeps its moment if the schedule moves less.


@dataclass(frozen=True, eq=False)
class _Placing(Deed):
    """Only supposed, to plan a way from where the character will be."""

    character: str
    spot: Spot

    @property
    def concerns(self) -> frozenset[str]:
        return frozenset({self.character})

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        situation.spots[self.character] = self.spot

    def cut(self, times: Times, now: float) -> None:
        return None


class Itinerary:
    """It sets out at the outlook's time, or at `time`, after the motions that are `done`. `time` moves on with it."""

    def __init__(self, outlook: Outlook, done: Sequence[Moving] = (), time: float | None = None) -> None:
        self._outlook, self.movings = outlook, list[Moving]()
        self.began = self.time = outlook.time if time is None else time
        self._spot = moved(outlook.spot(), done[-1], self.time) if done else outlook.spot()
        self.body = self._spot.body
        last = self._last
        if not done and last and not last.motion.steps and self._spot.settled > self.time:
            # What is left of an interrupted posture may have more to do than the motion under way.
            self._spot = outlook.spot(self._spot.settled)
            last = self._last
        if last and not last.motion.steps:
            self.time = max(self.time, last.end)
        self.pressed = bool(last and last.end > self.began + 1e-6)
        """Whether it takes over from a motion that is under way, so that its times cannot give."""

    @property
    def _last(self) -> Moving | None:
        return self.movings[-1] if self.movings else None if self._spot.carried else self._spot.moving

    @property
    def repose(self) -> Repose:
        return self._last.motion.reposes[1] if self._last else STANDING

    @property
    def outset(self) -> Outset:
        return Outset.during(self._last, self.time) if self._last else Outset.at_rest(self._spot.stance, self.body)

    @property
    def seconds(self) -> float:
        return self.time - self.began

    def outlook(self) -> Outlook:
        """With the character where it would come to rest."""
        if not self.movings and not self.pressed and self.time == self._outlook.time:
            return self._outlook
        spot = moved(self._spot, self._last, self.time) if self._last else self._spot
        placing = _Placing(self._outlook.character, replace(spot, stance=self.outset.stance))
        return self._outlook.after([Timed(placing, {"start": self.time, "end": self.time})], self.time)

    def walk(self, plan: Schedule, gait: Gait) -> None:
        if plan.seconds > _LONGEST:
            raise Refusal(f"the way would take more than {_LONGEST / 60:.0f} minutes; go there in stages")
        self._add(walk(self.outset, plan, gait))

    def halt(self) -> None:
        if (last := self._last) and last.end > self.time + 1e-6:
            self._add(stop(self.outset, self.body))

    def take(self, repose: Repose) -> None:
        """Go over to a repose whose keys start where the present one's do, or where the character stands."""
        if repose is not self.repose:
            self._add(transition(self.repose, repose, self.outset.rows, self.body))

    def timed(self, start: float, pace: float = 1.0) -> list[Moving]:
        """Its motions if it sets out at `start`."""
        start = self.began if self.pressed and abs(start - self.began) < _SAME_START else start
        return [Moving(each.motion, start + (each.start - self.began) / pace, pace) for each in self.movings]

    def _add(self, motion: Motion) -> None:
        self.movings.append(Moving(motion, self.time))
        self.time += motion.seconds
