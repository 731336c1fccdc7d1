"""The acts that one state of waiting comes to. No two are quite alike."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from ecakit_core.behavior import Mode
from ecakit_core.waiting import WaitingState
from ecakit_motor import _controls as c
from ecakit_motor._expressions import named_weights
from ecakit_motor._intents import Act, Aim, Holding, Stroke
from ecakit_motor._layers.strokes import looks_of
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.gaze import bearing, look
from ecakit_motor._sketch.sketch import ARM_NAMES
from ecakit_motor._waiting.doings import glance
from ecakit_motor._waiting.repertoire import TAP, Repertoire
from ecakit_motor._waiting.tapping import tapping
from ecakit_motor._world.outlook import Outlook

IN_VIEW = np.radians(105)  # To either side: as far as a character looks of its own accord.

# Ranges to draw from: factors on what a state says,
_LENGTH, _SIZE = (0.65, 1.4), (0.7, 1.2)
_SLOWER = (1.1, 1.45)  # and on a gesture's times, for a fidget is lazier than a gesture that is meant.
# Seconds.
_SETTLING = (1.15, 1.6)  # Into a pose, or out of it.
_OTHER_ARM = 0.2  # The most by which one arm is later than the other.
_GLANCE, _BETWEEN_GLANCES, _REACTION = (1.0, 2.8), (0.8, 3.0), (0.15, 0.35)
_FACE_ONSET, _LONGEST_FACE = 0.7, 7.0

_ONWARD = 0.5  # The chance that a glance goes straight on to the next.
_WITH_THE_HIPS = 0.6  # As far as an arm hangs, it goes along when the weight shifts. A hand at the hips must.
_ASKEW = np.radians(4)
_UPWARD = 0.6  # Eyes go less far up and down than sideways.
_NEARNESS = 1 / 4  # Of what is glanced at, in 1 / meters.
_WAYS = {"left": (1, 0), "right": (-1, 0), "up": (0, -1), "down": (0, 1)}
_HANDS: tuple[Mode | None, ...] = (None, None, "LEFT_HAND")


@dataclass(frozen=True)
class Enactment:
    """`taken` are the parts that scripts have: the arms by name, `gaze`, `face` and `feet`."""

    state: WaitingState
    performer: Performer
    repertoire: Repertoire
    taken: Collection[str]
    random: Random

    def acts(self, now: float, source: str | None) -> tuple[list[Act[Any]], float]:
        """With the time at which they are over. Raises `Refusal` if the state's pose or gesture cannot be had now."""
        state, random, sight = self.state, self.random, self.performer.sight
        outlook = Outlook(sight.world, sight.character, now, sight.world.deeds)
        end = now + state.seconds * random.uniform(*_LENGTH)
        settling = random.uniform(*_SETTLING) if state.pose else 0.0
        acts: list[Act[Any]] = self._gesture(now + settling, end, outlook) if state.gesture else []
        end = max([end, *(act.times["end"] + settling for act in acts)])
        if state.pose:
            acts += self._pose(now, end := max(end, now + 2 * (settling + _OTHER_ARM)), settling, outlook)
        if state.look and "gaze" not in self.taken:
            # A hand at the face does not follow the head, and a gesture may have a look of its own.
            busy = [act for act in acts if isinstance(act.intent, Stroke) and (act.intent.arms or act.intent.looks)]
            acts += self._glances(max([now, *(act.times["end"] for act in busy)]), end, source)
        if state.face and "face" not in self.taken:
            acts.append(self._face(now, end))
        return acts, end

    def _gesture(self, start: float, end: float, outlook: Outlook) -> list[Act[Any]]:
        name = self.random.choice(self.state.gesture)
        if name.lower() == TAP:
            self._need(["feet"])
            return [*tapping(self.performer.temperament, start, end, self.random)]
        sketch = self.repertoire.gesture(name, self.random.choice(_HANDS), outlook)
        stroke = sketch.intent
        assert isinstance(stroke, Stroke)
        self._need([*(ARM_NAMES[side] for side in stroke.arms), *(["gaze"] if stroke.looks else [])])
        if "face" in self.taken:
            stroke = replace(stroke, along=stroke.along.copy())
            stroke.along[:, c.FACE] = 0
        slower = self.random.uniform(*_SLOWER)
        times = {sync: start + slower * time for sync, time in sketch.natural_times(0).items()}
        if stroke.arms and not self.state.pose:  # The hand stays for what is left of the state.
            spare = max(end - times["end"], 0)
            times["relax"], times["end"] = times["relax"] + spare, times["end"] + spare
        act = Act(stroke, times, self.random.getrandbits(32))
        return [act, *looks_of(act)]

    def _pose(self, start: float, end: float, settling: float, outlook: Outlook) -> Iterator[Act[Holding]]:
        parts = self.repertoire.pose(self.random.choice(self.state.pose), self.random.choice(_HANDS), outlook)
        self._need([*parts, "pose"])
        for part in parts:
            value = parts[part].copy()
            if value[c.WRIST][1] < self.performer.body.place("vt10")[1]:
                value[c.HANG] = _WITH_THE_HIPS
            first, last = start + self.random.uniform(0, _OTHER_ARM), end - self.random.uniform(0, _OTHER_ARM)
            times = {"start": first, "ready": first + settling, "relax": last - settling, "end": last}
            yield Act(Holding({part: value}, incidental=True), times, 0)

    def _glances(self, start: float, end: float, source: str | None) -> Iterator[Act[Holding]]:
        random, last = self.random, None
        ways = [way for way in self.state.look if way != "source"]
        if source and "source" in self.state.look:
            toward = bearing(self.performer.sight.see(source, start), self.performer.body)
            if abs(toward[0]) < IN_VIEW and (start := start + random.uniform(*_REACTION)) < end:
                yield glance(Holding(look(toward), incidental=True, aim=Aim(source, look)), start, end)
            return
        start += random.uniform(*_REACTION)
        while ways and start + _GLANCE[0] < end:
            last = random.choice([way for way in ways if way != last] or ways)
            way = np.sum([step for name, step in _WAYS.items() if name in last], 0) * [1, _UPWARD]
            turn = way * np.radians(self.state.angle) * random.uniform(*_SIZE)
            toward = np.array([*(each + random.uniform(-_ASKEW, _ASKEW) for each in turn), _NEARNESS])
            relax = min(start + random.uniform(*_GLANCE), end)
            yield glance(Holding(look(toward), incidental=True), start, relax)
            # Setting out just before the last lets go, it does not pass by the viewer.
            start = relax - 0.01 if random.random() < _ONWARD else relax + random.uniform(*_BETWEEN_GLANCES)

    def _face(self, start: float, end: float) -> Act[Holding]:
        weights = np.sum([named_weights(name) for name in self.random.choice(self.state.face).split()], 0)
        weights = np.minimum(weights * self.state.amount * self.random.uniform(*_SIZE), 1)
        length = min(end - start, _LONGEST_FACE)
        start += self.random.uniform(0, end - start - length)
        onset = min(_FACE_ONSET, length / 3)
        times = {"start": start, "attackPeak": start + onset, "relax": start + length - onset, "end": start + length}
        return Act(Holding({"face": weights}, incidental=True), times, 0)

    def _need(self, parts: Collection[str]) -> None:
        if any(part in self.taken for part in parts):
            raise Refusal("a script has that part of the body")
