"""The thesis's COL as our frames. Its rotations are in the axes of an ACE skeleton, so it needs that file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ecakit_avatar.ace import ace_puppet
from ecakit_core.col import read_original
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.limits import Limit
from ecakit_core.rig import FACE
from ecakit_core.source import Source
from ecakit_core.stage import Character

ORIGINAL_FPS = 30.0
"""The stream does not say."""


def original_frames(path: Path, character: Character) -> Iterator[Frame]:
    if (puppet := ace_puppet(character.avatar)) is None:
        cause = "this is the original COL, whose joints are those of an ACE skeleton; add --avatar with that file"
        raise InputError(cause, Location(str(path)))
    face = np.zeros(len(FACE), np.float32)
    for number, frame in enumerate(read_original(Source.from_file(path, largest=Limit.MOTION_FILE))):
        for name, (line, entries) in frame.joints.items():
            try:
                puppet.turn(name, entries)
            except InputError as error:
                raise InputError(error.cause, Location(str(path), line)) from None
        yield Frame(number / ORIGINAL_FPS, character.id, *puppet.pose(), face, tuple(map(AudioCue, frame.sounds)))
