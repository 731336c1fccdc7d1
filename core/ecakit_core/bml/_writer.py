"""Writing blocks as canonical BML."""

from collections.abc import Iterable
from dataclasses import fields

from lxml import etree

from ecakit_core import behavior as b
from ecakit_core.bml._emitted import write_emitted
from ecakit_core.bml._grammar import (
    ATTRIBUTES,
    MURML_TYPE,
    PARALLEL,
    PARAM,
    SEQUENCE,
    SSML_TYPE,
    STEP,
    TAGS,
    TIE,
    TRAJECTORY,
    core,
)
from ecakit_core.bml._speech import write_ssml, write_text
from ecakit_core.bml._values import write_value
from ecakit_core.expressivity import Expressivity
from ecakit_core.form import Form
from ecakit_core.murml import write_form
from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import ASAP, BML, BML_EXTENSIONS, ECAKIT, MURML, SSML

# Other realizers have other defaults for `amount`, and require a gesture's `lexeme` and a trajectory's `type`.
_ALWAYS_WRITTEN = ("amount", "lexeme", "type")
_Attributed = b.Block | b.Behavior | b.Expression | b.ActionUnit | b.Pose | b.Step | b.Tie | Expressivity
_MIXED_CONTENT = (core("text"), f"{{{SSML}}}speak", TAGS[b.Emit])


def write_bml(blocks: Iterable[b.Block]) -> str:
    """BML 1.0 with one root element for each block. `read_bml` gives back equal blocks.

    That holds for the values that BML can express: ids without a colon, numbers in their ranges, marks in order.
    """
    return "".join(etree.tostring(_write_block(block), encoding="unicode") + "\n" for block in blocks)


def _write_block(block: b.Block) -> Element:
    tag = core("bml")
    root = etree.Element(
        tag, _attributes(tag, block), nsmap={None: BML, "ext": BML_EXTENSIONS, "ecakit": ECAKIT, "bmla": ASAP}
    )
    parent = root
    items: tuple[b.Behavior | b.Constraint, ...] = (*block.behaviors, *block.constraints)
    for item in items:
        if not item.required:
            parent = root
        elif parent is root:
            parent = etree.SubElement(root, core("required"))
        if isinstance(item, b.Constraint):
            _write_constraint(item, parent)
        else:
            _write_behavior(item, parent)
    etree.cleanup_namespaces(root)
    _indent(root, "\n")
    return root


def _attributes(tag: str, item: _Attributed) -> dict[str, str]:
    defaults = {field.name: field.default for field in fields(item)}
    values = ((a, getattr(item, a.key)) for a in ATTRIBUTES[tag] if a.key in defaults)
    return {
        attribute.name: write_value(value)
        for attribute, value in values
        if value is not None and (value != defaults[attribute.key] or attribute.name in _ALWAYS_WRITTEN)
    }


def _write_behavior(behavior: b.Behavior, parent: Element) -> None:
    tag = TAGS[type(behavior)]
    plain, further = _split_ties(behavior)
    syncs = {sync: plain[sync] for sync in behavior.syncs if sync in plain}
    manner = _attributes(tag, behavior.expressivity) if isinstance(behavior, b.Gesture) else {}
    namespaces = {None: MURML} if isinstance(behavior, b.FaceForm) else None
    element = etree.SubElement(parent, tag, _attributes(tag, behavior) | manner | syncs, nsmap=namespaces)
    parts: tuple[b.Expression | b.ActionUnit | b.Pose, ...] = ()
    match behavior:
        case b.Speech():
            write_text(behavior, plain, element)
            if behavior.markup:
                write_ssml(behavior, _description(element, SSML_TYPE))
        case b.Gesture():
            _write_gesture(behavior, element)
        case b.FaceForm():
            _write_murml(behavior.form, element)
        case b.Coverbal():
            _write_sequence(behavior.sequence, element)
        case b.Emit():
            write_emitted(behavior.data, element)
        case b.ParameterChange():
            etree.SubElement(element, TRAJECTORY, _attributes(TRAJECTORY, behavior))
        case b.Face() | b.FaceShift():
            parts = behavior.parts
        case b.Posture() | b.PostureShift():
            if behavior.stance:
                etree.SubElement(element, core("stance"), type=behavior.stance)
            parts = behavior.poses
    for part in parts:
        etree.SubElement(element, TAGS[type(part)], _attributes(TAGS[type(part)], part))
    for tie in further:
        etree.SubElement(element, TIE, _attributes(TIE, tie))


def _write_gesture(gesture: b.Gesture, element: Element) -> None:
    for name, value in gesture.parameters:
        etree.SubElement(element, PARAM, name=write_value(name), value=write_value(value))
    if gesture.form is not None:
        description = _description(element, MURML_TYPE)
        _write_murml(gesture.form, etree.SubElement(description, f"{{{MURML}}}{MURML_TYPE}", nsmap={None: MURML}))


def _write_murml(form: Form, wrapper: Element) -> None:
    etree.SubElement(wrapper, f"{{{MURML}}}murml-description").append(write_form(form))


def _write_sequence(groups: tuple[tuple[b.Step, ...], ...], coverbal: Element) -> None:
    sequence = etree.SubElement(coverbal, SEQUENCE)
    for group in groups:
        parallel = etree.SubElement(sequence, PARALLEL)
        for step in group:
            etree.SubElement(parallel, STEP, _attributes(STEP, step))


def _split_ties(behavior: b.Behavior) -> tuple[dict[str, str], tuple[b.Tie, ...]]:
    """The ties that core BML can hold, and the rest: preferred, second on a sync point, or on a later stroke."""
    marks = behavior.marks if isinstance(behavior, b.Speech) else ()
    unused = iter(("start", *(mark.id for mark in marks), "end") if marks else behavior.syncs)
    plain: dict[str, str] = {}
    for tie in behavior.ties:
        if tie.preferred or tie.sync not in unused:
            break
        plain[tie.sync] = write_value(tie.ref)
    return plain, behavior.ties[len(plain) :]


def _description(element: Element, kind: str) -> Element:
    return etree.SubElement(element, core("description"), priority="1", type=kind)


def _write_constraint(constraint: b.Constraint, parent: Element) -> None:
    relation = etree.SubElement(etree.SubElement(parent, core("constraint")), core(constraint.kind))
    if constraint.kind == "synchronize":
        etree.SubElement(relation, core("sync"), ref=write_value(constraint.anchor))
    else:
        relation.set("ref", write_value(constraint.anchor))
    for ref in constraint.refs:
        etree.SubElement(relation, core("sync"), ref=write_value(ref))


def _indent(element: Element, margin: str) -> None:
    """lxml's own indenting would put spaces between the marks in a text."""
    if not len(element) or element.tag in _MIXED_CONTENT:
        return
    element.text = margin + "  "
    for child in element:
        _indent(child, margin + "  ")
        child.tail = margin + "  "
    element[-1].tail = margin
