"""The mannequin: a cartoon figure generated from any skeleton, which needs no download."""

import numpy as np

from ecakit_avatar._model import Avatar, Material, Mesh, inverse_binds
from ecakit_avatar._objects import object_mesh
from ecakit_core.rig import JOINTS, PARENTS, Skeleton
from ecakit_core.stage import SceneObject

# Meters from each joint's parent, for an adult 1.7 m tall. The right side mirrors the left.
_OFFSETS = {
    "HumanoidRoot": (0, 0.93, 0),
    "vl5": (0, 0.09, -0.01),
    "vt10": (0, 0.11, 0),
    "vt6": (0, 0.12, -0.005),
    "vc4": (0, 0.18, -0.005),
    "skullbase": (0, 0.08, 0.015),
    "l_eyeball_joint": (0.036, 0.065, 0.068),
    "l_sternoclavicular": (0.025, 0.13, 0.02),
    "l_shoulder": (0.15, -0.015, -0.02),
    "l_elbow": (0.275, 0, 0),
    "l_wrist": (0.245, 0, 0),
    "l_thumb1": (0.024, -0.008, 0.02),
    "l_thumb2": (0.027, 0, 0.027),
    "l_thumb3": (0.022, 0, 0.022),
    "l_index1": (0.09, 0, 0.028),
    "l_index2": (0.037, 0, 0),
    "l_index3": (0.023, 0, 0),
    "l_middle1": (0.092, 0, 0.008),
    "l_middle2": (0.041, 0, 0),
    "l_middle3": (0.026, 0, 0),
    "l_ring1": (0.088, 0, -0.011),
    "l_ring2": (0.038, 0, 0),
    "l_ring3": (0.024, 0, 0),
    "l_pinky1": (0.081, 0, -0.029),
    "l_pinky2": (0.029, 0, 0),
    "l_pinky3": (0.019, 0, 0),
    "l_hip": (0.088, -0.04, 0),
    "l_knee": (0, -0.41, 0),
    "l_ankle": (0, -0.405, 0),
    "l_midtarsal": (0, -0.055, 0.125),
}

MANNEQUIN_SKELETON = Skeleton(
    np.array(
        [
            np.multiply(_OFFSETS[f"l_{name[2:]}"], (-1, 1, 1)) if name.startswith("r_") else _OFFSETS[name]
            for name in JOINTS
        ]
    )
)


def build_mannequin(skeleton: Skeleton) -> Avatar:
    """A figure with the skeleton's proportions, modeled in the T pose."""
    places = skeleton.rest_positions()
    meshes = []
    for joint, parent in enumerate(PARENTS[1:], 1):
        x, y, z = np.abs(skeleton.offsets[joint]) + 0.2 * np.linalg.norm(skeleton.offsets[joint])
        box = object_mesh(SceneObject("bone", (0, 0, 0), size=(x, y, z)))
        positions = (box.positions + (places[joint] + places[parent]) / 2).astype(np.float32)
        bones = np.full((len(positions), 4), parent, np.int32)
        weights = np.full((len(positions), 4), 0.25, np.float32)
        material = Material((0.2, 0.3, 0.5, 1))
        meshes.append(Mesh(JOINTS[joint], positions, box.normals, box.triangles, material, None, None, bones, weights))
    still = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    return Avatar("mannequin", skeleton, tuple(meshes), inverse_binds(still, places))
