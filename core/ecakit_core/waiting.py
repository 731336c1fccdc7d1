"""What a character does by itself: how much of each kind of movement, and the rules by which it waits."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from ecakit_core.errors import NOWHERE, Location, unknown

if TYPE_CHECKING:
    from ecakit_core.tomltable import Table

__all__ = ["CHANNELS", "Liveliness", "WaitingRules", "WaitingState", "read_waiting"]

_VERSION = 1
_EVENTS = ("behavior", "speech", "approach", "object", "emit")
_LOOKS = ("left", "right", "up", "down", "upleft", "upright", "downleft", "downright", "source")
_LONGEST = 10_000  # Seconds; also the greatest weight.
_RANGES = {
    "after": (0, _LONGEST),
    "weight": (0, _LONGEST),
    "late_weight": (0, _LONGEST),
    "seconds": (1, 600),
    "amount": (0, 1),
    "angle": (0, 80),
}


@dataclass(frozen=True, slots=True)
class Liveliness:
    """The level of each channel of automatic movement, from 0 (off) to 1."""

    blink: float = 1.0
    breath: float = 1.0
    sway: float = 1.0
    weight: float = 1.0
    saccades: float = 1.0
    states: float = 1.0
    listening: float = 1.0
    accents: float = 1.0
    clip: float = 1.0


CHANNELS = tuple(field.name for field in fields(Liveliness))


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingState:
    """Lasts about `seconds`, with one each of `pose`, `gesture` and `face`, and glances in the `look` directions.

    It may be chosen once nothing has happened for `after` seconds. Its `weight` then goes over to `late_weight` as
    patience runs out. One with events in `on` is only chosen at those.
    """

    name: str
    after: float = 0.0
    weight: float = 1.0
    late_weight: float = 1.0
    seconds: float = 6.0
    on: tuple[str, ...] = ()
    pose: tuple[str, ...] = ()
    gesture: tuple[str, ...] = ()
    face: tuple[str, ...] = ()
    amount: float = 0.4
    look: tuple[str, ...] = ()
    angle: float = 20.0
    location: Location = NOWHERE


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingRules:
    """They extend a compiler's own rules, state by state, unless they `replace` its states. None keeps its value.

    `calm` is the seconds after any activity in which no state starts, and `patience` those until it has run out.
    `events` has, for each kind, the share of the time waited that it makes a character forget.
    """

    states: tuple[WaitingState, ...] = ()
    replace: bool = False
    calm: float | None = None
    patience: float | None = None
    events: tuple[tuple[str, float], ...] = ()


def read_waiting(document: Table, *, located: bool = True) -> WaitingRules:
    """Raises `InputError`. Finding the line of each state is slow, so rules that are trusted need not be `located`."""
    if (version := document.number("version", _VERSION)) != _VERSION:
        cause = f"these rules are version {version:g}, and this ecakit reads version {_VERSION}"
        raise document.error(cause, "version")
    document.allow("version", "builtin", "calm", "patience", "events", "states")
    events = document.table("events")
    events.allow(*_EVENTS)
    return WaitingRules(
        states=tuple(_state(name, table, located) for name, table in document.tables("states")),
        replace=document.choice("builtin", ("extend", "replace")) == "replace",
        calm=_within(document, "calm", 0, _LONGEST) if "calm" in document else None,
        patience=_within(document, "patience", 0, _LONGEST) if "patience" in document else None,
        events=tuple((kind, _within(events, kind, 0, 1)) for kind in _EVENTS if kind in events),
    )


def _state(name: str, table: Table, located: bool) -> WaitingState:
    table.allow(*_RANGES, "on", "pose", "gesture", "face", "look")
    numbers = {key: _within(table, key, *limits) for key, limits in _RANGES.items() if key in table}
    on, look = (tuple(each.lower() for each in table.texts(key)) for key in ("on", "look"))
    for event in on:
        if event not in _EVENTS[1:] and not event.startswith("emit:"):
            raise table.error(unknown("event", event, _EVENTS[1:]), "on")
    for way in look:
        if way not in _LOOKS:
            raise table.error(unknown("direction", way, _LOOKS), "look")
    if "source" in look and not on:
        raise table.error('"source" is what caused an event; name the event, as in on = "object"', "look")
    numbers.setdefault("late_weight", numbers.get("weight", 1.0))
    return WaitingState(
        name=name.lower(),
        on=on,
        pose=tuple(table.texts("pose")),
        gesture=tuple(table.texts("gesture")),
        face=tuple(table.texts("face")),
        look=look,
        location=table.location() if located else NOWHERE,
        **numbers,
    )


def _within(table: Table, key: str, low: float, high: float) -> float:
    if not low <= (value := table.number(key, low)) <= high:
        raise table.error(f"{key} must be from {low:g} to {high:g}, not {value:g}", key)
    return value
