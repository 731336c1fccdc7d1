"""A verb with its arguments, as a cue. The languages spell these differently and mean the same."""

from collections.abc import Callable
from dataclasses import replace

from ecakit_core.behavior import (
    Behavior,
    Expression,
    FaceLexeme,
    FaceShift,
    GazeShift,
    Gesture,
    Grasp,
    Head,
    Pointing,
    Pose,
    Posture,
    Wait,
)
from ecakit_core.limits import Limit
from ecakit_cues._arguments import Arguments
from ecakit_cues._names import NEUTRAL, Meaning
from ecakit_cues._reading import Reading
from ecakit_cues._schedule import Cue
from ecakit_cues._words import read_speech
from ecakit_cues._world import MAKERS, SPELLINGS
from ecakit_names import key

_AMOUNT = 0.7  # An emotion that is asked for by name should be plain to see, and BML's 0.5 is faint.
_BRIEF = ("BLINK", "WINK")


def make_cue(verb: str, arguments: Arguments, reading: Reading) -> Cue:
    """`verb` is a value of `VERBS`. Raises `InputError`."""
    delay, duration = arguments.number("delay", 0, Limit.TIME), arguments.number("duration", 0, Limit.TIME)
    behavior = replace(_MAKERS[verb](arguments, reading), location=arguments.location)
    if isinstance(behavior, Wait):
        arguments.text("duration", needed=True)
        behavior, duration = replace(behavior, duration=duration), None
    if isinstance(behavior, Grasp):
        duration = None  # With its end tied it would let go again.
    for complaint in arguments.complaints():
        reading.warn(f"{verb} has {complaint}", arguments.location, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED")
    lingers = isinstance(behavior, FaceLexeme) and behavior.lexeme not in _BRIEF
    return Cue(behavior, delay or 0.0, duration or None, lingers=lingers)


def _say(arguments: Arguments, reading: Reading) -> Behavior:
    voice = arguments.text("voice") or None
    arguments.text("text", needed=True)
    return replace(read_speech(arguments.words("text"), arguments.location, reading), voice=voice)


def _gesture(arguments: Arguments, reading: Reading) -> Behavior:
    name = arguments.text("name", needed=True)
    return _shown(reading.names.movement(name) or Meaning("gestures", name), arguments, reading)


def _emotion(arguments: Arguments, reading: Reading) -> Behavior:
    name = arguments.text("name", needed=True)
    return _shown(reading.names.expression(name) or Meaning("face", name.upper()), arguments, reading)


def _complexion(arguments: Arguments, reading: Reading) -> Behavior:
    """Skin keeps its color until it is changed, unless the script says for how long."""
    face = _emotion(arguments, reading)
    if isinstance(face, FaceLexeme) and not arguments.number("duration", 0, Limit.TIME):
        return FaceShift(id=face.id, amount=face.amount, parts=(Expression(face.lexeme),))
    return face


def _shown(meaning: Meaning, arguments: Arguments, reading: Reading) -> Behavior:
    if meaning.kind == "postures":
        return Posture(id="posture", stance="STANDING", poses=(Pose(*meaning.lexeme.split()),))
    if meaning.kind == "gestures":
        entry = reading.names.entry(meaning.lexeme)
        given = ((each.name, arguments.text(each.name.lower())) for each in (entry.parameters if entry else ()))
        parameters = tuple((name, value) for name, value in given if value)
        return Gesture(
            id="gesture", lexeme=meaning.lexeme, mode=arguments.hand() or meaning.mode, parameters=parameters
        )
    amount = arguments.number("amount", 0, 1)
    if meaning.kind == "head":
        head = Head(id="head", lexeme=meaning.lexeme)
        return head if amount is None else replace(head, amount=amount)
    if meaning.lexeme == NEUTRAL:
        return FaceShift(id="face")
    return FaceLexeme(id="face", lexeme=meaning.lexeme, amount=_AMOUNT if amount is None else amount)


def _look(arguments: Arguments, reading: Reading) -> Behavior:
    angle = arguments.number("angle", -360, 360) or 0.0
    target = reading.in_scene(arguments.text("target", needed=True))
    return GazeShift(
        id="gaze", target=target, offset_angle=abs(angle), offset_direction="LEFT" if angle > 0 else "RIGHT"
    )


def _point(arguments: Arguments, reading: Reading) -> Behavior:
    mode = arguments.hand()
    return Pointing(id="pointing", target=reading.in_scene(arguments.text("target", needed=True)), mode=mode)


_MAKERS: dict[str, Callable[[Arguments, Reading], Behavior]] = {
    "Say": _say,
    "Gesture": _gesture,
    "ShowEmotion": _emotion,
    "Complexion": _complexion,
    "LookAt": _look,
    "PointAt": _point,
    "Wait": lambda *_: Wait(id="wait"),
    **MAKERS,
}
VERBS = {key(verb): verb for verb in _MAKERS} | {
    "speak": "Say",
    "emotion": "ShowEmotion",
    "focus": "LookAt",
    "gaze": "LookAt",
    "point": "PointAt",
    "pause": "Wait",
    **SPELLINGS,
}
"""Each verb by the `key` of its spellings."""
