"""The behaviors of BML's first draft, which SmartBody, EMBR and the later drafts all kept, as those of BML 1.0."""

import math
import re
from pathlib import Path

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML
from ecakit_dialect._elements import behaviors, has, rename, take, take_number
from ecakit_dialect._rewriting import STAND_IN, Rewriting
from ecakit_names import name_of

_DESCRIPTIONS = {"murml": "murmlgesture", "ssml": "application/ssml+xml"}
# The part of the face that a `type` names, and what it does if no `shape` is given.
_FACE_PARTS = {"eyebrows": "RAISE_BROWS", "eyelids": "CLOSE_EYES", "mouth": "OPEN_MOUTH"}
_OF_AN_EMIT = ("id", "start", "ready", "strokestart", "strokeend", "relax", "end")
_WORD_MARK = re.compile(r"T\d+")
# MARY's voices, and the first names that commercial engines give theirs.
_FOREIGN_VOICE = re.compile(r"(?:dfki|cmu|bits|hmm)-.*|(?!Male|Female)[A-Z][a-z]+")


def rewrite_first_draft(block: Element, rewriting: Rewriting) -> None:
    """Speech, lips, head, face, body, torso and events. What is already BML 1.0 stays as it is."""
    for description in [each for each in block.iter() if name_of(each) == "description"]:
        if level := take(description, "priority", "level"):
            description.set("priority", level)
        if kind := take(description, "type"):
            description.set("type", _DESCRIPTIONS.get(kind.lower(), kind))
    for element in behaviors(block):
        match name_of(element):
            case "speech":
                _speech(element, rewriting)
            case "head":
                _head(element, rewriting)
            case "face":
                _face(element, rewriting)
            case "body" | "torso":
                rename(element, "posture" if has(element, "end", "relax") else "postureShift")
                add_pose(element, take(element, "posture", "name") or "", rewriting)
            case "event" | "emit":
                _emit(element)
            case "legs":
                rewriting.leave_out(element, 'use <posture> with a <pose part="LEGS">')
    rewriting.set_aside([block])
    _lips(block, rewriting)


def add_pose(posture: Element, name: str, rewriting: Rewriting) -> None:
    if match := rewriting.names.posture(name):
        part, lexeme = match.lexeme.split()
        etree.SubElement(posture, f"{{{BML}}}pose", part=part, lexeme=lexeme)
        rewriting.warn_of_guess(posture, name, lexeme, match)
    else:
        if not any(name_of(child) == "stance" for child in posture):
            etree.SubElement(posture, f"{{{BML}}}stance", type="STANDING")
        rewriting.warn(posture, f'the posture "{name}" is not known, and plain standing stands in for it', STAND_IN)


def _emit(element: Element) -> None:
    """It is sent at its stroke, if it has one. An `event` is sent as itself, without its timing."""
    if time := take(element, "stroke", "start"):
        element.set("start", time)
    if name_of(element) == "event":
        own = {key: element.attrib.pop(key) for key in list(element.attrib) if key.lower() not in _OF_AN_EMIT}
        event = etree.Element("event", own)
        event.text, element.text = element.text, None
        event.extend(list(element))
        element.append(event)
    rename(element, "emit")


def _speech(speech: Element, rewriting: Rewriting) -> None:
    if (voice := take(speech, "voice")) and _FOREIGN_VOICE.fullmatch(voice):
        rewriting.warn(speech, f'the voice "{voice}" is that of another system, and the character\'s own is used')
    elif voice:
        speech.set("voice", voice)
    take(speech, "type")  # Marks and SSML are told from the content.
    if (words := take(speech, "text")) and not len(speech) and not (speech.text or "").strip():
        speech.text = words
    recording = take(speech, "ref")
    for description in [each for each in speech if each.get("type", "").lower().startswith("audio/")]:
        recording = recording or next((take(file, "ref") for file in description), None)
        description.attrib.pop("priority", None)
    if recording:
        speech.set("ref", recording)
    for mark in [each for each in speech.iter() if name_of(each) in ("mark", "sync")]:
        key = "name" if name_of(mark) == "mark" else "id"
        # Generators write the reference, as in `sp1:T0`, for the name.
        if name := (take(mark, "name", "id") or "").rpartition(":")[2]:
            mark.set(key, name)
        # One mark ends a word and the next begins another, with or without a space.
        if _WORD_MARK.fullmatch(name) and not mark.tail and mark.getnext() is not None and name[-1] in "13579":
            mark.tail = " "


def _lips(block: Element, rewriting: Rewriting) -> None:
    """They are the times of a recording, which are read from this file along with the sound."""
    lips = [each for each in block if name_of(each) == "lips"]
    speeches = [each for each in block if name_of(each) == "speech"]
    if lips and len(speeches) == 1 and speeches[0].get("ref") and not rewriting.source.name.startswith("<"):
        speeches[0].set("phonemes", Path(rewriting.source.name).name)
    elif lips:
        cause = "the <lips> are left out: they count only in a file with one recorded speech; the lips follow the words"
        rewriting.warn(lips[0], cause, "BEHAVIOR_TYPE_NOT_SUPPORTED")
    for each in lips:
        block.remove(each)


def _head(head: Element, rewriting: Rewriting) -> None:
    names = [take(head, key) for key in ("lexeme", "rotation", "type", "action")]
    name = next(filter(None, names), "")
    if name.lower().startswith("orient"):
        _orient(head)
        return
    # Half a repeat is one dip, and so is one nod of ours.
    if (repeats := take_number(head, "repetition", "repeats")) is not None:
        head.set("repetition", str(max(1, math.ceil(repeats))))
    if (amount := _amount(head)) < 0:
        rewriting.warn(head, f'amount="{amount:g}" would start the other way round; it plays as {min(1, -amount):g}')
    if name:
        rewriting.head(head, name)


def _orient(head: Element) -> None:
    if direction := take(head, "direction"):
        rename(head, "gaze")
        head.attrib.update({"target": take(head, "target") or "camera", "offsetDirection": direction})
        head.set("offsetAngle", take(head, "angle") or "30")
    else:
        rename(head, "headDirectionShift")


def _amount(element: Element) -> float:
    """Brings it between 0 and 1, and returns it as it was."""
    if (amount := take_number(element, "amount")) is not None:
        element.set("amount", f"{min(1.0, abs(amount)):g}")
    return amount or 0.0


def _face(face: Element, rewriting: Rewriting) -> None:
    kind = take(face, "type") or ""
    if (amount := _amount(face)) < 0:
        rewriting.leave_out(face, f'amount="{amount:g}" must be from 0 to 1', "PARSING_FAILURE")
    elif kind.lower() == "facs" or has(face, "au"):
        rename(face, "faceFacs")
    elif kind.lower() == "neutral":
        rename(face, "faceShift")
    elif kind.lower() in _FACE_PARTS:
        shape = take(face, "shape")
        whole = f"{kind}_{shape}"
        known = (match := rewriting.names.face(whole)) is not None and match.fit == "known"
        rewriting.face(face, whole if known else shape or _FACE_PARTS[kind.lower()])
    elif name := take(face, "lexeme", "name") or kind:
        rewriting.face(face, name)
