"""Characters as plain arrays: the built-in people, users' models, the mannequin, and the meshes of scene objects."""

from ecakit_avatar._library import AVATARS, avatar_for, avatar_sex, avatar_status, load_avatar, load_skeleton
from ecakit_avatar._model import Avatar, Collider, Material, Mesh, Morph, SpringBone, TwistBone
from ecakit_avatar._object_models import model_size, object_meshes
from ecakit_avatar._objects import object_mesh
from ecakit_avatar._swing import Swing

__all__ = [
    "AVATARS",
    "Avatar",
    "Collider",
    "Material",
    "Mesh",
    "Morph",
    "SpringBone",
    "Swing",
    "TwistBone",
    "avatar_for",
    "avatar_sex",
    "avatar_status",
    "load_avatar",
    "load_skeleton",
    "model_size",
    "object_mesh",
    "object_meshes",
]
