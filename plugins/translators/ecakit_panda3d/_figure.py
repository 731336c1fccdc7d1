"""One character under a NodePath. It knows nothing of windows, lights or cameras."""

import numpy as np
from panda3d import core as p3d

from ecakit_avatar import Avatar
from ecakit_core.rotation import Floats
from ecakit_panda3d._geometry import attach_mesh, move_points
from ecakit_panda3d._skin import Skin


class Figure:
    """An avatar below `root`, in ecakit's axes.

    In a scene with other axes, set the root's matrix to `Mat4.convert_mat(CS_yup_right, CS_default)`.
    `joints` are nodes that follow the bones and can carry props. `surfaces` hold the materials, one for each mesh.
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

    def pose(self, rotations: Floats, root: Floats, face: Floats) -> None:
        """Take a frame's arrays. The joints and the vertices are in place when this returns."""
        bones = list(self.joints.values())
        bones[0].set_pos(*root.tolist())
        for bone, (x, y, z, w) in zip(bones, self.avatar.bone_rotations(rotations).tolist(), strict=True):
            bone.set_quat(p3d.Quat(w, x, y, z))
        # Panda3D's matrices multiply row vectors.
        placed = np.array([np.array(bone.get_mat(self.root)).T for bone in bones])
        matrices = (placed @ self.avatar.inverse_binds)[:, :3].astype(np.float32)
        for node, skin in self._skins:
            move_points(node, skin.deform(matrices, face))
