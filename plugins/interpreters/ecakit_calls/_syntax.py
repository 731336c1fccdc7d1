"""The grammar of calls. A line is calls joined by `&`, and an argument is text, a word, a number or a call."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_cues import VERBS
from ecakit_names import key

_BULLET = r"(?:[-*•–—]|\d{1,4}[.)])?"
_SKIPPED = re.compile(r"(?:[\s;\ufeff]++|(?:#|//|```|~~~).*+)*+")
_ITEM = re.compile(rf"{_BULLET}[^\S\n]*+")
_CALL = re.compile(r"([^\W\d]\w*+)[^\S\n]*+\(\s*+")
_AND = re.compile(r"\s*+(?:&amp;|&&?)\s*+")
_LINE_END = re.compile(r"[^\S\n]*+(?:;|(?=#|//|\n|\Z))")
_KEYWORD = re.compile(r"(\w++)\s*+=\s*+")
_BARE = re.compile(r"[\w.+−-]++")
_COMMA = re.compile(r"\s*+,\s*+")
_CLOSE = re.compile(r"\s*+\)")
_QUOTES = {'"': '"”', "“": '”"', "”": '”"', "„": '“”"', "'": "'’", "‘": "’'", "’": "’'"}
# A quote closes its text only before the next argument or the bracket, so that apostrophes and speech need no escape.
_AFTER_TEXT = re.compile(
    r"""\s*+(?:,\s*+)?\)|\s*+,\s*+(?:\w++\s*+=|["“„'‘]|[\w.+−-]++\s*+[,)])""",
)
_ESCAPE = re.compile(r"\\([\W_nt])")
_LOOKS_CALLED = re.compile(rf"""[^\S\n]*+{_BULLET}[^\S\n]*+(\w++)\(\s*+["“”„'‘]""")
_PROSE = re.compile(r"[.,:!?]?\s*+(?:\w++(?!\s*+\()|$)")
_DEEPEST = 8  # Calls within calls. Two are of use.
_EXAMPLE = 'Say("Hello") & Gesture("wave")'


@dataclass(frozen=True, slots=True)
class Call:
    """An argument that is given by position has an empty name."""

    name: str
    arguments: tuple[tuple[str, "str | Call"], ...]
    location: Location


def calls_in(source: Source) -> str | None:
    """The text that is calls: that of a model's Markdown fences, or else all of it."""
    return next(filter(_is_calls, dict.fromkeys((source.unfenced().text, source.text))), None)


def _is_calls(text: str) -> bool:
    """Whether the first line, or half of all lines, are calls, or meant as calls."""
    lines = [line for line in text.split("\n") if not _SKIPPED.fullmatch(line)]
    called = [_is_called(line) for line in lines]
    return any(called) and (called[0] or 2 * sum(called) >= len(called))


def _is_called(line: str) -> bool:
    if "(" not in line:
        return False
    parser = Parser(line, "")
    calls = next(parser.lines())
    if not isinstance(calls, InputError):
        return any(key(call.name) in VERBS for call in calls)
    # A faulty call must give its error and not be read aloud, but a sentence may begin by quoting one.
    opening = _LOOKS_CALLED.match(line)
    return bool(opening and key(opening[1]) in VERBS and not parser.ran_into_prose)


class Parser:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._at = self._counted = 0
        self._line = 1
        self.ran_into_prose = False

    def lines(self) -> Iterator[list[Call] | InputError]:
        """The calls of each line, or its fault."""
        while self._take(_SKIPPED) and self._at < len(self._text):
            try:
                yield self._calls()
            except InputError as fault:
                end = self._text.find("\n", self._at)
                self._at = len(self._text) if end < 0 else end
                yield fault

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _here(self) -> Location:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return Location(self._file, self._line)

    def _expected(self, what: str) -> InputError:
        rest = self._text[self._at : self._at + 40].partition("\n")[0].strip()
        return InputError(f"expected {what}, " + (f"not: {rest}" if rest else "but the line ends"), self._here())

    def _calls(self) -> list[Call]:
        self._take(_ITEM)
        calls = [self._call(0)]
        while self._take(_AND):
            calls.append(self._call(0))
        if not self._take(_LINE_END):
            self.ran_into_prose = bool(_PROSE.match(self._text, self._at))
            raise self._expected('"&" between calls')
        return calls

    def _call(self, depth: int) -> Call:
        location = self._here()
        if depth > _DEEPEST:
            raise InputError("calls are nested too deeply", location)
        if not (opening := self._take(_CALL)):
            raise self._expected(f"a call, as in {_EXAMPLE}")
        arguments: list[tuple[str, str | Call]] = []
        while not self._take(_CLOSE):
            if arguments and not self._take(_COMMA):
                raise self._expected(f'"," or the ")" of {opening[1]}')
            if self._take(_CLOSE):
                break
            keyword = self._take(_KEYWORD)
            arguments.append((keyword[1] if keyword else "", self._value(depth)))
        return Call(opening[1], tuple(arguments), location)

    def _value(self, depth: int) -> "str | Call":
        if self._text[self._at : self._at + 1] in _QUOTES:
            return self._quoted()
        if _CALL.match(self._text, self._at):
            return self._call(depth + 1)
        if word := self._take(_BARE):
            return word[0]
        raise self._expected("text in quotes, or a number")

    def _quoted(self) -> str:
        """Text may go on over several lines, but not into the next call."""
        opening, at, nested = self._text[self._at], self._at + 1, 0
        while at < len(self._text):
            letter = self._text[at]
            if letter == "\n" and _LOOKS_CALLED.match(self._text, at + 1):
                break
            if letter == "”" and nested:
                nested -= 1
            elif letter in _QUOTES[opening] and _AFTER_TEXT.match(self._text, at + 1):
                text, self._at = self._text[self._at + 1 : at], at + 1
                if not re.search(r"""["”'’]\s*+&\s*+\w++\(|&\s*+\w++\(["“]""", text):
                    return _ESCAPE.sub(lambda escape: " " if escape[1] in "nt" else escape[1], text)
                break
            elif letter == "“" and opening != "„":
                nested += 1
            at += 2 if letter == "\\" else 1
        raise InputError(f'the text after {opening} is not closed; end it with a quote and ")"', self._here())
