"""What the planner knows about one body: its limbs, landmarks and bulk."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ecakit_core.rig import FINGERS, JOINT_INDEX, Skeleton
from ecakit_core.rotation import Floats

# The adult for whom the distances in the data files are written, in meters.
_REFERENCE_ARM = 0.48  # Shoulder to wrist.
_REFERENCE_TRUNK = 0.52  # Hip joints to the base of the neck.
_FINGERTIP = 0.9  # A finger's last bone, as a share of the one before it; the skeleton ends at the last joint.


class Limbs(NamedTuple):
    """The measures that the kernels need. Stacked, each field has one leading row per pose."""

    root: Floats  # (3,) at rest
    spine: Floats  # (5, 3) offsets of vl5, vt10, vt6, vc4 and skullbase
    eyes: Floats  # (2, 3) offsets
    between_eyes: Floats  # (3,) at rest
    clavicle: Floats  # (3,) the left one at rest
    shoulder: Floats  # (3,) its offset
    arm: Floats  # (2,) lengths of the upper arm and the forearm
    hips: Floats  # (2, 3) offsets
    legs: Floats  # (2, 2) lengths of each thigh and shin
    ankles: Floats  # (2, 3) at rest


class Body:
    """Places are in the character's frame, standing at rest."""

    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self._offsets = skeleton.offsets.astype(float)
        self.places = skeleton.rest_positions()
        self.limbs = Limbs(
            root=self.place("HumanoidRoot"),
            spine=self._offset("vl5", "vt10", "vt6", "vc4", "skullbase"),
            eyes=self._offset("l_eyeball_joint", "r_eyeball_joint"),
            between_eyes=(self.place("l_eyeball_joint") + self.place("r_eyeball_joint")) / 2,
            clavicle=self.place("l_sternoclavicular"),
            shoulder=self._offset("l_shoulder")[0],
            arm=np.linalg.norm(self._offset("l_elbow", "l_wrist"), axis=-1),
            hips=self._offset("l_hip", "r_hip"),
            legs=np.linalg.norm(self._offset("l_knee", "l_ankle", "r_knee", "r_ankle"), axis=-1).reshape(2, 2),
            ankles=np.array([self.place("l_ankle"), self.place("r_ankle")]),
        )
        self.shoulder = self.place("l_shoulder")
        self.reach = float(self.limbs.arm.sum())
        self.leg = float(self.limbs.legs[0].sum())
        self.scale = self.reach / _REFERENCE_ARM
        self.trunk_scale = float(self.place("vc4")[1] - self.place("l_hip")[1]) / _REFERENCE_TRUNK
        self.head_scale = 0.5 + self.trunk_scale / 2  # Heads differ less than bodies.
        bones = np.array([self._offset(*(f"l_{finger}{n}" for n in (1, 2, 3, 3))) for finger in FINGERS])
        bones[:, 3] *= _FINGERTIP
        self.finger_bones: Floats = bones
        """(5, 4, 3): for each finger the offsets of its three joints and its tip."""
        self._sections = self._measure_sections()

    def place(self, joint: str) -> Floats:
        return np.array(self.places[JOINT_INDEX[joint]])

    def front(self, height: float) -> float:
        """How far forward the skin is at this height, on the midline."""
        heights, _, middle, depth = self._sections
        return float(np.interp(height, heights, middle + depth))

    def depth(self, points: Floats) -> Floats:
        """Roughly how far the points (..., 3) are inside the thighs, trunk or head; negative outside."""
        heights, *columns = self._sections
        width, middle, depth = (np.interp(points[..., 1], heights, column) for column in columns)
        across, forward = np.abs(points[..., 0]), np.abs(points[..., 2] - middle)
        # A body's cross section is squarer than an ellipse.
        ratio = ((across / width) ** 2.5 + (forward / depth) ** 2.5) ** 0.4
        distance = np.hypot(across, forward)
        radius = np.where(ratio > 1e-6, distance / np.maximum(ratio, 1e-6), depth)
        inside: Floats = np.minimum(radius - distance, heights[-1] - points[..., 1])
        return inside

    def _offset(self, *joints: str) -> Floats:
        return self._offsets[[JOINT_INDEX[joint] for joint in joints]]

    def _measure_sections(self) -> Floats:
        """Rows of height, half width, middle (z) and half depth, estimated from the skeleton."""
        size, hip, eyes = self.trunk_scale, self.place("l_hip"), self.limbs.between_eyes
        shoulder, neck, head = self.shoulder, self.place("vc4"), self.head_scale
        hips, middle = hip[0] + 0.077 * size, hip[2]
        return np.array(
            [
                (self.place("l_knee")[1], hips - 0.03 * size, middle, 0.06 * size),
                (hip[1] - 0.12 * size, hips, middle + 0.02 * size, 0.088 * size),
                (hip[1] + 0.06 * size, hips - 0.008 * size, middle + 0.012 * size, 0.11 * size),
                (hip[1] + 0.20 * size, 0.8 * shoulder[0], middle + 0.032 * size, 0.102 * size),
                (shoulder[1] - 0.10 * size, 0.88 * shoulder[0], middle + 0.034 * size, 0.11 * size),
                (shoulder[1], 0.88 * shoulder[0], middle + 0.008 * size, 0.09 * size),
                (min(neck[1], eyes[1] - 0.135 * head), 0.07 * head, neck[2] + 0.015, 0.06 * head),
                (eyes[1] - 0.1 * head, 0.055 * head, eyes[2] - 0.06 * head, 0.078 * head),
                (eyes[1] - 0.02 * head, 0.083 * head, eyes[2] - 0.075 * head, 0.108 * head),
                (eyes[1] + 0.07 * head, 0.083 * head, eyes[2] - 0.08 * head, 0.1 * head),
                (eyes[1] + 0.13 * head, 0.05 * head, eyes[2] - 0.07 * head, 0.06 * head),
            ]
        ).T


@cache
def body_of(skeleton: Skeleton) -> Body:
    """Characters with one skeleton share a body, and so the strokes that are worked out for it."""
    return Body(skeleton)
