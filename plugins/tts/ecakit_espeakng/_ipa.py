"""eSpeak's phoneme names as clean IPA, and the classes of sound that timing depends on."""

import re
import unicodedata
from functools import cache

_VOWELS = frozenset("aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻᵿ")
_VOICELESS_STOPS = frozenset("ptʈckq")
_STOPS = _VOICELESS_STOPS | frozenset("bdɖɟɡɢɓɗʄɠʔ")
_MODIFIERS = frozenset("ʲʰʷːˑʼˤˠ")
_LANGUAGE_SWITCH = re.compile(r"\(.*")
_NOT_IPA = re.compile(r"[ˈˌ]|[^a-z\u00a0-\U0010ffff]")
# eSpeak has one phoneme for the ends of "bottle" and "car", which the mouth shapes in two steps.
_CODAS = frozenset("lɫɹrmnŋ")
# Letters of eSpeak's own notation that come through where a language gives a phoneme no IPA name.
_STAND_INS = str.maketrans("gASZNXTDEIOUYBQ@?:", "ɡɑʃʒŋχθðɛɪɔʊøβɣəʔː")


# Spellings in some languages' tables that are not IPA.
_RESPELLINGS = (
    (r"ε", "ɛ"),
    (r"ʦ", "ts"),
    (r"nɡ$", "ŋ"),
    (r"(?<=.)h$", "ʰ"),
    (r"^ʔ(?=[^ː])", ""),
    (r"^(.)\1$", r"\1ː"),
)


@cache
def symbols(name: str) -> tuple[str, ...]:
    """No symbol for a pause or a change of language, and two for a vowel joined to a consonant."""
    symbol = _NOT_IPA.sub("", _LANGUAGE_SWITCH.sub("", name).translate(_STAND_INS))
    # Decomposed, so that a symbol's first character is its base letter. The cedilla is part of a letter in IPA.
    symbol = unicodedata.normalize("NFD", symbol).replace("c\u0327", "ç")
    for pattern, replacement in _RESPELLINGS:
        symbol = re.sub(pattern, replacement, symbol)
    if is_vowel(symbol) and symbol[-1] in _CODAS:
        return symbol[:-1], symbol[-1]
    return (symbol,) if symbol else ()


def is_stressed(name: str) -> bool:
    """Primary stress only."""
    return "ˈ" in name


def is_vowel(symbol: str) -> bool:
    return symbol[:1] in _VOWELS


def is_stop(symbol: str) -> bool:
    """Affricates count, since they begin as stops."""
    return symbol[:1] in _STOPS


def is_voiceless_stop(symbol: str) -> bool:
    return symbol[:1] in _VOICELESS_STOPS


def is_modifier(symbol: str) -> bool:
    return all(character in _MODIFIERS or unicodedata.combining(character) for character in symbol)
