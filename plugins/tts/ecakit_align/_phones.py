"""The recognizer's phones as phonemes, and the process that finds them."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from importlib.util import find_spec

from ecakit_align._arpabet import from_arpabet, to_arpabet
from ecakit_align._reading import SpokenWord, is_vowel
from ecakit_align._signal import FRAME_RATE
from ecakit_core.errors import SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import Phoneme

# A name in ARPAbet, the first frame, and the frame after the last.
Phone = tuple[str, int, int]

# The recognizer has one phone for the vowels of "cup" and "the". From this many frames on, it is the first.
_FULL_VOWEL = 10
# Seconds by which the recognizer's frames are early: it counts from the start of a window, not from the middle.
LEAD = 0.008


def has_sphinx() -> bool:
    return find_spec("pocketsphinx") is not None


def host_sphinx(kind: str) -> Host:
    return Host(f"ecakit_align._sphinx:{kind}", name="pocketsphinx", error=SpeechError, start_timeout=30)


def heard_symbol(phone: Phone) -> str:
    """Empty for silence and noises."""
    name, start, stop = phone
    return from_arpabet(name + ("1" if stop - start >= _FULL_VOWEL else "0"))[0]


def timed(symbol: str, phone: Phone, offset: int, stressed: bool = False) -> Phoneme:
    start, end = (round((offset + frame) / FRAME_RATE + LEAD, 6) for frame in phone[1:])
    return Phoneme(symbol, start, end, stressed)


def dictionary_entry(word: SpokenWord, text: str) -> tuple[str, str]:
    """The spelling to look up, and eSpeak's pronunciation."""
    spelling = text[slice(*word.span)].lower().replace("’", "'")
    plain = spelling.isascii() and spelling[:1].isalpha() and spelling.isprintable() and "(" not in spelling
    return spelling if plain else "", " ".join(name for name, _ in _expected(word)) or "AH"


def aligned_word(word: SpokenWord, phones: Sequence[Phone], offset: int) -> SpokenWord:
    """The dictionary marks no stress and no weak vowels, so both are taken from eSpeak's reading of the word."""
    expected = _expected(word)
    outlines = ([_outline(name) for name, *_ in side] for side in (phones, expected))
    twins = {
        ours + step: expected[theirs + step][1]
        for ours, theirs, size in SequenceMatcher(None, *outlines, autojunk=False).get_matching_blocks()
        for step in range(size)
    }
    phonemes = []
    for index, phone in enumerate(phones):
        symbol, stressed = heard_symbol(phone), False
        if is_vowel(symbol) and (twin := twins.get(index)):
            stressed = twin.stressed
            symbol = from_arpabet(phone[0] + ("1" if stressed or twin.symbol[0] in "ʌɜ" else "0"))[0]
        phonemes.append(timed(symbol, phone, offset, stressed))
    return SpokenWord(word.span, tuple(phonemes))


def _expected(word: SpokenWord) -> list[tuple[str, Phoneme]]:
    return [(name, phoneme) for phoneme in word.phonemes for name in to_arpabet(phoneme.symbol)]


def _outline(name: str) -> str:
    return "vowel" if name[0] in "AEIOU" else name
