"""Which intention gets the hands, the face, the head and the eyes at each moment."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from lxml import etree

from ecakit_core.errors import Location
from ecakit_core.xmlreader import Element
from ecakit_dialect import STAND_IN, Rewriting
from ecakit_dialect.greta import Clock, Moment, prefer
from ecakit_fml._intentions import Intention
from ecakit_fml._lexicon import Lexicon
from ecakit_fml._signals import NOTHING, make, targets
from ecakit_names import name_of, number_in

# Seconds for which a signal has its channel, at least and at most. A face stays for as long as its intention.
_LENGTHS = {"gesture": (0.8, 1.3), "face": (1.0, 3600), "head": (0.8, 2.5), "gaze": (0.9, 1.6), "posture": (0.5, 0.5)}
# Seconds from a word's start to its stressed vowel, where a stroke lands.
_TO_STRESS = 0.15
# Seconds by which a face, a pose or a look sets in before its words.
_ANTICIPATION = 0.2
# Seconds of calm on either side of a signal that nobody asked for.
_BREATHER = 0.6
# Seconds of an intention that has no end.
_USUAL_LENGTH = 1.5

Warn = Callable[[Intention, str, str], None]


class _Span(NamedTuple):
    """`start` and `end` are estimates in seconds of `first` and `last`."""

    first: Moment
    last: Moment
    start: float
    end: float


class Planner:
    """Adds behaviors to a block. `locations` has the place in the file of each, by its id."""

    def __init__(self, block: Element, clock: Clock, lexicon: Lexicon, rewriting: Rewriting, warn: Warn) -> None:
        self._block, self._clock, self._lexicon, self._names, self._warn = block, clock, lexicon, rewriting.names, warn
        self._targets, self._seed = targets(rewriting.source.context), rewriting.source.context.seed
        self._taken = {element.get("id") for element in block.iter()}
        self._busy: dict[str, list[tuple[float, float, Intention]]] = defaultdict(list)
        self.locations: dict[str, Location] = {}

    def plan(self, intentions: Sequence[Intention]) -> None:
        # In old files a number as the end is a duration, which shows where one is less than its start.
        numbers = [(number_in(each.start), number_in(each.end)) for each in intentions]
        durations = any(start is not None and end is not None and end <= start for start, end in numbers)
        # Intentions may refer to each other, in any order.
        for each in (*intentions, *reversed(intentions)):
            if not each.implied and (span := self._span(each, durations, quietly=True)):
                self._clock.aliases |= {f"{each.id}:start": span.first, f"{each.id}:end": span.last}
        spans = [(n, each, span) for n, each in enumerate(intentions) if (span := self._span(each, durations))]
        spans.sort(key=lambda item: self._precedence(*item[1:]))
        added = [pair for number, intention, span in spans for pair in self._perform(intention, span, number)]
        self._block.extend(element for _, element in sorted(added, key=lambda pair: pair[0]))

    def _precedence(self, intention: Intention, span: _Span) -> tuple[bool, float, int, float]:
        """Of two that are as important, first the one with fewer ways to show itself, and then the shorter."""
        channels = len(self._lexicon.find(intention).entry)
        return intention.implied, -intention.importance, channels, span.end - span.start

    def _span(self, intention: Intention, durations: bool, quietly: bool = False) -> _Span | None:
        first, fault = self._clock.mend(self._clock.read(intention.start or "0"))
        length = number_in(intention.end) if intention.end else _USUAL_LENGTH
        if length is not None and (durations or first.point or not intention.end):
            last = first.later(length)
        else:
            last, late_fault = self._clock.mend(self._clock.read(intention.end))
            fault = fault or late_fault
        start, end = self._clock.estimate(first), self._clock.estimate(last)
        if start is None or end is None:
            wrong = intention.start if start is None else intention.end
            fault = f'it is left out: "{wrong}" is no time; write seconds, or a marker such as "s1:tm1"'
        if fault and not (quietly or intention.implied):
            self._warn(intention, "PARSING_FAILURE", fault)
        return None if start is None or end is None else _Span(first, last, start, max(start, end))

    def _perform(self, intention: Intention, span: _Span, number: int) -> list[tuple[float, Element]]:
        meaning, random = self._lexicon.find(intention), Random(f"{self._seed} {number}")
        signals = {channel: random.choice(choices) for channel, choices in meaning.entry.items()}
        signals = {channel: signal for channel, signal in signals.items() if signal.lower() != NOTHING}
        target = self._targets.get(intention.target.lower())
        if target:
            signals = {"pointing": target, "gaze": target}
        added, rivals = [], []
        for channel, signal in signals.items():
            part = "gesture" if channel == "pointing" else channel
            if free := self._room(part, span, _BREATHER * intention.implied):
                self._busy[part].append((free.start, free.end, intention))
                element = self._element(intention, channel)
                make(element, channel, signal, meaning.degree * intention.intensity, self._names)
                _tie(element, channel, free)
                added.append((free.start, element))
            else:
                rivals += [other for _, end, other in sorted(self._busy[part], key=lambda b: b[0]) if end > span.start]
        if intention.implied:
            return added
        remedy = "add it to your lexicon"
        if rivals and not added:
            cause = f"it gives way to {rivals[0]} on line {rivals[0].location.line}; raise its importance or move it"
            self._warn(intention, "IMPOSSIBLE_TO_SCHEDULE", cause)
        elif not added:
            self._warn(intention, "CANNOT_CREATE_BEHAVIOR", "the lexicon gives it no movement")
        elif intention.target and not target and intention.element == "deictic":
            self._warn(intention, STAND_IN, f'the scene has no "{intention.target}", so it points to one side')
        elif meaning.doubt and not target:
            played = " and ".join(f'"{signal}"' for signal in signals.values())
            self._warn(intention, meaning.doubt, f"it is not in the lexicon, and plays as {played}; {remedy}")
        return added

    def _room(self, channel: str, span: _Span, margin: float) -> _Span | None:
        """The first stretch of the span that is free for long enough. It may run on past a short span's end."""
        least, most = _LENGTHS[channel]
        busy = sorted((start - margin, end + margin) for start, end, _ in self._busy[channel])
        for start in (span.start, *(end for _, end in busy if span.start < end < span.end - _TO_STRESS)):
            if any(begin < start + least and start < end for begin, end in busy):
                continue
            end = min([max(span.end, start + least), start + most, *(begin for begin, _ in busy if begin > start)])
            first = span.first.later(start - span.start)
            return _Span(first, span.last if end == span.end else first.later(end - start), start, end)
        return None

    def _element(self, intention: Intention, channel: str) -> Element:
        name = stem = f"{intention.id.replace(':', '_')}_{channel}"
        number = 1
        while name in self._taken:
            name = f"{stem}{(number := number + 1)}"
        self._taken.add(name)
        self.locations[name] = intention.location
        return etree.Element(channel, id=name)


def _tie(element: Element, channel: str, span: _Span) -> None:
    if channel == "posture":
        prefer(element, "start", span.first)
    elif name_of(element) in ("head", "pointing", "gesture") and not len(element):
        prefer(element, "stroke", span.first.later(_TO_STRESS))
    else:
        prefer(element, "start", span.first.later(-_ANTICIPATION))
        prefer(element, "end", span.last)
