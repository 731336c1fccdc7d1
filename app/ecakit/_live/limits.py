"""Holding requests to what a live realizer takes."""

import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from ecakit_core.behavior import Behavior, Constraint, Emit, Script, Speech
from ecakit_core.errors import InputError
from ecakit_core.limits import LiveLimit

_SECONDS = ("offset", "duration", "delay", "hold", "time")
_COUNTS = ("repetition", "number")


def check_size(text: str, what: str = "script") -> None:
    if len(text) > LiveLimit.SCRIPT:
        raise InputError(f"the {what} has {len(text):,} characters and may have {LiveLimit.SCRIPT:,}; send it in parts")


def check_text(text: str) -> None:
    if len(text) > LiveLimit.TEXT:
        raise InputError(f"a piece of text may have {LiveLimit.TEXT:,} characters, not {len(text):,}; send it in parts")


def check_audio(seconds: float) -> None:
    if seconds > LiveLimit.AUDIO:
        raise InputError(
            f"{seconds:.0f} s of sound would be waiting and {LiveLimit.AUDIO:.0f} s may be; send it as it plays"
        )


def check_streams(waiting: int) -> None:
    if waiting >= LiveLimit.STREAMS:
        raise InputError(f'{LiveLimit.STREAMS} sounds are waiting to be spoken; send longer ones, with fewer "end"s')


def check_room(unfinished: int, more: int) -> None:
    if unfinished + more > LiveLimit.BLOCKS:
        cause = f"{unfinished + more} blocks would be queued and {LiveLimit.BLOCKS} may be"
        raise InputError(f"{cause}; wait for some to end, or interrupt them")


def check_script(script: Script) -> None:
    for block in script.blocks:
        if len(block.id) > LiveLimit.NAME:
            raise InputError(f"a block's id may have {LiveLimit.NAME} characters", block.location)
        if (count := len(block.behaviors) + len(block.constraints)) > LiveLimit.BEHAVIORS:
            cause = f"a live block may have {LiveLimit.BEHAVIORS} behaviors and constraints, not {count}"
            raise InputError(f"{cause}; divide it into several", block.location)
        if (spoken := sum(len(each.text) for each in block.behaviors if isinstance(each, Speech))) > LiveLimit.SPEECH:
            cause = f"a live block may speak {LiveLimit.SPEECH:,} characters, not {spoken:,}; divide it into several"
            raise InputError(cause, block.location)
        parts: list[Behavior | Constraint] = [*block.behaviors, *block.constraints]
        for part in parts:
            if isinstance(part, Emit) and (size := len(part.data)) > LiveLimit.EMITTED:
                raise InputError(
                    f"a live emit may have {LiveLimit.EMITTED:,} characters, not {size:,}; divide it", part.location
                )
            for name, value in _numbers(part):
                if name in _SECONDS and not abs(value) <= LiveLimit.DURATION:
                    raise InputError(
                        f"a time may be at most {LiveLimit.DURATION:g} s when live, not {value:g}", part.location
                    )
                if name in _COUNTS and value > LiveLimit.REPEATS:
                    raise InputError(f"a movement may be repeated {LiveLimit.REPEATS} times when live", part.location)


def check_time(time: float, now: float) -> None:
    if not (math.isfinite(time) and 0 <= time <= now + LiveLimit.DURATION):
        raise InputError(f"the time must be from 0 to {LiveLimit.DURATION:g} s after the present, which is {now:.3f}")


def _numbers(value: object, name: str = "") -> Iterator[tuple[str, float]]:
    """With the names of their fields. A mark's offset counts letters, and is an integer."""
    if isinstance(value, float) or (isinstance(value, int) and name in _COUNTS):
        yield name, value
    elif isinstance(value, tuple):
        for each in value:
            yield from _numbers(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _numbers(getattr(value, field.name), field.name)
