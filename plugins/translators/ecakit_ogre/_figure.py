"""A character as an Ogre entity, which Ogre itself skins by a `Skeleton` and morphs by `Pose`s."""

import numpy as np
import Ogre

from ecakit_avatar import Avatar, Mesh, Swing
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE_INDEX, JOINTS
from ecakit_core.rotation import Floats, from_matrix
from ecakit_core.stage import Point
from ecakit_drawing import Complexion, Skin
from ecakit_drawing.surfaces import mesh_surfaces
from ecakit_ogre._meshes import GROUP, add_entity, make_mesh, recolor, reshape

# Ogre sums the poses' normals without the mesh's own. This pose, always on, supplies those.
_REST_NORMALS = "rest normals"
# A vertex names its bones in bytes.
_MOST_BONES = 256


class Figure:
    """Each face shape is an animation of one key frame, and the weight of its state is the shape's.

    An avatar that is beyond Ogre's skinning is deformed here, and its skeleton holds only the joints.
    """

    def __init__(self, name: str, avatar: Avatar, scene: Ogre.SceneManager) -> None:
        self._avatar = avatar
        self._swing, self._complexion = Swing(avatar), Complexion(avatar.meshes)
        self._skin = None if _ogre_can_deform(avatar) else Skin(avatar.meshes)
        count = len(avatar.bone_names if self._skin is None else JOINTS)
        surfaces = mesh_surfaces(avatar.meshes)
        self._model = model = make_mesh(f"character {name}", surfaces)
        self._skeleton = _make_skeleton(f"skeleton {name}", avatar, count)
        if self._skin is None:
            model.setSkeletonName(self._skeleton.getName())
            for index, mesh in enumerate(avatar.meshes):
                _bind(model.getSubMesh(index), mesh)
                _add_morphs(model, index, mesh)
        self._entity = add_entity(scene, model, surfaces)
        bones = self._entity.getSkeleton() if self._skin is None else self._skeleton
        self._bones = [bones.getBone(index) for index in range(count)]
        for bone, offset in zip(self._bones, avatar.bone_offsets[:count].tolist(), strict=True):
            bone.setManuallyControlled(True)
            bone.setPosition(*offset)
        self._shapes = {
            shape: self._entity.getAnimationState(shape) for shape in FACE_INDEX if model.hasAnimation(shape)
        }
        if self._shapes:
            self._entity.getAnimationState(_REST_NORMALS).setEnabled(True)
        self._face = {morph.name: 0.0 for mesh in avatar.meshes for morph in mesh.morphs}

    def pose(self, frame: Frame) -> None:
        rotations = self._swing.bone_rotations(frame)
        self._bones[0].setPosition(*frame.root.tolist())
        for bone, (x, y, z, w) in zip(self._bones, rotations[: len(self._bones)].tolist(), strict=True):
            bone.setOrientation(w, x, y, z)
        self._face = {name: float(frame.face[FACE_INDEX[name]]) for name in self._face}
        for name, state in self._shapes.items():
            state.setWeight(self._face[name])
            state.setEnabled(self._face[name] != 0)
        for index, colors in self._complexion.changes(frame.face).items():
            recolor(self._model.getSubMesh(index), colors)
        if self._skin is not None:
            matrices = self._avatar.skin_matrices(rotations, frame.root)[:, :3].astype(np.float32)
            points = self._skin.deform(matrices, frame.face)
            for index, span in enumerate(self._skin.spans):
                reshape(self._model.getSubMesh(index), points[:, span].T)

    def joints(self) -> dict[str, Point]:
        self._bones[0]._update(True, False)
        node = self._entity.getParentSceneNode()
        return {
            name: point(node.convertLocalToWorldPosition(bone._getDerivedPosition()))
            for name, bone in zip(JOINTS, self._bones, strict=False)
        }

    def face(self) -> dict[str, float]:
        states = self._shapes.items()
        return self._face | {name: state.getWeight() if state.getEnabled() else 0.0 for name, state in states}


def point(vector: Ogre.Vector3) -> Point:
    return vector[0], vector[1], vector[2]


def _ogre_can_deform(avatar: Avatar) -> bool:
    """It takes only so many bones, here bound without scale, and one pose a mesh for each shape."""
    turns = avatar.inverse_binds[:, :3, :3]
    rigid = np.allclose(turns @ turns.swapaxes(1, 2), np.eye(3), atol=1e-3) and (np.linalg.det(turns) > 0).all()
    distinct = all(len({morph.name for morph in mesh.morphs}) == len(mesh.morphs) for mesh in avatar.meshes)
    return len(turns) <= _MOST_BONES and bool(rigid) and distinct


def _make_skeleton(name: str, avatar: Avatar, count: int) -> Ogre.SkeletonPtr:
    """Bound in the pose that the meshes are modeled in, which need not be the rest pose."""
    skeleton = Ogre.SkeletonManager.getSingleton().create(name, GROUP, True)
    binds = np.linalg.inv(avatar.inverse_binds.astype(float))
    for index, parent in enumerate(avatar.bone_parents[:count]):
        # Names must differ, and those from a user's file need not.
        bone, local = skeleton.createBone(JOINTS[index] if index < len(JOINTS) else str(index), index), binds[index]
        if parent >= 0:
            skeleton.getBone(parent).addChild(bone)
            local = avatar.inverse_binds[parent] @ local
        x, y, z, w = from_matrix(local[:3, :3]).tolist()
        bone.setOrientation(w, x, y, z)
        bone.setPosition(*local[:3, 3].tolist())
    skeleton.setBindingPose()
    return skeleton


def _bind(part: Ogre.SubMesh, mesh: Mesh) -> None:
    count = len(mesh.positions)
    bones = np.zeros((count, 1), np.int32) if mesh.bones is None else mesh.bones
    weights = np.ones((count, 1), np.float32) if mesh.weights is None else mesh.weights
    used = weights > 0
    # Ogre copies it.
    share = Ogre.VertexBoneAssignment()
    for row in zip(used.nonzero()[0].tolist(), bones[used].tolist(), weights[used].tolist(), strict=True):
        share.vertexIndex, share.boneIndex, share.weight = row
        part.addBoneAssignment(share)
    part._compileBoneAssignments()


def _add_morphs(model: Ogre.MeshPtr, index: int, mesh: Mesh) -> None:
    def add(name: str, vertices: list[int], positions: Floats, normals: Floats) -> None:
        # Target 0 is the vertices that submeshes share.
        target, number = index + 1, len(model.getPoseList())
        pose = model.createPose(target, f"{mesh.name} {name}")
        for vertex, offset, normal in zip(vertices, positions.tolist(), normals.tolist(), strict=True):
            pose.addVertex(vertex, Ogre.Vector3(*offset), Ogre.Vector3(*normal))
        animation = model.getAnimation(name) if model.hasAnimation(name) else model.createAnimation(name, 0)
        animation.createVertexTrack(target, Ogre.VAT_POSE).createVertexPoseKeyFrame(0).addPoseReference(number, 1)

    morphs = [morph for morph in mesh.morphs if len(morph.vertices)]
    if morphs:
        add(_REST_NORMALS, list(range(len(mesh.normals))), np.zeros_like(mesh.normals), mesh.normals)
    for morph in morphs:
        add(morph.name, morph.vertices.tolist(), morph.positions, morph.normals)
