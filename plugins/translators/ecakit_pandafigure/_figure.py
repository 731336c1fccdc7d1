"""One character under a NodePath. It knows nothing of windows, lights or cameras."""

import numpy as np
from panda3d import core as p3d

from ecakit_avatar import Avatar, Swing
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE_INDEX, JOINTS
from ecakit_core.stage import Point
from ecakit_drawing import Complexion, Skin
from ecakit_pandafigure._geometry import Textures, attach_mesh, move_points, recolor


class Figure:
    """An avatar below `root`, in ecakit's axes.

    `joints` are the nodes that the skin follows, and `surfaces` are its meshes. `places` (3, v) are where the vertices
    are, and `face` has the weights that they were last morphed with.
    """

    def __init__(self, avatar: Avatar, parent: p3d.NodePath) -> None:
        self.avatar = avatar
        self.root = parent.attach_new_node(avatar.name)
        self._bones: list[p3d.NodePath] = []
        for name, above, offset in zip(avatar.bone_names, avatar.bone_parents, avatar.bone_offsets, strict=True):
            self._bones.append((self.root if above < 0 else self._bones[above]).attach_new_node(name))
            self._bones[-1].set_pos(*offset.tolist())
        self.joints = dict(zip(JOINTS, self._bones, strict=False))
        textures: Textures = {}
        self.surfaces = [attach_mesh(mesh, self.root, textures) for mesh in avatar.meshes]
        self._swing, self._skin, self._complexion = Swing(avatar), Skin(avatar.meshes), Complexion(avatar.meshes)
        self.places = np.zeros((3, 0), np.float32)
        self.face = {morph.name: 0.0 for mesh in avatar.meshes for morph in mesh.morphs}

    def pose(self, frame: Frame) -> None:
        """The joints and the vertices are in place when this returns."""
        self._bones[0].set_pos(*frame.root.tolist())
        # numpy reads such an array as memory, and a single matrix number by number.
        placed = p3d.PTA_LMatrix4f()
        for bone, (x, y, z, w) in zip(self._bones, self._swing.bone_rotations(frame).tolist(), strict=True):
            bone.set_quat(p3d.Quat(w, x, y, z))
            placed.push_back(p3d.UnalignedLMatrix4f(bone.get_mat(self.root)))
        # Panda3D's matrices multiply row vectors.
        matrices = (np.asarray(memoryview(placed)).swapaxes(1, 2) @ self.avatar.inverse_binds)[:, :3]
        points = self._skin.deform(matrices, frame.face)
        self.places = points[:3]
        move_points([surface.node for surface in self.surfaces], self._skin.spans, points)
        for index, colors in self._complexion.changes(frame.face).items():
            recolor(self.surfaces[index], colors)
        weights = frame.face.tolist()
        self.face = {name: weights[FACE_INDEX[name]] for name in self.face}

    def place_of(self, joint: str) -> Point:
        x, y, z = self.joints[joint].get_pos(self.root)
        return x, y, z
