"""One character's automatic behavior: when each rule of its state acts."""

import itertools
from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from ecakit._talk.rules import Choice, Rule, rules
from ecakit_core.behavior import Block
from ecakit_core.plugin import Compiler

MARK = "_auto-"  # Starts the id of every automatic block.

_AHEAD = 0.25  # Seconds early that a behavior is submitted, so that one look passes straight into the next.
_REACTION = (0.12, 0.4)  # Seconds from the user's pause to a backchannel.
_LEAST_GAP = 0.6  # Seconds after one backchannel in which a pause brings no other of its kind.
_PATIENCE = 2.0  # Times the usual rest, while waiting for a user who is known to be talking to pause.


@dataclass(slots=True)
class _Turn:
    """A rule's next time, its last choice, and when that lets go."""

    due: float
    last: Choice | None = None
    free: float = float("-inf")


class Habits:
    """`level`, from 0 to 1, is the size of its nods and expressions."""

    def __init__(self, character: str, seed: int, compiler: Compiler, level: float) -> None:
        self._character, self._compiler, self._level = character, compiler, level
        self._random = Random(f"{seed} {character}")
        self._numbers = itertools.count(1)
        self.state = "idle"
        self._turns: dict[Rule, _Turn] = {}
        self._playing: dict[str, str] = {}  # Parts by block.
        self._talking: bool | None = None  # The user, if known.

    def act(self, state: str, now: float, taken: Collection[str]) -> None:
        """`taken` are the parts that intended behavior has."""
        if state != self.state:
            self.stop()
            self.state, self._talking = state, self._talking or None
            self._turns = {rule: _Turn(now + self._first(rule)) for rule in rules().get(state, ())}
        # The arms go first, as they may change what the gaze does.
        for rule, turn in sorted(self._turns.items(), key=lambda item: not item[0].steadies_head):
            if rule.part in taken:
                if turn.due < now + _AHEAD or turn.free > now:
                    turn.due, turn.free, turn.last = now + self._first(rule), now, None
            elif turn.due < now + _AHEAD:
                self._perform(rule, turn, now)

    def hear(self, now: float, *, talking: bool) -> None:
        if talking == self._talking:
            return
        self._talking = talking
        for rule, turn in self._turns.items():
            if not rule.at_pause:
                continue
            if not talking and now > turn.free + _LEAST_GAP and self._random.random() < rule.at_pause:
                turn.due = now + self._random.uniform(*_REACTION)
            else:
                turn.due = max(now, turn.free) + self._rest(rule)

    def stop(self, parts: Collection[str] | None = None) -> None:
        for block, part in list(self._playing.items()):
            if parts is None or part in parts:
                del self._playing[block]
                self._compiler.interrupt(block)

    def ended(self, block: str) -> None:
        self._playing.pop(block, None)

    def _perform(self, rule: Rule, turn: _Turn, now: float) -> None:
        start = max(turn.due, now)
        turn.last = rule.choose(self._random, turn.last)
        steadied = any(other.steadies_head and each.free > start for other, each in self._turns.items())
        choice = replace(turn.last, gaze="EYES") if steadied and turn.last.gaze else turn.last
        behavior, seconds = choice.draw(self._random, start - now, self._level)
        turn.free = start + seconds
        turn.due = turn.free + self._rest(rule)
        name = f"{MARK}{self._character}-{next(self._numbers)}"
        self._playing[name] = rule.part
        self._compiler.submit(Block(name, (behavior,), character=self._character))
        if rule.steadies_head:
            self.stop({"gaze"})
            for other, each in self._turns.items():
                if other.part == "gaze":
                    each.due = now

    def _first(self, rule: Rule) -> float:
        return self._rest(rule) if rule.at_pause and self._talking is not None else self._random.uniform(*rule.first)

    def _rest(self, rule: Rule) -> float:
        rest = self._random.uniform(*rule.rest)
        if not rule.at_pause or self._talking is None:
            return rest
        if rule.part == "head" and not self._talking:
            return float("inf")  # Nobody nods at silence.
        return _PATIENCE * sum(rule.rest) / 2 + rest
