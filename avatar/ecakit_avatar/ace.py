"""Poses that are given in the axes of an ACE skeleton, on the common rig. It is for ecakit's own packages."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files.ace import is_ace, read_ace
from ecakit_avatar._retarget.imported import AvatarFile, is_looks

__all__ = ["AcePuppet", "ace_puppet"]


class AcePuppet:
    """Each joint keeps its rotation until it is turned again."""

    def __init__(self, file: AvatarFile) -> None:
        self._figure, self._fit = read_ace(file.model), file.rigged().fit
        self._local = self._figure.model.rest.copy()

    def turn(self, joint: str, entries: Sequence[float]) -> None:
        """The nine `entries` multiply row vectors. Raises `InputError` if the skeleton has no such joint."""
        node = self._figure.node(joint)
        self._local[node, :3, :3] = self._figure.links[node, :3, :3] @ np.reshape(entries, (3, 3)).T

    def pose(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """A frame's rotations (54, 4) and root (3,)."""
        rotations, root = self._fit.pose(self._figure.model.world(self._local))
        return rotations.astype(np.float32), root.astype(np.float32)


def ace_puppet(avatar: str) -> AcePuppet | None:
    """None unless a character's `avatar` is an ACE skeleton's file."""
    named = Path(avatar)
    file = AvatarFile.at(named) if os.path.isabs(named) and not is_looks(named) else None  # noqa: PTH117
    return AcePuppet(file) if file and is_ace(file.model) else None
