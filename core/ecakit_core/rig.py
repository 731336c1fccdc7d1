"""The joints and face weights that every character has.

Meters; +Y is up, +Z forward and +X the character's left. With every rotation the identity the character stands
in a T: the trunk and head at ease, legs straight down, feet flat and forward, arms and fingers straight along ±X
with the palms down, each thumb straight and halfway between its fingers and +Z, and the eyes along +Z.
An elbow then bends about Y, a knee about X, and a finger about Z.
"""

from dataclasses import dataclass

import numpy as np

from ecakit_core.errors import InputError
from ecakit_core.rotation import Floats, multiply, rotate

__all__ = ["FACE", "FACE_INDEX", "FINGERS", "JOINTS", "JOINT_INDEX", "PARENTS", "VISEMES", "Skeleton"]

FINGERS = ("thumb", "index", "middle", "ring", "pinky")


def _parents() -> dict[str, str | None]:
    chains = [["HumanoidRoot", "vl5", "vt10", "vt6", "vc4", "skullbase"]]
    chains += [["skullbase", f"{side}_eyeball_joint"] for side in "lr"]
    for side in "lr":
        chains.append(["vt6", *(f"{side}_{part}" for part in ("sternoclavicular", "shoulder", "elbow", "wrist"))])
        chains += [[f"{side}_wrist", *(f"{side}_{finger}{n}" for n in (1, 2, 3))] for finger in FINGERS]
    for side in "lr":
        chains.append(["HumanoidRoot", *(f"{side}_{part}" for part in ("hip", "knee", "ankle", "midtarsal"))])
    parents: dict[str, str | None] = {"HumanoidRoot": None}
    for chain in chains:
        parents.update(zip(chain[1:], chain, strict=False))
    return parents


JOINTS: tuple[str, ...] = tuple(_parents())
"""The 54 H-Anim joint names, parents first, in the order of every array of joints."""

JOINT_INDEX = {name: index for index, name in enumerate(JOINTS)}

PARENTS: tuple[int, ...] = tuple(-1 if parent is None else JOINT_INDEX[parent] for parent in _parents().values())

VISEMES = tuple(
    f"viseme_{name}" for name in ("sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "I", "O", "U")
)

_PAIRED = (
    *("browDown", "browOuterUp", "cheekSquint", "eyeBlink", "eyeLookDown", "eyeLookIn", "eyeLookOut", "eyeLookUp"),
    *("eyeSquint", "eyeWide", "jaw", "mouth", "mouthDimple", "mouthFrown", "mouthLowerDown", "mouthPress"),
    *("mouthSmile", "mouthStretch", "mouthUpperUp", "noseSneer"),
)
_SINGLE = (
    *("browInnerUp", "cheekPuff", "jawForward", "jawOpen", "mouthClose", "mouthFunnel", "mouthPucker"),
    *("mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper", "tongueOut"),
)

FACE: tuple[str, ...] = (
    *sorted([*_SINGLE, *(shape + side for shape in _PAIRED for side in ("Left", "Right"))]),
    *VISEMES,
    *("blush", "pallor", "tears"),
)
"""ARKit's 52 weights, the 15 Oculus visemes and three of complexion, in the order of every array of weights."""

FACE_INDEX = {name: index for index, name in enumerate(FACE)}


@dataclass(frozen=True, eq=False)
class Skeleton:
    """One body's proportions: `offsets` (54, 3) holds each joint's place relative to its parent in the T pose.

    The root's offset is its place above the floor between the feet.
    """

    offsets: Floats

    def __post_init__(self) -> None:
        offsets = np.array(self.offsets, np.float32)
        if offsets.shape != (len(JOINTS), 3) or not np.isfinite(offsets).all():
            raise InputError(f"a skeleton needs three finite numbers for each of the {len(JOINTS)} joints")
        offsets.setflags(write=False)
        object.__setattr__(self, "offsets", offsets)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Skeleton) and np.array_equal(self.offsets, other.offsets)

    def __hash__(self) -> int:
        return hash((self.offsets + 0).tobytes())  # Adding zero turns -0.0 into 0.0, which it equals.

    def rest_positions(self) -> Floats:
        """Each joint's place (54, 3) in the T pose, standing at the origin."""
        positions = self.offsets.astype(float)
        for joint, parent in enumerate(PARENTS[1:], 1):
            positions[joint] += positions[parent]
        return positions

    def pose(self, rotations: Floats, root: Floats) -> tuple[Floats, Floats]:
        """World rotations (..., 54, 4) and positions (..., 54, 3) from local rotations and the root's place."""
        world = np.array(rotations, float)
        positions = np.empty((*world.shape[:-1], 3))
        positions[..., 0, :] = root
        for joint, parent in enumerate(PARENTS[1:], 1):
            positions[..., joint, :] = positions[..., parent, :] + rotate(world[..., parent, :], self.offsets[joint])
            world[..., joint, :] = multiply(world[..., parent, :], world[..., joint, :])
        return world, positions
