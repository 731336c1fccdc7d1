"""Characters as plain arrays: the built-in human, the mannequin, and the meshes of scene objects."""

from ecakit_avatar._library import AVATARS, avatar_for, avatar_status, load_avatar, load_skeleton
from ecakit_avatar._model import Avatar, Material, Mesh, Morph
from ecakit_avatar._objects import object_mesh

__all__ = [
    "AVATARS",
    "Avatar",
    "Material",
    "Mesh",
    "Morph",
    "avatar_for",
    "avatar_status",
    "load_avatar",
    "load_skeleton",
    "object_mesh",
]
