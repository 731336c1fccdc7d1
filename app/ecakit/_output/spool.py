"""The start of a performance, which is gone through once to place the camera and once more for the output."""

import pickle
from collections.abc import Iterator, Sequence
from tempfile import SpooledTemporaryFile

from ecakit_core.frame import Frame

# Bytes that wait in memory, which is about half a minute of one speaker. More go to a temporary file.
_IN_MEMORY = 2_000_000


class Spool:
    """Moments in the order in which they were added. Each iteration reads them anew."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - It stays open until `close`.
        self._count = 0

    def add(self, time: float, frames: Sequence[Frame]) -> None:
        pickle.dump((time, frames), self._file, pickle.HIGHEST_PROTOCOL)
        self._count += 1

    def __iter__(self) -> Iterator[tuple[float, Sequence[Frame]]]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)

    def close(self) -> None:
        self._file.close()
