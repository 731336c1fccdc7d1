"""Where the body is at each moment of a route: rows of x, z and yaw, which the footsteps then keep up with."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import RATE, STANCE, Motion
from ecakit_motor._plane import norm, wrapped
from ecakit_motor._signals import blur
from ecakit_motor._ways.lines import along
from ecakit_motor._ways.paths import Route

EASING = 0.7  # Seconds over which every start, stop and corner is spread.
COMMITTED = 0.02  # Seconds. A foot that lifts as soon as this takes its step as planned.
_TURNING = np.radians(38)  # A beat.
_TURNING_ASIDE = 0.7  # The share of a turn's time by which it slows a side-step.
_ACCELERATION, _CORNERING = 0.85, 2.0  # Times the cruising speed each second; and meters a second squared.
_FIRST_STEP = 0.22  # Legs a beat: the speed that one step can gain or lose.
_SHORT, _SHORT_ASIDE = 0.75, 1.3  # Legs. No further than this it does not turn to its way; or turn to it and back.
_TURN_UNDER_WAY, _TURNING_STRETCH = np.radians(55), 0.45  # So much of a first or last turn is made over so many legs.
_LINGERING = 0.5  # Seconds. Given longer from one point to the next, it stands and waits.
_BRAKING, _BRAKING_PER_SPEED = 0.4, 0.25  # Seconds; and more for each meter a second.


class Schedule(NamedTuple):
    """The seconds (n,) at which the body passes each stance (n, 3), if it could start and stop at once."""

    times: Floats
    stances: Floats

    @property
    def seconds(self) -> float:
        return float(self.times[-1]) + EASING

    def course(self, stretch: float = 1.0, delay: float = 0.0) -> Floats:
        times = np.arange(np.ceil((self.times[-1] * stretch + delay + EASING) * RATE) + 3) / RATE
        moments = delay + EASING / 2 + self.times * stretch
        return blur(np.column_stack([np.interp(times, moments, each) for each in self.stances.T]), EASING * RATE / 2)


def schedule(route: Route, yaw: float, gait: Gait) -> Schedule:
    """From a stance with this yaw, at the route's first point."""
    apart = np.append(True, norm(np.diff(route.points, axis=0)) > 1e-6)
    points = route.points[apart]
    facing = route.facing
    yaws = np.concatenate([[yaw], _headings(points, yaw, facing, gait)])
    yaws = np.append(yaws, yaws[-1] + (0 if facing is None else wrapped(facing - yaws[-1])))
    stances = np.column_stack([np.pad(points, ((1, 1), (0, 0)), "edge"), yaws])
    moves = np.diff(stances, axis=0)
    lengths, turns = norm(moves), np.abs(moves[:, 2])
    speeds = gait.top_speeds(np.arctan2(moves[:, 0], moves[:, 1]) - (yaws[1:] + yaws[:-1]) / 2)
    going, turning = lengths / speeds, turns * gait.beat / _TURNING
    if gait.manner == "STRAFE":  # Feet that open and close by turns cannot do both at full speed.
        going = going + _TURNING_ASIDE * turning
    least = np.max([going, turning, np.sqrt(lengths * turns / _CORNERING)], 0)
    due = np.zeros(len(stances)) if route.times is None else np.pad(route.times[apart], 1) - EASING / 2
    least = np.maximum(least, lengths / _reachable(lengths, np.diff(_no_earlier(least, due)), gait))
    times = _no_earlier(least, due)
    leaving = np.maximum(times[:-1], times[1:] - np.maximum(least, _LINGERING))
    return Schedule(np.append(np.column_stack([times[:-1], leaving]), times[-1]), np.repeat(stances, 2, 0)[:-1])


def passing(route: Route, yaw: float, gait: Gait) -> Floats:
    """The seconds (n,) at which the body gets to each of a route's points."""
    plan = schedule(route, yaw, gait)
    reached = along(plan.stances[:, :2]).searchsorted(along(route.points) - 1e-6)
    times: Floats = plan.times[np.minimum(reached, len(plan.times) - 1)] + EASING / 2
    return times


def braking(motion: Motion, now: float) -> Floats:
    """The course from `now` that stops soonest on the motion's own way, and no sooner than over the foot in the air."""
    here, soon = motion.at(now + np.arange(2) / RATE)[:, STANCE]
    if motion.stopping:
        return motion.at(np.arange(now, max(motion.seconds, now + 2 / RATE), 1 / RATE))[:, STANCE]
    slowing = _BRAKING + _BRAKING_PER_SPEED * float(norm(soon - here)) * RATE
    going = max([0.0, *(step.under - now - slowing / 2 for step in motion.steps if step.lift <= now + COMMITTED)])
    times = np.arange(np.ceil((going + slowing) * RATE) + 2) / RATE
    share = np.clip((times - going) / slowing, 0, 1)
    return motion.at(now + np.minimum(times, going) + slowing * (share - share**3 + share**4 / 2))[:, STANCE]


def _headings(points: Floats, yaw: float, facing: float | None, gait: Gait) -> Floats:
    """The yaw at each point."""
    if len(points) < 2:
        return np.full(len(points), yaw)
    way = along(points) / gait.leg
    tangents = np.unwrap(np.arctan2(*np.gradient(points, axis=0).T))
    first = wrapped(tangents[0] - yaw)
    tangents += yaw + first - tangents[0]
    last = 0.0 if facing is None else wrapped(facing - tangents[-1])
    direct = 0.0 if facing is None else wrapped(facing - yaw)
    short = way[-1] < _SHORT or (way[-1] < _SHORT_ASIDE and abs(first) + abs(last) > abs(direct) + np.pi / 2)
    if short or gait.manner == "STRAFE":  # It does not face its way, and spreads its one turn over the steps.
        straight: Floats = yaw + direct * way / way[-1]
        return straight
    first, last = np.clip([first, last], -_TURN_UNDER_WAY, _TURN_UNDER_WAY)
    setting_out, arriving = (np.maximum(1 - each / _TURNING_STRETCH, 0) for each in (way, way[-1] - way))
    headings: Floats = tangents - first * setting_out + last * arriving
    return headings


def _no_earlier(seconds: Floats, due: Floats) -> Floats:
    times = np.append(0, np.cumsum(seconds))
    late: Floats = times + np.maximum.accumulate(np.maximum(due - times, 0))
    return late


def _reachable(lengths: Floats, seconds: Floats, gait: Gait) -> Floats:
    """The speed on each stretch that can be gained since the slow ones before, and lost by those after."""
    squares = np.maximum(lengths / np.maximum(seconds, 1e-9), _FIRST_STEP * gait.leg / gait.beat) ** 2
    work = 2 * _ACCELERATION * gait.cruising * (np.cumsum(lengths) - lengths / 2)
    gained = np.minimum.accumulate(squares - work) + work
    lost = np.minimum.accumulate((squares + work)[::-1])[::-1] - work
    speeds: Floats = np.sqrt(np.minimum(gained, lost))
    return speeds
