"""Making an element into one of ecakit's behaviors, for the signals that Greta has and BML 1.0 lacks."""

import re
from collections.abc import Mapping, Sequence

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML, MURML
from ecakit_dialect._elements import rename
from ecakit_dialect._names import Names
from ecakit_dialect.greta._aliases import degree_of
from ecakit_names import name_of

# Degrees of a head pose: turned, raised or lowered, and tilted. They are small because poses that overlap add up.
_TURN, _PITCH, _TILT = 14.0, 8.0, 7.0
_USUAL_AMOUNT = 0.5
_POSE_WORDS = re.compile(r"up|down|left|right|aside|tilt|neutral|front|look(?:at)?|head")


def make_pose(element: Element, slot: str, values: Sequence[float], repeats: int = 0) -> None:
    """A gesture that holds the `Neck`, `Trunk` or `Shoulders` at these values, or goes there and back repeatedly."""
    rename(element, "gesture")
    element.set("lexeme", slot.lower())  # Only a label in plans, since the form outranks it.
    holder = etree.SubElement(element, f"{{{BML}}}description", type="murmlgesture")
    for tag in ("murmlgesture", "murml-description", "sequence")[: 3 if repeats else 2]:
        holder = etree.SubElement(holder, f"{{{MURML}}}{tag}")
    for share in (1, 0) * repeats or (1,):
        value = " ".join(f"{round(share * each, 2) + 0.0:g}" for each in values)
        etree.SubElement(holder, f"{{{MURML}}}static", slot=slot, value=value)


def make_head(element: Element, name: str, strength: float, names: Names) -> bool:
    """A nod, a shake, a pose such as `Down_Aside_Left`, or a head gesture. `strength` is 1 for the usual size."""
    degree, rest = degree_of(name)
    size, words = degree * strength, _POSE_WORDS.findall(rest)
    if words and "".join(words) == rest and rest not in ("tilt", "head", "headtilt"):
        side = ("left" in words) - ("right" in words)
        tilted = "aside" in words or "tilt" in words
        pitch = ("down" in words) - ("up" in words)
        angles = (0 if tilted else side * _TURN, pitch * _PITCH, -(side or -1) * _TILT if tilted else 0)
        make_pose(element, "Neck", [min(size, 2.5) * angle for angle in angles])
        return True
    match = names.head(name.lower()) or names.head(next(iter(re.findall("nod|shake", rest)), ""))
    if match is None:
        return False
    rename(element, match.element)
    element.set("lexeme", match.lexeme)
    if match.element == "head":
        element.set("amount", f"{min(_USUAL_AMOUNT * size, 1):.4g}")
    return True


def make_face(element: Element, parts: Mapping[str, float]) -> None:
    """`parts` are lexemes, or numbers of action units, with their amounts."""
    amounts = {part: f"{min(max(amount, 0), 1):.4g}" for part, amount in parts.items()}
    if name_of(element) == "facelexeme" and len(parts) == 1 and not (lexeme := next(iter(parts))).isdecimal():
        element.attrib.update({"lexeme": lexeme, "amount": amounts[lexeme]})
        return
    rename(element, "faceShift" if name_of(element) == "faceshift" else "face")
    for part, amount in amounts.items():
        tag, key = ("facs", "au") if part.isdecimal() else ("lexeme", "lexeme")
        etree.SubElement(element, f"{{{BML}}}{tag}", {key: part, "amount": amount})


def make_rest(element: Element, name: str, names: Names) -> bool:
    """The pose that the arms return to from now on. False if they only hang, for want of one like it."""
    match = names.posture(name.lower())
    known = match is not None and "ARM" in match.lexeme
    part, lexeme = match.lexeme.split() if match and known else ("ARMS", "ARMS_NEUTRAL")
    rename(element, "postureShift")
    etree.SubElement(element, f"{{{BML}}}pose", part=part, lexeme=lexeme)
    return known
