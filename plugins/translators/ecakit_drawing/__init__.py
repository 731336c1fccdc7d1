"""What the engines share: skinning, the studio's light, backdrop and shadows, cameras, objects and a child process."""

from ecakit_drawing._backdrop import clip_planes as clip_planes
from ecakit_drawing._backdrop import wall as wall
from ecakit_drawing._color import to_bytes as to_bytes
from ecakit_drawing._color import to_srgb as to_srgb
from ecakit_drawing._follow import Follower
from ecakit_drawing._framing import Body as Body
from ecakit_drawing._framing import corners as corners
from ecakit_drawing._framing import sees as sees
from ecakit_drawing._framing import taking_in as taking_in
from ecakit_drawing._hosted import HostedEngine
from ecakit_drawing._light import lit_ball as lit_ball
from ecakit_drawing._orbit import WINDOW_TITLE as WINDOW_TITLE
from ecakit_drawing._orbit import Orbit as Orbit
from ecakit_drawing._rugs import lifted as lifted
from ecakit_drawing._rugs import rugs_among as rugs_among
from ecakit_drawing._scenery import Prop, Scenery
from ecakit_drawing._shaders import ball_image as ball_image
from ecakit_drawing._shaders import cutoffs as cutoffs
from ecakit_drawing._shaders import lit_pass as lit_pass
from ecakit_drawing._shaders import repeats as repeats
from ecakit_drawing._shaders import texture_of as texture_of
from ecakit_drawing._shadows import Shadow as Shadow
from ecakit_drawing._shadows import character_shadows as character_shadows
from ecakit_drawing._shadows import object_shadow as object_shadow
from ecakit_drawing._shadows import shadow_texture as shadow_texture
from ecakit_drawing._skin import Skin as Skin
from ecakit_drawing._start import starting_frame as starting_frame
from ecakit_drawing._tint import Complexion as Complexion
from ecakit_drawing._tint import tint as tint
from ecakit_drawing.tuning import GLOSSY as GLOSSY
from ecakit_drawing.tuning import GROUND as GROUND
from ecakit_drawing.tuning import LAMPS as LAMPS
from ecakit_drawing.tuning import SKY as SKY

# The other names are for ecakit's own packages, and may change.
__all__ = ["Follower", "HostedEngine", "Prop", "Scenery"]
