"""Mistakes that translators make with a pose. Each is made here on purpose, to see whether it explains a result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import JOINT_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, inverse, multiply

OTHER_SIDE = np.array([JOINT_INDEX[{"l_": "r_", "r_": "l_"}.get(name[:2], name[:2]) + name[2:]] for name in JOINTS])

_ORDER = np.arange(len(JOINTS))
_PAIRED = OTHER_SIDE != _ORDER
_LEGS = JOINT_INDEX["l_hip"] <= _ORDER
_ARMS = (JOINT_INDEX["l_sternoclavicular"] <= _ORDER) & ~_LEGS


def misposed(frame: Frame, previous: Frame | None, skeleton: Skeleton) -> Iterator[tuple[str, Frame]]:
    """Each mistake, with the frame that a correct translator would need to show the same."""
    own = frame.rotations

    def turned(rotations: Floats) -> Frame:
        return replace(frame, rotations=rotations.astype(np.float32))

    transposed = "COL's matrices multiply row vectors, and to_matrix() makes them for column vectors"
    yield f"the rotation matrices are transposed, or the quaternions inverted ({transposed})", turned(inverse(own))
    mirrored = own[OTHER_SIDE] * [1, -1, -1, 1]
    for part, joints in (("arms", _ARMS), ("legs", _LEGS), ("limbs", _PAIRED)):
        swapped = f"left and right are swapped: the {part}"
        yield f"{swapped} are mirrored", turned(np.where(joints[:, None], mirrored, own))
        yield f"{swapped} get each other's rotations", turned(np.where(joints[:, None], own[OTHER_SIDE], own))
    yield "left and right are swapped: the whole pose is mirrored", turned(mirrored)
    for shift in (1, -1):
        yield "the quaternions are read in the wrong order; they are x y z w", turned(np.roll(own, shift, 1))
    yield "the rotations are ignored, and the body stays in the T pose", turned(own * 0 + [0, 0, 0, 1])
    yield "the root's rotation is ignored", turned(np.vstack([[0, 0, 0, 1], own[1:]]))
    as_world = np.vstack([own[:1], multiply(inverse(own[list(PARENTS[1:])]), own[1:])])
    yield "the rotations are taken as the world's, but each is relative to its parent", turned(as_world)
    rest = skeleton.offsets[0].astype(np.float32)
    yield "the root's position is ignored", replace(frame, root=rest)
    upright = np.array([frame.root[0], rest[1], frame.root[2]], np.float32)
    yield "the root is kept at its standing height, so nobody can sit or lie", replace(frame, root=upright)
    yield "the root's position is added to its rest offset, but replaces it", replace(frame, root=frame.root + rest)
    if previous:
        yield "the pose is a frame late: it matches the previous frame", previous


def misplaced(places: Floats) -> Iterator[tuple[str, Floats]]:
    """Each mistake of axes or units, with what it makes of world positions (n, 3)."""
    x, y, z = places.T
    yield "the positions have Z up, but COL has Y up", np.stack([x, -z, y], 1)
    yield "Y and Z are swapped; COL has Y up and Z forward", np.stack([x, z, y], 1)
    yield "X is mirrored; +X is the character's left", np.stack([-x, y, z], 1)
    yield "Z is mirrored; COL is right-handed, with +Z forward", np.stack([x, y, -z], 1)
    yield "the world is turned half around; +Z is forward", np.stack([-x, y, -z], 1)
    yield "the positions are in centimeters, not meters", places * 100
    yield "the positions are in millimeters, not meters", places * 1000
