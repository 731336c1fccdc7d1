"""Names and values, whatever their letter case."""

import math
import re
from collections.abc import Mapping

from ecakit_core.behavior import Mode
from ecakit_core.source import Context
from ecakit_core.xmlreader import Element, local_name

HANDS: Mapping[str, Mode] = {"left": "LEFT_HAND", "right": "RIGHT_HAND", "both": "BOTH_HANDS"}


def key(name: str) -> str:
    """What is the same in all spellings of a name."""
    return re.sub(r"[\s_-]+", "", name.lower())


def name_of(element: Element) -> str:
    """In lower case, and without the namespace."""
    return local_name(element).lower()


def attribute(element: Element, *names: str) -> str:
    """The value of the first attribute that has one of these lower-case names, or an empty string."""
    return next((value.strip() for name, value in element.items() if name.lower() in names), "")


def attributes(element: Element) -> dict[str, str]:
    """By their names in lower case, without the namespace."""
    return {name.rpartition("}")[2].lower(): value.strip() for name, value in element.items()}


def number_in(text: str | None) -> float | None:
    """The finite number that the text is, if it is one."""
    try:
        return number if math.isfinite(number := float(text or "")) else None
    except ValueError:
        return None


def in_scene(name: str, context: Context) -> str:
    """As the scene spells it, or unchanged for the compiler to judge."""
    known = (*context.characters, *context.objects, "user", "camera")
    return name if name in known else next((each for each in known if each.lower() == name.lower()), name)
