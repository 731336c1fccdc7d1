"""A character's motion on disk, written a frame at a time and read a track at a time."""

import os
from collections.abc import Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import FACE
from ecakit_core.rotation import Floats

# Frames that are stored together, column by column. A track is then one read for each such block.
_BLOCK = 256
# A frame's columns are the root, the face, and each bone's rotation.
_FACE = 3
_BONES = _FACE + len(FACE)


class Tracks:
    """Several may share one `file`."""

    def __init__(self, file: IO[bytes], bones: int) -> None:
        self.bones = bones
        self._file = file
        self._starts: list[int] = []
        self._block = np.empty((_BONES + 4 * bones, _BLOCK), np.float32)
        self._filled = 0

    def add(self, rotations: Floats, root: Floats, face: Floats) -> None:
        self._block[:, self._filled] = np.concatenate([root, face, rotations.ravel()])
        self._filled += 1
        if self._filled == _BLOCK:
            self._starts.append(self._file.seek(0, os.SEEK_END))
            self._file.write(self._block.tobytes())
            self._filled = 0

    def root(self) -> Floats:
        """(times, 3)"""
        return self._columns(0, _FACE)

    def face(self, weights: Sequence[int]) -> Floats:
        """(times, weights), by their places in a frame's face."""
        return np.hstack([self._columns(_FACE + weight, 1) for weight in weights])

    def rotation(self, bone: int) -> Floats:
        """(times, 4)"""
        return self._columns(_BONES + 4 * bone, 4)

    def _columns(self, first: int, count: int) -> NDArray[np.float32]:
        column, blocks = self._block[0].nbytes, []
        for start in self._starts:
            self._file.seek(start + first * column)
            blocks.append(np.frombuffer(self._file.read(count * column), np.float32).reshape(count, _BLOCK))
        return np.ascontiguousarray(np.hstack([*blocks, self._block[first : first + count, : self._filled]]).T)
