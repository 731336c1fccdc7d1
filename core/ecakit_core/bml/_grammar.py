"""BML's elements and attributes as tables, which the reader and the writer both follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import get_args

from ecakit_core import behavior as b
from ecakit_core.bml._values import (
    Choice,
    Curve,
    Flag,
    Name,
    Names,
    Number,
    Reference,
    Text,
    Triple,
    Value,
)
from ecakit_core.expressivity import RANGES
from ecakit_core.limits import Limit
from ecakit_core.stage import SHAPES
from ecakit_core.xmltext import ASAP, BML, BML_EXTENSIONS, ECAKIT, MURML

SSML_TYPE = "application/ssml+xml"
MURML_TYPE = "murmlgesture"
MURML_FACE_TYPE = "murmlface"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
TIE = f"{{{ECAKIT}}}tie"
PARAM = f"{{{ECAKIT}}}param"
SEQUENCE = f"{{{ECAKIT}}}sequence"
PARALLEL = f"{{{ECAKIT}}}parallel"
STEP = f"{{{ECAKIT}}}step"
TRAJECTORY = f"{{{ASAP}}}trajectory"


@dataclass(frozen=True)
class Attribute:
    """`field` is the dataclass field that holds it, where that has another name."""

    name: str
    value: Value
    needed: bool = False
    field: str = ""

    @property
    def key(self) -> str:
        return self.field or self.name


Attributes = tuple[Attribute, ...]


def core(name: str) -> str:
    return f"{{{BML}}}{name}"


_TARGET = Attribute("target", Text(), needed=True)
_LEXEME = Attribute("lexeme", Text(), needed=True)
_MODE = Attribute("mode", Choice(get_args(b.Mode)))
_AMOUNT = Attribute("amount", Number(0, 1))
_STRENGTH = (_AMOUNT, Attribute("overshoot", Number(0, 1)))
_UNIT = (Attribute("au", Number(0, 999, whole=True), needed=True), Attribute("side", Choice(get_args(b.Side))))
_LOOK = (
    _TARGET,
    Attribute("influence", Choice(get_args(b.Influence))),
    Attribute("offsetAngle", Number(-360, 360), field="offset_angle"),
    Attribute("offsetDirection", Choice(get_args(b.Direction)), field="offset_direction"),
)
_SECONDS = Number(0, Limit.TIME)
_ANY_NUMBER = Number(-1000000, 1000000)
_METERS = 1000  # The farthest from the origin, and the largest size.
_SEAT = Attribute(f"{{{ECAKIT}}}seat", Text(), field="seat")
_TO = Attribute("to", Text())
EXPRESSIVITY = tuple(
    Attribute(f"{{{ECAKIT}}}{name}", Number(*limits, whole=name == "repetition"), field=name)
    for name, limits in RANGES.items()
)
_OWN_ATTRIBUTES: dict[type[b.Behavior], Attributes] = {
    b.Speech: (
        Attribute(f"{{{ECAKIT}}}voice", Text(), field="voice"),
        Attribute(f"{{{ECAKIT}}}ref", Text(), field="recording"),
        Attribute(f"{{{ECAKIT}}}phonemes", Text(), field="phonemes"),
    ),
    # A form can stand in for the lexeme.
    b.Gesture: (Attribute("lexeme", Text()), _MODE, *EXPRESSIVITY),
    b.Coverbal: (),
    b.Pointing: (_TARGET, _MODE),
    b.Head: (_LEXEME, Attribute("repetition", Number(1, Limit.REPETITIONS, whole=True)), _AMOUNT),
    b.HeadDirectionShift: (_TARGET,),
    b.Gaze: _LOOK,
    b.GazeShift: _LOOK,
    b.FaceLexeme: (_LEXEME, *_STRENGTH),
    b.FaceFacs: (*_UNIT, *_STRENGTH),
    b.Face: _STRENGTH,
    b.FaceShift: _STRENGTH,
    b.FaceForm: (),
    b.Posture: (_SEAT,),
    b.PostureShift: (_SEAT,),
    b.Locomotion: (
        Attribute("target", Text()),
        Attribute("manner", Text()),
        Attribute(f"{{{ECAKIT}}}steering", Choice(get_args(b.Steering)), field="steering"),
        Attribute(f"{{{ECAKIT}}}speed", Number(0.1, 10), field="speed"),
        Attribute(f"{{{ECAKIT}}}distance", Number(0, _METERS), field="distance"),
        Attribute(f"{{{ECAKIT}}}facing", Text(), field="facing"),
    ),
    b.Grasp: (_TARGET, Attribute("joint", Choice(get_args(b.Wrist))), Attribute("grip", Text()), _TO),
    b.Put: (_TARGET, _TO),
    b.ObjectChange: (
        _TARGET,
        Attribute("position", Triple(Number(-_METERS, _METERS))),
        Attribute("visible", Flag()),
        Attribute("shape", Choice(SHAPES)),
        Attribute("size", Triple(Number(0.001, _METERS), alike=True)),
        Attribute("color", Triple(Number(0, 1))),
    ),
    b.Emit: (),
    b.Wait: (Attribute("duration", _SECONDS),),
    b.Interrupt: (_TARGET, Attribute("include", Names()), Attribute("exclude", Names())),
    b.Activate: (_TARGET,),
    b.ParameterChange: (_TARGET, Attribute("paramId", Text(), needed=True, field="parameter")),
}

_NAMESPACES: dict[type[b.Behavior], str] = {b.FaceFacs: BML_EXTENSIONS, b.FaceForm: MURML, b.Coverbal: ECAKIT}
_NAMESPACES |= dict.fromkeys((b.Interrupt, b.Activate, b.ParameterChange), ASAP)
_NAMESPACES |= dict.fromkeys((b.Grasp, b.Put, b.ObjectChange, b.Emit), ECAKIT)
BEHAVIORS: dict[str, type[b.Behavior]] = {f"{{{_NAMESPACES.get(cls, BML)}}}{cls.kind}": cls for cls in _OWN_ATTRIBUTES}
PARTS: dict[str, type[b.Expression | b.ActionUnit | b.Pose]] = {
    core("lexeme"): b.Expression,
    f"{{{BML_EXTENSIONS}}}facs": b.ActionUnit,
    core("pose"): b.Pose,
}
TAGS: dict[type, str] = {cls: tag for table in (BEHAVIORS, PARTS) for tag, cls in table.items()}

_FACE_PARTS = (TAGS[b.Expression], TAGS[b.ActionUnit])
_POSTURE_PARTS = (core("stance"), core("pose"))
# The children that a behavior can have, besides descriptions and ties.
CHILDREN: dict[type[b.Behavior], tuple[str, ...]] = {
    b.Speech: (core("text"),),
    b.Gesture: (PARAM,),
    b.Coverbal: (SEQUENCE, PARALLEL, STEP),
    b.Face: _FACE_PARTS,
    b.FaceShift: _FACE_PARTS,
    b.Posture: _POSTURE_PARTS,
    b.PostureShift: _POSTURE_PARTS,
    b.ParameterChange: (TRAJECTORY,),
}

_LABEL = Attribute("id", Text())
REF = Attribute("ref", Reference(), needed=True)
MARK_ID = Name(reserved=b.Speech.syncs)
BLOCK_ID = Attribute("id", Name(), needed=True)
COMPOSITION = Attribute("composition", Choice(get_args(b.Composition)))
CHARACTER = Attribute("characterId", Text(), field="character")
CONTROLS = (
    Attribute(f"{{{ECAKIT}}}priority", _ANY_NUMBER, field="priority"),
    Attribute(f"{{{ASAP}}}preplan", Flag(), field="preplan"),
    Attribute(f"{{{ASAP}}}appendAfter", Names(), field="append_after"),
    Attribute(f"{{{ASAP}}}chunkAfter", Names(), field="chunk_after"),
    Attribute(f"{{{ASAP}}}prependBefore", Names(), field="prepend_before"),
    Attribute(f"{{{ASAP}}}chunkBefore", Names(), field="chunk_before"),
    Attribute(f"{{{ASAP}}}interrupt", Names(), field="interrupts"),
    Attribute(f"{{{ASAP}}}onStart", Names(), field="on_start"),
)


ATTRIBUTES: dict[str, Attributes] = {
    core("bml"): (BLOCK_ID, CHARACTER, COMPOSITION, *CONTROLS),
    core("required"): (_LABEL,),
    core("constraint"): (_LABEL,),
    core("synchronize"): (_LABEL, Attribute("ref", Reference())),
    core("before"): (_LABEL, REF),
    core("after"): (_LABEL, REF),
    core("sync"): (_LABEL, Attribute("ref", Reference())),
    core("text"): (),
    core("description"): (Attribute("priority", _ANY_NUMBER), Attribute("type", Text(), needed=True)),
    core("stance"): (Attribute("type", Choice(get_args(b.Stance)), needed=True),),
    TIE: (Attribute("sync", Text(), needed=True), REF, Attribute("preferred", Flag())),
    PARAM: (Attribute("name", Text(), needed=True), Attribute("value", Text(), needed=True)),
    TRAJECTORY: (
        Attribute("type", Choice(("linear", "instant")), field="trajectory"),
        Attribute("initialValue", _ANY_NUMBER, field="initial"),
        Attribute("targetValue", _ANY_NUMBER, needed=True, field="value"),
    ),
    SEQUENCE: (),
    PARALLEL: (),
    STEP: (
        Attribute("part", Choice(get_args(b.Part)), needed=True),
        Attribute("shape", Text(), needed=True),
        *(Attribute(name, _SECONDS) for name in ("delay", "duration", "hold")),
        Attribute("curve", Curve()),
    ),
    TAGS[b.Expression]: (_LEXEME, _AMOUNT),
    TAGS[b.ActionUnit]: (*_UNIT, _AMOUNT),
    TAGS[b.Pose]: (Attribute("part", Text(), needed=True), _LEXEME),
    **{
        TAGS[cls]: (
            Attribute("id", Name(reserved=("bml",)), needed=True),
            *own,
            Attribute(f"{{{ASAP}}}priority", _ANY_NUMBER, field="priority"),
            *(Attribute(sync, Reference()) for sync in cls.syncs),
        )
        for cls, own in _OWN_ATTRIBUTES.items()
    },
}


@dataclass(frozen=True)
class Term:
    """An element's attributes: all their names, the values of those with a closed set, and those that hold a time."""

    behavior: bool
    attributes: tuple[str, ...]
    choices: Mapping[str, tuple[str, ...]]
    references: tuple[str, ...]


VOCABULARY: Mapping[str, Term] = MappingProxyType(
    {
        tag: Term(
            tag in BEHAVIORS,
            tuple(a.name for a in attributes),
            {a.name: a.value.choices for a in attributes if isinstance(a.value, Choice)},
            tuple(a.name for a in attributes if isinstance(a.value, Reference)),
        )
        for tag, attributes in ATTRIBUTES.items()
    }
)
"""Canonical BML's elements, by `{namespace}name`."""
