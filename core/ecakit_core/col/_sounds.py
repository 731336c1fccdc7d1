"""Sounds inside a stream. Each comes just before the frame whose cue starts it, and is then forgotten."""

from dataclasses import replace

import numpy as np

from ecakit_core.errors import InputError, OutputError
from ecakit_core.frame import Frame
from ecakit_core.speech import Sound

# Bytes of sound before one frame: three quarters of an hour at 48 kHz.
LARGEST_SOUND = 256 << 20
# Samples a second: from below a telephone's to above any sound card's.
_LOWEST_RATE, _HIGHEST_RATE = 1000, 768_000
# Bytes. The binary form counts a name's in a uint16, and holding a sound costs as much beside its samples.
_LONGEST_NAME, _OVERHEAD = 0xFFFF, 1024


def started(frame: Frame) -> list[tuple[str, int, bytes]]:
    """The name, rate and samples of each sound that the frame starts."""
    sounds = [(cue.name, cue.sound) for cue in frame.audio if cue.sound is not None and not cue.stop]
    if any(len(name.encode(errors="replace")) > _LONGEST_NAME for name, _ in sounds):
        raise OutputError(f"a sound's name is longer than {_LONGEST_NAME} bytes")
    return [(name, sound.rate, sound.samples.astype("<i2").tobytes()) for name, sound in sounds]


class Sounds:
    """Those that have come since the last frame."""

    def __init__(self) -> None:
        self._sounds: dict[str, Sound] = {}
        self._size = 0

    def check_room(self, size: int) -> None:
        if self._size + size > LARGEST_SOUND:
            raise InputError(f"there is more than {LARGEST_SOUND >> 20} MB of sound before a frame")

    def add(self, name: str, rate: float, samples: bytes) -> None:
        if rate != int(rate) or not _LOWEST_RATE <= rate <= _HIGHEST_RATE:
            raise InputError(f"a sound's rate must be whole and from {_LOWEST_RATE} to {_HIGHEST_RATE}, not {rate:g}")
        if len(samples) % 2:
            raise InputError("a sound ends in the middle of a 16-bit sample")
        self._size += len(samples) + len(name) + _OVERHEAD
        self.check_room(0)
        self._sounds[name] = Sound(np.frombuffer(samples, "<i2"), int(rate))

    def given_to(self, frame: Frame) -> Frame:
        if not self._sounds:
            return frame
        sounds, self._sounds, self._size = self._sounds, {}, 0
        cues = (cue if cue.stop else replace(cue, sound=sounds.get(cue.name)) for cue in frame.audio)
        return replace(frame, audio=tuple(cues))
