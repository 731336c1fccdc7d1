"""Praat's TextGrid. Its long and short forms hold the same values in the same order."""

import re
from collections.abc import Iterator

from ecakit_align._labels import Row
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source

_VALUE = re.compile(
    r""" "(?P<text>(?:[^"]|"")*+)" | ![^\n]* | \[[^\]\n]*\]
       | (?<![^\s=])(?P<number>[-+]?(?:\d++[.,]?\d*+|\.\d++)(?:[eE][-+]?\d++)?)(?!\S)""",
    re.VERBOSE,
)
_PHONE_TIER = re.compile(r"phon|segment|^mau$|^phn$", re.IGNORECASE)


class _Values:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._found: Iterator[re.Match[str]] = (found for found in _VALUE.finditer(source.text) if found.lastgroup)
        self._counted = 0
        self.line = 1

    def text(self, what: str) -> str:
        return self._next("text", what).replace('""', '"').strip()

    def number(self, what: str) -> float:
        return float(self._next("number", what).replace(",", "."))

    def count(self, what: str) -> int:
        number = self.number(what)
        if not number.is_integer() or number < 0:
            raise InputError(f"expected {what}, not {number:g}", Location(self._source.name, self.line))
        return int(number)

    def _next(self, kind: str, what: str) -> str:
        found = next(self._found, None)
        if found is None:
            raise InputError(f"the TextGrid is cut short: {what} is missing", Location(self._source.name, self.line))
        self.line += self._source.text.count("\n", self._counted, found.start())
        self._counted = found.start()
        if found.lastgroup != kind:
            raise InputError(f"expected {what}, not {found[0][:40]}", Location(self._source.name, self.line))
        return found[kind]


def read_textgrid(source: Source) -> list[Row]:
    """The first tier that is named for phones, or else the only one with intervals."""
    values = _Values(source)
    values.text("the file type")
    if (kind := values.text("the object class")) != "TextGrid":
        raise InputError(f"this is a Praat {kind}, not a TextGrid", Location(source.name, values.line))
    values.number("the start time")
    values.number("the end time")
    tiers: dict[str, list[Row]] = {}
    for _ in range(values.count("the number of tiers")):
        has_intervals, name = values.text("a tier's class") == "IntervalTier", values.text("a tier's name")
        values.number("a tier's start time")
        values.number("a tier's end time")
        rows = []
        for _ in range(values.count("the number of a tier's items")):
            start, line = values.number("a time"), values.line
            end = values.number("an end time") if has_intervals else start
            rows.append(Row(values.text("a label in quotes"), start, end, line))
        if has_intervals:
            tiers.setdefault(name, rows)
    named = [name for name in tiers if _PHONE_TIER.search(name)]
    if not named and (len(tiers) != 1 or any("word" in name.lower() for name in tiers)):
        there = f"there is {', '.join(tiers)}" if tiers else "there is none"
        raise InputError(f'name the interval tier with the phonemes "phones"; {there}', Location(source.name))
    return tiers[(named or list(tiers))[0]]
