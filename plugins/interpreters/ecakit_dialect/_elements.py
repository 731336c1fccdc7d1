"""Small edits of a dialect's elements, whatever their letter case and namespace."""

from collections.abc import Sequence

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_core.xmltext import BML
from ecakit_names import name_of, number_in


def bml_blocks(roots: Sequence[Element], file: str) -> list[Element]:
    """The roots that are `bml` elements. Raises `InputError` if there is none."""
    if blocks := [root for root in roots if name_of(root) == "bml"]:
        return blocks
    cause = f"this is not BML: it starts with <{local_name(roots[0])}>; put the behaviors inside <bml>...</bml>"
    raise InputError(cause, locate(roots[0], file))


def behaviors(block: Element) -> list[Element]:
    """The block's children and those of its `required` elements."""
    return [each for child in block for each in (behaviors(child) if name_of(child) == "required" else (child,))]


def rename(element: Element, name: str) -> None:
    """Make it one of ecakit's elements, which `Rewriting.read` puts into its proper namespace."""
    element.tag = f"{{{BML}}}{name}"


def has(element: Element, *names: str) -> bool:
    """Whether it has any of these attributes, which are given in lower case."""
    return any(str(key).rpartition("}")[2].lower() in names for key in element.attrib)


def take(element: Element, *names: str) -> str | None:
    """Remove these attributes, which are given in lower case, and return the first value that is not blank."""
    values = [
        element.attrib.pop(key).strip()
        for name in names
        for key in list(element.attrib)
        if key.rpartition("}")[2].lower() == name
    ]
    return next(filter(None, values), None)


def take_number(element: Element, *names: str) -> float | None:
    """As `take`. What is no number is put back under the first name, for the reader to warn of."""
    if (text := take(element, *names)) is None:
        return None
    if (number := number_in(text)) is None:
        element.set(names[0], text)
    return number


def unwrap(element: Element) -> None:
    """Put the element's content in its place. To remove it and keep the words after it, empty it first."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    children = list(element)
    before = element.text or ""
    if children:
        children[-1].tail = (children[-1].tail or "") + (element.tail or "")
    else:
        before += element.tail or ""
    if previous is None:
        parent.text = (parent.text or "") + before
    else:
        previous.tail = (previous.tail or "") + before
    index = parent.index(element)
    parent[index : index + 1] = children
