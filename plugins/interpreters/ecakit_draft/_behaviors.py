"""The drafts' gesture, gaze, posture and wait, as those of BML 1.0."""

import re

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML
from ecakit_dialect import GUESS, STAND_IN, Rewriting, add_pose, behaviors, has, rename, take
from ecakit_names import HANDS, name_of

_INFLUENCES = {"torso": "WAIST", "legs": "WHOLE"}
_PARTS = {"lower": "legs", "upper": "arms"}
_FORM = (
    *("trajectory", "handshape", "palmdirection", "extendedfingerdirection", "amplitude", "power"),
    *("location_vertical", "location_horizontal", "location_distance"),
)
# The commonest signal, for an interpreter that is not told of a gesticon.
_SIGNAL = "wave"


def rewrite_behaviors(block: Element, rewriting: Rewriting) -> None:
    for element in behaviors(block):
        match name_of(element):
            case "gesture":
                _gesture(element, block, rewriting)
            case "gaze":
                _gaze(element, rewriting)
            case "posture" if has(element, "stance", "shape"):
                _posture(element, rewriting)
            case "wait" if has(element, "event"):
                cause = f'the event "{take(element, "event")}" is not waited for; only the time of this <wait> counts'
                rewriting.warn(element, cause)


def _gesture(gesture: Element, block: Element, rewriting: Rewriting) -> None:
    kind, name = take(gesture, "type") or "", take(gesture, "lexeme", "name")
    hand = take(gesture, "hand")
    if (take(gesture, "twohanded") or "false").lower() not in ("false", "no", "none"):
        hand = "both"
    if hand:
        gesture.set("mode", HANDS.get(hand.lower(), hand))
    if has(gesture, "target") and kind.lower() in ("grasp", "grab"):
        rename(gesture, "grasp")
    elif has(gesture, "target"):
        rename(gesture, "pointing")
        if kind.lower() == "reach":
            rewriting.warn(gesture, "pointing stands in for a reach", STAND_IN)
    elif name:
        rewriting.gesture(gesture, name)
    elif kind.lower() == "signal":
        _signal(gesture, block, rewriting)
    elif form := list(filter(None, (take(gesture, key) for key in _FORM))):
        lexeme = rewriting.names.gesture(" ".join(form)).lexeme
        gesture.set("lexeme", lexeme)
        rewriting.warn(gesture, f'"{lexeme}" stands in for this form; describe it in MURML to have it exact', STAND_IN)
    elif kind:
        rewriting.gesture(gesture, kind)


def _signal(gesture: Element, block: Element, rewriting: Rewriting) -> None:
    """A signal with no name is the emblem for something that is said with it, as a wave is for "hello"."""
    entries = rewriting.source.context.gestures
    emblems = {name: each.name for each in entries if each.category == "emblem" for name in (each.name, *each.aliases)}
    spoken = " ".join("".join(map(str, each.itertext())) for each in behaviors(block) if name_of(each) == "speech")
    found = (emblems[word] for word in re.findall(r"\w+", spoken.lower()) if word in emblems)
    if lexeme := next(found, None if entries else _SIGNAL):
        gesture.set("lexeme", lexeme)
        rewriting.warn(gesture, f'this SIGNAL has no name, and plays as "{lexeme}"; say which with name="..."', GUESS)
    else:
        gesture.set("lexeme", "beat")
        rewriting.warn(gesture, 'this SIGNAL has no name, and a beat stands in; say which with name="..."', STAND_IN)


def _gaze(gaze: Element, rewriting: Rewriting) -> None:
    if (kind := take(gaze, "type") or "AT").upper() != "AT":
        rewriting.warn(gaze, f'type="{kind}" is ignored, and the gaze is at its target')
    if modality := take(gaze, "modality"):
        gaze.set("influence", _INFLUENCES.get(modality.lower(), modality))
    for old, new in (("angle", "offsetAngle"), ("direction", "offsetDirection")):
        if value := take(gaze, old):
            gaze.set(new, value)


def _posture(posture: Element, rewriting: Rewriting) -> None:
    """With no end it lasts."""
    rename(posture, "posture" if has(posture, "relax", "end") else "postureShift")
    if stance := take(posture, "stance"):
        etree.SubElement(posture, f"{{{BML}}}stance", type=stance)
    part = (take(posture, "part") or "arms").lower()
    if shape := take(posture, "shape"):
        add_pose(posture, f"{_PARTS.get(part, part)}_{shape}", rewriting)
