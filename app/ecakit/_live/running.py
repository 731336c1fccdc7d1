"""Starting a live realizer's parts without blocking the event loop, and ending them in order."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ecakit._live.assets import Assets
from ecakit._live.clock import Clock
from ecakit._live.desk import Desk
from ecakit._live.log import Log
from ecakit._live.reading import Reading
from ecakit._live.recorder import RecordingRegistry
from ecakit._live.session import LiveSession
from ecakit._live.speaking import SENDER, Speaking
from ecakit._live.steadiness import steady
from ecakit._reporter import Reporter
from ecakit._settings import Settings
from ecakit_core.errors import EcakitError

if TYPE_CHECKING:
    from ecakit._live.showing import Showing

# Seconds after the start at which a second speech engine is made ready, so as not to slow the first sentence.
_SPARE_AFTER = 5.0


class Running:
    session: LiveSession
    clock: Clock
    desk: Desk
    speaking: Speaking
    _spare: asyncio.TimerHandle

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._opened = ExitStack()
        self._log: Log | None = None
        self._showing: Showing | None = None

    @classmethod
    async def start(
        cls, settings: Settings, fps: float, log: Path | None, assets: Assets, translator: str | None
    ) -> Self:
        self = cls()
        opening = asyncio.ensure_future(asyncio.to_thread(self._open, settings, fps, log, assets, translator))
        try:
            await asyncio.shield(opening)
        except asyncio.CancelledError:
            with suppress(Exception):  # A thread cannot be stopped, and what it opens must be closed.
                await opening
            await asyncio.to_thread(self._abandon)
            raise
        self.clock = Clock(self.session, fps, self._log)
        self.desk = Desk(self.session, self._reading, self._log, self._check_open)
        self.speaking = Speaking(self.session, self.desk, self.clock)
        self.session.ledger.interrupt = lambda block: self.desk.call(SENDER, "interrupt", {"block": block})
        self.session.speaker.on_answer = lambda: self._soon(self.clock.settle)
        if self._showing:
            self.clock.subscribe(self._showing.take)
        self._spare = self._loop.call_later(_SPARE_AFTER, self.session.speaker.warm_spare, self._characters)
        self.clock.start()
        return self

    async def wait(self) -> None:
        await self.clock.stopped.wait()
        if self.clock.failure:
            raise self.clock.failure

    async def close(self) -> None:
        self._spare.cancel()
        self.clock.stop()
        if self._log:
            self._log.write(self.session.time, "end")
        self._reading.close()
        await asyncio.shield(asyncio.to_thread(self._opened.close))

    @property
    def _characters(self) -> list[str]:
        return [each.id for each in self.session.stage.characters]

    def _check_open(self) -> None:
        if not self.clock.running:
            failure = self.clock.failure
            raise EcakitError(f"this Live has stopped: {failure}" if failure else "this Live has been closed")

    def _open(self, settings: Settings, fps: float, log: Path | None, assets: Assets, translator: str | None) -> None:
        notify = Reporter().notice
        try:
            if log:
                self._log = Log(log, notify)
                self._opened.callback(self._log.close)
            registry = RecordingRegistry(self._log, fps)
            self.session = LiveSession(settings, registry, notify, assets)
            self._opened.callback(self.session.close)
            self._reading = Reading(self.session, registry)
            engines = self._opened.enter_context(ThreadPoolExecutor(1, "ecakit-start"))
            speaking = engines.submit(self.session.speaker.warm_up, self._characters)
            first = self._reading.warm_up()
            if translator:
                from ecakit._live.showing import Showing

                self._showing = Showing(translator, self.session.stage, fps, first, self._on_window_closed)
                self._opened.callback(self._showing.close)
            speaking.result()
            self._opened.enter_context(steady())
        except BaseException:
            self._abandon()
            raise

    def _abandon(self) -> None:
        self._opened.close()
        if self._log:
            self._log.path.unlink(missing_ok=True)  # No session began, so its name stays free.
            self._log = None

    def _on_window_closed(self, failure: EcakitError | None) -> None:
        self._soon(lambda: self.clock.stop(failure) if hasattr(self, "clock") else None)

    def _soon(self, callback: Callable[[], object]) -> None:
        """From any thread, which may outlive the loop."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback)
