"""A block for each line, in which the calls start together."""

from collections.abc import Iterator
from dataclasses import replace

from ecakit_calls._syntax import Call, Parser, calls_in
from ecakit_core.behavior import Gaze, Script
from ecakit_core.errors import InputError, unknown
from ecakit_core.source import Source
from ecakit_cues import VERBS, Arguments, Cue, Group, Playlist, Reading, make_cue
from ecakit_names import key

_POSITIONS = {
    "Say": ("text",),
    "Gesture": ("name", "hand"),
    "ShowEmotion": ("name", "amount"),
    "Complexion": ("name", "amount"),
    "LookAt": ("target", "angle"),
    "PointAt": ("target", "hand"),
    "Wait": ("duration",),
    **dict.fromkeys(("WalkTo", "RunTo"), ("target", "speed")),
    **dict.fromkeys(("TurnTo", "Sit", "Show", "Hide"), ("target",)),
    **dict.fromkeys(("Put", "Give"), ("target", "to")),
    "Stand": (),
    "Take": ("target", "hand"),
    "Move": ("target", "position", "duration"),
}


class CallsInterpreter:
    def interpret(self, source: Source) -> Script:
        reading, playlist = Reading(source), Playlist()
        for calls in Parser(calls_in(source) or source.text, source.name).lines():
            if isinstance(calls, InputError):
                reading.warn(f"this line is left out: {calls.cause}", calls.location)
                continue
            reading.block = playlist.ids.take(source.block_id)
            cues: list[Cue] = []
            for call in calls:
                with reading.leaving_out("this call"):
                    cues += _cues(call, reading)
            if cues:
                playlist.schedule(reading.block, Group(tuple(cues), together=True), calls[0].location)
        return reading.script(playlist.blocks, 'there is no call here, such as Say("Hello")')


def _cues(call: Call, reading: Reading) -> list[Cue]:
    if not (verb := VERBS.get(key(call.name))):
        raise InputError(f"there is {unknown('call', call.name, _POSITIONS)}", call.location)
    inner = call.arguments[0][1] if call.arguments else None
    if verb == "Gesture" and isinstance(inner, Call):
        return _directed(inner, list(_named(replace(call, arguments=call.arguments[1:]), ("hand",))), reading)
    return [make_cue(verb, Arguments(_named(call, _POSITIONS[verb]), call.location), reading)]


def _directed(gesture: Call, outer: list[tuple[str, str]], reading: Reading) -> list[Cue]:
    """`grab("ball")`: the values are the gesture's parameters if it has any, and else what it is done to."""
    location = gesture.location
    verb, things = VERBS.get(key(gesture.name)), reading.source.context.objects
    handled = any(isinstance(value, str) and reading.in_scene(value) in things for _, value in gesture.arguments[:1])
    if verb == "PointAt" or (verb == "Take" and handled):
        return [make_cue(verb, Arguments([*_named(gesture, _POSITIONS[verb]), *outer], location), reading)]
    meaning = reading.names.movement(gesture.name)
    entry = reading.names.entry(meaning.lexeme) if meaning else None
    parameters = tuple(each.name for each in entry.parameters) if entry else ()
    values = list(_named(gesture, parameters or ("at",)))
    own = [("name", gesture.name), *(pair for pair in values if pair[0] != "at"), *outer]
    cue = make_cue("Gesture", Arguments(own, location), reading)
    looks = (
        Gaze(id="gaze", target=reading.in_scene(value), location=location) for name, value in values if name == "at"
    )
    return [cue, *(Cue(look, cue.delay) for look in looks)]


def _named(call: Call, positions: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    free = iter(positions)
    for keyword, value in call.arguments:
        if isinstance(value, Call):
            raise InputError(f"{call.name} takes text or numbers, not the call {value.name}(...)", call.location)
        if not (name := keyword or next(free, "")):
            cause = f'"{value}" is one value too many for {call.name}({", ".join(positions)})'
            raise InputError(f"{cause}; put text in one pair of quotes, and write decimals with a point", call.location)
        yield name, value
