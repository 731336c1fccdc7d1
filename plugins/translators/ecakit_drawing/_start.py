"""How a character stands until its first frame comes."""

import math

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import about
from ecakit_core.stage import Character


def starting_frame(character: Character) -> Frame:
    """The rest pose, at the character's place and facing."""
    rotations = np.tile(np.array([0, 0, 0, 1], np.float32), (len(JOINTS), 1))
    rotations[0] = about([0, 1, 0], math.radians(character.facing))
    root = (character.skeleton.offsets[0] + character.position).astype(np.float32)
    return Frame(0.0, character.id, rotations, root, np.zeros(len(FACE), np.float32))
