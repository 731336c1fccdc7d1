"""Reading a block: what is kept, what is left out, and the warning for each."""

from collections.abc import Iterator
from typing import Literal

from ecakit_core.behavior import Behavior, Block, Composition, Constraint, Script
from ecakit_core.bml._behaviors import read_behavior
from ecakit_core.bml._grammar import (
    ATTRIBUTES,
    BEHAVIORS,
    BLOCK_ID,
    CHARACTER,
    COMPOSITION,
    CONTROLS,
    REF,
    Attribute,
    core,
)
from ecakit_core.bml._reading import Fault, Reading, bare, misplaced
from ecakit_core.bml._values import Text
from ecakit_core.errors import InputError, unknown
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate, namespace, read_xml
from ecakit_core.xmltext import ASAP, BML, BML_EXTENSIONS, ECAKIT

_RELATIONS: dict[str, Literal["synchronize", "before", "after"]] = {
    core("synchronize"): "synchronize",
    core("before"): "before",
    core("after"): "after",
}
_IN_A_BLOCK = (*BEHAVIORS, core("constraint"), core("required"))


def read_bml(source: Source) -> tuple[Block, ...]:
    """Read canonical BML. Raises `InputError` for anything that `read_block` would warn of."""
    blocks: list[Block] = []
    for root in read_xml(source) if source.text.strip() else ():
        script = read_block(root, source.name)
        if script.warnings:
            raise InputError(script.warnings[0].message, script.warnings[0].location)
        blocks += script.blocks
    return tuple(blocks)


def read_block(element: Element, file: str) -> Script:
    """Read one canonically spelled `bml` element, leaving out with one warning whatever cannot be read.

    There is no block in the result, and just one warning, if its id or something required is at fault.
    """
    reading = Reading(file)
    character = element.get(CHARACTER.name)

    def warning(name: str, fault: Fault, outcome: str = "") -> WarningFeedback:
        return WarningFeedback(name, fault.kind, outcome + fault.cause, fault.location, character)

    try:
        if element.tag != core("bml"):
            raise reading.fault(element, f'it must be <bml xmlns="{BML}">, and is <{local_name(element)}>')
        block = reading.value(element, BLOCK_ID)
    except Fault as fault:
        return Script((), (warning(element.get("id", ""), fault, "the block is left out: "),))
    reading.check_attributes(element, ATTRIBUTES[core("bml")])
    warnings = []
    composition: Composition
    try:
        composition = reading.value(element, COMPOSITION) or "MERGE"
    except Fault as fault:
        composition = "MERGE"
        warnings.append(warning(block, fault, "the block is merged: "))
    controls = {}
    for attribute in CONTROLS:
        try:
            if (value := reading.value(element, attribute)) is not None:
                controls[attribute.key] = value
        except Fault as fault:
            warnings.append(warning(block, fault, "this attribute is ignored: "))
    behaviors: dict[str, Behavior] = {}
    constraints: list[Constraint] = []
    for item, is_relation, required in _items(element, reading, required=False):
        name = block if is_relation or not item.get("id") else f"{block}:{item.get('id')}"
        own = Reading(file)
        try:
            if is_relation:
                constraints.append(_read_relation(item, own, required))
            else:
                _check_behavior(item, own, behaviors)
                behavior = read_behavior(item, own, required)
                behaviors[behavior.id] = behavior
        except Fault as fault:
            what = "constraint" if is_relation else f"<{local_name(item)}>"
            if required:
                return Script((), (warning(name, fault, f"the block is left out, because it requires this {what}: "),))
            warnings.append(warning(name, fault, f"this {what} is left out: "))
        else:
            warnings += (warning(name, note) for note in own.notes)
    warnings += (warning(block, note) for note in reading.notes)
    warnings.sort(key=lambda warning: warning.location.line)
    result = Block(
        block, tuple(behaviors.values()), tuple(constraints), composition, character, locate(element, file), **controls
    )
    return Script((result,), tuple(warnings))


def _items(parent: Element, reading: Reading, required: bool) -> Iterator[tuple[Element, bool, bool]]:
    """Each behavior or relation, with whether it is a relation and whether it is required."""
    reading.check_text(parent)
    for child in parent:
        if child.tag == core("required"):
            reading.values(child)
            yield from _items(child, reading, required=True)
        elif child.tag == core("constraint"):
            reading.values(child)
            reading.check_text(child)
            yield from ((relation, True, required) for relation in child)
        else:
            yield child, False, required


def _check_behavior(element: Element, reading: Reading, earlier: dict[str, Behavior]) -> None:
    name = local_name(element)
    if element.tag in BEHAVIORS:
        if first := earlier.get(element.get("id", "")):
            cause = f'the id "{first.id}" is already used on line {first.location.line}; give each behavior its own'
            raise reading.fault(element, cause)
    elif element.tag in _RELATIONS:
        raise reading.fault(element, "it must be inside a <constraint>")
    elif element.tag == core("text"):
        raise reading.fault(element, "it must be inside a <speech>")
    elif element.tag in ATTRIBUTES:
        raise reading.fault(element, "it cannot be directly inside <bml>")
    elif namespace(element) in ("", BML, BML_EXTENSIONS, ECAKIT, ASAP):
        raise reading.fault(element, unknown("behavior", name, map(bare, _IN_A_BLOCK)), "BEHAVIOR_TYPE_NOT_SUPPORTED")
    else:
        cause = f"this extension of {namespace(element)} is not supported; use a behavior of BML 1.0"
        raise reading.fault(element, cause, "CUSTOM_BEHAVIOUR_NOT_SUPPORTED")


def _read_relation(element: Element, reading: Reading, required: bool) -> Constraint:
    if element.tag not in _RELATIONS:
        raise reading.fault(element, unknown("constraint", local_name(element), _RELATIONS.values()))
    values = reading.values(element)
    refs = [values["ref"]] if "ref" in values else []
    reading.check_text(element)
    for child in element:
        if child.tag != core("sync"):
            raise reading.fault(child, misplaced(child, element, (core("sync"),)))
        refs.append(reading.leaf(child, (Attribute("id", Text()), REF))["ref"])
    if len(refs) < 2:
        raise reading.fault(element, f'<{local_name(element)}> relates two or more times; add a <sync ref="..."/>')
    return Constraint(_RELATIONS[str(element.tag)], refs[0], tuple(refs[1:]), required, locate(element, reading.file))
