"""Stepping a session in real time, and telling the subscribers."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from weakref import finalize

from ecakit._live.log import Log
from ecakit._live.present import Present
from ecakit._live.session import LiveSession
from ecakit._realizer import Step
from ecakit_core.errors import EcakitError, PluginError
from ecakit_core.feedback import Feedback, WarningFeedback
from ecakit_core.frame import Frame

# Seconds. Frames that are late are all made, so that lips keep up with sound and a replay has the same frames.
# After a longer halt, as when a laptop sleeps, the clock goes on from where it stopped.
_LONGEST_CATCH_UP = 2.0
# Frames in a row that may fail before the compiler is given up on.
_MOST_FAILURES = 3

_logger = logging.getLogger("ecakit")


class Clock:
    def __init__(self, session: LiveSession, fps: float, log: Log | None) -> None:
        self.present = Present()
        self.running = False
        self.stopped = asyncio.Event()
        self.failure: EcakitError | None = None
        self._session, self._fps, self._log = session, fps, log
        self._loop = asyncio.get_running_loop()
        self._subscribers: dict[object, Callable[[Step], None]] = {}
        self._stepped = asyncio.Event()
        self._tick, self._origin, self._failures = -1, 0.0, 0

    def subscribe(self, callback: Callable[[Step], None]) -> Callable[[], None]:
        key = object()
        self._subscribers[key] = callback

        def unsubscribe() -> None:
            self._subscribers.pop(key, None)

        return unsubscribe

    def feedback(self) -> AsyncIterator[Feedback]:
        """It collects from now on, not from the first `await`, and for as long as anyone keeps it."""
        heard: deque[Feedback] = deque()

        async def messages() -> AsyncIterator[Feedback]:
            while heard or self.running:
                await self.until(lambda: bool(heard))
                while heard:
                    yield heard.popleft()

        iterator = messages()
        finalize(iterator, self.subscribe(lambda step: heard.extend(step.feedback)))
        return iterator

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for a frame at which it holds, or for the stop."""
        while self.running and not condition():
            await self._stepped.wait()

    def start(self) -> None:
        self.running = True
        self._step()
        self._origin = self._loop.time()  # Only now, as the first frame is the slow one.
        self._schedule()

    def settle(self) -> None:
        """Do now what would otherwise delay the next frame, such as scheduling speech that has just come."""
        try:
            if self.running:
                self._session.move_to(self._session.time)
        except Exception as error:  # noqa: BLE001 - Whatever a plugin does, those who wait need an answer.
            self._recover(error)

    def stop(self, failure: EcakitError | None = None) -> None:
        """A last frame silences the sound and ends every block."""
        if not self.running:
            return
        self.running, self.failure = False, failure
        self._timer.cancel()
        self._session.give_up(str(failure) if failure else None)
        self._step()
        self._subscribers.clear()
        self.stopped.set()

    def _schedule(self) -> None:
        due = self._origin + (self._tick + 1) / self._fps
        if (late := self._loop.time() - due) > _LONGEST_CATCH_UP:
            self._origin, due = self._origin + late, due + late
        self._timer = self._loop.call_at(due, self._on_time)

    def _on_time(self) -> None:
        self._step()
        if self._failures >= _MOST_FAILURES:
            self.stop(PluginError(self._cause))
        elif self.running:
            self._schedule()

    def _step(self) -> None:
        self._tick += 1
        time = self._tick / self._fps
        try:
            self._session.move_to(time)
            frames = tuple(self._session.frames())
            self._failures = 0
        except Exception as error:  # noqa: BLE001 - As above.
            self._recover(error)
            frames = self.present.frozen(time)
        self._publish(time, frames)
        if self._log and int(time) > int((self._tick - 1) / self._fps):
            self._log.write(time, "tick")  # A log that is cut short then knows its length to the second.

    def _publish(self, time: float, frames: tuple[Frame, ...]) -> None:
        self.present.note(frames)
        step = Step(time, frames, tuple(map(self._discreet, self._session.ledger.take())))
        if self._log:
            for message in step.feedback:
                self._log.write(time, "feedback", message=message)
        for key, callback in list(self._subscribers.items()):
            try:
                if key in self._subscribers:
                    callback(step)
            except Exception:
                _logger.exception("a subscriber failed, and gets no more frames")
                self._subscribers.pop(key, None)
        self._stepped.set()
        self._stepped.clear()

    def _discreet(self, message: Feedback) -> Feedback:
        if isinstance(message, WarningFeedback):
            return replace(message, message=self._session.assets.without_folders(message.message))
        return message

    def _recover(self, error: Exception) -> None:
        """One script may have upset the compiler, and the next should still play."""
        self._cause = f"the compiler failed ({type(error).__name__}: {error})"
        if not self._failures:
            _logger.error("%s", self._cause, exc_info=error)
        self._failures += 1
        self._session.give_up(self._cause)
