"""The rules of states.toml, and the behaviors that are drawn from them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from ecakit_core.behavior import Behavior, Direction, Expression, Face, Gaze, Gesture, Head, Influence, SyncRef, Tie

_Range = tuple[float, float]
_HEAD_SECONDS = 1.0  # About what a nod takes; its timing is left to the compiler.


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """One of `gaze`, `head`, `face` and `gesture` says what it is. `hold` counts from its start to its relax."""

    weight: float
    repeat: bool = False
    gaze: Influence | None = None
    toward: tuple[Direction, ...] = ("RIGHT",)
    angle: _Range = (0, 0)
    head: str = ""
    repetition: int = 1
    face: tuple[str, ...] = ()
    amount: _Range = (0, 0)
    gesture: str = ""
    hold: _Range = (0, 0)

    def draw(self, random: Random, delay: float, level: float) -> tuple[Behavior, float]:
        """A behavior that starts `delay` into its block, and the seconds from then until it lets go."""
        amount, hold = level * random.uniform(*self.amount), random.uniform(*self.hold)
        start = Tie("start", SyncRef(offset=delay))
        held = start, Tie("relax", SyncRef(offset=delay + hold))
        if self.head:
            nod = Head(id="head", lexeme=self.head, amount=amount, repetition=self.repetition, ties=(start,))
            return nod, _HEAD_SECONDS
        if self.face:
            return Face(id="face", parts=tuple(map(Expression, self.face)), amount=amount, ties=held), hold
        if self.gesture:
            return Gesture(id="gesture", lexeme=self.gesture, ties=held), hold
        angle, way = random.uniform(*self.angle), random.choice(self.toward)
        gaze = Gaze(id="gaze", target="user", influence=self.gaze, offset_angle=angle, offset_direction=way, ties=held)
        return gaze, hold


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Rule:
    part: str
    first: _Range
    rest: _Range
    choices: tuple[Choice, ...]
    at_pause: float = 0.0
    steadies_head: bool = False

    def choose(self, random: Random, last: Choice | None) -> Choice:
        """A rule that never rests opens with a choice that may repeat, if it has one: that is its home."""
        choices = [choice for choice in self.choices if choice is not last or choice.repeat]
        if last is None and not any(self.rest):
            choices = [choice for choice in choices if choice.repeat] or choices
        return random.choices(choices, [choice.weight for choice in choices])[0]


@cache
def rules() -> dict[str, tuple[Rule, ...]]:
    """By state."""
    table = tomllib.loads((files("ecakit._talk") / "states.toml").read_text(encoding="utf-8"))
    return {
        state: tuple(Rule(**row | {"choices": tuple(Choice(**each) for each in row["choices"])}) for row in rows)
        for state, rows in table.items()
    }
