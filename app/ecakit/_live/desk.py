"""Carrying out commands. Those from Python come here too, so that all are checked and logged alike."""

import base64
import binascii
from collections.abc import Callable
from typing import Any

from ecakit._live import limits
from ecakit._live.reading import Reading
from ecakit._live.results import Handle
from ecakit._live.session import LiveSession
from ecakit._scripts import ScriptLike
from ecakit._speech.stream import Stream
from ecakit_core.errors import InputError


class Desk:
    """Each public method but `drop` is a command, whose fields have been validated. It raises `EcakitError`."""

    def __init__(self, session: LiveSession, reading: Reading, check_open: Callable[[], object]) -> None:
        self._session: Any = session
        self._reading, self._check_open = reading, check_open
        self._sounds: dict[tuple[str, str], Stream] = {}

    async def submit(
        self,
        sender: str,
        script: ScriptLike,
        character: str | None = None,
        interpreter: str | None = None,
        priority: int | None = None,
        trusted: bool = False,
    ) -> list[Handle]:
        read = await self._reading.read(script, interpreter, trusted=trusted)
        self._check_open()
        handles: list[Handle] = self._session.perform(
            read, character, **({} if priority is None else {"priority": int(priority)})
        )
        return handles

    async def check(self, sender: str, script: str, interpreter: str | None = None) -> dict[str, Any]:
        return {"problems": await self._reading.problems(script, interpreter)}

    def interrupt(
        self, sender: str, block: str | None = None, behavior: str | None = None, character: str | None = None
    ) -> None:
        if block is None:
            self._session.interrupt_all()
        else:
            self._session.interrupt(block)

    def audio(
        self,
        sender: str,
        pcm: str = "",
        rate: int | None = None,
        end: bool = False,
        audible: bool = True,
        character: str | None = None,
    ) -> None:
        try:
            samples = base64.b64decode(pcm, validate=True)
        except (binascii.Error, ValueError):
            raise InputError('the "pcm" of audio must be base64') from None
        key = sender, self._session.character(character)
        stream = self._sounds.get(key)
        if stream is None or stream.closed:
            if rate is None:
                raise InputError('audio needs a "rate"')
            stream = self._sounds[key] = self._session.stream(key[1], int(rate), audible=audible)
        if stream.end - self._session.time > limits.AUDIO:
            raise InputError("too much sound is waiting")
        stream.push(samples)
        if end:
            self._sounds.pop(key).close()

    def note(self, sender: str, text: str) -> None:
        """It is in the log already."""

    def drop(self, sender: str) -> None:
        for key in [key for key in self._sounds if key[0] == sender]:
            self._sounds.pop(key).close()
