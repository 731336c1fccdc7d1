"""The SSML that eSpeak is given: the text escaped, its markup rebuilt, and a mark before every token.

Each change of voice starts a new passage, because eSpeak does not return from a `voice` element to the voice before.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator

from ecakit_espeakng._markup import Span
from ecakit_espeakng._messages import Passage
from ecakit_espeakng._tokens import Token, is_punctuation
from ecakit_espeakng._voices import Choice


def write_passages(text: str, tokens: list[Token], spans: list[Span]) -> list[tuple[Passage, list[int]]]:
    """Each passage with the indices of the tokens that begin in it, which are also the names of its marks."""
    writer = _Writer(text, tokens)
    for piece, around in _pieces(spans):
        writer.write(piece, around)
    return writer.finish()


def _pieces(spans: list[Span]) -> Iterator[tuple[range, list[Span]]]:
    """Stretches of the text, each with the spans around it. A span that covers no text has an empty stretch."""
    around: list[Span] = []
    done = 0
    for span in (*spans, None):
        while around and (span is None or (len(around) > 1 and around[-1].end <= span.start)):
            if done < around[-1].end or around[-1].start == around[-1].end:
                yield range(done, around[-1].end), around[:]
            done = around.pop().end
        if span is not None:
            if done < span.start:
                yield range(done, span.start), around[:]
            done = span.start
            around.append(span)


class _Writer:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text = text
        self._tokens = tokens
        self._starts = [token.start for token in tokens]
        self._passages: list[tuple[Passage, list[int]]] = []
        self._voice: Choice | None = None
        self._open: list[Span] = []
        self._parts: list[str] = []
        self._indices: list[int] = []
        self._last = " "

    def write(self, piece: range, around: list[Span]) -> None:
        text = self._text[piece.start : piece.stop]
        substitute = next((span for span in around if span.alias is not None), None)
        # Spaces and punctuation stay with the words before them, or eSpeak would read them out.
        if substitute or any(not (character.isspace() or is_punctuation(character)) for character in text):
            if self._voice not in (None, around[-1].voice):
                lead = next((i for i, c in enumerate(text) if not is_punctuation(c)), 0) if not substitute else 0
                self._copy(piece[:lead])
                piece = piece[lead:]
                self._end_passage(pause=is_punctuation(self._last))
            self._voice = around[-1].voice
        self._enter(around)
        if substitute is None:
            self._copy(piece)
            return
        indices = self._beginning_in(piece)
        self._indices += indices
        if piece.start == substitute.start:
            self._parts += [f'<mark name="{index}"/>' for index in indices[:1]]
            self._say(substitute.alias or "")

    def finish(self) -> list[tuple[Passage, list[int]]]:
        self._end_passage(pause=False)
        return self._passages

    def _beginning_in(self, piece: range) -> range:
        return range(bisect_left(self._starts, piece.start), bisect_left(self._starts, piece.stop))

    def _enter(self, around: list[Span]) -> None:
        while self._open and not any(span is self._open[-1] for span in around):
            self._parts.append(self._open.pop().closing)
        for span in around[len(self._open) :]:
            self._parts.append(span.opening)
            self._open.append(span)

    def _copy(self, piece: range) -> None:
        done = piece.start
        for index in self._beginning_in(piece):
            start = self._starts[index]
            self._say(self._text[done:start])
            # eSpeak loses a mark between a full stop and a new sentence, unless a line ends there.
            # Before a small letter the full stop is an abbreviation's, and the mark is safe.
            if self._last == "." and not self._text[start].islower():
                self._end_line()
            self._parts.append(f'<mark name="{index}"/>')
            self._indices.append(index)
            done = start
        self._say(self._text[done : piece.stop])

    def _end_line(self) -> None:
        for index in reversed(range(len(self._parts))):
            if self._parts[index].rstrip().endswith("."):
                self._parts[index] = self._parts[index].rstrip() + "\n"
                return

    def _say(self, text: str) -> None:
        # A letter and its accent as two characters would be mispronounced.
        text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
        self._parts.append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
        self._last = text.rstrip()[-1:] or self._last

    def _end_passage(self, pause: bool) -> None:
        voice = self._voice or self._open[0].voice
        # Spans that go on into the next passage are opened again there. A sentence has not ended yet.
        self._parts += [span.closing for span in reversed(self._open) if span.opening]
        words = [unicodedata.normalize("NFC", self._text[slice(*self._tokens[i].word)]) for i in self._indices]
        self._passages.append((Passage("".join(self._parts), str(voice), words, pause), self._indices))
        self._open, self._parts, self._indices, self._last = [], [], [], " "
