"""How a character stands until its first frame comes."""

import math

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import about
from ecakit_core.stage import Character

# Seconds. The first real frame is then a cut, so hair does not swing from this pose into that.
_LONG_BEFORE = -60.0


def starting_frame(character: Character) -> Frame:
    """The rest pose, at the character's place and facing."""
    rotations = np.tile(np.array([0, 0, 0, 1], np.float32), (len(JOINTS), 1))
    rotations[0] = about([0, 1, 0], math.radians(character.facing))
    root = (character.skeleton.offsets[0] + character.position).astype(np.float32)
    return Frame(_LONG_BEFORE, character.id, rotations, root, np.zeros(len(FACE), np.float32))
