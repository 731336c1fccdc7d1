"""What a name in an action list means. Unlike `ecakit_dialect` it never guesses, so a slip gets a warning."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecakit_core.behavior import Mode
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_names import HANDS, aliases, key

_LONGEST = 80  # Characters. No longer name is known, and the search for its qualifiers is quadratic.
_SHORTEST = 3  # Letters that must be left of a name. An id such as "i1" does not mean the gesture "I".
_KINDS = ("gestures", "head", "face", "postures")
# Words that only qualify a name, as in BowVeryPolite or anim_wave_02.
_QUALIFIERS = (
    *("very", "polite", "casual", "formal", "slight", "slightly", "short", "long", "quick", "fast", "slow", "big"),
    *("small", "single", "once", "normal", "gesture", "anim", "animation", "idle", "loop"),
    *("hand", "arm", "hands", "arms", *HANDS),
)
_QUALIFIER = re.compile(rf"{'|'.join(_QUALIFIERS)}|\d{{1,4}}")
NEUTRAL = "NEUTRAL"
"""Stands where a face's lexeme would, and takes a lasting expression away."""
_ALIASES = {kind: aliases(kind) for kind in _KINDS} | {
    "face": aliases("face") | dict.fromkeys(("neutral", "normal", "none", "default"), NEUTRAL)
}


class Meaning(NamedTuple):
    """`kind` is a table of aliases.toml."""

    kind: str
    lexeme: str
    mode: Mode | None = None


class Meanings:
    """Looks names up in the gesticon and among the aliases."""

    def __init__(self, gestures: Iterable[Entry]) -> None:
        self._gesticon = Gesticon(gestures)
        self._known = {
            key(name)
            for entry in self._gesticon
            for name in (entry.name, *entry.aliases, *entry.left, *entry.right, *entry.functions)
        }

    def entry(self, name: str) -> Entry | None:
        return self._gesticon.find(name) if key(name) in self._known else None

    def movement(self, name: str) -> Meaning | None:
        """The gesticon comes first, so that a user's own gesture of that name is the one that plays."""
        for stem, mode in _stems(name):
            if stem in self._known:
                return Meaning("gestures", self._spelled(stem), mode)
            for kind in _KINDS:
                if lexeme := _ALIASES[kind].get(stem):
                    return Meaning(kind, lexeme, mode)
        return None

    def expression(self, name: str) -> Meaning | None:
        """The face comes first, and then a gesture, which is how some feelings show."""
        lexeme = next((_ALIASES["face"][stem] for stem, _ in _stems(name) if stem in _ALIASES["face"]), None)
        return Meaning("face", lexeme) if lexeme else self.movement(name)

    def _spelled(self, stem: str) -> str:
        # An alias such as turn_left picks the hand, so the entry's own name would not do.
        entry = self._gesticon.find(stem)
        return next((alias for alias in (*entry.left, *entry.right) if key(alias) == stem), entry.name)


def _stems(name: str) -> Iterator[tuple[str, Mode | None]]:
    """The name, and then what is left as qualifiers are taken off its ends, longest first."""
    whole = key(name)[:_LONGEST]
    starts, ends = {0}, {len(whole)}
    for cut in range(len(whole)):
        if any(_QUALIFIER.fullmatch(whole, start, cut) for start in starts):
            starts.add(cut)
    for cut in reversed(range(len(whole))):
        if any(_QUALIFIER.fullmatch(whole, cut, end) for end in ends):
            ends.add(cut)
    for start, end in sorted(((a, b) for a in starts for b in ends if a < b), key=lambda s: (s[0] - s[1], s)):
        taken = f"{whole[:start]} {whole[end:]}"
        if end - start < min(_SHORTEST, len(whole)):
            return
        yield whole[start:end], next((mode for side, mode in HANDS.items() if side in taken), None)
