"""Keeps a long script's speech on disk, since all of it is made before the first frame."""

import mmap
import tempfile
from contextlib import suppress
from dataclasses import replace
from weakref import WeakSet

import numpy as np

from ecakit_core.speech import Sound, Utterance

_IN_MEMORY = 2 << 20  # Bytes of speech, about 45 s, that are not worth a file.
_PART = 4 << 20  # Bytes in one file. Each goes when the last of its sounds has been played.


class Spool:
    def __init__(self) -> None:
        self._allowance = _IN_MEMORY
        self._part: mmap.mmap | None = None
        self._parts: WeakSet[mmap.mmap] = WeakSet()

    def keep(self, utterance: Utterance) -> Utterance:
        """The same speech, with its samples in a file if there have been many. With no room it stays as it is."""
        samples = utterance.sound.samples
        self._allowance -= samples.nbytes
        if self._allowance >= 0 or not samples.nbytes:
            return utterance
        with suppress(OSError):
            if not self._part or self._part.tell() + samples.nbytes > len(self._part):
                self.release()
                self._part = _new_part(max(_PART, samples.nbytes))
                self._parts.add(self._part)
            kept = np.frombuffer(self._part, np.int16, len(samples), self._part.tell())
            self._part.write(samples.tobytes())
            return replace(utterance, sound=Sound(kept, utterance.sound.rate))
        return utterance

    def release(self) -> None:
        """Let the system drop what has been written or read, until it is needed again."""
        for part in list(self._parts) if hasattr(mmap, "MADV_DONTNEED") else ():
            part.madvise(mmap.MADV_DONTNEED)


def _new_part(size: int) -> mmap.mmap:
    with tempfile.TemporaryFile() as file:
        # Written out now: on a full disk, writing to a hole through the map would kill the process.
        file.write(bytes(size))
        file.flush()
        return mmap.mmap(file.fileno(), size)
