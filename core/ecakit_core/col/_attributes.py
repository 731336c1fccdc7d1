"""Values to and from XML attributes. Errors have no location; the decoder adds it."""

import math
from collections.abc import Iterable, Mapping

from ecakit_core.errors import InputError
from ecakit_core.limits import Limit
from ecakit_core.stage import Point
from ecakit_core.xmltext import legal_text

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)


def escaped(text: str) -> str:
    return legal_text(text).translate(_ESCAPES)


def exact(*values: float) -> str:
    """The shortest numbers that read back equal."""
    return " ".join(repr(float(value)).removesuffix(".0") for value in values)


def element(tag: str, **attributes: str | None) -> str:
    return f"<{tag} {written(attributes.items())}/>"


def written(attributes: Iterable[tuple[str, str | None]]) -> str:
    return " ".join(f'{name}="{escaped(value)}"' for name, value in attributes if value is not None)


class Attributes:
    """One element's attributes. One with no default is required."""

    __slots__ = ("_tag", "given")

    def __init__(self, tag: str, given: Mapping[str, str]) -> None:
        self._tag = tag
        self.given = given

    def text(self, name: str) -> str:
        if name not in self.given:
            raise InputError(f'<{self._tag}> needs the attribute "{name}"')
        return self.given[name]

    def number(self, name: str, default: float | None = None) -> float:
        return default if default is not None and name not in self.given else self.numbers(name, 1)[0]

    def truth(self, name: str, default: bool) -> bool:
        text = self.given.get(name, str(default).lower())
        if text not in ("true", "false", "1", "0"):
            raise InputError(f'{name} must be "true" or "false", not "{text[:40]}"')
        return text in ("true", "1")

    def point(self, name: str, default: Point | None = None) -> Point:
        if default is not None and name not in self.given:
            return default
        x, y, z = self.numbers(name, 3)
        return x, y, z

    def numbers(self, name: str, count: int) -> list[float]:
        text = self.text(name)
        try:
            values = [float(part) for part in text.split()]
        except ValueError:
            values = [math.nan]
        if len(values) != count or not all(abs(value) <= Limit.NUMBER for value in values):
            wanted = "a finite number" if count == 1 else f"{count} finite numbers"
            raise InputError(f'{name} of <{self._tag}> must be {wanted}, not "{text[:40]}"')
        return values
