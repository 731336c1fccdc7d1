"""WebVTT and SubRip captions from a plan's word times."""

import html
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ecakit._plan import Plan, PlannedBehavior

EXTENSIONS = (".vtt", ".srt")

# Characters of a line, and seconds of a caption, as broadcasters' guidelines have them. A caption has two lines.
_LINE, _LONGEST = 42, 7.0
# Seconds. A caption stays this long if the next leaves it room, and does not outlast a longer pause.
_SHORTEST, _PAUSE = 1.0, 1.0
# Characters by which a break may be farther from the middle to fall at a comma.
_COMMA_WORTH = 14
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\s\"'”’»)\]]*$")
_CLAUSE_END = re.compile(r"[,;:—–，、；][\s\"'”’»)\]]*$")
_ABBREVIATION = re.compile(r"(?:^|[\s.(\"“])(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|e\.g|i\.e|[A-HJ-Z])\.\s*$")
_OPENING = re.compile(r"(?<=\s)(?:[«„“(\[¿¡]\s*)*\S*$")
# SubRip has no escapes. A word joiner, which is not seen, keeps text from being read as a tag or a time.
_SUBRIP_SYNTAX = re.compile(r"(?<=<)(?=\S|[^<>]*>)|(?<=\{)(?=\S)|(?<=--)(?=>)|(?<=\\)(?=[Nnh])")


@dataclass(frozen=True, slots=True)
class _Word:
    """`text` runs up to the next word, with its punctuation and its space."""

    text: str
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class _Caption:
    start: float
    end: float
    character: str
    words: Sequence[_Word]


def captions(plan: Plan, extension: str, *, named: bool) -> str:
    """The file's content. With `named`, each caption says who speaks."""
    vtt = extension.lower() == ".vtt"
    parts = ["WEBVTT\n"] if vtt else []
    for number, caption in enumerate(_captions(plan), 1):
        text, name = "\n".join(_lines(caption.words)), " ".join(caption.character.split())
        start, end = (_clock(time, "." if vtt else ",") for time in (caption.start, caption.end))
        if vtt:
            voice = f"<v {html.escape(name, quote=False)}>" if named else ""
            parts.append(f"{start} --> {end}\n{voice}{html.escape(text, quote=False)}\n")
        else:
            text = _SUBRIP_SYNTAX.sub("\u2060", f"{name}: {text}" if named else text)
            parts.append(f"{number}\n{start} --> {end}\n{text}\n")
    return "\n".join(parts)


def _captions(plan: Plan) -> list[_Caption]:
    found = [
        _Caption(words[0].start, words[-1].end, block.character, words)
        for block in plan.blocks
        for behavior in block.behaviors
        for sentence in _sentences(list(_words(behavior)))
        for words in _readable(sentence)
    ]
    found.sort(key=lambda caption: caption.start)
    limits = [*(caption.start for caption in found[1:]), math.inf]
    return [
        replace(caption, end=max(caption.end, min(caption.start + _SHORTEST, limit), caption.start + 0.001))
        for caption, limit in zip(found, limits, strict=False)
    ]


def _words(speech: PlannedBehavior) -> Iterator[_Word]:
    text, words = speech.label, speech.words
    if not text or not words:
        return
    cuts = [0]
    for before, after in pairwise(words):
        opening = _OPENING.search(text, before.span[1], after.span[0])
        cuts.append(opening.start() if opening else after.span[0])
    # A speech that was interrupted has text that was never spoken.
    last = words[-1].span[1]
    unspoken = re.search(r"\s\W*\w", text[last:])
    cuts.append(last + unspoken.start() if unspoken else len(text))
    for word, (start, end) in zip(words, pairwise(cuts), strict=True):
        yield _Word(text[start:end], word.start, word.end)


def _sentences(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    first = 0
    for index, (word, following) in enumerate(pairwise(words), 1):
        ends = _SENTENCE_END.search(word.text) and not _ABBREVIATION.search(word.text)
        if (ends and not following.text[:1].islower()) or following.start - word.end > _PAUSE:
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def _readable(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """The sentence, halved until each part fits two lines and is not too long on the screen."""
    if len(words) > 1 and (max(map(len, _lines(words))) > _LINE or words[-1].end - words[0].start > _LONGEST):
        middle = _middle(words, _COMMA_WORTH)
        yield from _readable(words[:middle])
        yield from _readable(words[middle:])
    else:
        yield words


def _lines(words: Sequence[_Word]) -> list[str]:
    if len(words) == 1 or len(_text(words)) <= _LINE:
        return [_text(words)]
    for worth in (_COMMA_WORTH, 0):
        middle = _middle(words, worth)
        lines = [_text(words[:middle]), _text(words[middle:])]
        if max(map(len, lines)) <= _LINE:
            break
    return [line for line in lines if line] or [""]


def _middle(words: Sequence[_Word], comma_worth: int) -> int:
    half, length, costs = sum(len(word.text) for word in words) / 2, 0, []
    for word in words[:-1]:
        length += len(word.text)
        costs.append(abs(length - half) - (comma_worth if _CLAUSE_END.search(word.text) else 0))
    return costs.index(min(costs)) + 1


def _text(words: Sequence[_Word]) -> str:
    return " ".join("".join(word.text for word in words).split())


def _clock(time: float, point: str) -> str:
    seconds, milliseconds = divmod(round(time * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{milliseconds:03}"
