"""Internal, not for other plugins: eSpeak NG, and the handling of text and sound that the TTS plugins share."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecakit_espeakng._edges import trim, words_from
    from ecakit_espeakng._engine import Espeak
    from ecakit_espeakng._ipa import is_modifier, is_vowel
    from ecakit_espeakng._plain import PlainTts
    from ecakit_espeakng._tokens import tokenize
    from ecakit_espeakng._words import match_words

__all__ = ["Espeak", "PlainTts", "is_modifier", "is_vowel", "match_words", "tokenize", "trim", "words_from"]

# Imported at first use, which keeps numpy out of eSpeak's hosted process.
_HOMES = {
    "Espeak": "_engine",
    "PlainTts": "_plain",
    "is_modifier": "_ipa",
    "is_vowel": "_ipa",
    "match_words": "_words",
    "tokenize": "_tokens",
    "trim": "_edges",
    "words_from": "_edges",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
