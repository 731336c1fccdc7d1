"""SSML's nesting and values, read the same way for every engine. Each reader takes what it honors from `attributes`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from ecakit_core.speech import Markup

STRENGTHS = ("none", "x-weak", "weak", "medium", "strong", "x-strong")
LEVELS = ("none", "reduced", "moderate", "strong")
RATES = {"x-slow": 0.6, "slow": 0.8, "fast": 1.25, "x-fast": 1.6}
VOLUMES = {"silent": 0.0, "x-soft": 0.3, "soft": 0.6, "loud": 1.4, "x-loud": 1.8}
# Seconds. A break is rendered as samples, so a slip such as 5000s would fill the memory.
_LONGEST_BREAK = 60
# Semitones or decibels beyond any engine's reach, and small enough for a power not to overflow.
_LARGEST_STEP = 100
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+"
_TIME = re.compile(rf"({_NUMBER})\s*(ms|s)")
_CHANGE = re.compile(rf"([+-]?)({_NUMBER})\s*(%|st|db|)")


@dataclass(frozen=True, slots=True)
class Scale:
    """One part of prosody: its named values, then its least and greatest, as factors of the voice's own."""

    named: Mapping[str, float]
    least: float
    most: float
    from_semitones: Callable[[float], float] = lambda semitones: 2 ** (semitones / 12)


class Reader:
    """Collects the warnings about what `engine` does not honor."""

    def __init__(self, engine: str) -> None:
        self.engine = engine
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def elements(self, markup: tuple[Markup, ...], length: int) -> Iterator[tuple[Markup, int, dict[str, str]]]:
        """Each element that nests properly, the number of the one around it (from 1; 0 for none), and its attributes.

        Attributes that are still there when the next element is asked for give a warning.
        """
        around = [(0, length)]
        count = start = 0
        for element in markup:
            while len(around) > 1 and around[-1][1] <= element.start:
                around.pop()
            end = element.start if element.tag == "break" else element.end
            if not start <= element.start <= end <= around[-1][1]:
                self.warn(f"<{element.tag}> does not nest properly in the text and is ignored")
                continue
            attributes = {name: value.strip() for name, value in element.attributes}
            yield replace(element, end=end), around[-1][0], attributes
            count, start = count + 1, element.start
            around.append((count, end))
            for name, value in attributes.items():
                self.warn(f'{self.engine} ignores {name}="{value}" on <{element.tag}>')

    def ignore(self, tag: str, attributes: dict[str, str]) -> None:
        attributes.clear()
        self.warn(f"{self.engine} ignores <{tag}>; any text inside it is spoken as usual")

    def seconds(self, attributes: dict[str, str]) -> float | None:
        """A break's `time`."""
        time = _TIME.fullmatch(attributes.get("time", "").lower())
        if not time:
            return None
        del attributes["time"]
        seconds = float(time[1]) / (1000 if time[2] == "ms" else 1)
        if seconds > _LONGEST_BREAK:
            self.warn(f"a <break> is shortened to {_LONGEST_BREAK} s; use <wait> for a longer silence")
        return min(seconds, _LONGEST_BREAK)

    def factor(self, attributes: dict[str, str], name: str, scale: Scale, outer: float) -> float | None:
        """A part of prosody, where `outer` is its factor around the element."""
        value = attributes.get(name, "").lower()
        wanted = {**scale.named, "medium": 1.0, "default": 1.0}.get(value)
        if wanted is None and (change := _change(name, value, scale)) is not None:
            wanted = outer * change
        if wanted is None or not outer:
            return None
        del attributes[name]
        factor = min(max(wanted, scale.least), scale.most)
        if factor != wanted:
            self.warn(f'{name}="{value}" is beyond {self.engine}, which uses {factor:.0%} of the usual {name}')
        return factor


def take(attributes: dict[str, str], name: str, choices: tuple[str, ...]) -> str:
    return attributes.pop(name).lower() if attributes.get(name, "").lower() in choices else ""


def _change(name: str, value: str, scale: Scale) -> float | None:
    """The factor that `150%`, `+20%`, `-2st`, `+6dB` or a rate of `1.5` stands for."""
    found = _CHANGE.fullmatch(value)
    if not found:
        return None
    sign, unit = found[1], found[3]
    number = float(sign + found[2])
    match name, unit:
        case _, "%":
            return number / 100 + bool(sign)
        case "rate", "" if not sign:
            return number
        case "pitch", "st":
            return scale.from_semitones(min(number, _LARGEST_STEP))
        case "volume", "db":
            return float(10 ** (min(number, _LARGEST_STEP) / 20))
    return None
