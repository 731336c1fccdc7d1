"""Greta's names. They come in any letter case, so a capital is never taken for the start of a word."""

import math
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from ecakit_core.behavior import Mode
from ecakit_dialect._names import Match, Names
from ecakit_names import data_file

_HANDS: dict[str, Mode] = {"l": "LEFT_HAND", "r": "RIGHT_HAND", "b": "BOTH_HANDS"}
_HAND = re.compile(r"_(?:(?:ges|pos)_([lrb])(?![a-z])|([lrb])\Z|(?:ges|pos)(?![a-z]))")
_SIDE = re.compile(r"(lf|left)\d*\Z|(?:rt|right)\d*\Z")
# Letters. A shorter name turns up inside others by chance.
_SHORTEST_PART = 4
# The share of a felt emotion that shows through the one that masks it.
_LEAK = 0.4


@cache
def table(name: str) -> dict[str, Any]:
    entries = data_file("ecakit_dialect", "greta.toml")[name]
    if name == "gestures":
        return {letters(theirs): ours for ours, names in entries.items() for theirs in names}
    return {letters(key): value for key, value in entries.items()}


def letters(name: str) -> str:
    """Without the class before a `=`, digits and separators."""
    return re.sub(r"[\W\d_]", "", name.rpartition("=")[2].lower())


def _any_of(keys: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted(keys, key=lambda key: -len(key))))


def degree_of(name: str) -> tuple[float, str]:
    """The factor that words such as `small` give, and the name's other letters."""
    degrees = table("degrees")
    pattern = _any_of(degrees)
    return math.prod(degrees[word] for word in pattern.findall(letters(name))[:2]), pattern.sub("", letters(name))


def find_gesture(name: str, names: Names) -> Match:
    """A gesture of this very name in the gesticon comes first."""
    name = name.lower()
    group, _, own = name.rpartition("=")
    shared = names.gesture(name)
    # Where there is no gesticon to look in, any name is taken as it stands.
    if names.gesture("?").fit == "known":
        shared = names.gesture(_HAND.sub("", own))
    if shared.fit == "known" and re.sub(r"[\W_]", "", shared.lexeme.lower()) == re.sub(r"[\W_]", "", own):
        return shared
    hand, bare = _HAND.search(own), letters(_HAND.sub("", own))
    mode = _HANDS.get(hand[1] or hand[2]) if hand else shared.mode
    aliases = table("gestures")
    # "Left" is the hand of a beat, but the direction of a deictic.
    if bare in aliases and (bare not in ("left", "right") or group == "beat"):
        if aliases[bare] == "beat" and (side := _SIDE.search(own)):
            mode = "LEFT_HAND" if side[1] else "RIGHT_HAND"
        return Match("gesture", aliases[bare], "known", mode)
    if shared.fit == "stand-in" and (
        part := _any_of(key for key in aliases if len(key) >= _SHORTEST_PART).search(bare)
    ):
        return Match("gesture", aliases[part[0]], "guess", mode)
    return shared._replace(mode=mode)


def face_parts(name: str, names: Names) -> tuple[dict[str, float], bool] | None:
    """Lexemes, or numbers of action units, with their amounts; and whether that is only a guess."""
    own = name.rpartition("=")[2].lower().removeprefix("complex:")
    if units := re.findall(r"(?<![a-z])au_?(\d{1,2})(?!\d)", own):
        return dict.fromkeys(units, 1.0), False
    degree, rest = degree_of(own)
    faces = table("faces")
    pattern = _any_of(faces)
    exact = not pattern.sub("", re.sub("maskedby|and", "", rest))
    shared = names.face(own)
    if shared and not (exact and rest) and (shared.fit == "known" or not pattern.search(rest)):
        return {shared.lexeme: degree}, shared.fit != "known"
    if not pattern.search(rest):
        return None
    felt, _, shown = rest.rpartition("maskedby")
    parts: dict[str, float] = {}
    for words, share in ((felt, _LEAK), (shown, 1.0)):
        found = pattern.findall(words)
        for key in found:
            for lexeme, amount in faces[key].items():
                parts[lexeme] = max(parts.get(lexeme, 0), amount * share * degree / math.sqrt(len(found)))
    return parts, not exact


def torso_angles(name: str) -> list[float] | None:
    degree, rest = degree_of(name)
    found = [table("torsos")[key] for key in _any_of(table("torsos")).findall(rest)[:2]]
    return [degree * sum(angles) for angles in zip(*found, strict=True)] if found else None
