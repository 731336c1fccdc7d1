"""Reading one behavior: its attributes, its parts and the best of its descriptions."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ecakit_core import behavior as b
from ecakit_core.bml._coverbal import read_sequence
from ecakit_core.bml._emitted import read_emitted
from ecakit_core.bml._grammar import (
    BEHAVIORS,
    CHILDREN,
    EXPRESSIVITY,
    MURML_FACE_TYPE,
    MURML_TYPE,
    PARTS,
    SSML_TYPE,
    TIE,
    core,
)
from ecakit_core.bml._reading import CANNOT_CREATE, Fault, Reading, bare, quoted
from ecakit_core.bml._speech import Words, read_words
from ecakit_core.bml._values import read_reference
from ecakit_core.errors import InputError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.form import Form
from ecakit_core.murml import read_description
from ecakit_core.xmlreader import Element, local_name, locate

_Described = TypeVar("_Described")
_Refs = dict[str, b.SyncRef]


def read_behavior(element: Element, reading: Reading, required: bool) -> b.Behavior:
    cls = BEHAVIORS[str(element.tag)]
    fields = reading.values(element)
    refs: _Refs = {sync: fields.pop(sync) for sync in cls.syncs if sync in fields}
    # MURML has a grammar of its own, which judges whatever is not a tie. What is emitted has none.
    anything = cls is b.FaceForm
    content = [str(child.tag) for child in element if child.tag != TIE] if anything else CHILDREN.get(cls, ())
    children = list(element) if cls is b.Emit else reading.children(element, (*content, core("description"), TIE))
    parts = [child for child in children if child.tag in content]
    order = cls.syncs
    described = None
    if cls is b.Speech:
        words = _read_speech(element, parts, reading, recorded="recording" in fields)
        words.inherit_language(parts[0] if parts else element)
        if "phonemes" in fields and "recording" not in fields:
            reading.note(element, 'phonemes="..." gives the times of a recording; name its sound with ref="..."')
        fields |= words.fields()
        refs |= {tie.sync: tie.ref for tie in words.ties}
        order = ("start", *words.marks, "end")
    elif cls is b.Gesture:
        manner = {attribute.key: fields.pop(attribute.key) for attribute in EXPRESSIVITY if attribute.key in fields}
        fields |= {"expressivity": Expressivity(**manner), "parameters": _read_parameters(parts, reading)}
        alone = "lexeme" not in fields
        described = _describe(element, MURML_TYPE, partial(_read_murml, order), reading, alone)
        if alone and not described:
            raise reading.fault(element, '<gesture> needs a lexeme, such as lexeme="BEAT", or a MURML description')
    elif cls is b.FaceForm:
        try:
            described = _read_murml(order, element, reading)
        except InputError as error:
            raise Fault(error.cause, error.location, CANNOT_CREATE) from error
    elif cls is b.Coverbal:
        fields["sequence"] = read_sequence(element, parts, reading)
    elif cls in (b.Face, b.FaceShift):
        fields["parts"] = tuple(PARTS[str(part.tag)](**reading.leaf(part)) for part in parts)
    elif cls in (b.Posture, b.PostureShift):
        fields |= _read_posture(parts, reading)
    elif cls is b.Emit:
        fields["data"] = read_emitted(element)
    elif cls is b.Locomotion and not fields.get("target") and fields.get("steering") != "WANDER":
        raise reading.fault(element, '<locomotion> needs target="...": an object, a character or three numbers')
    elif cls is b.ParameterChange:
        if len(parts) != 1:
            raise reading.fault(element, 'it needs one <trajectory type="linear" targetValue="..."/>')
        fields |= reading.leaf(parts[0])
    if cls in (b.Face, b.FaceLexeme, b.FaceFacs):
        alone = cls is b.Face and not parts
        if described := _describe(element, MURML_FACE_TYPE, partial(_read_murml, order), reading, alone):
            cls, fields = b.FaceForm, {key: fields[key] for key in ("id", "priority") if key in fields}
    if described:
        fields["form"] = described[0]
        refs |= described[1]
    ties = [b.Tie(sync, refs[sync]) for sync in order if sync in refs]
    ties += [b.Tie(**reading.leaf(child)) for child in children if child.tag == TIE]
    return cls(**fields, ties=tuple(ties), required=required, location=locate(element, reading.file))


def _read_parameters(elements: list[Element], reading: Reading) -> tuple[tuple[str, str], ...]:
    parameters: dict[str, str] = {}
    for element in elements:
        given = reading.leaf(element)
        if given["name"] in parameters:
            raise reading.fault(element, f"the parameter {quoted(given['name'])} is given twice; remove one")
        parameters[given["name"]] = given["value"]
    return tuple(parameters.items())


def _read_posture(parts: list[Element], reading: Reading) -> dict[str, Any]:
    stances = [part for part in parts if part.tag == core("stance")]
    if len(stances) > 1:
        raise reading.fault(stances[1], "a posture has one <stance>; remove the other")
    return {
        "stance": reading.leaf(stances[0])["type"] if stances else None,
        "poses": tuple(PARTS[str(part.tag)](**reading.leaf(part)) for part in parts if part.tag != core("stance")),
    }


def _read_speech(element: Element, texts: list[Element], reading: Reading, recorded: bool) -> Words:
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
    if not described and not texts and not recorded:
        raise reading.fault(element, '<speech> needs a <text> with the words to say, or ref="sound.wav"')
    return described or plain


def _read_murml(syncs: tuple[str, ...], holder: Element, reading: Reading) -> tuple[Form, _Refs]:
    """The form, and the sync attributes of the `murmlgesture` or `murmlface` around it."""
    content = [child for child in holder if child.tag != TIE or holder.tag == core("description")]
    if len(content) != 1:
        cause = f"<{local_name(holder)}> must hold one MURML constraint; put several in <parallel> or <sequence>"
        raise reading.fault(holder, cause)
    description = read_description(content[0], reading.file)
    refs: _Refs = {}
    for name, text, location in description.others:
        if name not in syncs:
            cause = f"this MURML has {unknown('attribute', bare(name), ('id', 'scope', *syncs))}"
            reading.notes.append(Fault(cause, location, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED"))
            continue
        try:
            refs[name] = read_reference(text)
        except ValueError as error:
            raise Fault(f"{name}={quoted(text)} {error}", location) from error
    return description.form, refs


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
