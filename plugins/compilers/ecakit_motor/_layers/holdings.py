"""What parts of the body hold over time, when temporary behaviors lie over a base that shifts change."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ecakit_core.rotation import Floats
from ecakit_motor._intents import Act, Holding


class Change(NamedTuple):
    """From `start` to `end` the body goes over to `parts`. A part that is missing is at its default."""

    start: float
    end: float
    parts: dict[str, Floats]


def changes(acts: Sequence[Act[Holding]], parts: Collection[str]) -> list[Change]:
    """In order of their starts. The latest temporary behavior has the say on a part, then the latest shift."""
    events = []
    for act in acts:
        if not act.intent.parts.keys().isdisjoint(parts):
            times = act.times
            events.append((times["start"], 1, times["end" if act.intent.shift else "ready"], act))
            if not act.intent.shift:
                events.append((times["relax"], 0, times["end"], act))
    base: dict[str, Floats] = {}
    held: list[Act[Holding]] = []
    found = []
    for start, begins, end, act in sorted(events, key=lambda event: event[:2]):
        if act.intent.shift:
            base = {**base, **act.intent.parts}
        elif begins:
            held.append(act)
        else:
            held.remove(act)
        state = base
        for temporary in held:
            state = {**state, **temporary.intent.parts}
        found.append(Change(start, end, state))
    # A change that is overtaken by a later one must be over when that one is.
    for n in range(len(found) - 2, -1, -1):
        found[n] = found[n]._replace(end=min(found[n].end, found[n + 1].end))
    return found
