"""The built-in rules for waiting with a user's over them, and the choice of a state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from ecakit_core.source import Source
from ecakit_core.tomltable import Table
from ecakit_core.waiting import WaitingRules, WaitingState, read_waiting
from ecakit_motor._tables import DATA

_AGAIN = (0.02, 0.15, 0.3, 0.5, 0.7)  # Factors on the weight of the last state, the one before it, and so on.
REMEMBERED = len(_AGAIN)


@dataclass(frozen=True)
class Rules:
    states: tuple[WaitingState, ...]
    calm: float
    patience: float
    events: Mapping[str, float]

    def reactions(self, event: str, data: str) -> list[WaitingState]:
        """States that wait for words in an emit's data come before those that wait for any."""
        text = data.lower()
        worded = [s for s in self.states if any(on.startswith("emit:") and on[5:].strip() in text for on in s.on)]
        return (event == "emit" and worded) or [state for state in self.states if event in state.on]

    def choose(
        self, states: Sequence[WaitingState], waited: float, recent: Sequence[str], random: Random
    ) -> WaitingState | None:
        """`recent` are the names of the last states, the latest first."""
        weights = []
        for state in states:
            spent = min((waited - state.after) / max(self.patience - state.after, 1e-9), 1)
            weight = state.weight + spent * (state.late_weight - state.weight) if spent >= 0 else 0
            weights.append(weight * _AGAIN[recent.index(state.name)] if state.name in recent else weight)
        return random.choices(states, weights)[0] if sum(weights) > 0 else None


@cache
def rules_with(own: WaitingRules | None) -> Rules:
    usual, own = _built_in(), own or WaitingRules()
    states = {state.name: state for state in (*(() if own.replace else usual.states), *own.states)}
    calm = usual.calm if own.calm is None else own.calm
    patience = usual.patience if own.patience is None else own.patience
    return Rules(tuple(states.values()), calm or 0, patience or 0, dict(usual.events + own.events))


@cache
def _built_in() -> WaitingRules:
    source = Source((DATA / "waiting.toml").read_text(encoding="utf-8"), "waiting.toml")
    return read_waiting(Table.parse(source), located=False)
