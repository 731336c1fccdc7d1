"""Reading one behavior: its attributes, its parts and the best of its descriptions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ecakit_core.behavior import Behavior, Face, FaceShift, Gesture, Posture, PostureShift, Speech, SyncRef, Tie
from ecakit_core.bml._grammar import (
    BEHAVIORS,
    CHILDREN,
    MURML_TYPE,
    PARTS,
    SSML_TYPE,
    TIE,
    Attribute,
    core,
    sync_attributes,
)
from ecakit_core.bml._reading import CANNOT_CREATE, Fault, Reading
from ecakit_core.bml._speech import Words, read_words
from ecakit_core.bml._values import Text
from ecakit_core.errors import InputError
from ecakit_core.form import Form
from ecakit_core.murml import read_form
from ecakit_core.xmlreader import Element, local_name, locate

_Described = TypeVar("_Described")
_Refs = dict[str, SyncRef]


def read_behavior(element: Element, reading: Reading, required: bool) -> Behavior:
    cls = BEHAVIORS[str(element.tag)]
    fields = reading.values(element)
    refs: _Refs = {sync: fields.pop(sync) for sync in cls.syncs if sync in fields}
    content = CHILDREN.get(cls, ())
    children = reading.children(element, (*content, core("description"), TIE))
    parts = [child for child in children if child.tag in content]
    order = cls.syncs
    if cls is Speech:
        words = _read_speech(element, parts, reading)
        fields |= words.fields()
        refs |= {tie.sync: tie.ref for tie in words.ties}
        order = ("start", *words.marks, "end")
    elif cls is Gesture:
        alone = "lexeme" not in fields
        if described := _describe(element, MURML_TYPE, _read_murml, reading, alone):
            fields["form"] = described[0]
            refs |= described[1]
        elif alone:
            raise reading.fault(element, '<gesture> needs a lexeme, such as lexeme="BEAT", or a MURML description')
    elif cls in (Face, FaceShift):
        fields["parts"] = tuple(PARTS[str(part.tag)](**reading.leaf(part)) for part in parts)
    elif cls in (Posture, PostureShift):
        fields |= _read_posture(parts, reading)
    ties = [Tie(sync, refs[sync]) for sync in order if sync in refs]
    ties += [Tie(**reading.leaf(child)) for child in children if child.tag == TIE]
    return cls(**fields, ties=tuple(ties), required=required, location=locate(element, reading.file))


def _read_posture(parts: list[Element], reading: Reading) -> dict[str, Any]:
    stances = [part for part in parts if part.tag == core("stance")]
    if len(stances) > 1:
        raise reading.fault(stances[1], "a posture has one <stance>; remove the other")
    return {
        "stance": reading.leaf(stances[0])["type"] if stances else None,
        "poses": tuple(PARTS[str(part.tag)](**reading.leaf(part)) for part in parts if part.tag != core("stance")),
    }


def _read_speech(element: Element, texts: list[Element], reading: Reading) -> Words:
    if len(texts) > 1:
        raise reading.fault(texts[1], "a speech has one <text>; join them, or make another <speech>")
    plain = Words()
    if texts:
        reading.values(texts[0])
        plain = read_words(texts[0], reading)

    def read_ssml(description: Element, reading: Reading) -> Words:
        words = read_words(description, reading)
        if plain.pieces and not words.pieces:
            raise reading.fault(description, "the SSML has no words")
        for tie in plain.ties:
            if tie.sync not in words.marks:
                raise reading.fault(description, f'the SSML lacks <mark name="{tie.sync}"/>, which the text ties')
        words.ties[:0] = plain.ties
        return words

    described = _describe(element, SSML_TYPE, read_ssml, reading, alone=not texts)
    if not described and not texts:
        raise reading.fault(element, "<speech> needs a <text> with the words to say")
    return described or plain


def _read_murml(description: Element, reading: Reading) -> tuple[Form, _Refs]:
    """The form, and the sync attributes of the `murmlgesture` around it."""
    refs: _Refs = {}
    scope = None
    element = _only_child(description, reading)
    if local_name(element) == MURML_TYPE:
        refs = reading.values(element, (Attribute("id", Text()), *sync_attributes(Gesture)))
        refs.pop("id", None)
        element = _only_child(element, reading)
    if local_name(element) == "murml-description":
        scope = reading.values(element, (Attribute("id", Text()), Attribute("scope", Text()))).get("scope")
        element = _only_child(element, reading)
    form = read_form(element, reading.file)
    if form.scope is None and scope in ("left_arm", "right_arm"):
        form = replace(form, scope=scope)
    return form, refs


def _only_child(element: Element, reading: Reading) -> Element:
    if len(element) != 1:
        cause = f"<{local_name(element)}> must hold one MURML constraint; put several in <parallel> or <sequence>"
        raise reading.fault(element, cause)
    return element[0]


def _describe(
    element: Element, kind: str, read: Callable[[Element, Reading], _Described], reading: Reading, alone: bool
) -> _Described | None:
    """Read the usable description of this kind with the highest priority; the core behavior has priority 0.

    `alone` says that there is no core behavior to fall back on.
    """
    candidates: list[tuple[float, Element]] = []
    faults: list[InputError] = []
    for description in element.iterchildren(core("description")):
        try:
            if description.get("type", kind) == kind:
                candidates.append((reading.values(description).get("priority", 1), description))
        except Fault as fault:
            faults.append(fault)
    described = None
    for priority, description in sorted(candidates, key=lambda candidate: -candidate[0]):
        attempt = Reading(reading.file)
        try:
            if priority > 0 or alone:
                described = read(description, attempt)
                reading.notes += attempt.notes
                break
        except InputError as error:
            faults.append(error)
    if alone and faults and described is None:
        raise Fault(faults[0].cause, faults[0].location, CANNOT_CREATE)
    reading.notes += (Fault(f"this description is skipped: {f.cause}", f.location, CANNOT_CREATE) for f in faults)
    return described
