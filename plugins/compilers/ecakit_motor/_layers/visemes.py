"""The shapes that the lips make for each IPA symbol."""

import unicodedata
from functools import lru_cache

import numpy as np

from ecakit_core.rig import VISEMES
from ecakit_motor._tables import read_table

_FIRST_OF_DIPHTHONG = 1.6  # Times as long as its second half.
_MOST_SYMBOLS = 4096  # That are remembered. A language has some dozens.

_TABLE = read_table("visemes")
_VISEMES = [*(f"viseme_{name}" for name in _TABLE), "viseme_sil"]
_ROWS = [(row["strength"], row["dominance"]) for row in _TABLE.values()] + [(0.0, 1.0)]

# A shape is a row of these arrays: each viseme as a consonant, each as a vowel, then silence and what has no shape.
SILENCE, _YIELDING = 2 * len(_VISEMES), 2 * len(_VISEMES) + 1
_OWN = [strength * (np.array(VISEMES) == name) for name, (strength, _) in zip(_VISEMES, _ROWS, strict=True)]
WEIGHTS = np.vstack([*_OWN, *_OWN, np.zeros((2, len(VISEMES)))])
VOWEL = np.repeat([False, True, False], [len(_VISEMES), len(_VISEMES), 2])
DOMINANCE = np.array([*(dominance for _, dominance in _ROWS), *[1.0] * len(_VISEMES), 1.0, 0.0])

Part = tuple[int, float, float]
"""A shape, and the shares of its phoneme's length at which it starts and ends."""


class Spelling:
    """A symbol that is `replaced` by another viseme stays the vowel or consonant that it was."""

    def __init__(self, replaced: tuple[tuple[str, str], ...]) -> None:
        self._shapes: dict[str, int] = {}
        for place, row in enumerate(_TABLE.values()):
            self._shapes |= dict.fromkeys(row.get("consonants", "").split(), place)
            self._shapes |= dict.fromkeys(row.get("vowels", "").split(), place + len(_VISEMES))
        for symbol, viseme in replaced:
            vowel = symbol in self._shapes and bool(VOWEL[self._shapes[symbol]])
            self._shapes[symbol] = _VISEMES.index(viseme) + vowel * len(_VISEMES)
        self.parts = lru_cache(_MOST_SYMBOLS)(self._parts)

    def _parts(self, symbol: str) -> tuple[Part, ...]:
        shapes = self._spell_out(symbol) or [_YIELDING]
        edges = [0.0, *(_FIRST_OF_DIPHTHONG + n for n in range(len(shapes)))]
        return tuple((shape, edges[n] / edges[-1], edges[n + 1] / edges[-1]) for n, shape in enumerate(shapes))

    def _spell_out(self, symbol: str) -> list[int]:
        """The shapes of a symbol's parts, the longest known first. Accents and other marks change no shape."""
        known = self._shapes
        if symbol in known:
            return [known[symbol]]
        letters = "".join(x for x in unicodedata.normalize("NFD", symbol) if not unicodedata.combining(x))
        shapes = []
        while letters:
            part = letters[:2] if letters[:2] in known else letters[0]
            shapes += [known[part]] if part in known else []
            letters = letters[len(part) :]
        return shapes


spelling = lru_cache(maxsize=64)(Spelling)
