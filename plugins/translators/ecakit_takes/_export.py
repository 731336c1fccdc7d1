"""A translator for a format whose file can only be written once the performance is over."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from ecakit_core.frame import Frame
from ecakit_core.plugin import ReadBack
from ecakit_takes._files import SoundFile


class _Keeper(Protocol):
    def add(self, frames: Sequence[Frame]) -> None: ...

    def close(self) -> None: ...


_Kept = TypeVar("_Kept", bound=_Keeper)


class Export(ABC, Generic[_Kept]):
    """The frames wait in `take`, and the sound goes into a file beside `path` as it comes."""

    def __init__(self, path: Path, take: _Kept) -> None:
        self._path, self._take = path, take
        self._sound = SoundFile(path)
        self._closed = False

    @abstractmethod
    def _write(self) -> None:
        """Everything so far. It may be called again after more frames."""

    @abstractmethod
    def _last_pose(self) -> ReadBack:
        """As the written file has it."""

    def apply(self, frames: Sequence[Frame]) -> None:
        self._take.add(frames)
        self._sound.apply(frames)

    def read_back(self) -> ReadBack:
        if not self._closed:
            self._write()
        return self._last_pose()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with closing(self._take):
                self._sound.close()
                self._write()
