"""The loose ways in which people write grasps, objects and emits."""

import re
from collections.abc import Iterator

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element, namespace
from ecakit_core.xmltext import ECAKIT
from ecakit_dialect._elements import behaviors, has, take
from ecakit_names import name_of

_HAND = re.compile(r"(?:(l|r)(?:eft|ight)?)[\s_-]*(?:wrist|hand|arm)?", re.IGNORECASE)
_NUMBERS = re.compile(r"[\s\d.,eE+-]*")


def rewrite_world(block: Element) -> Iterator[tuple[Element, str]]:
    """Takes a block that is respelled. Gives each attribute that it had to leave out, as its element and the cause."""
    for element in behaviors(block):
        if element.tag == f"{{{ECAKIT}}}grasp":
            if hand := take(element, "joint") or take(element, "mode", "hand"):
                side = _HAND.fullmatch(hand)
                element.set("joint", f"{side[1].lower()}_wrist" if side else hand)
        elif element.tag == f"{{{ECAKIT}}}emit":
            if not has(element, "start") and (stroke := take(element, "stroke")):
                element.set("start", stroke)
        elif element.tag == f"{{{ECAKIT}}}object":
            if "target" not in element.attrib and (name := element.get("id")):
                element.set("target", name)
            if take(element, "model"):
                yield element, "the model is ignored: only a scene file can name one; hide it there, and show it here"
            yield from _paint(element)


def _paint(element: Element) -> Iterator[tuple[Element, str]]:
    if not _NUMBERS.fullmatch(color := element.get("color", "")):
        from ecakit_avatar.color import parse_color  # Few scripts need that package, which is slow to import.

        try:
            element.set("color", " ".join(map(repr, parse_color(color))))
        except InputError as error:
            del element.attrib["color"]
            yield element, f"the color is ignored: {error.cause}"


def emits(root: Element) -> list[Element]:
    """Of one block, or of the blocks in an act."""
    blocks = (each for each in (root, *root) if name_of(each) == "bml")
    return [each for block in blocks for each in behaviors(block) if name_of(each) == "emit"]


def take_content(emit: Element) -> list[Element]:
    """All but its ties."""
    content = [child for child in emit if name_of(child) != "tie" or namespace(child) != ECAKIT]
    for child in content:
        emit.remove(child)
    return content
