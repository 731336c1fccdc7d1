"""The verbs that move a character or an object."""

import math
from collections.abc import Callable
from functools import partial

from ecakit_core.behavior import Behavior, Grasp, Locomotion, ObjectChange, PostureShift, Put, Wrist
from ecakit_core.errors import InputError
from ecakit_cues._arguments import Arguments
from ecakit_cues._reading import Reading

_WRISTS: dict[str | None, Wrist] = {"LEFT_HAND": "l_wrist", "RIGHT_HAND": "r_wrist"}
_FARTHEST = 1000  # Meters, as in BML.


def _target(arguments: Arguments, reading: Reading) -> str:
    return reading.in_scene(arguments.text("target", needed=True))


def _go(manner: str, arguments: Arguments, reading: Reading) -> Behavior:
    speed = arguments.number("speed", 0.1, 10)
    return Locomotion(id="locomotion", target=_target(arguments, reading), manner=manner, speed=speed)


def _take(arguments: Arguments, reading: Reading) -> Behavior:
    joint = _WRISTS.get(arguments.hand())
    return Grasp(id="grasp", target=_target(arguments, reading), joint=joint)


def _put(needed: bool, arguments: Arguments, reading: Reading) -> Behavior:
    target = _target(arguments, reading)
    return Put(id="put", target=target, to=reading.in_scene(arguments.text("to", needed=needed)) or None)


def _sit(arguments: Arguments, reading: Reading) -> Behavior:
    return PostureShift(id="posture", stance="SITTING", seat=reading.in_scene(arguments.text("target")) or None)


def _show(visible: bool, arguments: Arguments, reading: Reading) -> Behavior:
    return ObjectChange(id="object", target=_target(arguments, reading), visible=visible)


def _move(arguments: Arguments, reading: Reading) -> Behavior:
    target, text = _target(arguments, reading), arguments.text("position", needed=True)
    try:
        x, y, z = map(float, text.replace(",", " ").split())
    except ValueError:
        x = y = z = math.nan
    if not all(abs(each) <= _FARTHEST for each in (x, y, z)):
        raise InputError(
            f'the position "{text}" must be three numbers in meters, such as "0 1 0.5"', arguments.location
        )
    return ObjectChange(id="object", target=target, position=(x, y, z))


MAKERS: dict[str, Callable[[Arguments, Reading], Behavior]] = {
    "WalkTo": partial(_go, "WALK"),
    "RunTo": partial(_go, "RUN"),
    "TurnTo": partial(_go, "TURN"),
    "Sit": _sit,
    "Stand": lambda *_: PostureShift(id="posture", stance="STANDING"),
    "Take": _take,
    "Put": partial(_put, False),
    "Give": partial(_put, True),
    "Show": partial(_show, True),
    "Hide": partial(_show, False),
    "Move": _move,
}
SPELLINGS = {
    "walk": "WalkTo",
    "goto": "WalkTo",
    "run": "RunTo",
    "turn": "TurnTo",
    "sitdown": "Sit",
    "siton": "Sit",
    "standup": "Stand",
    "grab": "Take",
    "grasp": "Take",
    "pickup": "Take",
    "putdown": "Put",
}
