"""What the engines share: skinning, the studio's light, backdrop and shadows, the orbit camera, and a child process."""

from ecakit_drawing._backdrop import clip_planes, wall
from ecakit_drawing._color import to_srgb
from ecakit_drawing._hosted import HostedEngine
from ecakit_drawing._light import GROUND, LAMPS, SKY, lit_ball
from ecakit_drawing._orbit import WINDOW_TITLE, Orbit
from ecakit_drawing._shadows import Shadow, character_shadows, object_shadow, shadow_texture
from ecakit_drawing._skin import Skin
from ecakit_drawing._start import starting_frame

__all__ = [
    "GROUND",
    "LAMPS",
    "SKY",
    "WINDOW_TITLE",
    "HostedEngine",
    "Orbit",
    "Shadow",
    "Skin",
    "character_shadows",
    "clip_planes",
    "lit_ball",
    "object_shadow",
    "shadow_texture",
    "starting_frame",
    "to_srgb",
    "wall",
]
