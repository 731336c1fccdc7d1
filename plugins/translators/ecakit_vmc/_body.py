"""The rig as a Unity humanoid, whose rest pose is the same T, but whose +X is the character's right."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import FINGERS, JOINTS
from ecakit_core.rotation import Floats, about, inverse, multiply, rotate
from ecakit_core.stage import Character, Point
from ecakit_takes import joint_places

ROOT = "root"

_TRUNK = {"HumanoidRoot": "Hips", "vl5": "Spine", "vt10": "Chest", "vt6": "UpperChest", "vc4": "Neck"}
_SIDED = {
    "eyeball_joint": "Eye",
    "sternoclavicular": "Shoulder",
    "shoulder": "UpperArm",
    "elbow": "LowerArm",
    "wrist": "Hand",
    "hip": "UpperLeg",
    "knee": "LowerLeg",
    "ankle": "Foot",
    "midtarsal": "Toes",
} | {
    f"{finger}{number}": name + part
    for finger, name in zip(FINGERS, ("Thumb", "Index", "Middle", "Ring", "Little"), strict=True)
    for number, part in enumerate(("Proximal", "Intermediate", "Distal"), 1)
}
_NAMES = (
    _TRUNK
    | {"skullbase": "Head"}
    | {f"{side[0].lower()}_{joint}": side + bone for side in ("Left", "Right") for joint, bone in _SIDED.items()}
)
# What a mirror in X does to a position and a quaternion.
_MIRROR = np.array([-1, 1, 1, 1, -1, -1, 1])


def transforms(character: Character, frame: Frame) -> Iterator[tuple[str, list[float]]]:
    """`ROOT`, at the character's place on the floor, and then each bone relative to its parent: x y z, x y z w."""
    place, facing = np.array(character.position, float), about([0, 1, 0], math.radians(character.facing))
    rows = np.hstack([character.skeleton.offsets, frame.rotations])
    rows[0, :3] = rotate(inverse(facing), frame.root - place)
    rows[0, 3:] = multiply(inverse(facing), frame.rotations[0])
    yield ROOT, (np.concatenate([place, facing]) * _MIRROR).tolist()
    yield from zip((_NAMES[joint] for joint in JOINTS), (rows * _MIRROR).tolist(), strict=True)


def places_from(received: Mapping[str, Sequence[float]]) -> dict[str, Point]:
    """Where such transforms put the joints, in COL's world."""
    root = received[ROOT] * _MIRROR
    rows: dict[str, Floats] = {joint: received[bone] * _MIRROR for joint, bone in _NAMES.items()}
    offsets, rotations = ({joint: row[part] for joint, row in rows.items()} for part in (slice(3), slice(3, 7)))
    offsets[JOINTS[0]] = root[:3] + rotate(root[3:], offsets[JOINTS[0]])
    rotations[JOINTS[0]] = multiply(root[3:], rotations[JOINTS[0]])
    return joint_places(offsets, rotations)
