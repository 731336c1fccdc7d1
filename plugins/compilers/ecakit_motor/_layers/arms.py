"""One arm through its gestures. They flow into each other when they are close, and else return to rest."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import ChestAt
from ecakit_motor._arms.reach import keep_clear, resting_arm
from ecakit_motor._arms.travel import Travel
from ecakit_motor._curve import Curve
from ecakit_motor._hands.load import Load
from ecakit_motor._hands.reach import Reach
from ecakit_motor._hands.ways import Ways
from ecakit_motor._intents import Act, Holding, Stroke
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.holdings import changes
from ecakit_motor._layers.pointing import Tracked, track
from ecakit_motor._layers.strokes import stroke_times
from ecakit_motor._sketch.sketch import ARM_NAMES

_FLOW = 0.45  # Seconds. With less rest than this before the next gesture, the hand does not go down.
_CHUNK_FLOW = 2.5  # The same within a run of chunks, where a speaker keeps the hands up from clause to clause.
_SAG_AFTER = 0.3  # Seconds between gestures from which the waiting hand loosens and sinks.
_MOST_SAG = 0.3  # Of the way to rest.
_OVERLAP = 0.11  # Of the preparation, which is still ending as the stroke starts, so that the hand never halts.
_RETRACTION = 1.3  # Times a travel's natural length, for an arm that was interrupted.
_BRAKING = 0.35  # Seconds in which an arm loses the speed that it had for an earlier plan.
_AHEAD = 0.001  # Seconds of plan that joining needs.

# Repeats differ by up to this much.
_VARIETY = np.zeros(c.ARM_WIDTH)
_VARIETY[c.WRIST] = 0.008
_VARIETY[[c.SWIVEL, c.TWIST, c.FLEX]] = np.radians([3, 4, 3])
_PLAIN: Floats = np.zeros(c.ARM_WIDTH)


class _Leg(NamedTuple):
    """From `free` on, the arm goes from `pose` through an act, or with none to rest. It may be at rest by `down`."""

    free: float
    down: float
    pose: Floats
    act: Act[Stroke] | None
    stray: Floats  # How much of the pose is variety.
    left: Reach | None = None  # What the hand has just done.
    wary: bool = False  # It is among objects, and must find its way out.


def _same(old: Act[Stroke] | None, new: Act[Stroke] | None) -> bool:
    """A reach is the same while its times are, even if its object has moved a little."""
    if old and new and isinstance(old.intent, Reach) and isinstance(new.intent, Reach):
        return old.intent.name == new.intent.name and all(old.times[s] == new.times[s] for s in ("start", "stroke"))
    return old is new


def _close(pose: Floats, other: Floats, tolerance: float) -> bool:
    """As `np.allclose`, which takes five times as long."""
    return bool((abs(pose - other) <= tolerance + 1e-5 * abs(other)).all())


def _patience(act: Act[Stroke]) -> float:
    return max(_FLOW * act.intent.fluidity**2, _CHUNK_FLOW * act.chunked)


class ArmPlan:
    """Planned one gesture at a time as the frames need it, so a change costs the same however much is queued.

    It takes over from the `old` plan. A leg that is under way is kept, unless its act or the arm's `rest` changed.
    """

    def __init__(
        self, agenda: Agenda, side: int, chest_at: ChestAt, old: "ArmPlan | None" = None, *, rest_changed: bool = False
    ) -> None:
        self._side, self._chest_at, self._body, now = side, chest_at, agenda.body, agenda.now
        name, usual = ARM_NAMES[side], resting_arm(agenda.body)
        self._rests = [(-np.inf, -np.inf, usual)]
        self._rests += [
            (start, end, parts.get(name, usual)) for start, end, parts, _ in changes(agenda.of(Holding), [name])
        ]
        self._sight, self._now, self._ways = agenda.sight, now, Ways(agenda.sight, side, chest_at)
        self.load = Load(agenda.of(Stroke), side, agenda.body, agenda.sight, chest_at, now)
        acts = self.load.acts
        self._coming = deque(act for act in acts if act.times["relax"] > now)
        self._legs: deque[_Leg] = deque()
        present = old._planned(np.array([now, now + _AHEAD]))[0] if old else usual
        leg = next((leg for leg in reversed(old._legs) if leg.free <= now), None) if old else None
        reaching = leg is not None and leg.act is not None and isinstance(leg.act.intent, Reach)
        same = leg is not None and _same(leg.act, self._coming[0] if self._coming else None)
        kept = same and (reaching or not rest_changed)
        if leg is None or not kept:
            down = max((act.times["end"] for act in acts if act.times["relax"] <= now), default=now)
            leg = _Leg(now, down, present, None, _PLAIN, None, reaching or bool(leg and leg.wary and leg.down > now))
        self._free, self._down, self._curve = leg.free, leg.down, Curve(leg.pose)
        self._stray, self._left, self._wary = leg.stray, leg.left, leg.wary
        self._tracked: dict[Act[Stroke], Tracked] = {
            act: old._tracked[act] for act in self._coming if old and act in old._tracked
        }
        self._varieties: dict[Act[Stroke], Floats] = {}
        self._extend(now + _AHEAD)
        if old:
            # A hand must be on its object in time.
            due = [act.times["stroke"] - now for act in acts if isinstance(act.intent, Reach)]
            braking = min([_BRAKING, *(max(seconds, _BRAKING / 2) for seconds in due if seconds > 0)])
            self._curve.join(old._curve, now, braking, inherit=kept)

    def holds(self, agenda: Agenda) -> bool:
        """Whether it has the same strokes to make as before, and none that depends on the trunk or the world."""
        load = Load(agenda.of(Stroke), self._side, self._body, self._sight, self._chest_at, agenda.now)
        if load.ever or self.load.ever or any(act.intent.target is not None for act in load.acts):
            return False
        old, new = ([act for act in each.acts if act.times["end"] > agenda.now] for each in (self.load, load))
        return old == new

    def at(self, times: Floats) -> Floats:
        return self.load.steady(self._planned(times), times)

    def forget(self, before: float) -> None:
        self._curve.forget(before)
        while len(self._legs) > 1 and self._legs[1].free <= before:
            self._legs.popleft()

    def _planned(self, times: Floats) -> Floats:
        self._extend(float(times[-1]))
        return self._curve.at(times)

    def _extend(self, until: float) -> None:
        while self._free <= until:
            act = self._coming.popleft() if self._coming else None
            free, down, first = self._free, self._down, not self._legs
            self._legs.append(_Leg(free, down, self._curve.final, act, self._stray, self._left, self._wary))
            if act is None:
                self._wait(self._curve, free, down, np.inf)
                self._free = np.inf
                return
            if reach := act.intent if isinstance(act.intent, Reach) else None:
                self._wait(self._curve, free, down, act.times["start"])
                start = max(act.times["start"], free)
                times, controls = self._ways.reach(reach, act.times, self._curve.final, start, self._left)
            else:
                times, controls = self._stroke(act)
                if first and times[0] <= free:
                    self._curve = Curve(controls[0])
                else:
                    self._wait(self._curve, free, down, act.times["start"], _patience(act))
                    self._prepare(self._curve, act, max(act.times["start"], free), controls[0])
            self._curve.path(times, controls)
            self._left, self._wary = reach, reach is not None
            self._free, self._down, self._stray = act.times["relax"], act.times["end"], self._variety(act)

    def _prepare(self, curve: Curve, act: Act[Stroke], start: float, pose: Floats) -> None:
        way, times = Travel(curve.final, pose, self._body, (self._stray, self._variety(act))), act.times
        ready = min(max(times["ready"], start + way.natural), times["strokeStart"])
        if times["ready"] - start >= way.least:
            ready = times["ready"]
        overlap = min(_OVERLAP * act.intent.fluidity * (ready - start), times["stroke"] - ready)
        way.add_to(curve, start, max(ready + overlap, start + way.least))

    def _wait(self, curve: Curve, free: float, down: float, needed: float, patience: float = 0.0) -> None:
        """Fill the time from `free` until the arm is `needed` again. If it goes to rest, it is there by `down`."""
        carry = self.load.rest(free)
        rests = self._rests if carry is None else [(-np.inf, -np.inf, carry)]
        rest = [pose for start, end, pose in rests if end <= free or start < down - _FLOW][-1]
        if not _close(curve.final, rest, 1e-6):
            way = Travel(curve.final, rest, self._body, (self._stray, 0))
            down = max(down, free + (way.least if down > free else _RETRACTION * way.natural))
            if needed < down + patience:
                if needed - free > _SAG_AFTER and not self._wary:
                    share = _MOST_SAG * min((needed - free) / (down - free), 1)
                    usual = curve.final - self._stray
                    sagged = keep_clear((usual + share * (rest - usual))[None], self._body)[0]
                    Travel(curve.final, sagged, self._body, (self._stray, 0)).add_to(
                        curve, free, needed + _SAG_AFTER / 2
                    )
                    self._stray = _PLAIN
                return
            if self._wary and down > self._now:
                down = min(max(down, free + way.natural), needed)
                curve.path(*self._ways.back(curve.final, rest, free, down, self._left))
            else:
                way.add_to(curve, free, down)
            free, self._stray, self._left = down, _PLAIN, None
        for start, end, pose in rests:
            if end > free - _FLOW and start >= free - _FLOW - (end - start) and not _close(curve.final, pose, 1e-8):
                way, start = Travel(curve.final, pose, self._body), max(start, free)
                end = max(end, start + 1.2 * way.least)
                if end > needed:
                    break
                way.add_to(curve, start, end)
                free = end

    def _stroke(self, act: Act[Stroke]) -> tuple[Floats, Floats]:
        if act.intent.target is None:
            controls = act.intent.arms[self._side] + self._variety(act)
            return stroke_times(act), self.load.gesture(controls, act.times["stroke"])
        known = self._tracked.get(act)
        times, self._tracked[act] = track(act, self._side, self._body, self._sight, self._chest_at, known)
        return times, self._tracked[act][1]

    def _variety(self, act: Act[Stroke]) -> Floats:
        if act.intent.exact or self.load.at(act.times["stroke"]):
            return _PLAIN
        if act not in self._varieties:
            self._varieties[act] = np.random.default_rng(act.seed).uniform(-1, 1, (2, c.ARM_WIDTH))[self._side]
        return self._varieties[act] * _VARIETY
