"""ecakit's nearest to another system's gesture, head movement, expression or posture, or a guess from its words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from ecakit_core.behavior import Mode
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_names import aliases, data_file, key

_WORD = re.compile(r"(?<![^\W_])[12][Hh](?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
# Words. No real name has more, and the search through their runs is quadratic.
_MOST_WORDS = 16
_ENDING = re.compile(r"(?<=...)(?:s|ing|ed|ly)\Z")
_STAND_IN = "beat"
_DATA = data_file("ecakit_dialect", "names.toml")

_Fit = Literal["known", "guess", "stand-in"]


class Match(NamedTuple):
    """`element` is the BML element that has this lexeme. `mode` is the hand that the name gives, if it gives one."""

    element: str
    lexeme: str
    fit: _Fit
    mode: Mode | None = None


@cache
def _aliases(table: str) -> dict[str, str]:
    own = {key(name): ours for ours, theirs in _DATA[table].items() for name in (ours, *theirs)}
    return own if table == "head_gestures" else aliases(table) | own


class Names:
    """A whole name in the gesticon comes first, so that a user's own gesture of that name is the one that plays.

    Without a gesticon, a gesture that has no alias keeps its name, for the compiler to judge.
    """

    def __init__(self, gestures: Iterable[Entry]) -> None:
        entries = list(Gesticon(gestures))
        self._own = {
            key(name): name
            for entry in entries
            for name in (*entry.functions, *entry.aliases, *entry.left, *entry.right, entry.name)
        }
        usable = {alias: ours for alias, ours in _aliases("gestures").items() if key(ours) in self._own or not entries}
        # Another system's `calm` or `you` may not mean what ours does, so inside a name the aliases come first.
        self._gestures = self._own | usable
        # `signal_greeting` also answers to `greeting`.
        self._hints = {key(f.partition("_")[2]): f for entry in entries for f in entry.functions} | self._gestures
        of_head = {key(name) for entry in entries if entry.category == "head" for name in (entry.name, *entry.aliases)}
        self._of_head = {name: self._own[name] for name in of_head}

    def gesture(self, name: str) -> Match:
        for whole in (name, name.rpartition("=")[2]):
            if key(whole) in self._own:
                return Match("gesture", self._own[key(whole)], "known")
        words, mode = _without_hand(_words(name))
        # Greta's names start with their class, as in `beat=LowLf1`.
        lexeme, fit = _find(words, self._gestures, self._hints) or (
            self._gestures.get(key(name.rpartition("=")[0])),
            "guess",
        )
        if lexeme:
            return Match("gesture", lexeme, fit, mode)
        return Match("gesture", _STAND_IN, "stand-in", mode) if self._own else Match("gesture", name, "known")

    def head(self, name: str) -> Match | None:
        """A lexeme of `head`, or else one of the gesticon's movements of the head."""
        table = self._of_head | _aliases("head_gestures") | _aliases("head")
        if (found := _find(_words(name), table, table)) is None:
            return None
        return Match("head" if found[0] in _DATA["head"] else "gesture", *found)

    def face(self, name: str) -> Match | None:
        found = _find(_words(name), _aliases("face"), _aliases("face"))
        return Match("faceLexeme", *found) if found else None

    def posture(self, name: str) -> Match | None:
        """The lexeme is a part and its pose with a space between them, as in `ARMS ARMS_CROSSED`."""
        found = _find(_words(name), _aliases("postures"), _aliases("postures"))
        return Match("pose", *found) if found else None


def _words(name: str) -> list[str]:
    """Without the class before a `=`, the character before a `@`, the folder, and the file's ending."""
    last = re.split(r"[=@/\\]", name)[-1]
    return [word.lower() for word in _WORD.findall(re.sub(r"\.[a-z]{3}\Z", "", last))[:_MOST_WORDS]]


def _without_hand(words: list[str]) -> tuple[list[str], Mode | None]:
    """The posture that an animation starts from goes first, because `LHandOnHip` does not say which hand moves."""
    for size in range(len(words) - 1, 0, -1):
        if "".join(words[:size]) in map(key, _DATA["starting_postures"]):
            words = words[size:]
            break
    hands: dict[str, Any] = {key(sign): mode for mode, signs in _DATA["hands"].items() for sign in signs}
    for start, end in _runs(len(words)):
        if (mode := hands.get("".join(words[start:end]))) and end - start < len(words):
            return words[:start] + words[end:], mode
    return words, None


def _runs(count: int) -> Iterator[tuple[int, int]]:
    """The longest first, and of those the earliest."""
    return ((start, start + size) for size in range(count, 0, -1) for start in range(count - size + 1))


def _find(words: list[str], known: Mapping[str, str], hints: Mapping[str, str]) -> tuple[str, _Fit] | None:
    telling = [word for word in words if word not in _DATA["fillers"] and not word.isdecimal()]
    for whole in (words, telling):
        if whole and (lexeme := known.get("".join(whole))):
            return lexeme, "known"
    strong = [word for word in telling if word not in _DATA["qualifiers"]]
    runs = ["".join(telling[start:end]) for start, end in _runs(len(telling)) if end - start > 1]
    for run in (*runs, *strong, *telling):
        bare = _ENDING.sub("", run)
        # As in waves, waving and shrugging.
        for stem in (run, bare, f"{bare}e" if bare != run else run, re.sub(r"(.)\1\Z", r"\1", bare)):
            if len(stem) > 1 and (lexeme := hints.get(stem)):
                return lexeme, "guess"
    return None
