"""Tagging: a text's words, clauses and sentences, and a guess at when each is spoken."""

import re
import unicodedata
from dataclasses import dataclass

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_KANA = "\u3041-\u30fa\u30fc"
_SOUTHEAST_ASIAN = "\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3"
_UNSPACED = _HAN + _KANA + _SOUTHEAST_ASIAN
# Python's \w leaves out the vowel signs of Hebrew, Arabic and the scripts of India.
_SIGNS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u200c\u200d"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_SIGNS}])"
_TOKEN = re.compile(rf"([{_UNSPACED}])|{_LETTER}+(?:(?:['’.-]|(?<=\d)[,:](?=\d)){_LETTER}+)*")

_STOP = re.compile(r"[.!?…؟۔।॥։።]\S*(?:\s|$)|[。！？]")
_COMMA = re.compile(r"[,;:()—–،؛、，；：]|\s-+\s")
_ABBREVIATION = re.compile(r"mrs?|ms|dr|prof|st|vs|fig|approx|nr|(?:\w\.)+\w|[^\W\di]")

# Seconds, fitted to eSpeak NG and Piper at their usual rates.
_PER_WORD, _PER_LETTER, _PER_DIGIT, _PER_SYLLABLE, _PER_KANA, _PER_SIGN = 0.04, 0.059, 0.36, 0.24, 0.13, 0.075
_AT_COMMA, _AT_STOP = 0.3, 0.48


@dataclass(slots=True)
class Word:
    """`text[start:end]`, which is said at about `time` seconds. In a script without spaces it is one character.

    A voice tells the time of a word, or where there are no spaces, of a phrase: `timed` is the number of the word
    that this one's time is counted from. `closes` is "" within a clause, "," at its end, or one of ".?!".
    """

    token: str
    start: int
    end: int
    time: float
    length: float
    timed: int
    unspaced: bool
    closes: str = ""
    stressed: bool = False

    @property
    def ends_sentence(self) -> bool:
        return self.closes not in ("", ",")


def tokens(text: str) -> list[str]:
    return [_plain(found[0]) for found in _TOKEN.finditer(text)]


def find_words(text: str, pauses: dict[int, float]) -> list[Word]:
    """`pauses` are seconds of silence by their offsets."""
    found = list(_TOKEN.finditer(text))
    silences = sorted(pauses.items(), reverse=True)
    words: list[Word] = []
    time = 0.0
    for number, match in enumerate(found):
        while silences and silences[-1][0] <= match.start():
            time += silences.pop()[1]
        last = words[-1] if words else None
        timed = last.timed if last and last.end == match.start() else number
        word = Word(_plain(match[0]), *match.span(), time, _length(match[0], bool(match[1])), timed, bool(match[1]))
        after = found[number + 1] if number + 1 < len(found) else None
        gap = text[word.end : after.start() if after else None]
        word.closes = _closing(word, gap, after[0] if after else "", opening=not last or last.ends_sentence)
        time += word.length + (_AT_STOP if word.ends_sentence else _AT_COMMA if word.closes else 0)
        words.append(word)
    return words


def _plain(word: str) -> str:
    return word.casefold().replace("’", "'")


def _length(word: str, unspaced: bool) -> float:
    if unspaced:
        return _PER_SIGN if word < "\u3000" else _PER_KANA if word < "\u3400" else _PER_SYLLABLE
    digits = sum(map(str.isdigit, word))
    # A Korean syllable is one character, until it is taken apart.
    letters = sum(not unicodedata.combining(each) for each in unicodedata.normalize("NFD", word)) - digits
    return _PER_WORD + _PER_LETTER * letters + _PER_DIGIT * digits


def _closing(word: Word, gap: str, following: str, *, opening: bool) -> str:
    if not _STOP.search(gap):
        return "," if _COMMA.search(gap) or (word.unspaced and gap.isspace()) else ""
    if re.search("[?？؟]", gap):
        return "?"
    if re.search("[!！]", gap):
        return "!"
    if following and _ABBREVIATION.fullmatch(word.token) and not word.unspaced:
        return ""
    numbers_an_item = opening and word.token.isdigit()
    return "," if following and (following[0].islower() or numbers_an_item) else "."
