"""One character under a NodePath. It knows nothing of windows, lights or cameras."""

import numpy as np
from panda3d import core as p3d

from ecakit_avatar import Avatar
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point
from ecakit_drawing import Skin
from ecakit_pandafigure._geometry import attach_mesh, move_points


class Figure:
    """An avatar below `root`, in ecakit's axes.

    `joints` are the nodes that the skin follows, and `surfaces` hold the materials, one for each mesh.
    `face` has the weights that the vertices were last morphed with.
    """

    def __init__(self, avatar: Avatar, parent: p3d.NodePath) -> None:
        self.avatar = avatar
        self.root = parent.attach_new_node(avatar.name)
        bones: list[p3d.NodePath] = []
        for name, above, offset in zip(avatar.bone_names, avatar.bone_parents, avatar.bone_offsets, strict=True):
            bones.append((self.root if above < 0 else bones[above]).attach_new_node(name))
            bones[-1].set_pos(*offset.tolist())
        self.joints = dict(zip(avatar.bone_names, bones, strict=True))
        attached = [attach_mesh(mesh, self.root) for mesh in avatar.meshes]
        self.surfaces = [path for path, _ in attached]
        self._skins = [(node, Skin(mesh)) for (_, node), mesh in zip(attached, avatar.meshes, strict=True)]
        self.face = {morph.name: 0.0 for mesh in avatar.meshes for morph in mesh.morphs}

    def pose(self, rotations: Floats, root: Floats, face: Floats) -> None:
        """Take a frame's arrays. The joints and the vertices are in place when this returns."""
        bones = list(self.joints.values())
        bones[0].set_pos(*root.tolist())
        # numpy reads such an array as memory, and a single matrix number by number.
        placed = p3d.PTA_LMatrix4f()
        for bone, (x, y, z, w) in zip(bones, self.avatar.bone_rotations(rotations).tolist(), strict=True):
            bone.set_quat(p3d.Quat(w, x, y, z))
            placed.push_back(p3d.UnalignedLMatrix4f(bone.get_mat(self.root)))
        # Panda3D's matrices multiply row vectors.
        matrices = (np.asarray(memoryview(placed)).swapaxes(1, 2) @ self.avatar.inverse_binds)[:, :3]
        for node, skin in self._skins:
            move_points(node, skin.deform(matrices, face))
        self.face = {name: float(face[FACE_INDEX[name]]) for name in self.face}

    def place_of(self, joint: str) -> Point:
        x, y, z = self.joints[joint].get_pos(self.root)
        return x, y, z
