"""Reading scripts without holding up the frames."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

from ecakit._live import limits
from ecakit._live.recorder import RecordingRegistry
from ecakit._live.session import LiveSession
from ecakit._live.trial import WARM_UP, tried
from ecakit._scripts import ScriptLike, ScriptReader
from ecakit._settings import Settings
from ecakit_core.behavior import Script
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.feedback import WarningFeedback

# Characters of a script that is read between two frames, in a millisecond or two. A longer one goes to a thread.
_SHORT = 1000

_T = TypeVar("_T")


class Reading:
    def __init__(self, session: LiveSession, registry: RecordingRegistry, settings: Settings) -> None:
        self._session, self._registry = session, registry
        self._reader = ScriptReader(registry, settings)
        # One thread for each job: more would only take the interpreter's lock from the frames.
        self._readers, self._checkers = ThreadPoolExecutor(1, "ecakit-read"), ThreadPoolExecutor(1, "ecakit-check")

    def warm_up(self) -> None:
        """Do now the imports and the tables that the first script would wait for."""
        compiler = self._registry.spare()
        for text in (WARM_UP, "Hello there."):
            try:
                tried(self._reader.read(text), compiler)
            except EcakitError:
                continue  # That language is not installed.
        compiler.frames()

    async def read(self, script: ScriptLike, interpreter: str | None = None, *, trusted: bool) -> Script:
        while (block := self._session.reader.new_id()) in self._session.ledger:
            pass
        if isinstance(script, str) and len(script) <= _SHORT and "ref" not in script:  # A `ref` may name a file.
            return self._read(script, interpreter, block, trusted)
        return await _on(self._readers, self._read, script, interpreter, block, trusted)

    async def problems(self, script: str, interpreter: str | None) -> list[dict[str, Any]]:
        try:
            warnings = await _on(self._checkers, self._try, script, interpreter)
        except InputError as error:
            return [{"line": error.location.line, "message": error.cause, "fatal": True}]
        found = sorted(dict.fromkeys((each.location.line, each.message) for each in warnings), key=lambda each: each[0])
        return [{"line": line, "message": message, "fatal": False} for line, message in found]

    def close(self) -> None:
        self._readers.shutdown(wait=False)
        self._checkers.shutdown(wait=False)

    def _read(self, script: ScriptLike, interpreter: str | None, block: str, trusted: bool) -> Script:
        if not isinstance(script, os.PathLike):
            limits.check_size(getattr(script, "text", script) if not isinstance(script, str) else script)
        reader = copy(self._reader)
        if interpreter:
            reader._chosen = self._registry.interpreter(interpreter)
        reader._last_number = int(block.removeprefix("block")) - 1
        read = reader.read(Path(script) if isinstance(script, os.PathLike) else script)
        limits.check_room(0, len(read.blocks))
        limits.check_script(read)
        return read if trusted else self._session.assets.confined(read)

    def _try(self, script: str, interpreter: str | None) -> list[WarningFeedback]:
        return tried(self._read(script, interpreter, "block1", False), self._registry.spare())


async def _on(threads: ThreadPoolExecutor, work: Callable[..., _T], *arguments: object) -> _T:
    return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
