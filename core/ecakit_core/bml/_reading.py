"""Reading one element against the grammar, and keeping account of what is wrong with it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ecakit_core.bml._grammar import ATTRIBUTES, LANGUAGE, Attribute, Attributes
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.xmlreader import Element, local_name, locate, namespace
from ecakit_core.xmltext import BML, ECAKIT

PARSING_FAILURE = "PARSING_FAILURE"
CANNOT_CREATE = "CANNOT_CREATE_BEHAVIOR"

# Editors add schema locations, which say nothing about the behavior.
_SCHEMA_INSTANCE = "{http://www.w3.org/2001/XMLSchema-instance}"
# Characters of a user's text that a message quotes: enough to find it on the line.
_QUOTED = 60


class Fault(InputError):
    """Something that cannot be read, with the type of BML warning that it gives."""

    def __init__(self, cause: str, location: Location, kind: str = PARSING_FAILURE) -> None:
        super().__init__(cause, location)
        self.kind = kind


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f'"{words}"' if len(words) <= _QUOTED else f'"{words[:_QUOTED]}..."'


def bare(name: str) -> str:
    return name.rpartition("}")[2]


@dataclass
class Reading:
    """A fault that makes an item unusable is raised. One that the item survives is added to `notes`."""

    file: str
    notes: list[Fault] = field(default_factory=list)

    def fault(self, element: Element, cause: str, kind: str = PARSING_FAILURE) -> Fault:
        return Fault(cause, locate(element, self.file), kind)

    def note(self, element: Element, cause: str, kind: str = PARSING_FAILURE) -> None:
        self.notes.append(self.fault(element, cause, kind))

    def value(self, element: Element, attribute: Attribute) -> Any:
        """The attribute's value, or None if it may be absent and is."""
        text = element.get(attribute.name)
        if text is None:
            if attribute.needed:
                raise self.fault(
                    element, f'<{local_name(element)}> needs {attribute.name}="..."{_near(element, attribute)}'
                )
            return None
        try:
            return attribute.value.read(text)
        except ValueError as error:
            raise self.fault(element, f"{bare(attribute.name)}={quoted(text)} {error}") from error

    def values(self, element: Element, attributes: Attributes | None = None) -> dict[str, Any]:
        """The attributes that are given, by the names of their fields."""
        if attributes is None:
            attributes = ATTRIBUTES[str(element.tag)]
        self.check_attributes(element, attributes)
        values = {attribute.key: self.value(element, attribute) for attribute in attributes}
        return {key: value for key, value in values.items() if value is not None}

    def check_attributes(self, element: Element, attributes: Attributes) -> None:
        known = [attribute.name for attribute in attributes]
        for name in element.attrib:
            if name in known or name == LANGUAGE or name.startswith(_SCHEMA_INSTANCE):
                continue
            if name.startswith("{"):
                cause = f'the extension attribute "{bare(name)}" is not supported and is ignored'
            else:
                cause = f"<{local_name(element)}> has {unknown('attribute', name, map(bare, known))}"
            self.note(element, cause, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED")

    def check_text(self, element: Element) -> None:
        for text in (element.text, *(child.tail for child in element)):
            if text and not text.isspace():
                place = f"directly in <{local_name(element)}>"
                self.note(element, f"{quoted(text)} {place} is ignored; words to say go in <speech><text>")

    def children(self, element: Element, tags: Collection[str] = ()) -> list[Element]:
        """The children that have one of the tags. Any other content is noted."""
        self.check_text(element)
        for child in element:
            if child.tag not in tags:
                self.note(child, misplaced(child, element, tags))
        return [child for child in element if child.tag in tags]

    def leaf(self, element: Element, attributes: Attributes | None = None) -> dict[str, Any]:
        """The values of an element that has no content."""
        self.children(element)
        return self.values(element, attributes)


def misplaced(child: Element, parent: Element, tags: Collection[str]) -> str:
    name, outer = local_name(child), local_name(parent)
    if child.tag in ATTRIBUTES or not tags:
        return f"<{name}> cannot be inside <{outer}> and is ignored; move it out"
    if namespace(child) not in ("", BML, ECAKIT):
        return f"the extension <{name}> of {namespace(child)} is not supported and is ignored"
    return f"<{outer}> has {unknown('element', name, map(bare, tags))}"


def _near(element: Element, attribute: Attribute) -> str:
    """Points at a misspelling, whose own note is not reported once the item is left out."""
    known = [other.name for other in ATTRIBUTES.get(str(element.tag), ())]
    for name in element.attrib:
        if name not in known and unknown("attribute", name, [attribute.name]).endswith("?"):
            return f'; is "{name}" a misspelling of it?'
    return ""
