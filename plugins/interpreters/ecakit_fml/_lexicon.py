"""The built-in lexicon with the user's over it, and the search for the entry that suits an intention."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ecakit_core.source import Context, Source
from ecakit_core.tomltable import Table
from ecakit_dialect import GUESS, STAND_IN, Names
from ecakit_dialect.greta import degree_of, face_parts, find_gesture, letters
from ecakit_fml._intentions import Intention
from ecakit_fml._signals import CHANNELS, fault_in

_VERSION = 1
_ANY = "any"
# The same file may hold rules for plain text.
_TEXT_SECTIONS = ("rules", "moods", "tags", "emoji", "actions", "function_words")
_SYNONYMS = {"turnallocation": "turntaking", "affect": "emotion"}
# Letters. A shorter type turns up inside others by chance.
_SHORTEST_PART = 4

Entry = dict[str, tuple[str, ...]]
"""The alternatives for each channel."""


class Meaning(NamedTuple):
    """`doubt` is the type of the warning that it calls for, if any. `degree` is from a word such as `small`."""

    entry: Entry
    degree: float = 1.0
    doubt: str = ""


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


class Lexicon:
    def __init__(self, context: Context, names: Names) -> None:
        self._names, self._has_gestures = names, bool(context.gestures)
        self._elements = {element: dict(types) for element, types in _built_in().items()}
        for source in context.rules:
            for element, kind, table in _tables(source):
                entry = self._elements.setdefault(element, {})[kind] = _entry(table)
                for channel, signals in entry.items():
                    for signal in signals:
                        if fault := fault_in(channel, signal, context, names):
                            raise table.error(fault, channel)

    def find(self, intention: Intention) -> Meaning:
        types = self._types_of(intention.element)
        # A rest pose is never a gesture, whatever words its name has.
        resting = types is self._elements["rest"]
        for search in (self._listed,) if resting else (self._listed, self._named, self._guessed):
            for kind in intention.types:
                if meaning := search(kind, types, intention):
                    return meaning
        if _ANY in types:
            # An element with no other entry does not tell its types apart.
            return Meaning(types[_ANY], doubt=STAND_IN if intention.types and len(types) > 1 else "")
        return Meaning({"gesture": ("beat",)}, doubt=STAND_IN)

    def _types_of(self, element: str) -> dict[str, Entry]:
        """Files have `world-place` for `world`, and misspell."""
        keys = (_key(element), _SYNONYMS.get(element), _key(element.partition("-")[0]))
        near = get_close_matches(_key(element), self._elements, n=1, cutoff=0.85)
        return next((self._elements[key] for key in (*keys, *near) if key in self._elements), {})

    def _listed(self, kind: str, types: dict[str, Entry], intention: Intention) -> Meaning | None:
        if _key(kind) in types:
            return Meaning(types[_key(kind)])
        degree, rest = degree_of(kind)
        return Meaning(types[rest], degree) if rest in types else None

    def _named(self, kind: str, types: dict[str, Entry], intention: Intention) -> Meaning | None:
        """A type is often the name of an expression or a gesture, or belongs to another element."""
        if types is self._elements["emotion"] and (found := face_parts(kind, self._names)):
            signal = ", ".join(f"{'au' * part.isdecimal()}{part} {min(share, 1):g}" for part, share in found[0].items())
            return Meaning({"face": (signal,)} if signal else {}, doubt=GUESS * found[1])
        if meaning := self._gesture(kind, "known"):
            return meaning
        others = (self._listed(kind, other, intention) for other in self._elements.values())
        return next(filter(None, others), None) if len(types) != 1 else None

    def _guessed(self, kind: str, types: dict[str, Entry], intention: Intention) -> Meaning | None:
        if (meaning := self._gesture(kind, "guess")) and types is self._elements["world"]:
            return meaning
        if parts := [key for key in types if len(key) >= _SHORTEST_PART and key in letters(kind)]:
            return Meaning(types[max(parts, key=len)], doubt=GUESS)
        return meaning if len(types) != 1 else None

    def _gesture(self, kind: str, fit: str) -> Meaning | None:
        match = find_gesture(kind, self._names)
        hand = (match.mode or "").partition("_")[0].lower()
        entry: Entry = {"gesture": (f"{match.lexeme} {hand}".strip(),)}
        return Meaning(entry, doubt=GUESS * (fit == "guess")) if match.fit == fit and self._has_gestures else None


@cache
def _built_in() -> dict[str, dict[str, Entry]]:
    text = files("ecakit_fml").joinpath("data", "lexicon.toml").read_text(encoding="utf-8")
    elements: dict[str, dict[str, Entry]] = {}
    for element, kind, table in _tables(Source(text, "lexicon.toml")):
        elements.setdefault(element, {})[kind] = _entry(table)
    return elements


def _tables(source: Source) -> Iterator[tuple[str, str, Table]]:
    document = Table.parse(source)
    if (version := document.number("version", _VERSION)) != _VERSION:
        raise document.error(f"this lexicon is version {version:g}, and ecakit reads version {_VERSION}", "version")
    document.allow("version", "intentions", *_TEXT_SECTIONS)
    for element, types in document.tables("intentions"):
        for kind in types:
            yield _key(element), _key(kind), types.table(kind)


def _entry(table: Table) -> Entry:
    table.allow(*CHANNELS)
    return {channel: tuple(table.texts(channel)) for channel in CHANNELS if table.texts(channel)}
