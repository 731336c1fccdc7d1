"""Frames on another body than the one that they were made for."""

from dataclasses import replace

import numpy as np

from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.rig import JOINT_INDEX, Skeleton


def refitted(frame: Frame, old: Skeleton, new: Skeleton) -> Frame:
    """Longer legs lift the root, to keep the feet on the floor, and what is held stays in the hand."""
    if old is new:
        return frame
    root = frame.root + np.array([0, new.offsets[0, 1] - old.offsets[0, 1], 0], np.float32)
    if not any(pose.holder in JOINT_INDEX for pose in frame.objects):
        return replace(frame, root=root)
    shifts = new.pose(frame.rotations, root)[1] - old.pose(frame.rotations, frame.root)[1]

    def in_hand(pose: ObjectPose) -> ObjectPose:
        if pose.holder is None or pose.holder not in JOINT_INDEX:
            return pose
        x, y, z = (shifts[JOINT_INDEX[pose.holder]] + pose.position).tolist()
        return replace(pose, position=(x, y, z))

    return replace(frame, root=root, objects=tuple(map(in_hand, frame.objects)))
