"""Finds or fetches a Piper voice, and has it speak."""

import re
import sys
import time

from ecakit_core.errors import SpeechError, unknown
from ecakit_core.hosting import Host
from ecakit_core.speech import Utterance, Voice
from ecakit_espeakng import PlainTts
from ecakit_piper import _catalog

# Seconds to wait for a sentence, and more for each character: about 20 times what an idle machine needs.
_PATIENCE = 15.0
_PATIENCE_PER_CHARACTER = 0.15
# Seconds more when a voice may have to be loaded first.
_PATIENCE_TO_LOAD = 45.0
# Seconds for the hub to answer at all, and for a download: 110 MB at 1 Mbit/s.
_PATIENCE_TO_CONNECT = 8.0
_PATIENCE_TO_DOWNLOAD = 900.0
# Seconds before a voice that could not be fetched is tried again, so that not every sentence waits for it.
_RETRY_AFTER = 120.0
# Two square brackets would start raw phonemes.
_BRACKETS = str.maketrans("[]", "()")
# Piper pauses for a comma, but runs on over these.
_PAUSE_SIGNS = re.compile(r"(\.{2,}|[—–…])+$")


class Piper(PlainTts):
    engine = "Piper"

    def __init__(self) -> None:
        self._host = Host("ecakit_piper._model:Models", name=self.engine, error=SpeechError)
        self._files: dict[str, tuple[str, str]] = {}
        self._loaded = ""
        self._failures: dict[str, tuple[float, str]] = {}

    def voices(self) -> tuple[Voice, ...]:
        return _catalog.voices()

    def close(self) -> None:
        self._host.close()

    def resolve(self, voice: str | None) -> str:
        name, _, speaker = (voice or _catalog.DEFAULT).strip().partition("+")
        if name not in self._files:
            name = next((known.name for known in self.voices() if known.name.lower() == name.lower()), name)
        if name not in self._files:
            path = _catalog.local_models().get(name)
            self._files[name] = (str(path), f"{path}.json") if path else self._fetch(name)
        return f"{name}+{speaker}"

    def respell(self, word: str) -> str:
        return _PAUSE_SIGNS.sub(",", word.translate(_BRACKETS))

    def say(self, text: str, voice: str) -> Utterance:
        name, _, speaker = voice.partition("+")
        timeout = _PATIENCE + _PATIENCE_PER_CHARACTER * len(text) + _PATIENCE_TO_LOAD * (name != self._loaded)
        self._loaded = ""
        utterance: Utterance = self._host.call("say", self._files[name], speaker, text, timeout=timeout)
        self._loaded = name
        return utterance

    def _fetch(self, name: str) -> tuple[str, str]:
        file = _catalog.published_file(name)
        if file is None:
            raise SpeechError(f"Piper has {unknown('voice', name, (voice.name for voice in self.voices()))}")
        retry, cause = self._failures.get(name, (0.0, ""))
        if time.monotonic() < retry:
            raise SpeechError(cause)
        try:
            with Host("ecakit_piper._hub:Hub", name="the request", error=SpeechError) as hub:
                files: tuple[str, str] | None = hub.call("cached", file, timeout=_PATIENCE)
                if files is None:
                    megabytes = hub.call("size", file, timeout=_PATIENCE_TO_CONNECT) / 1e6
                    notice = f"Downloading the Piper voice {name} ({megabytes:.0f} MB) from huggingface.co"
                    print(notice, file=sys.stderr, flush=True)
                    files = hub.call("download", file, timeout=_PATIENCE_TO_DOWNLOAD)
                return files
        except SpeechError as error:
            cause = (
                f'cannot get the Piper voice "{name}" from huggingface.co: {str(error).splitlines()[0].rstrip(".")}; '
                f"check the name and the network, or set {_catalog.VARIABLE} to a folder that has it"
            )
            self._failures[name] = (time.monotonic() + _RETRY_AFTER, cause)
            raise SpeechError(cause) from error
