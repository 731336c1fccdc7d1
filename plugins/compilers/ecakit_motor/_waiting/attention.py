"""Whom a character looks at in a conversation, and how it nods along."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ecakit_core.behavior import Head
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._intents import Act, Aim, Holding, Nodding, Speaking, Stroke
from ecakit_motor._performer import Performer
from ecakit_motor._sketch.gaze import bearing, look
from ecakit_motor._sketch.head import sketch_head
from ecakit_motor._waiting.doings import Doings, glance
from ecakit_motor._waiting.enactment import IN_VIEW
from ecakit_motor._waiting.engagements import Engagements, is_gaze


class _Manner(NamedTuple):
    """Seconds of a look at the other and of one away, and the chance of the second after the first."""

    toward: tuple[float, float]
    away: tuple[float, float]
    averts: float


# A speaker looks away more than a listener does.
_LISTENER, _SPEAKER = _Manner((3.0, 6.5), (0.5, 1.1), 0.75), _Manner((2.0, 4.5), (0.7, 1.5), 0.8)
_AVERTED = np.radians([11, 19])
_HEAD_AVERTS = 0.3  # Of the eyes' way.
_FACED, _CAMERA_FACED, _AHEAD = np.radians([65, 40, 30])  # To either side. One who is `_AHEAD` gets a third as much.
_AT_THE_FACE = 0.15  # Meters below the shoulder from which a wrist that touches something may be at the head.

# Seconds.
_REACTION, _LINGERING = (0.1, 0.5), (1.8, 3.2)
_OVERLAP = 0.02  # Of one look and the next, so that the eyes do not pass by the viewer.
_STARE = 5.0  # From which a look is sure to be followed by one away.
_REPLY = 4.0  # After another's last word, within which one who begins to speak is taken to answer.
_NOD_DELAY, _BETWEEN_NODS = (0.0, 0.35), 0.7

_EAGERNESS = (0.6, 0.95)  # A character's own chance of nodding at a pause,
_AT_ACCENT = 0.4  # and the factor on it at the strongest accent.
_NOD_SIZE, _NOD_TEMPO, _VARIETY = (0.24, 0.4), (0.95, 1.4), (0.75, 1.2)
_REPETITIONS = (1, 1, 1, 2, 2, 3)


class Attention:
    def __init__(self, performer: Performer, engagements: Engagements) -> None:
        self._performer, self._engagements = performer, engagements
        self._level = performer.temperament.levels.listening
        self._random = random = Random(f"listening {performer.temperament.seed}")
        self._eagerness, self._size, self._tempo = (random.uniform(*r) for r in (_EAGERNESS, _NOD_SIZE, _NOD_TEMPO))
        self._looks, self._nods = Doings(performer), Doings(performer)
        self._speaker: str | None = None  # Who has the floor, perhaps itself,
        self._spoken = self._until = -math.inf  # until when, and until when it is attended to.
        self._audience: Sequence[str] = ()
        self._heard: str | None = None  # The last other speaker, for as long as this one is answering.
        self._next, self._averting, self._nodded = math.inf, False, -math.inf
        self._met = -math.inf  # When the present stretch of looking began.
        self.due = math.inf

    def follow(self, now: float, speaker: str, until: float, audience: Sequence[str]) -> None:
        """A phrase has begun. Its own comes first, and then that of whoever already has the floor."""
        own = speaker == self._performer.sight.character
        if not self._level or (not own and speaker != self._speaker and now < self._spoken):
            return
        if not own or now > self._spoken + _REPLY:
            self._heard = None if own else speaker
        if speaker != self._speaker:
            self._speaker, self._averting = speaker, False
            self._next = now if own else now + self._random.uniform(*_REACTION)
        self._spoken, self._audience = until, audience
        self._until = until + self._random.uniform(*_LINGERING)
        self.due = min(self._next, self._until)

    def hush(self, now: float, speaker: str) -> None:
        """Its speech was cut short."""
        if speaker == self._speaker and self._spoken > now:
            self._spoken, self._until = now, now + self._random.uniform(*_LINGERING)
            self.due = min(self._next, self._until)

    def give_way(self, now: float, added: Sequence[Act[Any]]) -> None:
        if self._speaker and any(self._keeps_head(act) for act in added):
            self.due = self._next = now
        if any(isinstance(act.intent, Nodding | Speaking) and act.times["start"] < self._nodded for act in added):
            self._nods.drop(now)

    def nod(self, now: float, speaker: str, accent: float | None) -> None:
        """Perhaps, at a pause or at an accent of this strength."""
        random = self._random
        if speaker != self._speaker or now < self._nodded + _BETWEEN_NODS:
            return
        if random.random() > self._eagerness * (1 if accent is None else _AT_ACCENT * (0.4 + 0.6 * accent)):
            return
        amount = self._level * self._size * random.uniform(*_VARIETY) * (1 if accent is None else 0.7)
        repetition = random.choice(_REPETITIONS) if accent is None else 1
        sketch = sketch_head(Head(id="nod", lexeme="NOD", amount=amount, repetition=repetition))
        start = now + random.uniform(*_NOD_DELAY)
        times = {sync: start + self._tempo * time for sync, time in sketch.natural_times(0).items()}
        if self._heeds(speaker, now, times["end"]):
            self._nods.add(now, [Act(sketch.intent, times, random.getrandbits(32))] if sketch.intent else [])
            self._nodded = times["end"]

    def wake(self, now: float) -> None:
        if self._speaker and now >= self._until:
            self._looks.drop(now)
            self._speaker, self._next, self._until = None, math.inf, math.inf
        elif self._speaker and now >= self._next:
            self._next = self._look(now, self._speaker)
        self.due = min(self._next, self._until) if self._speaker else math.inf

    def _look(self, now: float, speaker: str) -> float:
        """Returns the time for the next."""
        random, sight = self._random, self._performer.sight
        manner = _SPEAKER if speaker == sight.character else _LISTENER
        averting = self._averting and (random.random() < manner.averts or now > self._met + _STARE)
        end = now + random.uniform(*(manner.away if averting else manner.toward))
        if not self._averting:
            self._met = now
        self._averting = False
        rivals = [act.times for act in self._engagements.during(now, end) if self._keeps_head(act)]
        if waits := [times["end"] for times in rivals if times["start"] <= now + _OVERLAP]:
            self._looks.drop(now)
            return min(waits)
        target = self._addressee(now) if manner is _SPEAKER else speaker
        toward = bearing(sight.see(target or "camera", now), self._performer.body)
        kept = "gaze" in self._engagements.kept or sight.spot(now).posture == "LYING"
        if not target or kept or abs(toward[0]) > IN_VIEW:
            self._looks.drop(now)
            return end
        end = min([end, *(times["start"] for times in rivals)])
        way = random.uniform(-0.3, math.pi + 0.3)  # To the side or down, and seldom a little up.
        offset = random.uniform(*_AVERTED) * np.array([math.cos(way), 0.7 * math.sin(way)])
        parts = partial(_averted, offset=offset) if averting else look
        self._looks.drop(now, lasting=_OVERLAP)
        self._looks.add(now, [glance(Holding(parts(toward), incidental=True, aim=Aim(target, parts)), now, end)])
        self._averting = not averting
        return max(end - _OVERLAP, now + _OVERLAP / 2)

    def _addressee(self, now: float) -> str | None:
        """Whom it answers, else one of those whom it faces. None for the camera alone, where the eyes rest anyway."""
        sight, body = self._performer.sight, self._performer.body
        if self._heard and abs(bearing(sight.see(self._heard, now), body)[0]) < IN_VIEW:
            return self._heard
        yaws = {name: abs(bearing(sight.see(name, now), body)[0]) for name in (*self._audience, "camera")}
        faced = {name: yaw for name, yaw in yaws.items() if yaw < (_CAMERA_FACED if name == "camera" else _FACED)}
        if not faced.keys() - {"camera"}:
            return None
        return self._random.choices(list(faced), [math.exp(-((yaw / _AHEAD) ** 2)) for yaw in faced.values()])[0]

    def _heeds(self, speaker: str, start: float, end: float) -> bool:
        """Whether its head is free to nod, and no script has it look elsewhere."""
        acts = self._engagements.during(start, end)
        if any(not isinstance(act.intent, Holding) for act in acts):
            return False
        gazes = [act.intent for act in acts if is_gaze(act)] or [self._engagements.kept.get("gaze")]
        if gazes != [None]:
            return all(gaze and gaze.aim and gaze.aim.target == speaker for gaze in gazes)
        return bool(abs(bearing(self._performer.sight.see(speaker, start), self._performer.body)[0]) < IN_VIEW)

    def _keeps_head(self, act: Act[Any]) -> bool:
        """Whether a look would be in its way. A gaze that is meant for a while lies over a look by itself."""
        match intent := act.intent:
            case Holding():
                return bool(intent.clips) or (is_gaze(act) and (intent.shift or intent.incidental))
            case Stroke():
                high = self._performer.body.shoulder[1] - _AT_THE_FACE
                return intent.exact and any(arm[:, c.WRIST][:, 1].max() > high for arm in intent.arms.values())
        return not isinstance(intent, Speaking | Nodding)


def _averted(toward: Floats, offset: Floats) -> Mapping[str, Floats]:
    return {**look(toward, _HEAD_AVERTS * offset), "eyes": look(toward, offset)["eyes"]}
