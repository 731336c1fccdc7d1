"""Which word each phone belongs to.

A mark before every token settles most of it. But eSpeak reads phrases such as "in the" or "for a while" as one
word and reports their inner marks afterwards, so their phones are matched against each word's own transcription.
"""

from collections.abc import Sequence
from itertools import groupby

from ecakit_espeakng import _ipa
from ecakit_espeakng._phones import Phone

# Edit costs. In a phrase, vowels change freely and consonants seldom do.
_SAME_CLASS = 0.5
_GAP = 1.0
_OTHER_CLASS = 1.6
# Phones. eSpeak's phrases are a few short words; beyond this, matching would be slow and mean nothing.
_LONGEST_PHRASE = 200


def divide_phrases(phones: list[Phone], transcriptions: dict[int, list[str]]) -> None:
    """Give a share of the phones before them to words that got none. `transcriptions` are by token."""
    heard = {phone.token for phone in phones}
    for first, phrase in [(token, list(group)) for token, group in groupby(phones, lambda phone: phone.token)]:
        last = first
        while last + 1 in transcriptions and last + 1 not in heard:
            last += 1
        if last == first:
            continue
        expected = [
            (symbol, token)
            for token in range(first, last + 1)
            for name in transcriptions.get(token, ())
            for symbol in _ipa.symbols(name)
        ]
        if expected and len(phrase) <= _LONGEST_PHRASE:
            owners = match_words([phone.symbol for phone in phrase], expected[:_LONGEST_PHRASE])
            for phone, owner in zip(phrase, owners, strict=True):
                phone.token = owner


def match_words(heard: Sequence[str], expected: Sequence[tuple[str, int]]) -> list[int]:
    """The word of each IPA symbol heard, given at least one expected symbol with its word.

    Aligns by least edit cost. A symbol that matches nothing goes with the one before it.
    """
    costs = [[_GAP * (i + j) for j in range(len(expected) + 1)] for i in range(len(heard) + 1)]
    for i, one in enumerate(heard):
        for j, (other, _) in enumerate(expected):
            paired = costs[i][j] + _difference(one, other)
            costs[i + 1][j + 1] = min(paired, costs[i][j + 1] + _GAP, costs[i + 1][j] + _GAP)
    owners = [expected[0][1]] * len(heard)
    i, j = len(heard), len(expected)
    while i and j:
        if costs[i][j] == costs[i - 1][j - 1] + _difference(heard[i - 1], expected[j - 1][0]):
            i, j = i - 1, j - 1
            owners[i] = expected[j][1]
        elif costs[i][j] == costs[i - 1][j] + _GAP:
            i -= 1
            owners[i] = expected[j - 1][1]
        else:
            j -= 1
    return owners


def _difference(one: str, other: str) -> float:
    if one[0] == other[0]:
        return 0.0
    return _SAME_CLASS if _ipa.is_vowel(one) == _ipa.is_vowel(other) else _OTHER_CLASS
