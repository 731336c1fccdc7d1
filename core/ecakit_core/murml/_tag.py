"""One MURML element, checked against a grammar."""

import math
from collections.abc import Collection, Mapping

from ecakit_core.errors import InputError, unknown
from ecakit_core.xmlreader import Element, local_name, locate

ARMS = ("left_arm", "right_arm")


def spelled(name: str, known: Collection[str]) -> str:
    return name if name in known else next((choice for choice in known if choice.lower() == name.lower()), name)


def read_scope(text: str) -> str | None:
    scope = text.strip().lower()
    return None if scope in ("", "undef") else scope


def read_number(text: str) -> float:
    """NaN for what is no number, which then fails every check of a range."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def refuse_text(element: Element, file: str) -> None:
    for text in (element.text, *(child.tail for child in element)):
        if text and not text.isspace():
            words = " ".join(text.split())[:40]
            cause = f'"{words}" cannot be directly in <{local_name(element)}>; remove it or make it a comment'
            raise InputError(cause, locate(element, file))


class Tag:
    """`grammar` has the elements that can stand here, each with its attributes besides `id` and `scope`."""

    def __init__(self, element: Element, file: str, grammar: Mapping[str, tuple[str, ...]]) -> None:
        self.location = locate(element, file)
        self.name = spelled(local_name(element), grammar)
        if self.name not in grammar:
            raise InputError(unknown("MURML element", self.name, grammar), self.location)
        self.attributes = {name.lower(): value for name, value in element.items()}
        known = (*grammar[self.name], "id", "scope")
        for name in self.attributes:
            if name not in known:
                raise InputError(f"<{self.name}> has {unknown('attribute', name, known)}", self.location)
        if self.name != "posture":
            refuse_text(element, file)
        if len(element) and self.name in ("static", "value", "posture"):
            raise InputError(f"<{self.name}> cannot hold other elements; close it before them", self.location)
        self.scope = read_scope(self.attributes.get("scope", ""))

    def __getitem__(self, name: str) -> str:
        if name not in self.attributes:
            raise InputError(f'<{self.name}> needs {name}="..."', self.location)
        return self.attributes[name]

    def number(self, name: str, least: float, most: float, default: float | None = None) -> float:
        if default is not None and name not in self.attributes:
            return default
        number = read_number(self[name])
        if not least <= number <= most:
            raise InputError(f'{name}="{self[name]}" must be a number from {least:g} to {most:g}', self.location)
        return number
