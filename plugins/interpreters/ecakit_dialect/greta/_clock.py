"""Greta's times. They were worked out for another voice and body, so they are wishes that never cost a behavior."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import ECAKIT
from ecakit_names import number_in

_OFFSET = re.compile(r"([+-])\s*+(\d++\.?\d*+|\.\d++)\Z")


class Moment(NamedTuple):
    """`offset` seconds after a sync point, or with no `point` after the block's start."""

    point: str
    offset: float = 0.0

    def later(self, delay: float) -> "Moment":
        return Moment(self.point, self.offset + delay)

    def __str__(self) -> str:
        return f"{self.point}{self.offset:+.6f}" if self.point else f"{self.offset:.6f}"


@dataclass
class Clock:
    """`marks` has an estimate of each sync point of the speech, in seconds.

    `aliases` are the times of pitch accents and boundaries, which are no behaviors here. `shift` is added to every
    number, so that a block with negative times starts at 0.
    """

    marks: dict[str, float] = field(default_factory=dict)
    aliases: dict[str, Moment] = field(default_factory=dict)
    shift: float = 0.0

    def read(self, text: str) -> Moment:
        if (number := number_in(text)) is not None:
            return Moment("", number + self.shift)
        point, offset = text.strip(), 0.0
        if point not in self.marks and (found := _OFFSET.search(point)):
            point, offset = point[: found.start()].strip(), float(found[1] + found[2])
        if point not in self.marks:
            point = next((known for known in (*self.marks, *self.aliases) if known.lower() == point.lower()), point)
        return self.aliases.get(point, Moment(point)).later(offset)

    def mend(self, moment: Moment) -> tuple[Moment, str]:
        """A marker that the speech lacks becomes the last with a lower number. The text, if any, is the warning."""
        speech, _, marker = moment.point.partition(":")
        if moment.point in self.marks or f"{speech}:start" not in self.marks or (wanted := _number(marker)) is None:
            return moment, ""
        own = {mark: _number(mark.partition(":")[2]) for mark in self.marks if mark.startswith(f"{speech}:")}
        earlier = [mark for mark, number in own.items() if number is not None and number <= wanted]
        point = earlier[-1] if earlier else f"{speech}:start"
        return Moment(point, moment.offset), f'the speech has no marker "{marker}", so "{point}" is used'

    def estimate(self, moment: Moment) -> float | None:
        base = self.marks.get(moment.point) if moment.point else 0.0
        return None if base is None else base + moment.offset


def _number(marker: str) -> int | None:
    found = re.search(r"\d{1,9}\Z", marker)
    return int(found[0]) if found else None


def prefer(element: Element, sync: str, moment: Moment) -> None:
    etree.SubElement(element, f"{{{ECAKIT}}}tie", sync=sync, ref=str(moment), preferred="true")
