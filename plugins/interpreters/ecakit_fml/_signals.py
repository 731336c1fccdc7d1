"""The lexicon's signals, such as `wave left` or `smile 0.5`, as BML elements."""

from lxml import etree

from ecakit_core.errors import InputError, unknown
from ecakit_core.gesticon import Gesticon
from ecakit_core.source import Context
from ecakit_core.xmlreader import Element
from ecakit_dialect import Names, rename
from ecakit_dialect.greta import make_face, make_head, make_rest
from ecakit_names import HANDS, number_in

CHANNELS = ("gesture", "face", "head", "gaze", "posture")
NOTHING = "none"

_LOOKS = {"away": "UPLEFT", "up": "UP", "down": "DOWN", "left": "LEFT", "right": "RIGHT"}
# Degrees off the listener: plainly away, yet with little turn of the head.
_AVERSION = 14
_USUAL_AMOUNT = 0.5


def targets(context: Context) -> dict[str, str]:
    """By their names in lower case."""
    return {name.lower(): name for name in ("user", "camera", *context.objects, *context.characters)}


def fault_in(channel: str, signal: str, context: Context, names: Names) -> str | None:
    if signal.lower() == NOTHING:
        return None
    if channel == "gaze":
        known = (*_LOOKS, *targets(context))
        return None if signal.lower() in known else unknown("direction or target", signal, known)
    if channel == "gesture":
        try:
            if context.gestures:
                Gesticon(context.gestures).find(_with_hand(signal)[0])
        except InputError as error:
            return error.cause
        return None
    if not all(0 <= _with_amount(part)[1] <= 1 for part in signal.split(",")):
        return f'the amount in "{signal}" must be from 0 to 1'
    if make(etree.Element(channel), channel, signal, 1, names):
        return None
    example = {"face": "smile 0.5", "head": "nod 0.5", "posture": "arms_crossed"}[channel]
    return f'"{signal}" is no {channel} signal; write one such as "{example}"'


def make(element: Element, channel: str, signal: str, strength: float, names: Names) -> bool:
    """Fill in an element that is named for its channel. False if the signal is not known."""
    if channel == "gesture":
        lexeme, hand = _with_hand(signal)
        element.attrib.update({"lexeme": lexeme} | ({"mode": hand} if hand else {}))
    elif channel == "pointing":
        element.set("target", signal)
    elif channel == "gaze":
        direction = _LOOKS.get(signal.lower())
        element.set("target", "user" if direction else signal)
        if direction:
            element.attrib.update({"offsetDirection": direction, "offsetAngle": str(_AVERSION)})
    elif channel == "head":
        name, amount = _with_amount(signal)
        return make_head(element, name, strength * amount / _USUAL_AMOUNT, names)
    elif channel == "posture":
        return make_rest(element, signal, names)
    else:
        return _make_face(element, signal, strength, names)
    return True


def _make_face(element: Element, signal: str, strength: float, names: Names) -> bool:
    parts = {}
    for name, amount in map(_with_amount, signal.split(",")):
        if name.startswith("au") and name[2:].isdecimal():
            parts[name[2:]] = strength * amount
        elif match := names.face(name):
            parts[match.lexeme] = strength * amount
        else:
            return False
    rename(element, "faceLexeme")
    make_face(element, parts)
    return True


def _with_hand(signal: str) -> tuple[str, str | None]:
    name, _, last = signal.rpartition(" ")
    return (name, HANDS[last.lower()]) if name and last.lower() in HANDS else (signal, None)


def _with_amount(signal: str) -> tuple[str, float]:
    name, _, last = signal.strip().lower().rpartition(" ")
    amount = number_in(last)
    return (name, amount) if name and amount is not None else (signal.strip().lower(), _USUAL_AMOUNT)
