"""What the engines share: skinning, the studio's light, backdrop and shadows, cameras, objects and a child process."""

from ecakit_drawing._backdrop import clip_planes, wall
from ecakit_drawing._color import to_bytes, to_srgb
from ecakit_drawing._follow import Follower
from ecakit_drawing._framing import Body, corners, sees, taking_in
from ecakit_drawing._hosted import HostedEngine
from ecakit_drawing._light import GROUND, LAMPS, SKY, lit_ball
from ecakit_drawing._orbit import WINDOW_TITLE, Orbit
from ecakit_drawing._scenery import Prop, Scenery
from ecakit_drawing._shaders import GLOSSY, ball_image, cutoffs, lit_pass, repeats, texture_of
from ecakit_drawing._shadows import Shadow, character_shadows, object_shadow, shadow_texture
from ecakit_drawing._skin import Skin
from ecakit_drawing._start import starting_frame
from ecakit_drawing._tint import Complexion, tint

__all__ = [
    "GLOSSY",
    "GROUND",
    "LAMPS",
    "SKY",
    "WINDOW_TITLE",
    "Body",
    "Complexion",
    "Follower",
    "HostedEngine",
    "Orbit",
    "Prop",
    "Scenery",
    "Shadow",
    "Skin",
    "ball_image",
    "character_shadows",
    "clip_planes",
    "corners",
    "cutoffs",
    "lit_ball",
    "lit_pass",
    "object_shadow",
    "repeats",
    "sees",
    "shadow_texture",
    "starting_frame",
    "taking_in",
    "texture_of",
    "tint",
    "to_bytes",
    "to_srgb",
    "wall",
]
