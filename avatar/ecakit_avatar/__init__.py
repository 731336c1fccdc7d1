"""Characters as plain arrays: the built-in people, users' models, the mannequin, and the meshes of scene objects."""

from ecakit_avatar._library import AVATARS, avatar_for, load_avatar, load_skeleton
from ecakit_avatar._library import avatar_sex as avatar_sex
from ecakit_avatar._library import avatar_status as avatar_status
from ecakit_avatar._model import Avatar, Collider, Material, Mesh, Morph, SpringBone, TwistBone
from ecakit_avatar._object_models import model_size as model_size
from ecakit_avatar._object_models import object_meshes
from ecakit_avatar._objects import object_mesh as object_mesh
from ecakit_avatar._swing import Swing

# The other names are for ecakit's own packages, and may change.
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
    "load_avatar",
    "load_skeleton",
    "object_meshes",
]
