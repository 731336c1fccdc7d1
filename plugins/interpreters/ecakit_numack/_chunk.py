"""A chunk's words, and the stretch of them that each tag encloses."""

import re
from dataclasses import dataclass

from ecakit_core.behavior import Mark, Speech, SyncRef
from ecakit_core.errors import Location
from ecakit_core.speech import Markup
from ecakit_core.xmlreader import Element
from ecakit_names import name_of

# What a gesture's form may begin with. It holds no words.
FORMS = ("static", "dynamic", "parallel", "sequence", "symmetrical", "repeat", "repeat_alt", "keyframing")


@dataclass(frozen=True, slots=True)
class Span:
    """`text[start:end]`, with no space at either end."""

    start: int
    end: int


class Chunk:
    """`content` is text and elements in the order of the file. `spans` are in that order too, outer before inner."""

    def __init__(self, name: str, content: list[str | Element], location: Location) -> None:
        self.id, self.location = name, location
        self.markup: list[Markup] = []
        self.spans: dict[Element, Span] = {}
        self.text = ""
        self._marks: dict[int, str] = {}
        self._read(content)
        self.text = self.text.rstrip()
        self.spans = {element: self._trimmed(span) for element, span in self.spans.items()}

    def _read(self, content: list[str | Element]) -> None:
        for item in content:
            if isinstance(item, str):
                words = re.sub(r"\s+", " ", item)
                self.text += words if self.text[-1:].strip() else words.lstrip()
            elif name_of(item) not in FORMS or not _in_gesture(item):
                start = len(self.text)
                self.spans[item] = Span(start, start)
                self._read(content_of(item))
                self.spans[item] = Span(start, len(self.text))

    def _trimmed(self, span: Span) -> Span:
        words = self.text[span.start : span.end]
        start = min(span.start + len(words) - len(words.lstrip()), len(self.text))
        return Span(start, start + len(words.strip()))

    def moment(self, offset: int) -> SyncRef:
        """When the word at or after the offset begins, or the last one ends."""
        if not self.text:
            return SyncRef()
        return SyncRef(self.id, self._marks.setdefault(offset, f"t{len(self._marks) + 1}"))

    def speech(self) -> Speech:
        marks = tuple(Mark(name, offset) for offset, name in sorted(self._marks.items()))
        markup = tuple(sorted(self.markup, key=lambda each: (each.start, each.end > each.start, -each.end)))
        return Speech(id=self.id, text=self.text, marks=marks, markup=markup, location=self.location)


def content_of(element: Element) -> list[str | Element]:
    content: list[str | Element] = [element.text or ""]
    for child in element:
        content += child, child.tail or ""
    return content


def _in_gesture(element: Element) -> bool:
    return any(name_of(outer).startswith("gesture") for outer in element.iterancestors())
