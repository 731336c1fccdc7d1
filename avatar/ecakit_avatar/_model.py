"""A character as plain arrays, which a translator hands to its engine without interpreting them."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import FACE_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, about, inverse, rotate, to_matrix
from ecakit_core.stage import Point


@dataclass(frozen=True, eq=False)
class Material:
    """`color` (linear RGBA) multiplies the `texture` ((height, width, 4) sRGB, top row first) and vertex colors.

    `roughness` runs from 0, a mirror, to 1, cloth. A `blend` material uses its alpha and is drawn last. One with
    a `cutoff` above 0 is cut out instead, as glTF's MASK: opaque where alpha reaches the cutoff, and absent elsewhere.
    A `blend` mesh is drawn twice, so that its solid parts hide each other, unless it is `layered` from the inside out.
    """

    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    texture: NDArray[np.uint8] | None = field(default=None, repr=False)
    roughness: float = 0.8
    blend: bool = False
    double_sided: bool = False
    cutoff: float = 0.0
    layered: bool = False


@dataclass(frozen=True, eq=False)
class Morph:
    """What a weight of 1 adds to the `positions` (n, 3) and `normals` (n, 3) of some `vertices` (n,) of a mesh.

    `name` is one of `rig.FACE`. `colors` (n, 4), where given, add to the mesh's vertex colors and alpha.
    The sum is held between 0 and 1, and then multiplies the material. A morph of color alone has zero `positions`.
    """

    name: str
    vertices: NDArray[np.int32]
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    colors: NDArray[np.float32] | None = None


@dataclass(frozen=True, eq=False)
class Mesh:
    """Counterclockwise `triangles` (t, 3) over `positions` (v, 3) and `normals` (v, 3), in the bind pose.

    `uvs` (v, 2) have their origin at the texture's top left. `colors` are linear: (v, 3), or (v, 4) with alpha, which
    is otherwise 1. So a `blend` mesh whose vertices have alpha 0 is unseen until a morph adds some, as tears are. Each
    vertex follows four `bones` (v, 4) by `weights` (v, 4) that sum to 1; a scene object's mesh has neither.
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

    def vertex_colors(self, face: Floats | None = None) -> NDArray[np.float32]:
        """Linear color and alpha (v, 4) without the material's, under a frame's `face` weights if given."""
        colors = np.ones((len(self.positions), 4), np.float32)
        if self.colors is not None:
            colors[:, : self.colors.shape[1]] = self.colors
        for morph in self.morphs:
            if face is not None and morph.colors is not None:
                colors[morph.vertices] += face[FACE_INDEX[morph.name]] * morph.colors
        return colors.clip(0, 1)


@dataclass(frozen=True, slots=True)
class TwistBone:
    """An extra bone at an arm `joint` that leaves out `share` of the joint's twist about its own X axis.

    Skin near the elbow or shoulder follows such bones, so that it does not wring when the limb turns.
    """

    name: str
    joint: int
    share: float


@dataclass(frozen=True, slots=True)
class Collider:
    """A sphere at `offset` in the frame of a `bone`, or with a `tail` there a capsule. Spring bones stay outside it."""

    bone: int
    offset: Point
    radius: float
    tail: Point | None = None


@dataclass(frozen=True, slots=True)
class SpringBone:
    """A bone of hair or cloth at `offset` from an earlier bone, whose `tail` lags behind the body and swings.

    The settings mean what VRM's do; `gravity` is its direction times its power. `colliders` count along the avatar's.
    """

    name: str
    parent: int
    offset: Point
    tail: Point
    stiffness: float = 1.0
    drag: float = 0.4
    gravity: Point = (0.0, 0.0, 0.0)
    radius: float = 0.0
    colliders: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Avatar:
    """A skinned character. Its bones are the 54 joints, the twist bones, each a child of its joint, and spring bones.

    `inverse_binds` (bones, 4, 4) take a bind-pose point, as a column vector, into each bone's frame.
    """

    name: str
    skeleton: Skeleton
    meshes: tuple[Mesh, ...]
    inverse_binds: NDArray[np.float32] = field(repr=False)
    twist_bones: tuple[TwistBone, ...] = ()
    spring_bones: tuple[SpringBone, ...] = ()
    colliders: tuple[Collider, ...] = ()

    @property
    def bone_names(self) -> tuple[str, ...]:
        return JOINTS + tuple(bone.name for bone in self.twist_bones) + tuple(b.name for b in self.spring_bones)

    @property
    def bone_parents(self) -> tuple[int, ...]:
        return PARENTS + tuple(bone.joint for bone in self.twist_bones) + tuple(b.parent for b in self.spring_bones)

    @property
    def bone_offsets(self) -> Floats:
        """Each bone's place (bones, 3) relative to its parent."""
        extra = [(0.0, 0.0, 0.0)] * len(self.twist_bones) + [bone.offset for bone in self.spring_bones]
        return np.vstack([self.skeleton.offsets, np.array(extra, np.float32).reshape(-1, 3)])

    def bone_rotations(self, rotations: Floats) -> Floats:
        """Each bone's rotation (bones, 4) relative to its parent, from a frame's (54, 4). Spring bones are at rest."""
        turns = rotations[[bone.joint for bone in self.twist_bones]]
        twists = 2 * np.arctan2(turns[:, 0] * np.where(turns[:, 3] < 0, -1, 1), np.abs(turns[:, 3]))
        shares = np.array([bone.share for bone in self.twist_bones])
        still = np.tile([0.0, 0.0, 0.0, 1.0], (len(self.spring_bones), 1))
        return np.vstack([rotations, inverse(about([1, 0, 0], shares * twists)), still])

    def skin_matrices(self, rotations: Floats, root: Floats) -> Floats:
        """For each bone the matrix (bones, 4, 4) that takes a bind-pose point into the world.

        `rotations` are a frame's (54, 4), or every bone's.
        """
        world = np.tile(np.eye(4), (len(self.inverse_binds), 1, 1))
        world[:, :3, :3] = to_matrix(rotations if len(rotations) == len(world) else self.bone_rotations(rotations))
        world[:, :3, 3] = self.bone_offsets
        world[0, :3, 3] = root
        for bone, parent in enumerate(self.bone_parents[1:], 1):
            world[bone] = world[parent] @ world[bone]
        return world @ self.inverse_binds


def inverse_binds(turns: Floats, places: Floats) -> NDArray[np.float32]:
    """From each bone's world rotation (bones, 4) and place (bones, 3) in the pose that the meshes are modeled in."""
    matrices = np.tile(np.eye(4, dtype=np.float32), (len(turns), 1, 1))
    matrices[:, :3, :3] = to_matrix(inverse(turns))
    matrices[:, :3, 3] = -rotate(inverse(turns), places)
    return matrices
