"""The sound of the default capture device."""

from collections import deque
from collections.abc import Generator
from time import monotonic

from ecakit._playback import open_device
from ecakit_core.errors import OutputError

# Samples a second: all that the lips can use.
RATE = 16_000
# Seconds of sound that the device hands over at a time, which add to the delay of the lips.
_BLOCK = 0.01
# Seconds without any sound, not even silence, after which the device counts as unplugged.
_GIVE_UP = 5.0


class Microphone:
    """Raises `OutputError` if there is none."""

    def __init__(self) -> None:
        self._device = open_device("CaptureDevice", RATE, _BLOCK, "no microphone was found")
        self._heard: deque[bytes] = deque()
        self._taken = 0
        self._last_heard = 0.0

    @property
    def time(self) -> float:
        """Seconds of sound that have been taken."""
        return self._taken / RATE

    def start(self) -> None:
        import miniaudio

        self._last_heard = monotonic()
        receiver = self._receive()
        next(receiver)
        try:
            self._device.start(receiver)
        except miniaudio.MiniaudioError:
            raise OutputError("the microphone would not start; check that this program may use it") from None

    def take(self) -> bytes:
        """The 16-bit samples since the last call."""
        pcm = b"".join(self._heard.popleft() for _ in range(len(self._heard)))
        if pcm:
            self._taken, self._last_heard = self._taken + len(pcm) // 2, monotonic()
        elif monotonic() - self._last_heard > _GIVE_UP:
            raise OutputError("the microphone has stopped; check that it is still plugged in")
        return pcm

    def close(self) -> None:
        self._device.close()

    def _receive(self) -> Generator[None, bytes, None]:
        while True:
            self._heard.append(bytes((yield)))
