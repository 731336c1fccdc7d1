"""Words with marks and SSML among them, to and from plain text with offsets."""

import re
from dataclasses import dataclass, field, replace

from lxml import etree

from ecakit_core.behavior import Mark, Speech, Tie
from ecakit_core.bml._grammar import LANGUAGE, MARK_ID, Attribute, core
from ecakit_core.bml._reading import Reading, misplaced
from ecakit_core.bml._values import Reference, write_value
from ecakit_core.speech import Markup
from ecakit_core.xmlreader import Element, local_name
from ecakit_core.xmltext import SSML, legal_text

_XML = "{http://www.w3.org/XML/1998/namespace}"
_REF = Attribute("ref", Reference())
_MARKS = {
    "sync": (Attribute("id", MARK_ID, needed=True), _REF),
    "mark": (Attribute("name", MARK_ID, needed=True, field="id"), _REF),
}
_SSML = ("audio", "break", "emphasis", "lang", "p", "phoneme", "prosody", "s", "say-as", "speak", "sub", "voice", "w")
# SSML's notes about a document or a sound, whose text is not for speaking.
_UNSPOKEN = ("desc", "meta", "metadata")


@dataclass
class Words:
    """What a `text` or `speak` element holds. `ties` are those of its marks."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0
    marks: dict[str, int] = field(default_factory=dict)
    markup: list[Markup] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)

    def add(self, text: str | None) -> None:
        piece = re.sub(r"\s+", " ", text or "")
        if not self.pieces or self.pieces[-1].endswith(" "):
            piece = piece.lstrip()
        if piece:
            self.pieces.append(piece)
            self.length += len(piece)

    def inherit_language(self, element: Element) -> None:
        """The nearest `xml:lang` on or above the element becomes a `lang` round all the words."""
        tags = (each.get(LANGUAGE) for each in (element, *element.iterancestors()))
        if self.pieces and (tag := next((tag for tag in tags if tag is not None), "").strip()):
            self.markup.insert(0, Markup("lang", 0, self.length, (("xml:lang", tag),)))

    def fields(self) -> dict[str, object]:
        """The fields of a `Speech`. Whatever follows a last space moves back with its removal."""
        text = "".join(self.pieces).rstrip()
        end = len(text)
        return {
            "text": text,
            "marks": tuple(Mark(name, min(offset, end)) for name, offset in self.marks.items()),
            "markup": tuple(replace(span, start=min(span.start, end), end=min(span.end, end)) for span in self.markup),
        }


def read_words(element: Element, reading: Reading) -> Words:
    """In a description any element is markup, for the engine to judge. In a `text` only SSML's are."""
    words = Words()
    _read_content(element, words, reading, any_markup=element.tag != core("text"))
    return words


def _read_content(element: Element, words: Words, reading: Reading, any_markup: bool) -> None:
    words.add(element.text)
    for child in element:
        name = local_name(child)
        attributes = tuple((key.replace(_XML, "xml:"), value) for key, value in child.items())
        if name == "speak":
            attributes = tuple(pair for pair in attributes if pair[0] == "xml:lang")
        index, start = len(words.markup), words.length
        if name in _MARKS:
            _read_mark(child, words, reading)
        if name not in _UNSPOKEN:
            _read_content(child, words, reading, any_markup)
        if name == "speak":
            if attributes:
                words.markup.insert(index, Markup("lang", start, words.length, attributes))
        elif name not in (*_MARKS, *_UNSPOKEN):
            if any_markup or name in _SSML:
                words.markup.insert(index, Markup(name, start, words.length, attributes))
            else:
                reading.note(child, misplaced(child, element, (*_MARKS, *_SSML)))
        words.add(child.tail)


def _read_mark(element: Element, words: Words, reading: Reading) -> None:
    values = reading.values(element, _MARKS[local_name(element)])
    name = values["id"]
    if name in words.marks:
        raise reading.fault(element, f'the mark "{name}" is in this speech twice; give each its own id')
    words.marks[name] = words.length
    if "ref" in values:
        words.ties.append(Tie(name, values["ref"]))


def write_text(speech: Speech, ties: dict[str, str], parent: Element) -> None:
    """Add the core `text`, with the references in `ties` on its marks."""
    cursor = _Cursor(speech, etree.SubElement(parent, core("text")), core("sync"), "id")
    cursor.write_to(len(speech.text), cursor.root)
    for sync, mark in zip(cursor.root, speech.marks, strict=True):
        if mark.id in ties:
            sync.set("ref", ties[mark.id])


def write_ssml(speech: Speech, parent: Element) -> None:
    """Add a `speak` with the markup and the marks."""
    speak = etree.SubElement(parent, f"{{{SSML}}}speak", nsmap={None: SSML})
    cursor = _Cursor(speech, speak, f"{{{SSML}}}mark", "name")
    stack = [(speak, len(speech.text))]
    for span in speech.markup:
        while len(stack) > 1 and stack[-1][1] <= span.start:
            element, end = stack.pop()
            cursor.write_to(end, element)
        cursor.write_to(span.start, stack[-1][0])
        attributes = {re.sub("^xml:", _XML, name): legal_text(value) for name, value in span.attributes}
        stack.append((etree.SubElement(stack[-1][0], f"{{{SSML}}}{span.tag}", attributes), span.end))
    for element, end in reversed(stack):
        cursor.write_to(end, element)


class _Cursor:
    """Copies a speech's text and marks into elements, from left to right."""

    def __init__(self, speech: Speech, root: Element, mark_tag: str, mark_attribute: str) -> None:
        self.root = root
        self._text = legal_text(speech.text)
        self._marks = list(reversed(speech.marks))
        self._mark_tag = mark_tag
        self._mark_attribute = mark_attribute
        self._offset = 0

    def write_to(self, end: int, element: Element) -> None:
        # A mark at the end of an inner element waits for the outer one, which keeps a `break` empty.
        while self._marks and self._marks[-1].offset < end + (element is self.root):
            mark = self._marks.pop()
            self._copy(mark.offset, element)
            etree.SubElement(element, self._mark_tag, {self._mark_attribute: write_value(mark.id)})
        self._copy(end, element)

    def _copy(self, end: int, element: Element) -> None:
        piece = self._text[self._offset : end]
        self._offset = max(end, self._offset)
        if not piece:
            return
        if (last := next(element.iterchildren(reversed=True), None)) is not None:
            last.tail = (last.tail or "") + piece
        else:
            element.text = (element.text or "") + piece
