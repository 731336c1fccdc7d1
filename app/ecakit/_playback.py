"""The sound card in live playing: as the clock, where frames are made here, or following a server's cues."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import OutputError, unknown
from ecakit_core.frame import Frame
from ecakit_core.soundtrack import RATE, Soundtrack

# Seconds of sound that the device asks for at a time. Less risks gaps while Python is busy drawing.
_BLOCK = 0.04
# Seconds from a block being asked for to its being heard: the device holds about two blocks.
_LATENCY = 2 * _BLOCK
# Seconds without a request after which the device counts as unplugged, and the clock runs on without it.
_GIVE_UP = 1.0
# Seconds asked for at a time where a stop may come at any moment. It waits for one block, and three are queued.
_SHORT_BLOCK = 0.01
# Seconds that a server's sound is held back. A cue comes up to a frame after its sound began, and the network adds
# its jitter; without this, words would lose their start, and the pieces of a stream would not join.
_HELD_BACK = 0.04
# Seconds by which that may vary before the server's clock is matched anew.
_SLIP = 0.025
# Seconds that the mixer takes to fade a stopped sound.
_FADE = 0.005
_STDERR = 2
_Player = TypeVar("_Player")


class SilentClock:
    """Runs in real time from `start`, and drops the sound."""

    def __init__(self) -> None:
        self._started: float | None = None

    @property
    def time(self) -> float:
        return 0.0 if self._started is None else monotonic() - self._started

    def queue(self, samples: NDArray[np.int16]) -> None:
        """There is nothing to play them on."""

    def start(self) -> None:
        self._started = monotonic()

    def close(self) -> None:
        self._started = None


class AudioClock:
    """Plays the queued samples, and tells how many seconds of them have been heard.

    If the queue runs dry the clock waits too, so the lips never lose the sound. Raises `OutputError` with no device.
    `ECAKIT_AUDIO` names one of miniaudio's backends to use, such as `alsa`, or `null` for a silent one.
    """

    def __init__(self) -> None:
        self._device = open_device("PlaybackDevice", RATE, _BLOCK, "no sound device was found")
        self.backend = str(self._device.backend)
        self._queue: deque[bytes] = deque()
        self._sent = 0
        # The last block's start and length in seconds of sound, and when it was asked for. One tuple, as the
        # device's thread replaces it.
        self._last_block: tuple[float, float, float] | None = None
        self._time = 0.0

    @property
    def time(self) -> float:
        if self._last_block:
            start, length, asked = self._last_block
            elapsed = monotonic() - asked
            heard = start + min(elapsed, length) + max(0.0, elapsed - _GIVE_UP) - _LATENCY
            self._time = max(self._time, heard)
        return self._time

    def queue(self, samples: NDArray[np.int16]) -> None:
        self._queue.append(samples.tobytes())

    def start(self) -> None:
        self._last_block = 0.0, 0.0, monotonic()
        _start(self._device, self._blocks())

    def close(self) -> None:
        self._device.close()

    def _blocks(self) -> Generator[bytes, int, None]:
        block = spare = b""
        while True:
            wanted = 2 * (yield block)
            while len(spare) < wanted and self._queue:
                spare += self._queue.popleft()
            taken, spare = spare[:wanted], spare[wanted:]
            self._last_block = self._sent / RATE, len(taken) / 2 / RATE, monotonic()
            self._sent += len(taken) // 2
            block = taken.ljust(wanted, b"\0")


class CuePlayer:
    """Plays the cues of frames as they arrive. It mixes only the block that is asked for, so a stop acts on the next.

    Raises `OutputError` with no device.
    """

    def __init__(self) -> None:
        self._device = open_device("PlaybackDevice", RATE, _SHORT_BLOCK, "no sound device was found")
        self._arrived: deque[Frame] = deque()
        _start(self._device, self._blocks())

    def apply(self, frames: Sequence[Frame]) -> None:
        """May be called from any thread."""
        self._arrived += [frame for frame in frames if frame.audio]

    def close(self) -> None:
        self._device.close()

    def _blocks(self) -> Generator[bytes, int, None]:
        soundtrack, sent, skew, block = Soundtrack(), 0, 0.0, b""
        while True:
            wanted = yield block
            now = sent / RATE
            while self._arrived:
                frame = self._arrived.popleft()
                if abs(frame.time + skew - now - _HELD_BACK) > _SLIP:
                    skew = now + _HELD_BACK - frame.time
                for cue in frame.audio:
                    time = now + _FADE if cue.stop else frame.time + skew
                    soundtrack.until(now, [replace(frame, time=time, audio=(cue,))])
            sent += wanted
            block = soundtrack.until(sent / RATE).tobytes()


def if_audible(player: Callable[[], _Player], notify: Callable[[str], None]) -> _Player | None:
    """The clock or player, or with no sound device a notice and None."""
    try:
        return player()
    except OutputError as error:
        notify(f"playing without sound: {error}")
        return None


def _start(device: Any, blocks: Generator[bytes, int, None]) -> None:
    import miniaudio

    next(blocks)
    try:
        device.start(blocks)
    except miniaudio.MiniaudioError:
        raise OutputError("the sound device would not start; set ECAKIT_AUDIO=null to play without it") from None


def open_device(kind: str, rate: int, block: float, absent: str) -> Any:
    """One of miniaudio's mono 16-bit devices, by the name of its class. `absent` is the error if there is none."""
    try:
        import miniaudio
    except ImportError:
        raise OutputError("sound needs miniaudio, which is not installed (pip install miniaudio)") from None
    by_name = {backend.name.lower(): backend for backend in miniaudio.Backend}
    chosen = os.environ.get("ECAKIT_AUDIO", "").lower()
    if chosen and chosen not in by_name:
        raise OutputError(f"ECAKIT_AUDIO names {unknown('backend', chosen, by_name)}")
    # Left to itself miniaudio falls back on its silent backend, and the user would not learn why nothing is heard.
    backends = [by_name[chosen]] if chosen else [backend for name, backend in by_name.items() if name != "null"]
    try:
        with _native_errors_hidden():
            return getattr(miniaudio, kind)(
                nchannels=1,
                sample_rate=rate,
                buffersize_msec=round(block * 1000),
                backends=backends,
                app_name="ecakit",
            )
    except miniaudio.MiniaudioError:
        raise OutputError(absent) from None


@contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """ALSA and JACK print dozens of lines about each device that they do not find."""
    saved = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as sink:
            os.dup2(sink.fileno(), _STDERR)
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)
