"""When and where each foot is put down, to keep up with the body's course."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._clips.signals import sample
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import RATE, feet_of, standing, turned

SIDES = c.MIRROR[:, 0]
# In steps' times: the shift of weight before the first, the swing of a walk and of a run, and the least for a step.
_READYING, _SWING, _RUNNING_SWING, _HURRIED = 0.2, 0.81, 1.3, 0.88
# And how long after a foot lands the body is over it: on the spot, walking and running.
_UNDER, _WALKING_UNDER, _RUNNING_UNDER = 0.6, 0.44, 0.25
_STRIDING = 0.3  # Legs a beat, from which it is a full walk.
_TRACK = 0.62  # The feet then go this share as far apart as they stand.
CLOSEST = 0.14  # Legs from one ankle across to the other.
_TOE_IN = np.radians(18)  # Between the feet, in a turn.
_STILL, _THERE = 1e-3, 2e-3  # Meters or radians: a second, and from a place.
_PAUSE = 0.3  # Seconds of stillness for which the feet come together.
_LAST_MOVE = 0.9  # Seconds. Over these the side to which it starts or ends is judged.


class Step(NamedTuple):
    """A foot goes from one print (4,) to another. The body is over it at `under`. It takes `seconds` of the rhythm.

    `behind` and `ahead` are how far from the body it lifts and lands, in legs. `running` is from 0 to 1.
    """

    foot: int
    lift: float
    land: float
    under: float
    seconds: float
    origin: Floats
    goal: Floats
    behind: float
    ahead: float
    running: float

    def earlier(self, seconds: float) -> "Step":
        return self._replace(lift=self.lift - seconds, land=self.land - seconds, under=self.under - seconds)


class Stepper:
    """`prints` (2, 4) are where the feet stand, or will once the steps that have `begun` are over."""

    def __init__(self, course: Floats, gait: Gait, prints: Floats, begun: Sequence[Step]) -> None:
        self._course, self._gait, self._prints = course, gait, prints.copy()
        self.steps = list(begun)
        self._times = np.arange(len(course)) / RATE
        rates = np.gradient(course, axis=0) * RATE
        self._rates = np.column_stack([turned(rates[:, :2], -course[:, 2]), rates[:, 2]])
        speeds = np.hypot(rates[:, 0], rates[:, 1])
        self._running = gait.running(speeds)
        if begun and begun[-1].running and gait.manner != "RUN":
            # A run that is broken off still has its speed.
            self._running = Gait(gait.body, "RUN").running(speeds) * (
                np.minimum.accumulate(speeds - gait.cruising) > 0.1
            )
        self._seconds = gait.step_seconds(speeds, self._running)
        self._phase = (np.cumsum(1 / self._seconds) - 1 / self._seconds[0]) / RATE
        for start, end in self._bouts():
            self._walk(start, end)
        self._close(course[-1])

    def _bouts(self) -> Iterator[tuple[float, float]]:
        moving = self._times[np.abs(self._rates).max(1) > _STILL]
        for bout in np.split(moving, np.flatnonzero(np.diff(moving) > _PAUSE) + 1) if len(moving) else ():
            yield float(bout[0]), float(bout[-1])

    def _walk(self, start: float, end: float) -> None:
        seconds = float(np.interp(start, self._times, self._seconds))
        if self.steps and self.steps[-1].land > start - seconds / 2:
            foot, since, fewest = 1 - self.steps[-1].foot, self.steps[-1].land, 1
        else:
            foot = c.LEFT if self._sideways(start, start + _LAST_MOVE) > 0.02 else c.RIGHT
            since, fewest = start + _READYING * seconds, 2
        first, last = np.interp([since, end], self._times, self._phase).tolist()
        first += min(since, 0) / seconds
        count = max(round(last - first), fewest)
        # A move to the side ends with the near foot and then the far one, or they would cross.
        side = self._sideways(end - _LAST_MOVE, end)
        if abs(side) > 0.08 and count > 1 and (foot + count) % 2 != (side < 0):
            count += 1 if last - first > count - 0.5 * (count > 3) or count == 2 else -1
        phases = first + np.arange(1, count + 1) * max((last - first) / count, _HURRIED)
        lands = (
            np.interp(phases, self._phase, self._times) + np.maximum(phases - self._phase[-1], 0) * self._seconds[-1]
        )
        goal = self._stance(end + 1 / RATE)
        for number, (before, land) in enumerate(zip([since, *lands], lands.tolist(), strict=False)):
            self._step((foot + number) % 2, float(before), land, goal if number >= count - 2 else None)
        self._close(goal)

    def _close(self, stance: Floats) -> None:
        """Bring the feet to their places at rest."""
        wanted = feet_of(standing(stance, self._gait.body))[:, m.PRINT]
        for _ in range(4):
            if not (astray := np.abs(wanted - self._prints).max(1) > _THERE).any():
                return
            foot = 1 - self.steps[-1].foot if self.steps and astray.all() else int(astray.argmax())
            before = max(self.steps[-1].land if self.steps else 0.0, 0.0)
            self._step(foot, before, before + float(self._seconds[-1]), stance)

    def _step(self, foot: int, before: float, land: float, goal: Floats | None) -> None:
        """The other foot landed at `before`. With a `goal` this one goes to its place in that stance."""
        gait, seconds, side = self._gait, land - before, SIDES[foot]
        row = min(max(round(land * RATE), 0), len(self._times) - 1)
        (aside, ahead, turning), running = (
            self._rates[row],
            float(
                self._running[max(round(before * RATE), 0) : row + 1].min(initial=1)
                if row < len(self._times) - 1
                else 0
            ),
        )
        swing = seconds * (_SWING + running * (_RUNNING_SWING - _SWING))
        own = next((step.land for step in reversed(self.steps[-2:]) if step.foot == foot), -np.inf)
        lift = max(land - swing, own + 0.4 * seconds, 0.0)
        land = max(land, lift + 0.75 * swing)
        striding = float(np.clip(ahead * gait.beat / gait.leg / _STRIDING, 0, 1))
        under = land + seconds * (
            _UNDER + striding * (_WALKING_UNDER - _UNDER) + running * (_RUNNING_UNDER - _WALKING_UNDER)
        )
        stance = self._stance(under) if goal is None else goal
        place, yaw = gait.body.limbs.ankles[foot, ::2].copy(), float(stance[2])
        if goal is None:
            # Going sideways or round, the feet open and close by turns.
            usual = abs(place[0]) * (1 + striding * (_TRACK - 1))
            place[0] = side * max(usual, (abs(aside) * seconds + CLOSEST * gait.leg) / 2)
            yaw += side * max(abs(turning) * seconds - _TOE_IN, 0) / 2 * (1 - striding)
        other = self._prints[1 - foot]
        if (gap := turned(other[m.PLACE] - stance[:2], -stance[2]) - place)[1] ** 2 < (0.35 * gait.leg) ** 2:
            place[0] += side * max(0.9 * CLOSEST * gait.leg + side * gap[0], 0)
            yaw += side * max(side * (other[m.YAW] - yaw) - 2 * _TOE_IN, 0)
        origin, landing = (
            self._prints[foot].copy(),
            np.array([*stance[:2] + turned(place, stance[2]), yaw, goal is None]),
        )
        if np.abs(landing - origin).max() > _THERE or goal is None:
            behind, ahead = -self._forward(origin, lift), self._forward(landing, land)
            self.steps.append(Step(foot, lift, land, under, seconds, origin, landing, behind, ahead, running))
            self._prints[foot] = landing

    def _stance(self, time: float) -> Floats:
        stance: Floats = sample(self._course, np.array([time * RATE]))[0]
        return stance

    def _forward(self, footprint: Floats, time: float) -> float:
        stance = self._course[min(round(time * RATE), len(self._course) - 1)]
        return float(turned(footprint[m.PLACE] - stance[:2], -stance[2])[1]) / self._gait.leg

    def _sideways(self, start: float, end: float) -> float:
        """How far it goes to the left, in legs, with a radian of turn counting as half a leg."""
        aside, _, turn = self._rates[max(round(start * RATE), 0) : round(end * RATE) + 1].sum(0) / RATE
        return float(aside / self._gait.leg + turn / 2)
