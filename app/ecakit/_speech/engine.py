"""A TTS engine behind the cache. It starts only when something has to be synthesized or listed."""

import threading
from functools import cached_property
from typing import cast

from ecakit._speech.cache import SpeechCache, key_of
from ecakit._speech.fingerprints import engine_fingerprint, stamp
from ecakit_core.errors import EcakitError, SpeechError
from ecakit_core.plugin import Tts, TtsPlugin
from ecakit_core.speech import SpeechRequest, Utterance, Voice
from ecakit_registry import Listing

# Nothing here can tell when the server behind it has changed.
_NEVER_CACHED = ("remote",)


class Engine:
    def __init__(self, listing: Listing, cache: SpeechCache) -> None:
        self.name = listing.name
        self._plugin = cast(TtsPlugin, listing.plugin)
        self._cache = cache
        self._fingerprint = engine_fingerprint(listing) if cache.limit and self.name not in _NEVER_CACHED else None
        self._tts: Tts | None = None
        self._starting = threading.Lock()
        self._troubles: dict[str | None, SpeechError | None] = {}

    def start(self) -> Tts:
        """Raises `EcakitError`."""
        with self._starting:
            if self._tts is None:
                self._tts = self._plugin.factory()
            return self._tts

    @cached_property
    def voices(self) -> tuple[Voice, ...]:
        """Its default comes first. An engine that cannot tell has none."""
        try:
            return self.list_voices()
        except SpeechError:
            return ()

    def list_voices(self) -> tuple[Voice, ...]:
        try:
            return tuple(self.start().voices())
        except Exception as error:
            raise _failure(error) from error

    def has_cached(self, request: SpeechRequest) -> bool:
        return self._fingerprint is not None and self._key(request) in self._cache

    def speak(self, request: SpeechRequest) -> Utterance:
        """Raises `SpeechError`, whatever the engine does: the block that waits needs an answer."""
        if self._fingerprint is None:
            return self._synthesize(request)
        if (utterance := self._cache.get(self._key(request))) is None:
            utterance = self._synthesize(request)
            self._cache.put(self._key(request), utterance)  # A download may have changed the key.
        return utterance

    def trouble(self, voice: str | None) -> SpeechError | None:
        """Why this voice cannot speak at all. It is tried only once, since finding out can mean a long wait."""
        if voice not in self._troubles:
            try:
                utterance = self._synthesize(trial(voice))
            except SpeechError as error:
                self._troubles[voice] = error
            else:
                self._troubles[voice] = None
                if self._fingerprint is not None:
                    self._cache.put(self._key(trial(voice)), utterance)
        return self._troubles[voice]

    def has_failed(self, voice: str | None) -> bool:
        return self._troubles.get(voice) is not None

    def close(self) -> None:
        if self._tts:
            self._tts.close()
            self._tts = None

    def _key(self, request: SpeechRequest) -> str:
        # A voice with an extension or a folder may be a model's file.
        model = stamp(request.voice) if request.voice and set(request.voice) & set("./\\") else []
        return key_of(self._fingerprint, request.to_json(), model)

    def _synthesize(self, request: SpeechRequest) -> Utterance:
        try:
            utterance = self.start().synthesize(request)
        except Exception as error:
            raise _failure(error) from error
        if not isinstance(utterance, Utterance):
            raise SpeechError(f"the speech engine gave a {type(utterance).__name__}, not an Utterance")
        return utterance


def trial(voice: str | None) -> SpeechRequest:
    """An engine may accept more names than it lists, so the test of a voice is to try it."""
    return SpeechRequest("a", voice=voice)


def _failure(error: Exception) -> SpeechError:
    if isinstance(error, EcakitError):
        return SpeechError(str(error))
    return SpeechError(f"the speech engine failed ({type(error).__name__}: {error})")
