"""From a scene file and the user's choices to the stage."""

from ecakit._scene.camera import following, framed, orbited, picture_camera, preset_of, sighted
from ecakit._scene.reader import read_scene
from ecakit._scene.staging import recast, reframed, scene_of, set_stage

__all__ = [
    "following",
    "framed",
    "orbited",
    "picture_camera",
    "preset_of",
    "read_scene",
    "recast",
    "reframed",
    "scene_of",
    "set_stage",
    "sighted",
]
