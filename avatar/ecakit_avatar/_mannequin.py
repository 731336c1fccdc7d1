"""The mannequin: a cartoon figure generated from any skeleton, which needs no download."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._mannequin_body import bare_skin, body_scale, clothes
from ecakit_avatar._mannequin_face import face_mesh
from ecakit_avatar._mannequin_head import CENTER, eyeball, hair
from ecakit_avatar._mannequin_parts import to_mesh
from ecakit_avatar._model import Avatar, Mesh, inverse_binds
from ecakit_core.rig import JOINTS, Skeleton
from ecakit_core.rotation import Floats

# The least size of the head's unit on an adult, in meters. It is reached only by skeletons with no real eye joints.
_LEAST_UNIT = 0.02
_CLOTH, _SKIN, _HAIR, _EYES = 0.9, 0.65, 0.68, 0.1  # Roughness.

# Meters from each joint's parent, for an adult 1.7 m tall. The right side mirrors the left.
_OFFSETS = {
    "HumanoidRoot": (0, 0.93, 0),
    "vl5": (0, 0.09, -0.01),
    "vt10": (0, 0.11, 0),
    "vt6": (0, 0.12, -0.005),
    "vc4": (0, 0.18, -0.005),
    "skullbase": (0, 0.08, 0.015),
    "l_eyeball_joint": (0.039, 0.072, 0.068),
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
    at = dict(zip(JOINTS, places, strict=True))
    eyes = (at["l_eyeball_joint"] + at["r_eyeball_joint"]) / 2
    unit = max(float(at["l_eyeball_joint"][0] - eyes[0]), _LEAST_UNIT * body_scale(at))
    eyeballs = [eyeball(f"{side}_eyeball_joint").moved(1, (x, 0, 0)) for side, x in (("l", 1), ("r", -1))]
    head = (face_mesh(), to_mesh("hair", [hair()], _HAIR), to_mesh("eyes", eyeballs, _EYES))
    meshes = (
        *(_placed(mesh, unit, eyes) for mesh in head),
        to_mesh("skin", bare_skin(at, eyes + unit * CENTER), _SKIN),
        to_mesh("clothes", clothes(at), _CLOTH),
    )
    unturned = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    return Avatar("mannequin", skeleton, meshes, inverse_binds(unturned, places))


def _placed(mesh: Mesh, unit: float, origin: Floats) -> Mesh:
    """From the head's unit and origin to meters."""
    morphs = tuple(replace(morph, positions=morph.positions * np.float32(unit)) for morph in mesh.morphs)
    return replace(mesh, positions=(mesh.positions * unit + origin).astype(np.float32), morphs=morphs)
