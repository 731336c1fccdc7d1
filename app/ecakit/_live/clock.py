"""Stepping a session in real time, and telling the subscribers."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from ecakit._live.log import Log
from ecakit._live.present import Present
from ecakit._live.session import LiveSession
from ecakit._realizer import Step
from ecakit_core.errors import EcakitError, PluginError
from ecakit_core.feedback import Feedback, WarningFeedback

# Seconds. Frames that are late are all made, so that lips keep up with sound and a replay has the same frames.
# After a longer halt, as when a laptop sleeps, the clock goes on from where it stopped.
_LONGEST_CATCH_UP = 2.0
# Frames in a row that may fail before the compiler is given up on.
_MOST_FAILURES = 3

_logger = logging.getLogger("ecakit")


class Clock:
    """`on_failure` is called if no more frames can be made."""

    def __init__(self, session: LiveSession, fps: float, log: Log | None, on_failure: Callable[[], None]) -> None:
        self.present = Present()
        self.failure: EcakitError | None = None
        self._session, self._fps, self._log, self._on_failure = session, fps, log, on_failure
        self._loop = asyncio.get_running_loop()
        self._subscribers: dict[object, Callable[[Step], None]] = {}
        self._early: list[Feedback] = []
        self._tick, self._origin, self._failures = -1, 0.0, 0
        self._timer: asyncio.TimerHandle | None = None

    def subscribe(self, callback: Callable[[Step], None]) -> Callable[[], None]:
        key = object()
        self._subscribers[key] = callback

        def unsubscribe() -> None:
            self._subscribers.pop(key, None)

        return unsubscribe

    def start(self) -> None:
        self._step()
        self._origin = self._loop.time()  # Only now, as the first frame is the slow one.
        self._schedule()

    def settle(self) -> None:
        """Do now what would otherwise delay the next frame, such as scheduling speech that has just come."""
        if self._timer:
            try:
                self._early += self._advance(self._session.time)
            except Exception as error:  # noqa: BLE001 - Whatever a plugin does, those who wait need an answer.
                self._recover(error)

    def stop(self) -> None:
        """A last frame silences the sound and ends every block."""
        if not self._timer:
            return
        self._timer.cancel()
        self._timer = None
        if not self.failure:
            self._interrupt_all()
            self._step()
        self._early += self._session.ledger.end_all(self._session.time, self.failure and str(self.failure))
        if self._early:
            self._publish(Step(self._session.time, self.present.frames(), ()))
        self._subscribers.clear()

    def _schedule(self) -> None:
        due = self._origin + (self._tick + 1) / self._fps
        if (late := self._loop.time() - due) > _LONGEST_CATCH_UP:
            self._origin, due = self._origin + late, due + late
        self._timer = self._loop.call_at(due, self._on_time)

    def _on_time(self) -> None:
        self._step()
        if self._timer:
            self._schedule()

    def _step(self) -> None:
        self._tick += 1
        time = self._tick / self._fps
        try:
            self._early += self._advance(time)
            frames = tuple(self._session.frames())
        except Exception as error:  # noqa: BLE001 - As above.
            self._recover(error)
            return
        self._failures = 0
        self.present.note(frames)
        self._publish(Step(time, frames, ()))
        if self._log and int(time) > int((self._tick - 1) / self._fps):
            self._log.write(time, "tick")  # A log that is cut short then knows its length to the second.

    def _advance(self, time: float) -> Sequence[Feedback]:
        return self._session.ledger.note(self._session.advance(time), time)

    def _publish(self, step: Step) -> None:
        step, self._early = replace(step, feedback=tuple(map(self._discreet, self._early))), []
        for message in step.feedback if self._log else ():
            assert self._log
            self._log.write(step.time, "feedback", message=message)
        for key, callback in list(self._subscribers.items()):
            try:
                if key in self._subscribers:
                    callback(step)
            except Exception:
                _logger.exception("a subscriber failed, and gets no more frames")
                self._subscribers.pop(key, None)

    def _discreet(self, message: Feedback) -> Feedback:
        if isinstance(message, WarningFeedback):
            return replace(message, message=self._session.assets.without_folders(message.message))
        return message

    def _recover(self, error: Exception) -> None:
        """One script may have upset the compiler, and the next should still play."""
        cause = f"the compiler failed ({type(error).__name__}: {error})"
        _logger.error("%s", cause, exc_info=not self._failures)
        self._failures += 1
        self._interrupt_all()
        ends = self._session.ledger.end_all(self._session.time, cause)
        self._early += ends
        try:
            self._session.advance(self._session.time)  # These ends have just been told.
        except Exception:  # noqa: BLE001 - The next frames show whether it has recovered.
            _logger.debug("the compiler failed again", exc_info=True)
        if self._failures >= _MOST_FAILURES:
            self.failure = PluginError(cause)
            self._on_failure()

    def _interrupt_all(self) -> None:
        try:
            self._session.interrupt_all()
        except Exception:  # noqa: BLE001 - The ledger ends what the compiler cannot.
            _logger.debug("the compiler could not be interrupted", exc_info=True)
