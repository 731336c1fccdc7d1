"""Reading `keyframing`: phases of frames, each with a posture."""

import re

from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.form import Keyframe, Keyframes
from ecakit_core.murml._tag import Tag, read_number
from ecakit_core.xmlreader import Element

# Those after the first three tell ACE's own scheduler how to mix animations, and are no part of a form.
KEYFRAMING = (
    *("mode", "easescale", "easeturningpoint"),
    *("name", "priority", "applymode", "starttime", "endtime", "postpone_startframe", "dont_insert_startframe"),
)

_MODES = ("spline", "linear", "squad", "quaternion", "raw")
# Frames, names in a frame, and seconds. Over a minute of motion capture fits, and a slip cannot exhaust the compiler.
_MOST_FRAMES = 5000
_MOST_NAMES = 300
_LONGEST = 3600
# Degrees or percent: ten whole turns.
_LARGEST_VALUE = 3600
# A steeper easing is a jump.
_STEEPEST = 100
_SKELETON = re.compile(r"\s*+[^\s()]*+")
_GROUP = re.compile(r"\s*+\(([^()]*+)\)")
_ADVICE = 'write "(r_elbow 3 0 90 0)" for a joint, or "(name 0.5)" for a face shape'


def read_keyframes(element: Element, file: str, outer_scope: str | None = None) -> Keyframes:
    tag = Tag(element, file, {"keyframing": KEYFRAMING})
    mode = tag.attributes.get("mode", _MODES[0]).strip().lower()
    if mode not in _MODES:
        raise InputError(unknown("key frame mode", mode, _MODES), tag.location)
    if not len(element):
        raise InputError("<keyframing> is empty; put a <phase> of key frames in it", tag.location)
    frames: list[Keyframe] = []
    for phase in element:
        _add_phase(phase, file, frames)
    return Keyframes(
        tuple(frames),
        mode,
        tag.number("easescale", 0, _STEEPEST, default=1.0),
        tag.number("easeturningpoint", 0, 1, default=0.5),
        scope=tag.scope or outer_scope,
        location=tag.location,
    )


def _add_phase(phase: Element, file: str, frames: list[Keyframe]) -> None:
    location = Tag(phase, file, {"phase": ()}).location
    if not len(phase):
        raise InputError('<phase> is empty; put a <frame ftime="..."> in it', location)
    start = frames[-1].time if frames else 0.0
    for element in phase:
        tag = Tag(element, file, {"frame": ("ftime",)})
        time = tag.number("ftime", 0, _LONGEST)
        if start:
            # Rounded, so that 0.1 after 0.2 is 0.3.
            time = max(start, round(start + time, 9)) if time else start
        if frames and time < frames[-1].time:
            raise InputError(f'ftime="{tag["ftime"]}" is before the last frame; put them in time order', tag.location)
        if frames and time == frames[-1].time:
            frames.pop()
        if time > _LONGEST or len(frames) == _MOST_FRAMES:
            raise InputError(f"a gesture has at most {_MOST_FRAMES} key frames in {_LONGEST} s; split it", tag.location)
        if len(element) != 1:
            raise InputError("a <frame> holds one <posture>", tag.location)
        posture = Tag(element[0], file, {"posture": ()})
        frames.append(Keyframe(time, _read_posture(element[0].text or "", posture.location)))


def _read_posture(text: str, location: Location) -> tuple[tuple[str, tuple[float, ...]], ...]:
    values: dict[str, tuple[float, ...]] = {}
    place = skeleton.end() if (skeleton := _SKELETON.match(text)) else 0
    while group := _GROUP.match(text, place):
        name, *words = group[1].split() or [""]
        numbers = [read_number(word) for word in words]
        counted = len(numbers) > 1 and numbers[0] == len(numbers) - 1
        if not (counted or len(numbers) == 1) or not all(abs(number) <= _LARGEST_VALUE for number in numbers):
            raise InputError(f'"{_excerpt(group[0])}" is no key frame value; {_ADVICE}', location)
        if name in values:
            raise InputError(f'"{name}" is in this posture twice; remove one', location)
        if len(values) == _MOST_NAMES:
            raise InputError(f"a posture has at most {_MOST_NAMES} joints or face shapes", location)
        values[name] = tuple(numbers[1:] if counted else numbers)
        place = group.end()
    if text[place:].strip():
        raise InputError(f'"{_excerpt(text[place:])}" is not in a pair of parentheses; {_ADVICE}', location)
    return tuple(values.items())


def _excerpt(text: str) -> str:
    return " ".join(text.split())[:40]
