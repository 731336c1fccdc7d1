"""Where text that is still arriving may be cut.

A cut is reported only once nothing that follows could change it, so it does not matter how the text was split.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple


class Strength(IntEnum):
    WORD = 1
    CLAUSE = 2
    SENTENCE = 3


class Cut(NamedTuple):
    """The next piece would start at `offset`."""

    offset: int
    strength: Strength


UNSPACED = "\u3041-\u30ff\u3400-\u9fff"  # Kana and Han, which are written without spaces.
_WIDE_STOPS, _WIDE_PAUSES = "\u3002\uff01\uff1f\uff0e\uff61", "\u3001\uff0c\uff1b\uff1a"
_STOPS = "!?\u061f\u0964\u0965\u06d4\u1362" + _WIDE_STOPS  # Arabic, Devanagari and Ethiopic too.
_PAUSES = ",;:\u060c\u061b\u2013\u2014\u2026" + _WIDE_PAUSES
_CLOSERS = "\"')\u00bb\u2019\u201d\u3009\u300b\u300d\u300f\u3011\uff09"
_EMOJI = "\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f"
_LONGEST_SPAN = 240  # Characters. A bracket or star that is not closed by then was only a character.

_SIGN = re.compile(
    rf"""(?P<fence>^[ \t]*(?:`{{3,}}|~{{3,}}))
    |(?P<address>(?:https?://|www\.)[^\s{_WIDE_STOPS}{_WIDE_PAUSES}]*)
    |(?P<span>[\[`\uff08]|(?<![:;=-])\(|<(?=[A-Za-z/])|(?<![A-Za-z0-9*_])(?:\*{{1,3}}|_{{1,2}}|~~)(?=[^\s*_]))
    |(?P<gap>\s*\n|[^\S\u00a0\u202f]+
        |(?:[{_WIDE_STOPS}{_WIDE_PAUSES}\u2014]|(?<=[{UNSPACED}])[!?,])[{_CLOSERS}{_EMOJI}]*+(?!\s)
        |[{UNSPACED}](?=[{UNSPACED}]))""",
    re.VERBOSE | re.MULTILINE,
)
_PAIRS = {"[": "]", "(": ")", "<": ">", "\uff08": "\uff09"}
_NEXT = re.compile(r"\S")
# These belong to what went before: an emoji, an emoticon, or more punctuation.
_CLINGING = re.compile(f"[{_EMOJI}{_STOPS}{_PAUSES})\u2019\u201d\u300d\u300f]")
_TRAILING = re.compile(rf"(?:[\s{_CLOSERS}*_~]|(?P<emoji>[{_EMOJI}]|[:;]-?[()DP])|\[[^\[\]]*\])\Z")
_LOOK_BACK = 60  # Characters in which a word and its punctuation are sought.
_SHORTENED = re.compile(
    r"(?:\b(?:mrs?|ms|mx|dr|prof|sr|sra|jr|st|mt|ft|rev|hon|gen|col|capt|lt|sgt|sen|rep|gov|pres|mme|mlle|hr|fr|"
    r"vs|etc|cf|ca|al|approx|dept|est|inc|ltd|co|corp|ave|blvd|rd|ph\.d|bzw|usw|nr)|(?<![\w'\u2019])[^\W\d])\.\Z",
    re.IGNORECASE,
)
_LIST_MARKER = re.compile(r"(?:\A|\n)[ \t]*(?:\d{1,3}[.)]|[-+*>]|#+)\s*\Z")
_BEFORE_A_NUMBER = re.compile(r"\b[^\W\d]{2,4}\.\Z")  # "No. 5", "Sept. 3"
_MAY_GO_ON = re.compile(r"(?:\d[.,:\uff0c\uff0e]|(?:://|www|@)\S*)\Z")


def cuts(text: str) -> Iterator[Cut]:
    """In order. None is inside a word, number, address, emoji, tag, bracket, emphasis or code."""
    at = 0
    while sign := _SIGN.search(text, at):
        at = sign.end()
        if sign["fence"] or sign["span"]:
            end = _fence_end(text, sign) if sign["fence"] else _span_end(text, sign)
            if end is None:
                return
            at = end
        elif sign["gap"]:
            if not (following := _NEXT.search(text, at)):
                return
            if strength := _strength(text[max(at - _LOOK_BACK, 0) : at], following[0]):
                yield Cut(at, strength)


def last_cut(text: str, *, stalled: bool) -> int:
    """The most that can be said. The last word may be half of one, unless the text has `stalled` at punctuation."""
    end = text[-_LOOK_BACK:]
    if stalled and (
        end[-1:].isspace() or (_bare(end)[0].endswith((".", *_STOPS, *_PAUSES)) and not _MAY_GO_ON.search(end))
    ):
        return min(last_cut(f"{text} A", stalled=False), len(text))
    return max((cut.offset for cut in cuts(text)), default=0)


def _fence_end(text: str, sign: re.Match[str]) -> int | None:
    """A fence ends at a line of as many marks, or on its own line if they come again there."""
    marks, rest = sign[0].strip(), text[sign.end() :]
    closing = re.match(rf"[^\n]*?{marks}|(?s:.*?)\n[ \t]*{marks}+(?=[ \t\r]*\n)", rest)
    return sign.end() + closing.end() if closing else None


def _span_end(text: str, sign: re.Match[str]) -> int | None:
    """None while the span may yet be closed."""
    opener, start = sign[0], sign.end()
    line, newline, _ = text[start : start + _LONGEST_SPAN].partition("\n")
    if opener in _PAIRS:
        depth = 1
        for place, character in enumerate(line, start + 1):
            depth += (character == opener) - (character == _PAIRS[opener])
            if not depth:
                return place
    else:
        for run in re.finditer(f"{re.escape(opener[0])}+", line):
            if len(run[0]) in (len(opener), 3):
                return start + run.end()
    return start if newline or len(line) == _LONGEST_SPAN else None


def _bare(before: str) -> tuple[str, bool]:
    """The text without the quotes, tags and emoji at its end, and whether there was an emoji."""
    emoji = False
    while trailing := _TRAILING.search(before):
        before, emoji = before[: trailing.start()], emoji or bool(trailing["emoji"])
    return before, emoji


def _strength(before: str, following: str) -> Strength | None:
    if before.endswith("\n") and before.strip():
        return Strength.SENTENCE
    if not before.rpartition("\n")[2].strip():
        return None
    bare, emoji = _bare(before)
    if not bare or _CLINGING.match(following) or _LIST_MARKER.search(before):
        return None
    in_number = bare[-2:-1].isdigit() and (bare[-1] in _PAUSES or not before[-1].isspace())
    if following.isdigit() and (in_number or _BEFORE_A_NUMBER.search(bare)):
        return None
    if bare.endswith("."):
        if _SHORTENED.search(bare):
            return None
        # "3." may be an ordinal, and a small letter may follow a shortening that is not listed.
        doubtful = following.islower() or re.search(r"(?<![\d.,])\d\d?\.\Z", bare)
        return Strength.CLAUSE if doubtful else Strength.SENTENCE
    if bare[-1] in _STOPS or (emoji and following.isupper()):
        return Strength.CLAUSE if following.islower() else Strength.SENTENCE
    if bare[-1] in _PAUSES or bare.endswith((" -", " --")):
        return Strength.CLAUSE
    # A number stays with its unit, and a tag with the word that it is for.
    return None if bare[-1].isdigit() or before.rstrip().endswith("]") else Strength.WORD
