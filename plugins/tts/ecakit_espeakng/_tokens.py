"""The text divided into the words that get times."""

import re
import unicodedata
from dataclasses import dataclass

# Dashes, ellipses and East Asian punctuation part words without a space.
_TOKEN = re.compile(r"[^\s—…、。，！？；：]+[—…、。，！？；：]*|[—…、。，！？；：]+")
# Unicode calls these punctuation, but they are read aloud.
_SPOKEN_SIGNS = "%‰&#@§"


@dataclass(frozen=True, slots=True)
class Token:
    """`text[start:end]` has the punctuation around the word, and `word` is the span without it, perhaps empty."""

    start: int
    end: int
    word: tuple[int, int]

    @property
    def is_punctuation(self) -> bool:
        return self.word[0] == self.word[1]

    @property
    def span(self) -> tuple[int, int]:
        """The word, or all of a token that has none: punctuation that stands alone, such as "/", may be read out."""
        return (self.start, self.end) if self.is_punctuation else self.word


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        first, last = found.span()
        while first < last and is_punctuation(text[last - 1]):
            last -= 1
        while first < last and is_punctuation(text[first]):
            first += 1
        tokens.append(Token(found.start(), found.end(), (first, last)))
    return tokens


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P") and character not in _SPOKEN_SIGNS
