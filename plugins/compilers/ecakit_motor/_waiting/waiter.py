"""One character's way from attentive to impatient."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random

from ecakit_core.waiting import WaitingState
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.sketch import ARM_NAMES
from ecakit_motor._waiting.doings import Doings
from ecakit_motor._waiting.enactment import Enactment
from ecakit_motor._waiting.engagements import Engagements
from ecakit_motor._waiting.repertoire import Repertoire
from ecakit_motor._waiting.rules import REMEMBERED, Rules

# Seconds.
_CLEARANCE = 1.5  # Before an intended act that is known of, so that the arms are down in time.
_WORTHWHILE = 6.0  # The least time before one in which a state is begun.
_BETWEEN = (0.8, 4.0)  # From one state to the next.
_STAGGER = 2.5  # The most that is added to the calm, so that characters do not set out together.
_STARTLED = 1.5  # After one reaction, in which there is no other.
_JADED = (5.0, 16.0)  # After one reaction, in which the same cause brings no other.


class Waiter:
    """One with an idle clip has that for its way of waiting, and is `clipped`."""

    def __init__(
        self, performer: Performer, engagements: Engagements, repertoire: Repertoire, rules: Rules, *, clipped: bool
    ) -> None:
        self._performer, self._engagements, self._repertoire, self._rules = performer, engagements, repertoire, rules
        self._level = 0.0 if clipped else performer.temperament.levels.states
        self._random, self._doings = Random(f"waiting {performer.temperament.seed}"), Doings(performer)
        self._recent: deque[str] = deque(maxlen=REMEMBERED)
        self._since = self._active = 0.0  # From when it has waited, and when it last did anything intended.
        self._until = 0.0  # The end of the present state.
        self._reacted = self._jaded = -math.inf
        self._cause: str | None = None
        self._reacting = self._engaged = False
        self._next = rules.calm + self._random.uniform(0, _STAGGER)
        self.due = self._next if self._level else math.inf

    @property
    def stirring(self) -> float:
        """When it may next change the body's plan. While a script plays it only keeps watch."""
        return math.inf if self._engaged else self.due

    def wake(self, now: float) -> None:
        """Also whenever its engagements have changed."""
        if not self._level:
            return
        acts = self._engagements.acts
        if self._engagements.ended > self._active:
            self._active = self._engagements.ended
            self._calm_down(self._active, self._rules.events["behavior"])
        giving_way = min((act.times["start"] for act in acts), default=math.inf) - _CLEARANCE
        self._engaged = giving_way <= now
        if self._engaged:
            self._stop(now)
            self.due = min(act.times["end"] for act in acts)
            return
        if self._next <= now < giving_way - _WORTHWHILE:
            states = [state for state in self._rules.states if not state.on]
            self._begin(now, states if self._random.random() < self._level else [], None)
        self.due = min(self._next, giving_way) if self._next > now else giving_way

    def notice(self, now: float, event: str, source: str | None, data: str = "", until: float | None = None) -> None:
        """With `until`, the event goes on that long and is no longer news."""
        if not self._level:
            return
        if share := self._rules.events[event]:
            if not self._reacting:
                self._stop(now)
            self._calm_down(until or now, share)
        stale = source == self._cause and not data and now < self._jaded
        fresh = until is None and not stale and now > self._reacted + _STARTLED
        if fresh and not self._engagements.during(now, now + _CLEARANCE):
            states = self._rules.reactions(event, data)
            if states and self._random.random() < self._level:
                calm = self._next
                if self._begin(now, states, source):
                    self._reacted, self._cause, self._reacting = now, source, True
                    self._jaded = now + self._random.uniform(*_JADED)
                self._next = max(self._next, calm)
        self.due = now

    def _calm_down(self, time: float, share: float) -> None:
        self._since = max(self._since, time - (time - self._since) * (1 - share))
        if self._next < time + self._rules.calm:
            self._next = time + self._rules.calm + self._random.uniform(0, _STAGGER)

    def _stop(self, now: float) -> None:
        self._doings.drop(now)
        if self._until > now:
            self._until, self._next = now, now + _BETWEEN[0]

    def _begin(self, now: float, states: Sequence[WaitingState], source: str | None) -> bool:
        taken, states, begun = self._taken(now), list(states), False
        while "clip" not in taken and not begun:
            if not (state := self._rules.choose(states, max(now - self._since, 0), self._recent, self._random)):
                break
            try:
                acts, until = Enactment(state, self._performer, self._repertoire, taken, self._random).acts(now, source)
            except Refusal:
                states.remove(state)
                continue
            self._doings.drop(now)
            self._doings.add(now, acts)
            self._recent.appendleft(state.name)
            self._until, self._reacting, begun = until, False, True
        self._next = max(self._until, now) + self._random.uniform(*_BETWEEN) + (0 if begun else _WORTHWHILE)
        return begun

    def _taken(self, now: float) -> set[str]:
        sight, taken = self._performer.sight, set(self._engagements.kept)
        situation = sight.world.at(now)
        holders = (thing.holder for thing in situation.things.values() if thing.holder)
        taken |= {ARM_NAMES[side] for each in holders if each.character == sight.character for side in each.sides}
        posture = situation.spots[sight.character].posture
        if posture != "STANDING":
            taken |= {"pose", "feet"}
        if posture not in ("STANDING", "SITTING"):
            taken |= {*ARM_NAMES, "gaze"}
        return taken
