"""A character as an Ogre entity, which Ogre itself skins by a `Skeleton` and morphs by `Pose`s."""

import numpy as np
import Ogre

from ecakit_avatar import Avatar, Mesh
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE_INDEX, JOINTS
from ecakit_core.rotation import Floats, from_matrix
from ecakit_core.stage import Point
from ecakit_drawing.surfaces import mesh_surface
from ecakit_ogre._meshes import GROUP, add_entity, make_mesh

# Ogre sums the poses' normals without the mesh's own. This pose, always on, supplies those.
_REST_NORMALS = "rest normals"


class Figure:
    """Each face shape is an animation of one key frame, and the weight of its state is the shape's."""

    def __init__(self, name: str, avatar: Avatar, scene: Ogre.SceneManager) -> None:
        self._avatar = avatar
        surfaces = [mesh_surface(mesh) for mesh in avatar.meshes]
        model = make_mesh(f"character {name}", surfaces)
        model.setSkeletonName(_make_skeleton(f"skeleton {name}", avatar).getName())
        for index, mesh in enumerate(avatar.meshes):
            _bind(model.getSubMesh(index), mesh)
            _add_morphs(model, index, mesh)
        self._entity = add_entity(scene, model, surfaces)
        self._bones = [self._entity.getSkeleton().getBone(bone) for bone in avatar.bone_names]
        for bone, offset in zip(self._bones, avatar.bone_offsets.tolist(), strict=True):
            bone.setManuallyControlled(True)
            bone.setPosition(*offset)
        self._shapes = {
            shape: self._entity.getAnimationState(shape) for shape in FACE_INDEX if model.hasAnimation(shape)
        }
        if self._shapes:
            self._entity.getAnimationState(_REST_NORMALS).setEnabled(True)

    def pose(self, frame: Frame) -> None:
        self._bones[0].setPosition(*frame.root.tolist())
        for bone, (x, y, z, w) in zip(self._bones, self._avatar.bone_rotations(frame.rotations).tolist(), strict=True):
            bone.setOrientation(w, x, y, z)
        weights = frame.face.tolist()
        for name, state in self._shapes.items():
            state.setWeight(weights[FACE_INDEX[name]])
            state.setEnabled(weights[FACE_INDEX[name]] != 0)

    def joints(self) -> dict[str, Point]:
        self._bones[0]._update(True, False)
        node, bones = self._entity.getParentSceneNode(), self._entity.getSkeleton()
        return {
            name: point(node.convertLocalToWorldPosition(bones.getBone(name)._getDerivedPosition())) for name in JOINTS
        }

    def face(self) -> dict[str, float]:
        return {name: state.getWeight() if state.getEnabled() else 0.0 for name, state in self._shapes.items()}


def point(vector: Ogre.Vector3) -> Point:
    return vector[0], vector[1], vector[2]


def _make_skeleton(name: str, avatar: Avatar) -> Ogre.SkeletonPtr:
    """Bound in the pose that the meshes are modeled in, which need not be the rest pose."""
    skeleton = Ogre.SkeletonManager.getSingleton().create(name, GROUP, True)
    binds = np.linalg.inv(avatar.inverse_binds.astype(float))
    for index, (bone_name, parent) in enumerate(zip(avatar.bone_names, avatar.bone_parents, strict=True)):
        bone, local = skeleton.createBone(bone_name, index), binds[index]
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
