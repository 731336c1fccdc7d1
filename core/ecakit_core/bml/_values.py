"""The kinds of value that BML's attributes have. A `read` raises `ValueError` with a cause for the user."""

import re
from dataclasses import dataclass
from typing import Protocol

from ecakit_core.behavior import Gesture, SyncRef
from ecakit_core.errors import unknown
from ecakit_core.limits import Limit
from ecakit_core.xmltext import legal_text

_DIGITS = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_NUMBER = re.compile(rf"\s*[+-]?{_DIGITS}\s*")
_OFFSET = re.compile(rf"([+-])\s*+({_DIGITS})\Z")
_CURVES = ("linear", "hermite", "sinerp", "coserp")
# More than one a frame in any step that a person would make.
_MOST_CURVE_POINTS = 1000
_NOT_A_REFERENCE = 'is not a time; write seconds such as "1.5", or a sync point such as "g1:stroke+0.2"'


class Value(Protocol):
    def read(self, text: str) -> object: ...


@dataclass(frozen=True)
class Text:
    def read(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class Name:
    """An id. A colon would make references and feedback ambiguous."""

    reserved: tuple[str, ...] = ()

    def read(self, text: str) -> str:
        if not text.strip():
            raise ValueError("is empty; give it a name")
        if ":" in text:
            raise ValueError('cannot have a ":" in it; use "_" instead')
        if text in self.reserved:
            raise ValueError("is a reserved word; choose another id")
        return text


@dataclass(frozen=True)
class Names:
    """Ids with commas between them."""

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(Name().read(name.strip()) for name in text.split(",") if name.strip())


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]

    def read(self, text: str) -> str:
        if text not in self.choices:
            raise ValueError(f"is wrong: {unknown('value', text, self.choices)}")
        return text


@dataclass(frozen=True)
class Flag:
    def read(self, text: str) -> bool:
        if text.lower() not in ("true", "false"):
            raise ValueError('must be "true" or "false"')
        return text.lower() == "true"


@dataclass(frozen=True)
class Curve:
    """A step's curve: a name, or its progress at evenly spaced moments."""

    def read(self, text: str) -> str:
        words = text.lower().split()
        if len(words) == 1 and words[0][0].isalpha():
            if words[0] not in _CURVES:
                raise ValueError(f"is wrong: {unknown('curve', words[0], _CURVES)}")
        elif not 2 <= len(words) <= _MOST_CURVE_POINTS or not all(
            _NUMBER.fullmatch(word) and 0 <= float(word) <= 1 for word in words
        ):
            raise ValueError(f'must be a name, or 2 to {_MOST_CURVE_POINTS} numbers from 0 to 1 such as "0 0.8 1"')
        return " ".join(words)


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    whole: bool = False

    def read(self, text: str) -> float:
        if _NUMBER.fullmatch(text):
            number = float(text)
            if self.least <= number <= self.most and (number.is_integer() or not self.whole):
                return int(number) if self.whole else number
        hint = ", with a decimal point and no comma" if "," in text and not self.whole else ""
        raise ValueError(
            f"must be a {'whole ' if self.whole else ''}number from {self.least:.15g} to {self.most:.15g}{hint}"
        )


@dataclass(frozen=True)
class Triple:
    """Three numbers. If they may be `alike`, one stands for all."""

    number: Number
    alike: bool = False

    def read(self, text: str) -> tuple[float, ...]:
        words = text.replace(",", " ").split()
        if len(words) != 3 and not (self.alike and len(words) == 1):
            raise ValueError(f'must be {"one number or " if self.alike else ""}three numbers, such as "0.5 1 0.2"')
        return tuple(self.number.read(word) for word in words * (3 // len(words)))


@dataclass(frozen=True)
class Reference:
    """`2.5`, or `[block:]behavior:sync[:n][+offset]`. A signed number at the end is always the offset."""

    def read(self, text: str) -> SyncRef:
        if _NUMBER.fullmatch(text):
            return SyncRef(offset=_seconds(text))
        point, offset = text.strip(), 0.0
        if found := _OFFSET.search(point):
            point, offset = point[: found.start()], _seconds(found[1] + found[2])
        parts = [part.strip() for part in point.split(":")]
        if len(parts) > 2 and parts[-1].isdecimal() and parts[-2] in Gesture.syncs:
            parts[-2:] = [_counted(*parts[-2:])]
        if len(parts) not in (2, 3) or not all(parts) or ("+" in parts[-1] and not found):
            raise ValueError(_NOT_A_REFERENCE)
        *block, behavior, sync = parts
        if behavior == "bml" and sync not in ("start", "end"):
            raise ValueError('names the block, which has only "bml:start" and "bml:end"')
        return SyncRef(None if behavior == "bml" else behavior, sync, offset, block[0] if block else None)


def read_reference(text: str) -> SyncRef:
    """Read a time such as `2.5` or `g1:stroke+0.2`. Raises `ValueError` with words to put after the text."""
    return Reference().read(text)


def _seconds(text: str) -> float:
    if abs(float(text)) > Limit.TIME:
        raise ValueError("is more than 24 hours; times are in seconds")
    return float(text)


def _counted(sync: str, digits: str) -> str:
    if sync != "stroke":
        raise ValueError(f'counts "{sync}", but only strokes are counted, as in "nod1:stroke:2"')
    if not 1 <= float(digits) <= Limit.REPETITIONS:
        raise ValueError(f"must count strokes from 1 to {Limit.REPETITIONS}")
    return "stroke" if float(digits) == 1 else f"stroke:{float(digits):.0f}"


def write_value(value: object) -> str:
    """The text that reads back as this value, with every digit that a number needs."""
    if isinstance(value, SyncRef):
        return legal_text(_write_reference(value))
    if isinstance(value, tuple):
        return legal_text(("," if all(isinstance(part, str) for part in value) else " ").join(map(write_value, value)))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return legal_text(str(value))


def _write_reference(ref: SyncRef) -> str:
    if (ref.block, ref.behavior, ref.sync) == (None, None, "start"):
        return write_value(ref.offset)
    point = ":".join(part for part in (ref.block, ref.behavior or "bml", ref.sync) if part)
    sign, size = "-" if ref.offset < 0 else "+", write_value(abs(ref.offset))
    # Without an offset after it, the end of a mark such as "word-2" would be taken for one.
    if "-" in ref.sync or "+" in ref.sync:
        return f"{point} {sign} {size}"
    return f"{point}{sign}{size}" if ref.offset else point
