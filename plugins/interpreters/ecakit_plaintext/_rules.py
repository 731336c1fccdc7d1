"""The built-in rules, and the user's over them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files

from ecakit_core.behavior import Behavior, FaceLexeme, Gesture, Head, Pointing
from ecakit_core.errors import InputError, unknown
from ecakit_core.expressivity import RANGES, Expressivity
from ecakit_core.source import Context, Source
from ecakit_core.tomltable import Table
from ecakit_plaintext._emoji import plain_emoji
from ecakit_plaintext._vocabulary import Vocabulary
from ecakit_plaintext._words import tokens

ANY = ""
"""The language of words that count in every language."""

_VERSION = 1
_MOMENTS = ("anywhere", "opening", "alone", "question", "exclamation", "stress")
_CHANNELS = {"gesture": (Gesture, Pointing), "head": (Head, Gesture), "face": (FaceLexeme,)}
_FACTORS = ("extent", "speed", "power", "fluidity")
_NEUTRAL = "neutral"
_HIGHEST_PRIORITY = 10
_DENSEST_MOOD = 2


@dataclass(frozen=True, slots=True)
class Rule:
    """Each of `gesture`, `head` and `face` holds alternatives. `when` is one of `_MOMENTS`."""

    name: str
    when: str
    gesture: tuple[Behavior, ...]
    head: tuple[Behavior, ...]
    face: tuple[Behavior, ...]
    priority: float
    negates: bool


@dataclass(frozen=True, slots=True)
class Mood:
    beats: tuple[Behavior, ...] = ()
    face: tuple[Behavior, ...] = ()
    manner: Expressivity = field(default_factory=Expressivity)
    density: float = 1.0


class Rulebook:
    """`phrases` gives the rule for some words in a language, and `moments` are the rules that need no words."""

    def __init__(self, context: Context) -> None:
        self._own = [_document(source) for source in context.rules]
        documents = [*_built_in(), *self._own]
        tags, emoji = (_names(documents, section) for section in ("tags", "emoji"))
        actions = frozenset(word.casefold() for document in documents for word in document.texts("actions"))
        self.vocabulary = Vocabulary(context, tags, actions)
        self._has_gestures = bool(context.gestures)
        self.emoji = {plain_emoji(each): tag for several, tag in emoji.items() for each in several.split()}
        for table in (document.table(section) for document in self._own for section in ("tags", "emoji")):
            for name in table:
                self._check(table, name, table.text(name) or "")

        self.function_words: dict[str, set[str]] = {}
        for table in (document.table("function_words") for document in documents):
            for language in table:
                self.function_words.setdefault(language, set()).update(tokens(" ".join(table.texts(language))))

        self.phrases: dict[tuple[str, tuple[str, ...]], Rule] = {}
        self.moments: list[Rule] = []
        for name, (table, own) in self._latest(documents, "rules").items():
            self._add(name, table, own)
        self.longest_phrase = max((len(phrase) for _, phrase in self.phrases), default=0)

        tables = self._latest(documents, "moods")
        usual = self._mood(*tables[_NEUTRAL], self._mood(_built_in()[0].table("moods").table(_NEUTRAL), False, Mood()))
        moods = {name: self._mood(table, own, usual) for name, (table, own) in tables.items()}
        if (wanted := (context.mood or _NEUTRAL).casefold()) not in moods:
            raise InputError(unknown("mood", str(context.mood), moods))
        self.mood = moods[wanted]

    def _latest(self, documents: Iterable[Table], section: str) -> dict[str, tuple[Table, bool]]:
        """A later table replaces an earlier one of its name. Each comes with whether it is the user's."""
        latest: dict[str, tuple[Table, bool]] = {}
        for document in documents:
            for name, table in document.tables(section):
                latest.pop(name.casefold(), None)
                latest[name.casefold()] = table, document in self._own
        return latest

    def _add(self, name: str, table: Table, own: bool) -> None:
        table.allow("words", "when", "priority", "kind", *_CHANNELS)
        gesture, head, face = (self._choices(table, channel, _CHANNELS[channel], own) for channel in _CHANNELS)
        when = table.choice("when", _MOMENTS) or _MOMENTS[0]
        priority = _within(table, "priority", _HIGHEST_PRIORITY / 2 if own else 2, 0, _HIGHEST_PRIORITY)
        rule = Rule(name, when, gesture, head, face, priority, table.choice("kind", ("negation",)) is not None)
        if when in _MOMENTS[3:]:
            if "words" in table:
                raise table.error(f'a rule for every {when} has no words; leave out "words" or "when"', "words")
            self.moments.append(rule)
            return
        if "words" not in table and (gesture or head or face):
            raise table.error(f'the rule "{name}" needs words, such as words = ["rocket", "lift off"]')
        by_language = table.table("words") if table.holds_table("words") else None
        lists = {each: by_language.texts(each) for each in by_language} if by_language else {ANY: table.texts("words")}
        for language, texts in lists.items():
            phrases = (tuple(tokens(phrase)) for text in texts for phrase in text.split(","))
            self.phrases |= {(language, phrase): rule for phrase in phrases if phrase}

    def _mood(self, table: Table, own: bool, usual: Mood) -> Mood:
        table.allow("beats", "face", "density", *_FACTORS)
        extent, speed, power, fluidity = (_within(table, f, getattr(usual.manner, f), *RANGES[f]) for f in _FACTORS)
        return replace(
            usual,
            beats=self._choices(table, "beats", (Gesture,), own) if "beats" in table else usual.beats,
            face=self._choices(table, "face", (FaceLexeme,), own),
            manner=Expressivity(extent, speed, power, fluidity),
            density=_within(table, "density", usual.density, 0, _DENSEST_MOOD),
        )

    def _choices(self, table: Table, key: str, kinds: tuple[type[Behavior], ...], own: bool) -> tuple[Behavior, ...]:
        if not own and not self._has_gestures and key in ("gesture", "beats"):
            return ()
        found = []
        for tag in table.texts(key):
            suited = [each for each in self._check(table, key, tag, strict=own) if isinstance(each, kinds)]
            if own and not suited:
                raise table.error(f'"{tag}" is no {key.removesuffix("s")}; see the tags in docs/reference/text.md', key)
            found += suited[:1]
        return tuple(found)

    def _check(self, table: Table, key: str, tag: str, *, strict: bool = True) -> tuple[Behavior, ...]:
        """A built-in rule whose gesture is not installed is no fault of the user's."""
        try:
            return self.vocabulary.behaviors(tag)
        except InputError as error:
            if strict:
                raise table.error(error.cause, key) from None
            return ()


@cache
def _built_in() -> tuple[Table, ...]:
    data = files("ecakit_plaintext") / "data"
    return tuple(_document(Source((data / name).read_text("utf-8"), name)) for name in ("rules.toml", "tags.toml"))


def _document(source: Source) -> Table:
    document = Table.parse(source)
    if (version := document.number("version", _VERSION)) != _VERSION:
        raise document.error(f"these rules are version {version:g}, and ecakit reads version {_VERSION}", "version")
    document.allow("version", "rules", "moods", "tags", "emoji", "actions", "function_words", "intentions")
    return document


def _names(documents: Iterable[Table], section: str) -> dict[str, str]:
    tables = [document.table(section) for document in documents]
    return {name: table.text(name) or "" for table in tables for name in table}


def _within(table: Table, key: str, default: float, low: float, high: float) -> float:
    if not low <= (value := table.number(key, default)) <= high:
        raise table.error(f"{key} must be from {low:g} to {high:g}, not {value:g}", key)
    return value
