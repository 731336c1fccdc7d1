"""A stream whose sound is listened to on a thread, for a realizer that must not miss a frame."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ecakit._speech.stream import Stream

if TYPE_CHECKING:
    from ecakit_align import Listener
    from ecakit_core.speech import Utterance

# Seconds added to the listener's delay, for the way to its thread and back and for a network's jitter.
_MARGIN = 0.1
# Seconds of sound that are listened to at a time, and by which the compiler is kept ahead of the clock. The rest
# waits here, where an interruption can drop it.
_BATCH, _AHEAD = 0.1, 0.6
# Seconds before its time at which sound that the listener holds back is called for: two frames or so.
_LAST_CALL = 0.04


class BackgroundStream(Stream):
    def __init__(
        self, rate: int, now: Callable[[], float], say: Callable[[float, Utterance], None], after: float
    ) -> None:
        # Each piece of sound with the time at which it plays.
        self._waiting: deque[tuple[float, NDArray[np.int16]]] = deque()
        self._thread = ThreadPoolExecutor(1, "ecakit-listener")
        self._working: deque[Future[list[Utterance]]] = deque()
        self._own: Listener | None = None
        # The run of sound that the listener is in: its start, and the samples that it has been given and has returned.
        self._start, self._heard, self._returned = 0.0, 0, 0
        self._over = False
        super().__init__(rate, now, say, after)

    def close(self) -> None:
        self._closed = True

    @property
    def _spent(self) -> bool:
        return self._over

    def _open_listener(self) -> float:
        from ecakit_align import Listener

        return Listener.DELAY + _MARGIN

    def _hear(self, samples: NDArray[np.int16]) -> None:
        start, batch = self.end - len(samples) / self._rate, round(_BATCH * self._rate)
        self._waiting += [(start + at / self._rate, samples[at : at + batch]) for at in range(0, len(samples), batch)]

    def _drop(self) -> None:
        self._waiting.clear()
        while self._working:
            self._working.pop().cancel()
        if not self._over:
            self._over = True
            self._thread.submit(lambda: self._own.close() if self._own else None)
            self._thread.shutdown(wait=False)

    def _reach(self, time: float) -> None:
        if self._over:
            return
        while self._working and self._working[0].done():
            for piece in self._working.popleft().result():
                self._say(self._start + self._returned / self._rate, piece)
                self._returned += len(piece.sound.samples)
        held = self._heard > self._returned
        if self._waiting and not (held or self._follows()):
            self._start, self._heard, self._returned = self._waiting[0][0], 0, 0
        while self._follows() and self._waiting[0][0] < time + _AHEAD:
            samples = self._waiting.popleft()[1]
            self._heard += len(samples)
            self._working.append(self._thread.submit(self._listen, samples))
        if self._working or self._follows():
            return
        if held and (self._closed or self._waiting or self._start + self._returned / self._rate < time + _LAST_CALL):
            self._working.append(self._thread.submit(lambda: self._listener_there().flush()))
        elif self._closed and not held:
            self._drop()

    def _follows(self) -> bool:
        """Whether the next sound goes on from the last without a gap."""
        return bool(self._waiting) and abs((self._waiting[0][0] - self._start) * self._rate - self._heard) < 1

    def _listen(self, samples: NDArray[np.int16]) -> list[Utterance]:
        return self._listener_there().hear(samples)

    def _listener_there(self) -> Listener:
        """On the thread."""
        from ecakit_align import Listener

        self._own = self._own or Listener(self._rate)
        return self._own
