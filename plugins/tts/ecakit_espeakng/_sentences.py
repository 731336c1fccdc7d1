"""A request divided at its sentences, breaks and changes of voice, for engines that take only plain text."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ecakit_core.speech import Markup, SpeechRequest, Voice
from ecakit_core.xmltext import legal_text
from ecakit_espeakng._ssml import LEVELS, RATES, STRENGTHS, VOLUMES, Reader, Scale, take
from ecakit_espeakng._tokens import tokenize

# Seconds of silence, by strength. "strong" is also the pause between sentences.
_PAUSES = dict(zip(STRENGTHS, (0.0, 0.1, 0.15, 0.25, 0.35, 0.7), strict=True))
# Rate, pitch and volume. A stressed word is longer, higher and louder.
_EMPHASES = dict(zip(LEVELS, ((1, 1, 1), (1.1, 0.96, 0.75), (0.87, 1.07, 1.25), (0.75, 1.12, 1.5)), strict=True))
# Beyond these limits a stretched or shifted voice stops sounding like speech.
_PROSODY = {
    "rate": Scale(RATES, 0.5, 2.5),
    "pitch": Scale({"x-low": 0.8, "low": 0.9, "high": 1.12, "x-high": 1.25}, 0.7, 1.5),
    "volume": Scale(VOLUMES, 0.0, 2.0),
}
_SPELLED = ("characters", "spell-out", "digits")
# Characters in one sentence, about 25 s of speech. An engine's time and memory grow faster than the length.
_LONGEST = 400
_FULL_STOP = re.compile(r"[.!?。！？][\"'”’»)\]]*$")
_TITLE = re.compile(r"\W*(Dr|Mr|Mrs|Ms|Prof|St|Mt|vs)\.")
_INITIALS = re.compile(r"\W*([^\W\d]\.){2,}|\W*[A-HJ-Z]\.")


@dataclass(frozen=True, slots=True)
class Style:
    """Factors of the voice's own rate, pitch and volume. No `voice` is the engine's default."""

    voice: str | None
    rate: float = 1.0
    pitch: float = 1.0
    volume: float = 1.0


@dataclass(frozen=True, slots=True)
class Item:
    """What is `said` for the word at `span` in the request's text."""

    span: tuple[int, int]
    said: str
    style: Style


@dataclass(frozen=True, slots=True)
class Sentence:
    """What an engine says in one breath. `pause` is the seconds of silence before it."""

    pause: float
    items: list[Item]


class Division(Reader):
    """`sentences` ends with one that has no items and holds the pause after the text."""

    def __init__(self, request: SpeechRequest, engine: str, voices: Callable[[], Sequence[Voice]]) -> None:
        super().__init__(engine)
        self._voices = voices
        self._text = legal_text(request.text)
        self._tokens = tokenize(self._text)
        self._starts = [token.word[0] for token in self._tokens]
        self._said = list(self._text)
        # Seconds of silence before a token: what breaks ask for, and what the ends of sentences suggest.
        self._breaks: dict[int, float] = {}
        self._ends: dict[int, float] = {}
        styles = [Style(request.voice)]
        self._styles = styles * len(self._tokens)
        for element, around, attributes in self.elements(request.markup, len(self._text)):
            styles.append(self._read(element, attributes, styles[around]))
            first = bisect_left(self._tokens, element.start + 1, key=lambda token: token.word[1])
            for index in range(first, self._token_at(element.end)) if element.start < element.end else ():
                self._styles[index] = styles[-1]
        self.sentences = self._divide()

    def _token_at(self, offset: int) -> int:
        return bisect_left(self._starts, offset)

    def _read(self, element: Markup, attributes: dict[str, str], style: Style) -> Style:
        inside = range(element.start, element.end)
        match element.tag:
            case "break":
                usual = _PAUSES[take(attributes, "strength", STRENGTHS) or "medium"]
                seconds, index = self.seconds(attributes), self._token_at(element.start)
                self._breaks[index] = self._breaks.get(index, 0.0) + (usual if seconds is None else seconds)
            case "prosody":
                factors = {n: self.factor(attributes, n, scale, getattr(style, n)) for n, scale in _PROSODY.items()}
                return Style(style.voice, *(getattr(style, n) if f is None else f for n, f in factors.items()))
            case "emphasis":
                changes = zip(_PROSODY.items(), _EMPHASES[take(attributes, "level", LEVELS) or "moderate"], strict=True)
                return Style(style.voice, *(min(max(getattr(style, n) * f, s.least), s.most) for (n, s), f in changes))
            case "say-as":
                if take(attributes, "interpret-as", (*_SPELLED, "cardinal", "number")) in _SPELLED:
                    for offset in inside:
                        if self._said[offset].isalnum():
                            self._said[offset] = " " * (offset > inside.start) + self._said[offset].upper()
            case "sub":
                if inside and "alias" in attributes:
                    self._said[inside.start : inside.stop] = [""] * len(inside)
                    first = next((offset for offset in inside if not self._text[offset].isspace()), inside.start)
                    self._said[first] = legal_text(attributes.pop("alias"))
            case "s" | "p" | "voice" | "lang" | "w":
                if pause := {"s": _PAUSES["strong"], "p": _PAUSES["x-strong"]}.get(element.tag):
                    for index in map(self._token_at, (element.start, element.end)):
                        self._ends[index] = max(pause, self._ends.get(index, 0.0))
                return replace(style, voice=self._voice(attributes, style.voice))
            case _:
                self.ignore(element.tag, attributes)
        return style

    def _voice(self, attributes: dict[str, str], current: str | None) -> str | None:
        """Leaves in `attributes` what no voice has."""
        if name := attributes.pop("name", ""):
            return name
        if not attributes.keys() & {"xml:lang", "gender"} or not (voices := list(self._voices())):
            return current
        now = next((voice for voice in voices if voice.name.lower() == (current or "").lower()), voices[0])
        tag = attributes.get("xml:lang", now.language).lower()
        gender = attributes.get("gender", "").lower()
        fitting = [v for v in voices if v.language.lower().split("-")[0] == tag.split("-")[0]]
        if not fitting:
            return current
        best = min(fitting, key=lambda v: (v.gender != (gender or now.gender), v.language.lower() != tag, v != now))
        attributes.pop("xml:lang", None)
        if best.gender == gender:
            del attributes["gender"]
        return current if best == now else best.name

    def _divide(self) -> list[Sentence]:
        sentences = [Sentence(self._breaks.get(0, 0.0), [])]
        length = 0
        for index, (token, style) in enumerate(zip(self._tokens, self._styles, strict=True)):
            said = " ".join(unicodedata.normalize("NFC", "".join(self._said[token.start : token.end])).split())
            if index and (pause := self._pause(index, sentences[-1].items[-1], said, style, length)) is not None:
                sentences.append(Sentence(pause, []))
                length = 0
            # Engines take a title's full stop for the end of a sentence.
            said = said[:-1] if _TITLE.fullmatch(said) else said
            sentences[-1].items.append(Item(token.span, said, style))
            length += len(said) + 1
        last = self._breaks.get(len(self._tokens), 0.0) if self._tokens else 0.0
        return [*sentences, Sentence(last, [])]

    def _pause(self, index: int, before: Item, said: str, style: Style, length: int) -> float | None:
        """The silence before a token that starts a sentence."""
        if pause := self._breaks.get(index, self._ends.get(index)):
            return pause
        if _FULL_STOP.search(before.said) and not _INITIALS.fullmatch(before.said) and not said[:1].islower():
            return self._breaks.get(index, _PAUSES["strong"])
        at_comma = before.said.endswith((",", ";", ":", "，", "、"))
        if style.voice != before.style.voice or length + len(said) > _LONGEST / (2 if at_comma else 1):
            return _PAUSES["medium"] if at_comma else 0.0
        return None
