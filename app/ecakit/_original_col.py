"""The thesis's COL as our frames. Its rotations are in the axes of an ACE skeleton, so it needs that file."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ecakit_avatar._files.ace import is_ace, read_ace
from ecakit_avatar._retarget.imported import AvatarFile, is_looks
from ecakit_core.col._original import read_original
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.limits import Limit
from ecakit_core.rig import FACE
from ecakit_core.source import Source
from ecakit_core.stage import Character

ORIGINAL_FPS = 30.0
"""The stream does not say."""


def original_frames(path: Path, character: Character) -> Iterator[Frame]:
    named = Path(character.avatar)
    file = AvatarFile.at(named) if os.path.isabs(named) and not is_looks(named) else None  # noqa: PTH117
    if file is None or not is_ace(file.model):
        cause = "this is the original COL, whose joints are those of an ACE skeleton; add --avatar with that file"
        raise InputError(cause, Location(str(path)))
    figure, fit = read_ace(file.model), file.rigged().fit
    local, face = figure.model.rest.copy(), np.zeros(len(FACE), np.float32)
    for number, frame in enumerate(read_original(Source.from_file(path, largest=Limit.MOTION_FILE))):
        for name, (line, entries) in frame.joints.items():
            try:
                node = figure.node(name)
            except InputError as error:
                raise InputError(error.cause, Location(str(path), line)) from None
            local[node, :3, :3] = figure.links[node, :3, :3] @ np.reshape(entries, (3, 3)).T
        rotations, root = (array.astype(np.float32) for array in fit.pose(figure.model.world(local)))
        yield Frame(number / ORIGINAL_FPS, character.id, rotations, root, face, tuple(map(AudioCue, frame.sounds)))
