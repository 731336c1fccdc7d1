"""An avatar as an H-Anim humanoid.

H-Anim has no bind matrices: with no rotation a joint leaves the skin as it was modeled, and it turns about a center
in the skin's own space. So the frames' rotations, which count from the T pose, are restated from the modeled pose.
"""

import numpy as np

from ecakit_avatar import Avatar
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX
from ecakit_core.rotation import from_matrix, inverse, multiply, rotate, unit
from ecakit_takes import Tracks
from ecakit_x3d._clock import Clock
from ecakit_x3d._nodes import Node, axis_angles, node, numbers
from ecakit_x3d._shapes import add_shape

# Meters. A smaller displacement is lost in rounding.
_LEAST_MOVE = 1e-5
_NORMAL_DECIMALS = 3


class Humanoid:
    """The names that it defines start with `prefix`."""

    def __init__(self, scene: Node, name: str, prefix: str, avatar: Avatar) -> None:
        self._prefix, self._avatar = prefix, avatar
        self._meshes = [mesh for mesh in avatar.meshes if len(mesh.triangles)]
        self._starts = np.cumsum([0, *(len(mesh.positions) for mesh in self._meshes)])[:-1].tolist()
        binds = np.linalg.inv(avatar.inverse_binds.astype(float))
        self._turns, self._centers = from_matrix(binds[:, :3, :3]), binds[:, :3, 3]
        self._parent_turns = self._turns[list(avatar.bone_parents)]
        self._parent_turns[0] = 0, 0, 0, 1
        humanoid = node(scene, "HAnimHumanoid", DEF=f"{prefix}humanoid", name=name, version="2.0")
        joints = self._add_joints(humanoid)
        self._shapes = self._add_displacers(joints[JOINT_INDEX["skullbase"]])
        self._add_skin(humanoid)
        for bone in range(len(joints)):
            node(humanoid, "HAnimJoint", "joints", USE=self._joint(bone))

    def animate(self, clock: Clock, tracks: Tracks) -> None:
        clock.drive(self._joint(0), "translation", tracks.root() - self._centers[0])
        for bone, (above, modeled) in enumerate(zip(self._parent_turns, inverse(self._turns), strict=True)):
            clock.drive(self._joint(bone), "rotation", axis_angles(multiply(above, tracks.rotation(bone), modeled)))
        for shape in self._shapes:
            clock.drive(self._prefix + shape, "weight", tracks.face([FACE_INDEX[shape]]))

    def _joint(self, bone: int) -> str:
        """An avatar's own bones may have names that X3D does not allow."""
        return self._prefix + (self._avatar.bone_names[bone] if bone < len(JOINT_INDEX) else f"bone{bone}")

    def _add_joints(self, humanoid: Node) -> list[Node]:
        avatar = self._avatar
        bones = np.vstack([mesh.bones for mesh in self._meshes if mesh.bones is not None])
        weights = np.vstack([mesh.weights for mesh in self._meshes if mesh.weights is not None])
        # Nothing, unless the model's bones were moved to fit the skeleton.
        shifts = self._centers[list(avatar.bone_parents)] + rotate(self._parent_turns, avatar.bone_offsets)
        shifts = np.vstack([np.zeros(3), (shifts - self._centers)[1:]])
        joints: list[Node] = []
        for bone, (name, parent) in enumerate(zip(avatar.bone_names, avatar.bone_parents, strict=True)):
            shares = (weights * (bones == bone)).sum(1)
            moved = np.flatnonzero(shares)
            skin = {"skinCoordIndex": moved, "skinCoordWeight": shares[moved]} if len(moved) else {}
            above, field = (joints[parent], None) if bone else (humanoid, "skeleton")
            place = {"center": self._centers[bone], "translation": shifts[bone]}
            joints.append(node(above, "HAnimJoint", field, DEF=self._joint(bone), name=name, **place, **skin))
        return joints

    def _add_displacers(self, head: Node) -> list[str]:
        """One for each weight of the face that moves anything. Returns their names."""
        shapes, morphs = (
            [],
            [(start, morph) for start, mesh in zip(self._starts, self._meshes, strict=True) for morph in mesh.morphs],
        )
        for shape in (shape for shape in FACE if any(morph.name == shape for _, morph in morphs)):
            points = np.concatenate([start + morph.vertices for start, morph in morphs if morph.name == shape])
            moves = np.vstack([morph.positions for _, morph in morphs if morph.name == shape])
            if (seen := (np.abs(moves) >= _LEAST_MOVE).any(1)).any():
                fields = {"coordIndex": points[seen], "displacements": moves[seen]}
                node(head, "HAnimDisplacer", "displacers", DEF=self._prefix + shape, name=f"{shape}_action", **fields)
                shapes.append(shape)
        return shapes

    def _add_skin(self, humanoid: Node) -> None:
        points, normals = f"{self._prefix}points", f"{self._prefix}normals"
        vectors = numbers(unit(np.vstack([mesh.normals for mesh in self._meshes])), _NORMAL_DECIMALS)
        node(humanoid, "Coordinate", "skinCoord", DEF=points, point=np.vstack([m.positions for m in self._meshes]))
        node(humanoid, "Normal", "skinNormal", DEF=normals, vector=vectors)
        for start, mesh in zip(self._starts, self._meshes, strict=True):
            geometry = add_shape(humanoid, mesh, start, "skin")
            node(geometry, "Coordinate", USE=points)
            node(geometry, "Normal", USE=normals)
