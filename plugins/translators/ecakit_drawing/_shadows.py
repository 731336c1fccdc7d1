"""Soft spots on the floor under characters and objects, which spread and fade as those rise."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import JOINT_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import rotate
from ecakit_core.stage import Point

_COLOR = (41, 43, 56)
_TEXELS = 64
# Meters that a shadow spreads even at contact.
_PENUMBRA = 0.005
# Sizes as shares of the leg's length or of the object, and darkness from 0 to 1.
_FOOT_WIDTH, _FOOT_LENGTH, _BODY_WIDTH, _OBJECT_WIDTH = 0.14, 0.27, 0.75, 1.2
_FOOT_DARKNESS, _BODY_DARKNESS, _OBJECT_DARKNESS = 0.6, 0.24, 0.6


class Shadow(NamedTuple):
    """The square from -1 to 1 in X and Z that carries `shadow_texture`, scaled, turned about +Y and put at `x`, `z`.

    `heading` is in radians, and `opacity` multiplies the texture's alpha.
    """

    x: float
    z: float
    heading: float
    scale_x: float
    scale_z: float
    opacity: float


def shadow_texture() -> NDArray[np.uint8]:
    """sRGB with alpha (n, n, 4), clear at its edges."""
    steps = np.linspace(-1, 1, _TEXELS)
    spot = np.empty((_TEXELS, _TEXELS, 4), np.uint8)
    spot[..., :3] = _COLOR
    spot[..., 3] = np.round(255 * np.maximum(1 - steps**2 - steps[:, None] ** 2, 0) ** 3)
    return spot


def character_shadows(skeleton: Skeleton, place_of: Callable[[str], Point]) -> list[Shadow]:
    """Three shadows: the body's and each foot's. `place_of` gives a joint's world position."""
    leg = float(skeleton.offsets[0, 1])
    sole, joint = 0.0, JOINT_INDEX["l_midtarsal"]
    while joint >= 0:
        sole, joint = sole + float(skeleton.offsets[joint, 1]), PARENTS[joint]
    x, _, z = place_of(JOINTS[0])
    shadows = [_under((x, 0, z), 0, _BODY_WIDTH * leg, _BODY_WIDTH * leg, _BODY_DARKNESS)]
    for side in "lr":
        ankle, ball = place_of(f"{side}_ankle"), place_of(f"{side}_midtarsal")
        middle = ((ankle[0] + ball[0]) / 2, ball[1] - sole, (ankle[2] + ball[2]) / 2)
        heading = math.atan2(ball[0] - ankle[0], ball[2] - ankle[2])
        shadows.append(_under(middle, heading, _FOOT_WIDTH * leg, _FOOT_LENGTH * leg, _FOOT_DARKNESS))
    return shadows


def object_shadow(size: Point, position: Point, rotation: Sequence[float]) -> Shadow:
    """`rotation` is a quaternion x y z w."""
    (width, height, length), (x, y, z) = size, position
    ahead = rotate(np.array(rotation, float), np.array([0.0, 0.0, 1.0]))
    heading = math.atan2(ahead[0], ahead[2])
    return _under((x, y - height / 2, z), heading, _OBJECT_WIDTH * width, _OBJECT_WIDTH * length, _OBJECT_DARKNESS)


def _under(underside: Point, heading: float, width: float, length: float, darkness: float) -> Shadow:
    x, y, z = underside
    spread = max(y, 0.0) / 2 + _PENUMBRA
    fading = width * length / ((width + spread) * (length + spread))
    return Shadow(x, z, heading, width + spread, length + spread, darkness * fading)
