"""The twist bones that an arm is given, so that its skin does not wring."""

from typing import NamedTuple

import numpy as np

from ecakit_avatar._model import Avatar, TwistBone
from ecakit_core.rig import JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, inverse, multiply


class Twist(NamedTuple):
    """The skin takes up a joint's twist between `first` and `last`, which are parts of the way to its `child`.

    `shares` are the twist that each new bone leaves out, from the joint outward.
    """

    child: str
    first: float
    last: float
    shares: tuple[float, ...]


# No two neighbors differ by more than 45 degrees in a quarter turn, at which linear skinning thins a limb by under
# a tenth.
TWISTS = {"shoulder": Twist("elbow", 0.1, 0.8, (1.0, 0.5)), "elbow": Twist("wrist", 0.15, 0.9, (1.0, 2 / 3, 1 / 3))}


def twisted_pose(
    skeleton: Skeleton, bones: tuple[TwistBone, ...], turns: Floats, places: Floats
) -> tuple[Floats, Floats]:
    """The joints' world rotations (54, 4) and places (54, 3), followed by those of the twist bones in that pose."""
    local = np.vstack([turns[0], multiply(inverse(turns[list(PARENTS[1:])]), turns[1:])])
    bare = Avatar("", skeleton, (), np.zeros((0, 4, 4), np.float32), bones)
    joints = [bone.joint for bone in bones]
    twisted = multiply(turns[joints], bare.bone_rotations(local)[len(JOINTS) :])
    return np.vstack([turns, twisted]), np.vstack([places, places[joints]])
