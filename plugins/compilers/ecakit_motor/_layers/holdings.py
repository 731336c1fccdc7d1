"""What parts of the body hold over time, when temporary behaviors lie over a base that shifts change."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ecakit_core.rotation import Floats
from ecakit_motor._intents import Act, Holding


class Change(NamedTuple):
    """From `start` to `end` the body goes over to `parts`. A part that is missing is at its default.

    `sources` has the act that each part comes from.
    """

    start: float
    end: float
    parts: dict[str, Floats]
    sources: dict[str, Act[Holding]]


def changes(acts: Sequence[Act[Holding]], parts: Collection[str]) -> list[Change]:
    """In order of their starts. The latest temporary behavior has the say on a part, then the latest shift."""
    events = []
    released = 0.0
    for act in sorted(acts, key=lambda act: act.times.get("ready", 0.0)):
        if act.intent.parts.keys().isdisjoint(parts):
            continue
        times, start = act.times, act.times["start"]
        if act.intent.shift:
            events.append((start, 1, times["end"], act))
            continue
        if not act.intent.incidental:
            # It sets out once the one before has let go, if that is in time.
            start = max(start, released) if released < times["ready"] else start
            released = times["relax"]
        events += [(start, 1, times["ready"], act), (times["relax"], 0, times["end"], act)]
    base: dict[str, Act[Holding]] = {}
    held: list[Act[Holding]] = []
    found = []
    for start, begins, end, act in sorted(events, key=lambda event: event[:2]):
        if act.intent.shift:
            base = base | dict.fromkeys(act.intent.parts, act)
        elif begins:
            held.append(act)
        else:
            held.remove(act)
        ranked = sorted(held, key=lambda act: not act.intent.incidental) if len(held) > 1 else held
        state = base | {part: temporary for temporary in ranked for part in temporary.intent.parts}
        found.append(Change(start, end, {part: act.intent.parts[part] for part, act in state.items()}, state))
    # A change that is overtaken by a later one must be over when that one is.
    for n in range(len(found) - 2, -1, -1):
        if found[n].end > found[n + 1].end:
            found[n] = found[n]._replace(end=found[n + 1].end)
    return found
