"""A request's way to a TTS server and back."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from urllib.parse import quote, urlsplit

from ecakit_align import Aligner
from ecakit_core.errors import InputError, SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import SpeechRequest, Utterance, Voice
from ecakit_espeakng import trim
from ecakit_remote._replies import read_utterance, read_voices

# Seconds to wait for a whole reply, and more for each character: time to load a voice, and to say the text aloud.
_PATIENCE = 30.0
_PATIENCE_PER_CHARACTER = 0.1


class Remote:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url.strip())
            port = parts.port
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.username or parts.query:
                raise ValueError
        except ValueError:
            # The address is not quoted, as it may hold a password.
            raise SpeechError("ECAKIT_TTS_URL must have the form http[s]://host[:port][/path]") from None
        self._name = f"the TTS server at {parts.netloc}"
        self._path = quote(parts.path.rstrip("/"), safe="/%")
        address = (parts.scheme == "https", parts.hostname, port, self._name)
        self._host = Host("ecakit_remote._client:Client", *address, name=self._name, error=SpeechError)
        self._aligner = Aligner()

    @cached_property
    def _voices(self) -> tuple[Voice, ...]:
        try:
            return read_voices(self._host.call("exchange", f"{self._path}/voices", None, timeout=_PATIENCE))
        except InputError as error:
            raise SpeechError(f"{self._name} sent a bad list of voices: {error}") from error

    def voices(self) -> tuple[Voice, ...]:
        return self._voices

    def close(self) -> None:
        self._host.close()
        self._aligner.close()

    def synthesize(self, request: SpeechRequest) -> Utterance:
        # A lone surrogate has no UTF-8, and becomes JSON's escape for it.
        body = request.to_json().encode(errors="backslashreplace")
        timeout = _PATIENCE + _PATIENCE_PER_CHARACTER * len(request.text)
        data: bytes = self._host.call("exchange", f"{self._path}/synthesize", body, timeout=timeout)
        try:
            utterance, timed = read_utterance(data, request.text)
            return utterance if timed else self._aligned(utterance, request)
        except InputError as error:
            raise SpeechError(f"{self._name} sent a bad reply: {error}") from error

    def _aligned(self, utterance: Utterance, request: SpeechRequest) -> Utterance:
        aligned = trim(self._aligner.align(utterance.sound, request.text, self._language(request.voice)))
        warnings = (*utterance.warnings, *aligned.warnings)
        if request.markup and not utterance.warnings:
            tags = ", ".join(dict.fromkeys(f"<{element.tag}>" for element in request.markup))
            warnings += (f"{self._name} sent only sound, so it may have ignored {tags}",)
        return replace(aligned, timing="aligned", warnings=warnings)

    def _language(self, voice: str | None) -> str:
        """English, unless the server lists the voice."""
        with suppress(SpeechError):
            for known in self._voices:
                if not voice or known.name.lower() == voice.lower():
                    return known.language
        return "en-us"
