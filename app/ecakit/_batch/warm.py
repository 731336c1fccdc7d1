"""Speech engines that stay loaded from one item to the next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ecakit_core.plugin import Tts, TtsPlugin
from ecakit_core.speech import SpeechRequest, Utterance, Voice
from ecakit_registry import Kind, Listing, Registry


class WarmRegistry(Registry):
    """Keeps only `deterministic` engines: any other might let one item change the sound of the next."""

    def __init__(self) -> None:
        super().__init__()
        self._engines: dict[str, Tts] = {}

    def listings(self, kind: Kind | None = None) -> list[Listing]:
        return [self._warmed(each) for each in super().listings(kind)]

    def close(self) -> None:
        while self._engines:
            self._engines.popitem()[1].close()

    def _warmed(self, listing: Listing) -> Listing:
        plugin = listing.plugin
        if isinstance(plugin, TtsPlugin) and "deterministic" in plugin.capabilities:
            return replace(listing, plugin=replace(plugin, factory=partial(self._lend, listing.name, plugin)))
        return listing

    def _lend(self, name: str, plugin: TtsPlugin) -> Tts:
        if name not in self._engines:
            self._engines[name] = plugin.factory()
        return _Lent(self._engines[name])


class _Lent:
    def __init__(self, engine: Tts) -> None:
        self._engine = engine

    def synthesize(self, request: SpeechRequest) -> Utterance:
        return self._engine.synthesize(request)

    def voices(self) -> Sequence[Voice]:
        return self._engine.voices()

    def close(self) -> None:
        """It is for the registry to close."""
