"""Reading a text line by line, into what each speaker says and does."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ecakit_core.behavior import Behavior, Wait
from ecakit_core.errors import Location
from ecakit_core.source import Source
from ecakit_core.xmltext import legal_text
from ecakit_plaintext._deeds import DEEDS
from ecakit_plaintext._inline import Part, parts
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._rules import Rulebook

_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*([\w+#-]*)[^`]*")
_PROSE = ("", "text", "txt", "plaintext", "markdown", "md")
_THOUGHT = re.compile(r"(</?think(?:ing)?>)", re.IGNORECASE)
_RULER = re.compile(r"[\s|:]*+(?:[-*_=][\s|:]*+){3,}|\s*\[[^\]]+\]:\s*https?://\S+\s*")
_QUOTE = re.compile(r"\s*(?:>\s+|>$)*")
_ITEM = re.compile(r"#{1,6}\s+|[-*+•]\s+(?:\[[ xX]\]\s+)?|(?=\d{1,3}[.)]\s)")
_CLOSED = re.compile(r"[.!?…,:;—。！？，、：؟।][\"'”’»)\]」]*$")
_WORD_END = re.compile(r"[A-Za-z0-9À-ӿ.,;:!?]")
_ATTACHED = re.compile(r"[.,;:!?…)。！？，、]+(?!\w)|[。！？，、]")


class Tag(NamedTuple):
    """It stands at `offset` in the spoken text. If it `trails`, it belongs to the word before and not to the next."""

    behavior: Behavior
    offset: int
    trails: bool


@dataclass
class Turn:
    """`speaker` is None where no line has named one. `lines` are (offset, line in the source)."""

    speaker: str | None
    lines: list[tuple[int, int]]
    text: str = ""
    tags: list[Tag] = field(default_factory=list)
    stresses: list[tuple[int, int]] = field(default_factory=list)
    pauses: dict[int, float] = field(default_factory=dict)

    def line_at(self, offset: int) -> int:
        return self.lines[bisect_right(self.lines, offset, key=lambda line: line[0]) - 1][1]


class TurnReader:
    """Reads one source. `faults` are what it left out."""

    def __init__(self, source: Source, rules: Rulebook, memory: Memory) -> None:
        self._source, self._rules, self._memory = source, rules, memory
        self._names = {_spoken(name): name for name in source.context.characters}
        names = "|".join(re.escape(name).replace(r"\ ", "[ _]") for name in self._names) or "(?!)"
        label = rf"[*_\[]{{0,2}}({names})[*_\]]{{0,2}}(?: ?(\([^()]{{1,80}}\)|\[[^\[\]]{{1,80}}\]))?[*_]{{0,2}} ?[:：]"
        self._label = re.compile(rf"{label}(?:\*\*|__|[*_](?!\S))?", re.IGNORECASE)
        self._later_label = re.compile(rf"(?<=[.!?…])\s+(?={label})", re.IGNORECASE)
        self._turns = [Turn(memory.speaker, [(0, 1)])]
        self._spaced = self._closing = False
        self.faults: list[tuple[str, Location]] = []

    def read(self, text: str) -> list[Turn]:
        for number, line in enumerate(legal_text(text).split("\n"), 1):
            where = Location(self._source.name, number)
            if (prose := self._prose(line, where)) is not None:
                self._line(prose, where)
        return [turn for turn in self._turns if turn.text or turn.tags or turn.pauses]

    def _prose(self, line: str, where: Location) -> str | None:
        """The line without code or a reasoning model's thoughts."""
        memory = self._memory
        if not memory.thinking and (fence := _FENCE.fullmatch(line)):
            # A fence before anything has been said is round the whole answer, unless it names a kind of code.
            wraps = not memory.begun and fence[1].lower() in _PROSE
            memory.fence = None if memory.fence else "answer" if wraps else "code"
            if memory.fence == "code":
                self.faults.append(("a block of code is not spoken; remove its ``` lines to hear it", where))
            return ""
        if memory.fence == "code":
            return None
        kept = []
        for piece in _THOUGHT.split(line):
            if _THOUGHT.fullmatch(piece):
                memory.thinking = "/" not in piece
            elif not memory.thinking:
                kept.append(piece)
        return " ".join(kept)

    def _line(self, line: str, where: Location) -> None:
        line = _QUOTE.sub("", line, count=1).rstrip()
        if not line or _RULER.fullmatch(line):
            self._closing = True
            return
        self._memory.begun = True
        item = _ITEM.match(line)
        row = line.startswith("|") and line.endswith("|")
        if row:
            line = ", ".join(filter(None, map(str.strip, line.split("|"))))
        elif item:
            line = line[item.end() :]
        self._closing |= bool(item or row)
        in_dialogue = self._memory.speaker or self._label.match(line)
        cuts = [found.end() for found in self._later_label.finditer(line)] if in_dialogue else []
        for start, end in zip([0, *cuts], [*cuts, len(line)], strict=True):
            self._say(self._after_label(line[start:end], where), where)
        self._closing = row or (line.startswith("**") and line.endswith("**")) or bool(item and item[0].startswith("#"))

    def _after_label(self, line: str, where: Location) -> str:
        if not (label := self._label.match(line)):
            return line
        self._memory.speaker = self._names.get(_spoken(label[1]), label[1])
        self._turns.append(Turn(self._memory.speaker, [(0, where.line)]))
        return (f"[{label[2][1:-1]}] " if label[2] else "") + line[label.end() :]

    def _say(self, line: str, where: Location) -> None:
        turn = self._turns[-1]
        self._spaced, start = True, len(turn.text)
        waiting: list[Behavior] = []
        opened: list[int] = []
        for part in parts(line, self._rules):
            if part.kind == "words":
                first = len(turn.text) == start
                if self._write(part.text) and first:
                    turn.lines.append((start, where.line))
                if part.text.strip() and waiting:
                    words = " ".join(part.text.split())
                    trails = not first and bool(_ATTACHED.match(words))
                    self._attach(waiting, len(turn.text) - len(words), trails=trails)
                    waiting = []
            elif part.kind == "stress":
                opened.append(len(turn.text))
            elif part.kind == "unstress":
                turn.stresses.append((opened.pop(), len(turn.text)))
            elif part.kind == "tag" and waiting and isinstance(waiting[-1], DEEDS):
                waiting += [replace(each, location=where) for each in part.behaviors]
            else:
                waiting += self._note(part, where, after_words=len(turn.text) > start)
        self._attach(waiting, len(turn.text), trails=len(turn.text) > start)

    def _note(self, part: Part, where: Location, *, after_words: bool) -> list[Behavior]:
        """Returns the behaviors that wait for the next word."""
        turn = self._turns[-1]
        self._spaced |= bool(_WORD_END.fullmatch(turn.text[-1:]))
        if part.kind == "fault":
            self.faults.append((part.text, where))
        for each in part.behaviors:
            if isinstance(each, Wait):
                turn.pauses[len(turn.text)] = turn.pauses.get(len(turn.text), 0) + (each.duration or 0)
        behaviors = [replace(each, location=where) for each in part.behaviors if not isinstance(each, Wait)]
        if part.kind == "emoji" and after_words:
            self._attach(behaviors, len(turn.text), trails=True)
            return []
        return behaviors

    def _attach(self, behaviors: Iterable[Behavior], offset: int, *, trails: bool) -> None:
        self._turns[-1].tags += [Tag(each, offset, trails) for each in behaviors]

    def _write(self, text: str) -> bool:
        """Add words with single spaces. A heading or an item gets a period, so that the voice pauses after it."""
        turn, words = self._turns[-1], " ".join(legal_text(text).split())
        self._spaced |= text[:1].isspace()
        if not words:
            return False
        if turn.text and not (self._spaced and _ATTACHED.match(words)):
            turn.text += "." if self._closing and not _CLOSED.search(turn.text[-9:]) else ""
            turn.text += " " if self._spaced else ""
        turn.text += words
        self._spaced, self._closing = text[-1].isspace(), False
        return True


def _spoken(name: str) -> str:
    return name.casefold().replace("_", " ")
