"""Choosing the engine and the voice for a wish."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from ecakit._speech.cache import SpeechCache
from ecakit._speech.engine import Engine, trial
from ecakit._speech.wishes import Wish, base, ranked, tag
from ecakit_core.errors import PluginError, SpeechError, unknown
from ecakit_core.plugin import TtsPlugin
from ecakit_core.speech import SpeechRequest, Utterance, Voice
from ecakit_registry import Listing, Registry


@dataclass(frozen=True, slots=True)
class Choice:
    """With no `voice` it is the engine's default."""

    engine: Engine
    voice: str | None = None

    def __str__(self) -> str:
        return f"{self.engine.name}:{self.voice}" if self.voice else self.engine.name

    def speak(self, request: SpeechRequest) -> Utterance:
        return self.engine.speak(replace(request, voice=self.voice))

    def has_cached(self, request: SpeechRequest) -> bool:
        return self.engine.has_cached(replace(request, voice=self.voice))

    def traits(self) -> Voice | None:
        """What the engine lists of this voice, or of its language and its variant."""
        listed = {voice.name.lower(): voice for voice in self.engine.voices}
        name = (self.voice or next(iter(listed), "")).lower()
        language, plus, variant = name.partition("+")
        if name in listed or not plus or language not in listed:
            return listed.get(name)
        kind = next((voice for other, voice in listed.items() if other.endswith(f"+{variant}")), listed[language])
        return replace(kind, language=listed[language].language)


def natural_first(registry: Registry) -> list[Listing]:
    """The engines that can be used."""
    usable = [listing for listing in registry.listings("tts") if listing.available]
    return sorted(usable, key=lambda listing: -cast(TtsPlugin, listing.plugin).naturalness)


class Casting:
    """With `tts`, or else `ECAKIT_TTS`, only a voice that names its own engine uses another."""

    def __init__(self, registry: Registry, tts: str | None, cache: SpeechCache, notify: Callable[[str], None]) -> None:
        self._registry, self._cache, self._notify = registry, cache, notify
        self._tts = tts if tts is not None else os.environ.get("ECAKIT_TTS", "").strip() or None
        self._opened: dict[str, Engine] = {}
        self._chosen: dict[tuple[Wish, Voice | None], Choice | SpeechError] = {}
        self._told: set[str] = set()
        if self._tts is not None:
            try:
                self._engine(self._tts)
            except PluginError as error:
                raise PluginError(f"ECAKIT_TTS: {error}" if tts is None else str(error)) from None

    @cached_property
    def engines(self) -> list[Engine]:
        """The most natural first. Raises `PluginError` if there is none."""
        if self._tts is not None:
            return [self._engine(self._tts)]
        self._registry.tts()
        return [self._engine(listing.name) for listing in natural_first(self._registry)]

    def wish(self, text: str) -> Wish:
        return Wish.parse(text, self._registry.names("tts"))

    def default(self, request: SpeechRequest) -> Choice:
        """The most natural engine that has said this before or can speak now."""
        first, last = self.engines[0], self.engines[-1]
        for engine in self.engines:
            if engine is last or (not engine.has_failed(None) and Choice(engine).has_cached(request)):
                break
            if engine.trouble(None) is None:
                break
        if engine is not first:
            self._tell(f"{engine.name} speaks instead of {first.name}: {first.trouble(None)}")
        return Choice(engine)

    def choose(self, wish: Wish, like: Voice | None = None) -> Choice:
        """Raises `SpeechError`. `like` settles what a description leaves open."""
        if (wish, like) not in self._chosen:
            try:
                self._chosen[wish, like] = self._search(wish, like)
            except (SpeechError, PluginError) as error:
                self._chosen[wish, like] = SpeechError(str(error))
        if isinstance(chosen := self._chosen[wish, like], SpeechError):
            raise SpeechError(str(chosen))
        return chosen

    def change(self, current: Choice, wish: Wish, *, keep_accent: bool) -> Choice:
        """The voice for a passage that asks for a language, gender or age. What it does not ask for stays."""
        if (traits := current.traits()) is None:
            raise SpeechError(f"the language of {current} is not known")
        if keep_accent and wish.language and base(wish.language) == base(traits.language):
            wish = replace(wish, language=None)
        if wish.fits(traits):
            return current
        return self.choose(replace(wish, language=wish.language or tag(traits.language)), traits)

    def close(self) -> None:
        for engine in self._opened.values():
            engine.close()

    def _engine(self, name: str) -> Engine:
        if name not in self._opened:
            self._registry.tts(name)  # Raises with the remedy if it cannot be used.
            (listing,) = (each for each in self._registry.listings("tts") if each.name == name)
            self._opened[name] = Engine(listing, self._cache)
        return self._opened[name]

    def _search(self, wish: Wish, like: Voice | None) -> Choice:
        engines = [self._engine(wish.engine)] if wish.engine else self.engines
        if not wish.name and not wish.described:
            return Choice(engines[0])
        # A name that has spoken before needs no engine's list. If it is also a language, a better engine may have that.
        for engine in engines[: 1 if wish.described else None] if wish.name else ():
            if engine.has_cached(trial(wish.name)):
                return Choice(engine, wish.name)
        failures: list[tuple[Choice, SpeechError, bool]] = []
        for choice, listed in _candidates(wish, like, engines):
            engine = choice.engine
            known = engine.has_cached(trial(choice.voice)) and not engine.has_failed(choice.voice)
            if not known and (error := engine.trouble(choice.voice)):
                failures.append((choice, error, listed is not None))
                continue
            if missed := next((failure for failure in failures if failure[2]), None):
                self._tell(f"{choice} speaks instead of {missed[0]}: {missed[1]}")
            if listed and not replace(wish, language=None).fits(listed):
                self._tell(f'no voice is "{wish}"; the nearest is {choice}')
            return choice
        raise _no_voice(wish, engines, [(choice, error) for choice, error, _ in failures])

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)


def _candidates(wish: Wish, like: Voice | None, engines: list[Engine]) -> Iterator[tuple[Choice, Voice | None]]:
    """Each with its engine's entry for it, if it has one. An engine gets one try for each way to read the wish."""
    for step in wish.loosened():
        for engine in engines:
            named = [voice for voice in engine.voices if step.name and voice.name.lower() == step.name.lower()]
            for voice in (named or (ranked(step, engine.voices, like) if step.described else []))[:1]:
                yield Choice(engine, voice.name), voice
    if wish.name:
        yield from ((Choice(engine, wish.name), None) for engine in engines)


def _no_voice(wish: Wish, engines: list[Engine], failures: list[tuple[Choice, SpeechError]]) -> SpeechError:
    names = [voice.name for engine in engines for voice in engine.voices]
    for choice, error in failures:
        if choice.voice in names or len(engines) == 1 or set(choice.voice or "") & set("/\\"):
            return error
    if wish.name is None:
        return SpeechError(f'no voice is "{wish}"; see: ecakit voices')
    cause = unknown("voice", wish.name, names)
    return SpeechError(cause if cause.endswith("?") else f'no voice "{wish.name}"; see: ecakit voices')
