"""An utterance's words: cut into chunks, with the places that gestures and accents refer to."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from ecakit_core.behavior import Constraint, Mark, Speech, SyncRef
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.speech import Markup
from ecakit_core.xmlreader import Element
from ecakit_murml._draft import Draft, Ids
from ecakit_names import name_of

# What still belongs to the words before a chunk border.
_CLOSING = re.compile(r"(?: ?[.,;:!?…)\]»”]++(?!\w))*+")
_TRUE, _FALSE = ("true", "yes", "1"), ("false", "no", "0")


@dataclass
class _Chunk:
    """`text[start:end]` of the whole specification. Its last word stops at `spoken`, before any punctuation."""

    id: str
    start: int
    spoken: int
    end: int
    location: Location
    marks: dict[str, int] = field(default_factory=dict)

    def mark(self, name: str, offset: int) -> SyncRef:
        self.marks[name] = min(max(offset, self.start), self.end) - self.start
        return SyncRef(self.id, name)


class Specification:
    """Several `specification` elements are spoken in turn, each beginning a chunk."""

    def __init__(self, elements: list[Element], draft: Draft) -> None:
        self._draft = draft
        self._pieces: list[str] = []
        self._length = 0
        self._ids = Ids(reserved=Speech.syncs)
        self._markers: dict[str, tuple[str, int]] = {}
        self._borders: list[tuple[int, Location]] = []
        self._accents: list[tuple[int, int]] = []
        for element in elements:
            draft.attributes(element, ())
            self._add(" ")
            self._borders.append((self._length, draft.locate(element)))
            self._read(element)
        self._text = "".join(self._pieces)
        self._chunks = self._cut()
        for name, offset in self._markers.values() if self._chunks else ():
            self._chunk_before(offset).mark(name, offset)
            self._chunk_after(offset).mark(name, offset)

    def _add(self, text: str | None) -> None:
        piece = re.sub(r"\s+", " ", text or "")
        if not self._pieces or self._pieces[-1].endswith(" "):
            piece = piece.lstrip()
        if piece:
            self._pieces.append(piece)
            self._length += len(piece)

    def _read(self, element: Element) -> None:
        self._add(element.text)
        for child in element:
            if name_of(child) == "time":
                self._read_marker(child)
            else:
                self._draft.warn_of_element(child, element, ("time",))
            self._read(child)
            self._add(child.tail)

    def _read_marker(self, element: Element) -> None:
        given, location = self._draft.attributes(element, ("chunkborder",)), self._draft.locate(element)
        border = given.get("chunkborder", "false")
        if border.lower() in _TRUE:
            self._borders.append((self._length, location))
        elif border.lower() not in _FALSE:
            self._draft.warn(f'chunkborder="{border}" is ignored; it must be "true" or "false"', location)
        name = given.get("id")
        if name in self._markers:
            self._draft.warn(f'the time "{name}" is in this utterance twice, and the first is used', location)
        elif name:
            self._markers[name] = (self._ids.take(name), self._length)
        elif "chunkborder" not in given:
            self._draft.warn('this <time> is ignored; it needs id="..." or chunkborder="true"', location)

    def _cut(self) -> list[_Chunk]:
        cuts = [0]
        for offset, _ in self._borders[1:]:
            closing = _CLOSING.match(self._text, offset)
            cuts.append(max(closing.end() if closing else offset, cuts[-1]))
        chunks: list[_Chunk] = []
        for (start, end), (_, location) in zip(pairwise([*cuts, self._length]), self._borders, strict=False):
            piece = self._text[start:end]
            if words := piece.strip():
                first = start + piece.index(words[0])
                spoken = next((index + 1 for index in reversed(range(len(words))) if words[index].isalnum()), 1)
                name = self._draft.ids.take(f"chunk{len(chunks) + 1}")
                chunks.append(_Chunk(name, first, first + spoken, first + len(words), location))
        return chunks

    def _chunk_after(self, offset: int) -> _Chunk:
        """The one with the next word."""
        return self._chunks[min(bisect_right(self._chunks, offset, key=lambda c: c.spoken), len(self._chunks) - 1)]

    def _chunk_before(self, offset: int) -> _Chunk:
        """The one with the previous word."""
        return self._chunks[max(bisect_left(self._chunks, offset, key=lambda c: c.start) - 1, 0)]

    def _span(self, onset: str, end: str | None, location: Location) -> tuple[int, int]:
        if not self._chunks:
            raise InputError("the utterance has no words; add a <specification>, or use <timing>", location)
        for name in (onset, end or onset):
            if name not in self._markers:
                raise InputError(f"the specification has {unknown('time', name, self._markers)}", location)
        first, last = self._markers[onset][1], self._markers[end][1] if end else self._length
        if last < first:
            raise InputError(f'end="{end}" is before onset="{onset}"; swap them', location)
        return first, last

    def affiliate(self, element: Element) -> tuple[SyncRef, SyncRef | None]:
        """When the stroke starts, and until when the hand stays. Raises `InputError`."""
        given = self._draft.leaf(element, ("onset", "end", "focus"), needed=("onset",))
        first, last = self._span(given["onset"], given.get("end"), self._draft.locate(element))
        name = self._markers[given["onset"]][0]
        if focus := given.get("focus", "").split():
            words = re.compile(rf"(?<!\w){re.escape(' '.join(focus))}(?!\w)", re.IGNORECASE)
            if found := words.search(self._text[first:last]):
                name, first = self._ids.take("focus"), first + found.start()
        chunk = self._chunk_after(first)
        start = chunk.mark(name, first)
        if "end" not in given:
            return start, None
        # With no word between two times at a border, the end would otherwise come before the onset.
        final = max(chunk, self._chunk_before(last), key=lambda c: c.start)
        return start, final.mark(self._markers[given["end"]][0], last)

    def accent(self, element: Element) -> None:
        """Emphasize the words of an utterance's `focus`. Raises `InputError`."""
        given = self._draft.leaf(element, ("onset", "end", "accent"), needed=("onset", "end"))
        self._accents.append(self._span(given["onset"], given["end"], self._draft.locate(element)))

    def speeches(self) -> list[Speech]:
        accents = self._joined_accents()
        return [self._speech(chunk, accents) for chunk in self._chunks]

    def order(self) -> list[Constraint]:
        """A chunk may wait for its gesture, so it is only kept from starting too early."""
        return [
            Constraint("after", SyncRef(earlier.id, "end"), (SyncRef(later.id),), location=later.location)
            for earlier, later in pairwise(self._chunks)
        ]

    def _joined_accents(self) -> list[tuple[int, int]]:
        """Markup has to nest, and accents may overlap."""
        joined: list[tuple[int, int]] = []
        for first, last in sorted(self._accents):
            if joined and first < joined[-1][1]:
                joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
            else:
                joined.append((first, last))
        return joined

    def _speech(self, chunk: _Chunk, accents: list[tuple[int, int]]) -> Speech:
        text = self._text[chunk.start : chunk.end]
        markup = []
        for first, last in accents:
            start = max(first - chunk.start, 0)
            piece = text[start : max(last - chunk.start, 0)]
            if words := piece.strip():
                start += piece.index(words[0])
                markup.append(Markup("emphasis", start, start + len(words)))
        marks = sorted((Mark(*item) for item in chunk.marks.items()), key=lambda mark: mark.offset)
        return Speech(id=chunk.id, text=text, marks=tuple(marks), markup=tuple(markup), location=chunk.location)
