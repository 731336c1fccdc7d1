"""Sound that is still arriving, on its way to a character's lips."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import EcakitError, InputError

if TYPE_CHECKING:
    from ecakit_core.speech import Utterance

# Samples a second, from a telephone's to a studio's.
_SLOWEST, _FASTEST = 8_000, 192_000
_FULL_SCALE = 32767
_ROUNDING = 1e-9  # Seconds.


class Stream:
    """Mono sound for one character to speak, from `Realizer.stream`. A `with` statement closes it."""

    def __init__(
        self, rate: int, now: Callable[[], float], say: Callable[[float, Utterance], None], after: float
    ) -> None:
        if not _is_rate(rate):
            raise InputError(f"the rate must be a whole number from {_SLOWEST} to {_FASTEST}, not {rate!r}")
        self._rate, self._now, self._say = int(rate), now, say
        self._delay = self._open_listener()
        # Samples are counted from the time `_origin`: those pushed, and those of them that the compiler has.
        self._origin, self._pushed, self._said = after, 0, 0
        self._half_sample = b""
        self._closed = self._cancelled = False

    @property
    def end(self) -> float:
        """The realizer's time at which all that has been pushed will have played."""
        return self._origin + self._pushed / self._rate

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def cancelled(self) -> bool:
        """Whether an interruption cut it short, which also closes it."""
        return self._cancelled

    def push(self, pcm: bytes | bytearray | memoryview | NDArray[Any]) -> None:
        """Add 16-bit little-endian bytes, an int16 array, or floats from -1 to 1. It does not wait for them to play."""
        if self._closed:
            raise EcakitError("this stream has been closed")
        samples = self._samples(pcm)
        if not len(samples):
            return
        if not self._pushed or self.end < self._now() - _ROUNDING:
            self._origin, self._pushed, self._said = max(self.end, self._now() + self._delay), 0, 0
        self._pushed += len(samples)
        self._hear(samples)

    def close(self) -> None:
        """No more will come. What has been pushed still plays."""
        if not self._closed:
            self._closed = True
            try:
                self._pass_on(self._listener.flush())
            finally:
                self._listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _spent(self) -> bool:
        """Whether the compiler has had all that it will get."""
        return self._closed

    def _open_listener(self) -> float:
        """Gives the seconds from a push to its sound."""
        from ecakit_align import Listener

        self._listener = Listener(self._rate)
        return Listener.DELAY

    def _hear(self, samples: NDArray[np.int16]) -> None:
        self._pass_on(self._listener.hear(samples))

    def _cancel(self) -> None:
        """Close it, and drop the sound that the compiler does not have yet."""
        self._cancelled |= not self._closed or self.end > self._now()
        self._closed = True
        self._origin, self._pushed, self._said = min(self.end, self._now()), 0, 0
        self._drop()

    def _drop(self) -> None:
        self._listener.close()

    def _reach(self, time: float) -> None:
        """The listener holds back the latest sound until it hears what follows. By `time` it can wait no longer."""
        if self._said < self._pushed and self._origin + self._said / self._rate < time - _ROUNDING and not self._closed:
            self._pass_on(self._listener.flush())

    def _pass_on(self, pieces: Iterable[Utterance]) -> None:
        for piece in pieces:
            self._say(self._origin + self._said / self._rate, piece)
            self._said += len(piece.sound.samples)

    def _samples(self, pcm: object) -> NDArray[np.int16]:
        if isinstance(pcm, bytes | bytearray) or (isinstance(pcm, memoryview) and pcm.itemsize == 1):
            data = self._half_sample + bytes(pcm)  # A network may cut a chunk anywhere.
            self._half_sample = data[len(data) // 2 * 2 :]
            return np.frombuffer(data, "<i2", len(data) // 2)
        try:
            array = np.asarray(pcm)
        except (ValueError, TypeError):
            array = np.asarray(None)
        if array.dtype.kind != "f" and (array.dtype.kind, array.dtype.itemsize) != ("i", 2):
            given = f"{type(pcm).__name__} of {array.dtype}" if array.ndim else type(pcm).__name__
            raise InputError(f"push takes bytes, or an array of int16 or of floats from -1 to 1; not {given}")
        if not array.ndim or (array.size and array.size != max(array.shape)):
            raise InputError(f"a stream has one channel, and this array's shape is {array.shape}; mix it down first")
        if array.dtype.kind == "f":
            array = (np.nan_to_num(array.astype(np.float64)).clip(-1, 1) * _FULL_SCALE).round()
        return array.astype(np.int16).ravel()  # A copy, as the caller may fill its buffer again.


def _is_rate(rate: object) -> bool:
    return isinstance(rate, Integral) and _SLOWEST <= int(rate) <= _FASTEST


class Streams:
    """Each character's streams. A new one plays after what is left of the one before."""

    def __init__(self) -> None:
        self.kind = Stream
        self._streams: dict[str, list[Stream]] = {}

    def open(
        self, character: str, rate: int, now: Callable[[], float], say: Callable[[float, Utterance], None]
    ) -> Stream:
        earlier = self._streams.get(character, [])
        if earlier and not earlier[-1].closed:
            raise InputError(f'"{character}" already has a stream; close it first')
        stream = self.kind(rate, now, say, earlier[-1].end if earlier else 0.0)
        self._streams[character] = [*(each for each in earlier if each.end > now() or not each._spent), stream]
        return stream

    def count(self, character: str) -> int:
        """Of those that the compiler has yet to get sound from."""
        return sum(not stream._spent for stream in self._streams.get(character, ()))

    def playing(self, time: float) -> bool:
        return any(stream.end > time + _ROUNDING for stream in self._of(None))

    def reach(self, time: float) -> None:
        for stream in self._of(None):
            stream._reach(time)

    def cancel(self, character: str | None = None) -> None:
        """Close a character's streams, or all, at once."""
        for stream in self._of(character):
            stream._cancel()

    def close(self) -> None:
        for stream in self._of(None):
            stream.close()
            stream._drop()

    def _of(self, character: str | None) -> list[Stream]:
        return [each for name, streams in self._streams.items() if character in (None, name) for each in streams]
