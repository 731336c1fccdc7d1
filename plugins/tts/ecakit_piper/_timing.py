"""Piper's symbols, which are single code points with a duration each, as phonemes with times."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ecakit_core.speech import Phoneme
from ecakit_espeakng import is_modifier

_STRESS_MARKS = "ˈˌ"
# Seconds. Inside a word, Piper counts the closing of the lips as part of the sound before: 30 to 50 ms, measured.
_LIP_LEAD = 0.03
# Pairs of symbols that are one sound when no space or stress mark parts them.
_PAIRS = frozenset(["aɪ", "aʊ", "eɪ", "oʊ", "əʊ", "ɔɪ", "ɔø", "ɔʏ", "eə", "iə", "ʊə", "tʃ", "dʒ", "tɕ", "dʑ"])


class Group(NamedTuple):
    """A phoneme made of `symbols[first:last]`."""

    symbol: str
    first: int
    last: int
    stressed: bool


def group(symbols: Sequence[str]) -> list[Group]:
    """A phoneme takes in the stress mark before it, and the space too unless that follows punctuation.

    Piper begins a word's first sound during that space: without it, p, b and m are about a frame late.
    """
    groups: list[Group] = []
    first, stressed = None, False
    for index, symbol in enumerate(symbols):
        joined = bool(groups) and groups[-1].last == index
        is_letter = symbol.isalpha() and not is_modifier(symbol) and symbol not in _STRESS_MARKS
        if joined and (is_modifier(symbol) or groups[-1].symbol + symbol in _PAIRS):
            whole = unicodedata.normalize("NFD", groups[-1].symbol + symbol).replace("c\u0327", "ç")
            groups[-1] = groups[-1]._replace(symbol=whole, last=index + 1)
        elif is_letter:
            groups.append(Group(symbol, index if first is None else first, index + 1, stressed))
            first, stressed = None, False
        elif symbol in _STRESS_MARKS or (symbol == " " and joined):
            first, stressed = index if first is None else first, symbol == "ˈ"
        elif joined and symbol not in ",.;:!?":
            # A tone number, or a sign of eSpeak's own notation.
            groups[-1] = groups[-1]._replace(last=index + 1)
        else:
            first = None
    return groups


def phonemes_of(symbols: Sequence[str], ends: Sequence[float]) -> list[Phoneme]:
    """`ends` has the time at which the start sign ends, then the same for each symbol.

    Piper puts a blank between symbols, and a symbol's sound begins in the blank before it.
    """
    phonemes: list[Phoneme] = []
    for each in group(symbols):
        start = ends[each.first]
        if each.symbol[0] in "pbm" and symbols[each.first] != " " and phonemes and phonemes[-1].end == start:
            start -= min(_LIP_LEAD, (start - phonemes[-1].start) / 2)
            phonemes[-1] = replace(phonemes[-1], end=start)
        phonemes.append(Phoneme(each.symbol, start, ends[each.last], each.stressed))
    return phonemes
