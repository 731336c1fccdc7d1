"""Reading scripts without holding up the frames."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from ecakit._live import limits
from ecakit._live.recorder import RecordingRegistry
from ecakit._live.session import LiveSession
from ecakit._live.trial import EVERYDAY, SMALL_TALK, WARM_UP, tried
from ecakit._scripts import ScriptLike, ScriptReader
from ecakit_core.behavior import Script, Speech
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.frame import Frame

_T = TypeVar("_T")

# Characters of a script that is read in a few milliseconds. Longer ones have a thread of their own, so that a short
# one never waits behind them.
_SHORT = 2000


class Reading:
    def __init__(self, session: LiveSession, registry: RecordingRegistry) -> None:
        self._session, self._registry = session, registry
        # One thread for each job: more would only take the interpreter's lock from the frames.
        self._threads = {job: ThreadPoolExecutor(1, f"ecakit-{job}") for job in ("short", "long", "check")}
        short = session.reader.fork()
        self._readers = {"short": short, "long": session.reader.fork(short), "check": session.reader.fork()}

    def warm_up(self) -> Sequence[Frame]:
        """Do now the imports and the tables that the first script would wait for. Gives frames of the stage at rest."""
        import ecakit_align  # noqa: F401 - For the first recording or stream.

        compiler = self._registry.spare()
        frames = compiler.frames()
        with suppress(EcakitError):  # The session may have another language.
            tried(self._readers["short"].for_one("warm").read(WARM_UP), compiler)
        with suppress(EcakitError):
            for text in (SMALL_TALK, *EVERYDAY):
                self._session.rehearsing.now(self._readers["short"].for_one("warm").read(text).blocks)
            self._session.talk._reader.read("Hello.")
        compiler.frames()
        return frames

    async def read(self, script: ScriptLike, interpreter: str | None, speaker: str | None, *, trusted: bool) -> Script:
        while (block := self._session.reader.new_id()) in self._session.ledger:
            pass
        job = "short" if isinstance(script, str) and len(script) <= _SHORT else "long"
        return await self._on(job, self._read, self._readers[job].for_one(block, interpreter), script, speaker, trusted)

    async def problems(self, script: str, interpreter: str | None) -> list[dict[str, Any]]:
        reader = self._readers["check"].for_one("block1", interpreter)
        try:
            warnings = await self._on("check", self._try, reader, script)
        except InputError as error:
            return [{"line": error.location.line, "message": error.cause, "fatal": True}]
        found = sorted(dict.fromkeys((each.location.line, each.message) for each in warnings), key=lambda each: each[0])
        return [{"line": line, "message": message, "fatal": False} for line, message in found]

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False)

    async def _on(self, job: str, work: Callable[..., _T], *arguments: object) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._threads[job], work, *arguments)

    def _read(self, reader: ScriptReader, script: ScriptLike, speaker: str | None, trusted: bool) -> Script:
        if isinstance(script, str):
            limits.check_size(script)
        read = reader.read(script, speaker=speaker)
        limits.check_room(0, len(read.blocks))
        limits.check_script(read)
        # The others are rehearsed while their speech is made.
        silent = (block for block in read.blocks if not any(isinstance(each, Speech) for each in block.behaviors))
        self._session.rehearsing.now(silent)
        return read if trusted else self._session.assets.confined(read)

    def _try(self, reader: ScriptReader, script: str) -> list[WarningFeedback]:
        compiler = self._registry.spare()
        compiler.submit(reader.inventory.additions())
        compiler.advance(0.0)
        return tried(self._read(reader, script, None, False), compiler)
