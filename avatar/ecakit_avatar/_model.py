"""A character as plain arrays, which a translator hands to its engine without interpreting them."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, about, inverse, multiply, rotate, to_matrix


@dataclass(frozen=True, eq=False)
class Material:
    """`color` (linear RGBA) multiplies the `texture` ((height, width, 4) sRGB, top row first) and vertex colors.

    `roughness` runs from 0, a mirror, to 1, cloth. A `blend` material uses its alpha and is drawn last.
    """

    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    texture: NDArray[np.uint8] | None = field(default=None, repr=False)
    roughness: float = 0.8
    blend: bool = False
    double_sided: bool = False


@dataclass(frozen=True, eq=False)
class Morph:
    """What a weight of 1 adds to the `positions` (n, 3) and `normals` (n, 3) of some `vertices` (n,) of a mesh.

    `name` is one of `rig.FACE`.
    """

    name: str
    vertices: NDArray[np.int32]
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Mesh:
    """Counterclockwise `triangles` (t, 3) over `positions` (v, 3) and `normals` (v, 3), in the bind pose.

    `uvs` (v, 2) have their origin at the texture's top left, and `colors` (v, 3) are linear. Each vertex follows
    four `bones` (v, 4) by `weights` (v, 4) that sum to 1; a scene object's mesh has neither.
    """

    name: str
    positions: NDArray[np.float32] = field(repr=False)
    normals: NDArray[np.float32] = field(repr=False)
    triangles: NDArray[np.int32] = field(repr=False)
    material: Material
    uvs: NDArray[np.float32] | None = field(default=None, repr=False)
    colors: NDArray[np.float32] | None = field(default=None, repr=False)
    bones: NDArray[np.int32] | None = field(default=None, repr=False)
    weights: NDArray[np.float32] | None = field(default=None, repr=False)
    morphs: tuple[Morph, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class TwistBone:
    """An extra bone at an arm `joint` that leaves out `share` of the joint's twist about its own X axis.

    Skin near the elbow or shoulder follows such bones, so that it does not wring when the limb turns.
    """

    name: str
    joint: int
    share: float


@dataclass(frozen=True, eq=False)
class Avatar:
    """A skinned character. Its bones are the 54 joints, then the twist bones, each a child of its joint.

    `inverse_binds` (bones, 4, 4) take a bind-pose point, as a column vector, into each bone's frame.
    """

    name: str
    skeleton: Skeleton
    meshes: tuple[Mesh, ...]
    inverse_binds: NDArray[np.float32] = field(repr=False)
    twist_bones: tuple[TwistBone, ...] = ()

    @property
    def bone_names(self) -> tuple[str, ...]:
        return JOINTS + tuple(bone.name for bone in self.twist_bones)

    @property
    def bone_parents(self) -> tuple[int, ...]:
        return PARENTS + tuple(bone.joint for bone in self.twist_bones)

    @property
    def bone_offsets(self) -> Floats:
        """Each bone's place (bones, 3) relative to its parent."""
        return np.vstack([self.skeleton.offsets, np.zeros((len(self.twist_bones), 3), np.float32)])

    def bone_rotations(self, rotations: Floats) -> Floats:
        """Each bone's rotation (bones, 4) relative to its parent, from a frame's rotations (54, 4)."""
        turns = rotations[[bone.joint for bone in self.twist_bones]]
        twists = 2 * np.arctan2(turns[:, 0] * np.where(turns[:, 3] < 0, -1, 1), np.abs(turns[:, 3]))
        shares = np.array([bone.share for bone in self.twist_bones])
        return np.vstack([rotations, inverse(about([1, 0, 0], shares * twists))])

    def skin_matrices(self, rotations: Floats, root: Floats) -> Floats:
        """For each bone the matrix (bones, 4, 4) that takes a bind-pose point into the world."""
        turns, places = self.skeleton.pose(rotations, root)
        joints = [bone.joint for bone in self.twist_bones]
        twisted = multiply(turns[joints], self.bone_rotations(rotations)[len(JOINTS) :])
        world = np.tile(np.eye(4), (len(self.inverse_binds), 1, 1))
        world[:, :3, :3] = to_matrix(np.vstack([turns, twisted]))
        world[:, :3, 3] = np.vstack([places, places[joints]])
        return world @ self.inverse_binds


def inverse_binds(turns: Floats, places: Floats) -> NDArray[np.float32]:
    """From each bone's world rotation (bones, 4) and place (bones, 3) in the pose that the meshes are modeled in."""
    matrices = np.tile(np.eye(4, dtype=np.float32), (len(turns), 1, 1))
    matrices[:, :3, :3] = to_matrix(inverse(turns))
    matrices[:, :3, 3] = -rotate(inverse(turns), places)
    return matrices
