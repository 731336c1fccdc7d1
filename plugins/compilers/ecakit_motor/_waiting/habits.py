"""Gives the characters acts of their own accord."""

import heapq
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ecakit_core.gesticon import Gesticon
from ecakit_core.plugin import CompilerSettings
from ecakit_motor._intents import Act, Speaking
from ecakit_motor._performer import Performer
from ecakit_motor._waiting.attention import Attention
from ecakit_motor._waiting.engagements import Engagements
from ecakit_motor._waiting.repertoire import Repertoire, fidgets
from ecakit_motor._waiting.rules import rules_with
from ecakit_motor._waiting.surroundings import Surroundings
from ecakit_motor._waiting.voice import Cue, Voice
from ecakit_motor._waiting.waiter import Waiter
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.world import World

_SAME_AUDIENCE = 3.0  # Seconds for which a speaker's listeners are taken to stay where they are.
_NEW_TURN = 2.0  # Seconds of silence after which speech is news.


@dataclass(eq=False)
class _Mind:
    name: str
    engagements: Engagements
    waiter: Waiter
    attention: Attention
    voice: Voice = field(default_factory=Voice)
    audience: Sequence[str] = ()
    gathered: float = -math.inf
    spoken: float = -math.inf
    changed: float = math.inf  # When its engagements did, if it has not taken that in.

    @property
    def due(self) -> float:
        return min(self.changed, self.waiter.due, self.attention.due, self.voice.due)


class Habits:
    """`wake` is called when the clock reaches `due`, whatever the frame rate.

    Each character is woken only when it has something to decide, so a frame costs nothing here.
    """

    def __init__(self, performers: Mapping[str, Performer], world: World, settings: CompilerSettings) -> None:
        self.due = math.inf
        self._minds: dict[str, _Mind] = {}
        self._alarms: list[tuple[float, str]] = []
        self._set: set[tuple[float, str]] = set()
        self._surroundings = Surroundings(world)
        self._stirred = False
        if settings.idle == "none" and not settings.waiting:
            return
        gesticon = Gesticon((*fidgets(), *settings.gestures))
        for name, performer in performers.items():
            repertoire, own = Repertoire(performer.body, gesticon), settings.waiting.get(name)
            for state in own.states if own else ():
                repertoire.check(state, Outlook(world, name, 0.0, ()))
            engagements = Engagements(performer.body)
            waiter = Waiter(performer, engagements, repertoire, rules_with(own), clipped=performer.clips is not None)
            self._minds[name] = mind = _Mind(name, engagements, waiter, Attention(performer, engagements))
            performer.watchers.append(partial(self._engage, mind))
            self._remind(mind)
        world.watchers.append(self._stir)

    def wake(self, now: float) -> None:
        """Must leave `due` later than `now`."""
        if self._stirred:
            self._stirred = False
            self._surroundings.change(now)
        for event, source, witnesses in self._surroundings.stirs(now):
            for name in witnesses:
                self._tell(name, now, event, source)
        while self._alarms and self._alarms[0][0] <= now:
            self._set.remove(alarm := heapq.heappop(self._alarms))
            if (mind := self._minds[alarm[1]]).due <= now:
                mind.changed = math.inf
                mind.engagements.catch_up(now)
                for cue in mind.voice.cues(now):
                    self._voice(mind, now, cue)
                mind.attention.wake(now)
                mind.waiter.wake(now)
                self._remind(mind)
        self.due = min(self._alarms[0][0] if self._alarms else math.inf, self._surroundings.due)

    def undisturbed_until(self, character: str) -> float:
        """When it may next give this character an act, unless another gives it cause."""
        mind = self._minds.get(character)
        return min(mind.waiter.stirring, mind.attention.due) if mind else math.inf

    def hear(self, now: float, character: str, data: str) -> None:
        """An `emit` of this character has delivered its data."""
        for name in (character, *self._surroundings.near(character, now)) if self._minds else ():
            self._tell(name, now, "emit", None if name == character else character, data)

    def _engage(self, mind: _Mind, now: float, added: Sequence[Act[Any]], removed: Collection[Act[Any]]) -> None:
        # A stream goes on through its silences, which are no activity.
        added = [act for act in added if not isinstance(act.intent, Speaking) or act.intent.utterance.phonemes]
        mind.engagements.change(now, added, removed)
        mind.voice.change(now, added, removed)
        mind.attention.give_way(now, added)
        if mind.voice.until < mind.spoken:
            mind.spoken = mind.voice.until
            for other in (mind, *(self._minds[name] for name in mind.audience)):
                other.attention.hush(now, mind.name)
                self._remind(other)
        mind.changed = now
        self._remind(mind)

    def _stir(self, now: float, _: frozenset[str]) -> None:
        self._stirred, self.due = True, min(self.due, now)

    def _tell(self, name: str, now: float, event: str, source: str | None, data: str = "") -> None:
        mind = self._minds[name]
        mind.engagements.catch_up(now)
        mind.waiter.notice(now, event, source, data)
        self._remind(mind)

    def _voice(self, mind: _Mind, now: float, cue: Cue) -> None:
        if cue.kind == "phrase":
            if now > mind.gathered + _SAME_AUDIENCE:
                mind.audience, mind.gathered = self._surroundings.near(mind.name, now), now
            if mind.audience:
                mind.attention.follow(now, mind.name, mind.voice.until, mind.audience)
        for listener in (self._minds[name] for name in mind.audience):
            listener.engagements.catch_up(now)
            if cue.kind == "phrase":
                if now > mind.spoken + _NEW_TURN:
                    listener.waiter.notice(now, "speech", mind.name)
                listener.waiter.notice(now, "speech", mind.name, until=mind.voice.until)
                listener.attention.follow(now, mind.name, mind.voice.until, ())
                self._remind(listener)
            else:
                listener.attention.nod(now, mind.name, cue.value if cue.kind == "accent" else None)
        mind.spoken = mind.voice.until

    def _remind(self, mind: _Mind) -> None:
        alarm = mind.due, mind.name
        if alarm[0] < math.inf and alarm not in self._set:
            self._set.add(alarm)
            heapq.heappush(self._alarms, alarm)
            self.due = min(self.due, alarm[0])
