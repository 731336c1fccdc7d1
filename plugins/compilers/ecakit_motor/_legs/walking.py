"""Motions on foot: from rest or from mid-stride, along a route or to the quickest stop."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.carriage import carry
from ecakit_motor._legs.course import COMMITTED, EASING, Schedule, braking
from ecakit_motor._legs.feet import step_feet
from ecakit_motor._legs.footsteps import Step, Stepper
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import RATE, Motion, feet_of, standing
from ecakit_motor._legs.moving import Moving
from ecakit_motor._plane import norm

TAKING, GIVING = 0.5, 1.0  # Seconds in which the legs take the body from what it does by itself, and give it back.
LANDING = 0.1  # Seconds after the last foot is down at which a walk is over.
_STOPPED = 1e-3  # Meters or radians from where it comes to rest.
_CLOSING = 0.1  # Legs. A foot that lands less far ahead than this is not going on.
_RECOVERING = 0.5  # Seconds after a step in which the body still shows it.


@dataclass(frozen=True, eq=False)
class Outset:
    """What a motion sets out from: two successive `rows`, the steps that have `begun`, and the `course` to a stop."""

    rows: Floats
    course: Floats
    begun: tuple[Step, ...] = ()

    @classmethod
    def at_rest(cls, stance: Floats, body: Body) -> Self:
        return cls(np.tile(standing(stance, body), (2, 1)), np.tile(stance, (2, 1)))

    @classmethod
    def during(cls, moving: Moving, time: float) -> Self:
        motion, rows = moving.motion, moving.at(time + np.arange(2) / RATE)
        now = (time - moving.start) * moving.pace
        if now >= motion.seconds:
            return cls(rows, np.tile(motion.rows[-1, m.STANCE], (2, 1)))
        begun = [step for step in motion.steps if step.lift <= now + COMMITTED and step.land > now - _RECOVERING]
        return cls(rows, braking(motion, now), tuple(step.earlier(now) for step in begun))

    @property
    def stance(self) -> Floats:
        """Where it would come to rest."""
        stance: Floats = self.course[-1]
        return stance

    def delay(self, plan: Schedule) -> float:
        """Seconds before a new way takes over. It gains speed as the old one loses it, unless they are at odds."""
        old, new = self.course[-1, :2] - self.course[0, :2], plan.stances[min(8, len(plan.stances) - 1), :2]
        new = new - self.stance[:2]
        agreement = max(float(old @ new) / max(float(norm(old) * norm(new)), 1e-9), 0)
        moving = np.count_nonzero(np.abs(self.course - self.stance).max(1) > _STOPPED) / RATE
        # A foot that is coming to rest has to be nearly down, or the body would leave it behind.
        closing = (step.land - EASING / 4 for step in self.begun if step.ahead < _CLOSING)
        return float(max(moving - EASING * (0.5 + 0.5 * agreement), 0, *closing))


def walk(outset: Outset, plan: Schedule, gait: Gait, stretch: float = 1.0) -> Motion:
    """`plan` starts where the outset would stop. It takes `stretch` times as long as it says."""
    course = plan.course(stretch, outset.delay(plan))
    course = _held(course, len(outset.course))
    return _stepped(course + _held(outset.course, len(course)) - outset.stance, outset, gait)


def stop(outset: Outset, body: Body) -> Motion:
    running = any(step.running for step in outset.begun)
    return replace(_stepped(outset.course, outset, Gait(body, "RUN" if running else "WALK")), stopping=True)


def _stepped(course: Floats, outset: Outset, gait: Gait) -> Motion:
    prints = feet_of(outset.rows[0])[:, m.PRINT].copy()
    for step in outset.begun:
        prints[step.foot] = step.goal
    steps = Stepper(course, gait, prints, outset.begun).steps
    seconds = max([(len(course) - 3) / RATE, *(step.land for step in steps)]) + LANDING if steps else 0.0
    course = _held(course, round((seconds + GIVING) * RATE) + 2)
    rows, times = np.zeros((len(course), m.WIDTH)), np.arange(len(course)) / RATE
    rows[:, m.STANCE] = course
    step_feet(rows, steps, prints, gait.leg)
    if steps:
        carry(rows, steps, gait)
        rows[:, m.CONTROLS] *= 1 - ease((times - seconds) / _RECOVERING)[:, None]
        taken = ease(times / TAKING)
        rows[:, c.AFOOT] = (taken + (1 - taken) * outset.rows[0, c.AFOOT]) * (1 - ease((times - seconds) / GIVING))
    return Motion(rows, seconds, tuple(steps)).joined(outset.rows)


def _held(course: Floats, rows: int) -> Floats:
    return np.pad(course, ((0, max(rows - len(course), 0)), (0, 0)), "edge")
