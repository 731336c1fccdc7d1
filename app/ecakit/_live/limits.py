"""How much a live realizer takes. Each keeps one request from stalling the frames or filling the memory."""

import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from ecakit_core.behavior import Behavior, Constraint, Emit, Script, Speech
from ecakit_core.errors import InputError

# Characters of one script: some hours of speech.
SCRIPT = 200_000
# Characters of one piece of streamed text, which is read between frames.
TEXT = 20_000
# Characters spoken in one block, about five minutes. A block is scheduled between two frames.
SPEECH = 5_000
# Seconds of one synthesized speech, which pauses could make far longer than its text.
SYNTHESIZED = 600.0
# Characters of one emit, which must fit in a frame on a socket.
EMITTED = 60_000
# Behaviors in one block.
BEHAVIORS = 200
# Blocks that have not ended, from all senders together.
BLOCKS = 500
# Seconds of streamed sound that a character has yet to play.
AUDIO = 120.0
# Streams of sound that wait for one character, each with a thread.
STREAMS = 50
# Seconds that a block may last, and that any time in it or in a command may lie ahead.
DURATION = 3600.0
# Times that a movement may be repeated.
REPEATS = 1000
# Characters of a name, such as a block's id or a label.
NAME = 200

_SECONDS = ("offset", "duration", "delay", "hold", "time")
_COUNTS = ("repetition", "number")


def check_size(text: str, what: str = "script") -> None:
    if len(text) > SCRIPT:
        raise InputError(f"the {what} has {len(text):,} characters and may have {SCRIPT:,}; send it in parts")


def check_text(text: str) -> None:
    if len(text) > TEXT:
        raise InputError(f"a piece of text may have {TEXT:,} characters, not {len(text):,}; send it in parts")


def check_audio(seconds: float) -> None:
    if seconds > AUDIO:
        raise InputError(f"{seconds:.0f} s of sound would be waiting and {AUDIO:.0f} s may be; send it as it plays")


def check_streams(waiting: int) -> None:
    if waiting >= STREAMS:
        raise InputError(f'{STREAMS} sounds are waiting to be spoken; send longer ones, with fewer "end"s')


def check_room(unfinished: int, more: int) -> None:
    if unfinished + more > BLOCKS:
        cause = f"{unfinished + more} blocks would be queued and {BLOCKS} may be"
        raise InputError(f"{cause}; wait for some to end, or interrupt them")


def check_script(script: Script) -> None:
    for block in script.blocks:
        if len(block.id) > NAME:
            raise InputError(f"a block's id may have {NAME} characters", block.location)
        if (count := len(block.behaviors) + len(block.constraints)) > BEHAVIORS:
            cause = f"a live block may have {BEHAVIORS} behaviors and constraints, not {count}; divide it into several"
            raise InputError(cause, block.location)
        if (spoken := sum(len(each.text) for each in block.behaviors if isinstance(each, Speech))) > SPEECH:
            cause = f"a live block may speak {SPEECH:,} characters, not {spoken:,}; divide it into several"
            raise InputError(cause, block.location)
        parts: list[Behavior | Constraint] = [*block.behaviors, *block.constraints]
        for part in parts:
            if isinstance(part, Emit) and (size := len(part.data)) > EMITTED:
                raise InputError(f"a live emit may have {EMITTED:,} characters, not {size:,}; divide it", part.location)
            for name, value in _numbers(part):
                if name in _SECONDS and not abs(value) <= DURATION:
                    raise InputError(f"a time may be at most {DURATION:g} s when live, not {value:g}", part.location)
                if name in _COUNTS and value > REPEATS:
                    raise InputError(f"a movement may be repeated {REPEATS} times when live", part.location)


def check_time(time: float, now: float) -> None:
    if not (math.isfinite(time) and 0 <= time <= now + DURATION):
        raise InputError(f"the time must be from 0 to {DURATION:g} s after the present, which is {now:.3f}")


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
