"""When and where each foot is put down, to keep up with the body's course."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import OUTWARD, RATE, feet_of, standing
from ecakit_motor._plane import norm, to_own, to_world, turned
from ecakit_motor._signals import sample

# In steps' times: the shift of weight before the first, the swing of a walk and of a run, and the least for a step.
_READYING, _SWING, _RUNNING_SWING, _HURRIED = 0.2, 0.81, 1.38, 0.82
# And how long after a foot lands the body is over it: on the spot, walking and running.
_UNDER, _WALKING_UNDER, _RUNNING_UNDER = 0.6, 0.44, 0.2
_LEAST_STANCE, _LEAST_SWING = 0.4, 0.75  # Of a step, and of a swing, when a change of plan leaves less.
_ONE_STEP = 0.45  # Legs. From rest, a move this short is one step and the other foot's closing.
_TRAILING = 0.74, 0.56  # Legs that a foot stays behind at most, in a walk and a run.
_STRETCH = 0.15  # Legs by which a step is lengthened to end the way.
_ABREAST = 0.35  # Legs ahead or behind, within which a foot minds the other.
_STRIDING = 0.3  # Legs a beat, from which it is a full walk.
_TRACK = 0.62  # The feet then go this share as far apart as they stand.
CLOSEST = 0.14  # Legs from one ankle across to the other.
_TOE_IN = np.radians(18)  # Between the feet, in a turn.
_STILL, _THERE = 1e-3, 2e-3  # Meters or radians: a second, and from a place.
_PAUSE = 0.8  # Seconds of stillness for which the feet come together.
_LAST_MOVE = 0.9  # Seconds. Over these the side to which it starts or ends is judged,
_ASIDE = 0.05  # and so many legs count as a move to that side.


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
        speeds = norm(rates)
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
            foot = c.LEFT if self._sideways(start, start + _LAST_MOVE) > _ASIDE / 2 else c.RIGHT
            since, fewest = start + _READYING * seconds, 2
        first, last = np.interp([since, end], self._times, self._phase).tolist()
        first += min(since, 0) / seconds
        count = max(round(last - first + 0.1), fewest)
        moves = np.abs(self._rates[self._row(start) : self._row(end)]).sum(0) / RATE
        if fewest == 2 and norm(moves) / self._gait.leg + moves[2] / 2 < _ONE_STEP and count <= 4:
            count = 2
        # A move to the side ends with the near foot and then the far one, or they would cross.
        side = self._sideways(end - _LAST_MOVE, end)
        ahead = self._rates[self._row(end - _LAST_MOVE) : self._row(end), 1].sum() / RATE / self._gait.leg
        if abs(side) > max(_ASIDE, abs(ahead)) and count > 1 and (foot + count) % 2 != (side < 0):
            count += 1 if last - first > count - 0.3 or count < 4 else -1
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
        """The other foot landed at `before`. With a `goal` in reach, this one goes to its place in that stance."""
        gait, seconds, row = self._gait, land - before, self._row(land)
        running = float(self._running[self._row(before) : row + 1].mean())
        swing = seconds * (_SWING + running * (_RUNNING_SWING - _SWING))
        own = next((step.land for step in reversed(self.steps[-2:]) if step.foot == foot), -np.inf)
        lift = max(self._left_behind(foot, before - seconds, land - swing), own + _LEAST_STANCE * seconds, 0.0)
        land = max(land, lift + _LEAST_SWING * swing)
        striding = float(np.clip(self._rates[row, 1] * gait.beat / gait.leg / _STRIDING, 0, 1))
        under = _UNDER + striding * (_WALKING_UNDER - _UNDER)
        under = land + seconds * (under + running * (_RUNNING_UNDER - under))
        stance, place = self._stance(under), gait.body.limbs.ankles[foot, ::2].copy()
        if goal is not None and norm(goal - stance) < _STRETCH * gait.leg:
            landing = self._beside(foot, goal, place, goal[2], taken=False)
        else:
            # Going sideways or round, the feet open and close by turns.
            aside, _, turning = np.abs(self._rates[row]) * seconds
            place[0] = OUTWARD[foot] * max(
                abs(place[0]) * (1 + striding * (_TRACK - 1)), (aside + CLOSEST * gait.leg) / 2
            )
            yaw = stance[2] + OUTWARD[foot] * max(turning - _TOE_IN, 0) / 2 * (1 - striding)
            landing = self._beside(foot, stance, place, yaw, taken=True)
        origin = self._prints[foot].copy()
        if goal is None or np.abs(landing - origin).max() > _THERE:
            behind, ahead = -self._forward(origin, lift), self._forward(landing, land)
            self.steps.append(Step(foot, lift, land, under, seconds, origin, landing, behind, ahead, running))
            self._prints[foot] = landing

    def _left_behind(self, foot: int, start: float, end: float) -> float:
        """When, up to `end`, the body gets so far ahead of a foot that it has to lift."""
        rows = slice(self._row(start), self._row(end))
        behind = -to_own(self._course[rows], self._prints[foot, m.PLACE])[:, 1]
        far = behind > self._gait.leg * np.interp(self.steps[-1].running if self.steps else 0, (0, 1), _TRAILING)
        return float(self._times[rows][far.argmax()]) if far.any() else end

    def _beside(self, foot: int, stance: Floats, place: Floats, yaw: float, *, taken: bool) -> Floats:
        """The print for a place in a stance, kept clear of the other foot."""
        other, side, leg = self._prints[1 - foot], OUTWARD[foot], self._gait.leg
        across, along = to_own(stance, other[m.PLACE]) - place
        if abs(along) < _ABREAST * leg:
            nearest = min(0.9 * CLOSEST * leg, 2 * abs(place[0]))
            place = place + np.array([side * max(nearest + side * across, 0), 0])
            yaw += side * max(side * (other[m.YAW] - yaw) - 2 * _TOE_IN, 0)
        return np.array([*to_world(stance, place), yaw, taken])

    def _row(self, time: float) -> int:
        return min(max(round(time * RATE), 0), len(self._course) - 1)

    def _stance(self, time: float) -> Floats:
        stance: Floats = sample(self._course, np.array([time * RATE]))[0]
        return stance

    def _forward(self, footprint: Floats, time: float) -> float:
        stance = self._course[self._row(time)]
        return float(to_own(stance, footprint[m.PLACE])[1]) / self._gait.leg

    def _sideways(self, start: float, end: float) -> float:
        """How far it goes to the left, in legs, with a radian of turn counting as half a leg."""
        aside, _, turn = self._rates[self._row(start) : self._row(end) + 1].sum(0) / RATE
        return float(aside / self._gait.leg + turn / 2)
