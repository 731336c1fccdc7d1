"""Looking gestures up by words and by category, and listing them as JSON."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ecakit_core.clip import Excerpt
from ecakit_core.errors import InputError, unknown
from ecakit_core.gesticon import Entry, Gesticon

_NO_CATEGORY = "other"


class Catalog:
    """The gestures that a script can reach, each with a category and with only the aliases that lead to it."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._gesticon = Gesticon(entries)
        self._entries = [self._as_listed(entry) for entry in self._gesticon]

    def search(self, words: Sequence[str], category: str | None = None) -> list[Entry]:
        """Those that have all the words, with the one that they name first. Several names give those gestures.

        Raises `InputError` with the nearest name if there are none.
        """
        entries = self._entries if category is None else self._in_category(category)
        phrase = " ".join(words)
        named, several = self.named(phrase), [self.named(word) for word in words]
        if len(words) > 1 and not named and all(several):
            found = [entry for entry in dict.fromkeys(several) if entry and entry in entries]
        else:
            found = [entry for entry in entries if entry is named or _has_all(entry, phrase)]
        if not found:
            kind = "gesture" if category is None else f"{category} gesture"
            names = (name for entry in entries for name in _names(entry))
            raise InputError(unknown(kind, phrase, names) if words else "no gestures are installed; reinstall ecakit")
        return sorted(found, key=lambda entry: entry is not named)

    def named(self, lexeme: str) -> Entry | None:
        """What a script gets for this lexeme."""
        try:
            name = self._gesticon.find(lexeme).name
        except InputError:
            return None
        return next(entry for entry in self._entries if entry.name == name)

    def _in_category(self, category: str) -> list[Entry]:
        if found := [entry for entry in self._entries if entry.category == category.strip().lower()]:
            return found
        raise InputError(unknown("category", category, by_category(self._entries)))

    def _as_listed(self, entry: Entry) -> Entry:
        def kept(aliases: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(alias for alias in aliases if self._gesticon.find(alias) is entry)

        category = entry.category.lower() or _NO_CATEGORY
        return replace(
            entry, category=category, aliases=kept(entry.aliases), left=kept(entry.left), right=kept(entry.right)
        )


def by_category(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """In the order of the files, whose authors put like gestures side by side."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.category, []).append(entry)
    return groups


def as_json(entries: Sequence[Entry]) -> str:
    return json.dumps([_fields(entry) for entry in entries], indent=2)


def _fields(entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "meaning": entry.meaning,
        "category": entry.category,
        "aliases": entry.aliases,
        "left": entry.left,
        "right": entry.right,
        "functions": entry.functions,
        "parameters": [
            {"name": each.name, "default": each.default, "meaning": each.meaning, "choices": dict(each.choices)}
            for each in entry.parameters
        ],
        "mode": "BOTH_HANDS" if entry.both else None,
        "speed": entry.speed,
        "hold": entry.hold,
        "clip": str(entry.form.file) if isinstance(entry.form, Excerpt) else None,
        "file": entry.location.file,
        "line": entry.location.line,
    }


def _names(entry: Entry) -> tuple[str, ...]:
    return entry.name, *entry.aliases, *entry.left, *entry.right, *entry.functions


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold()) or text.split()


def _has_all(entry: Entry, phrase: str) -> bool:
    """A word matches the start of one, so that "greet" finds "greeting" and "ear" does not find "heart"."""
    own = _words(" ".join((*_names(entry), entry.meaning)))
    return all(any(each.startswith(word) for each in own) for word in _words(phrase))
