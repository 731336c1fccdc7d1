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
# Round furniture the shadow would fill the room, so it is at most this share of the side and these meters more.
_WIDE_OBJECT, _FRINGE = 0.9, 0.2


class Shadow(NamedTuple):
    """The square from -1 to 1 in X and Z that carries `shadow_texture`, scaled, turned about +Y and put at `x`, `z`.

    `heading` is in radians, and `opacity` multiplies the texture's alpha. `y` is its height, for one on a rug.
    """

    x: float
    z: float
    heading: float
    scale_x: float
    scale_z: float
    opacity: float
    y: float = 0.0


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
    shadows = [_under_trunk(leg, place_of)]
    for side in "lr":
        ankle, ball = place_of(f"{side}_ankle"), place_of(f"{side}_midtarsal")
        middle = ((ankle[0] + ball[0]) / 2, ball[1] - sole, (ankle[2] + ball[2]) / 2)
        heading = math.atan2(ball[0] - ankle[0], ball[2] - ankle[2])
        shadows.append(_under(middle, heading, _FOOT_WIDTH * leg, _FOOT_LENGTH * leg, _FOOT_DARKNESS))
    return shadows


def _under_trunk(leg: float, place_of: Callable[[str], Point]) -> Shadow:
    """Round for one who stands. It lies along a body that leans or lies, and is narrower and darker near the floor."""
    (x, height, z), head, left, right = map(place_of, (JOINTS[0], "skullbase", "l_knee", "r_knee"))
    across, along = head[0] - (left[0] + right[0]) / 2, head[2] - (left[2] + right[2]) / 2
    low = min(max(1 - height / leg, 0.0), 1.0)
    width, darkness = leg * _BODY_WIDTH * (1 - low / 2), _BODY_DARKNESS + low * (_FOOT_DARKNESS - _BODY_DARKNESS)
    return _under((x, 0, z), math.atan2(across, along), width, width + low * math.hypot(across, along), darkness)


def object_shadow(size: Point, position: Point, rotation: Sequence[float]) -> Shadow:
    """`rotation` is a quaternion x y z w."""
    sides = rotate(np.array(rotation, float), np.diag(size))
    # Its longest side, seen from above, gives the heading, so that a stick that is laid down has a long shadow.
    longest = sides[np.hypot(sides[:, 0], sides[:, 2]).argmax()]
    heading = math.atan2(longest[0], longest[2])
    sin, cos = math.sin(heading), math.cos(heading)
    width, height, length = np.abs(sides @ [[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]).sum(0).tolist()
    x, y, z = position
    width, length = (min(_OBJECT_WIDTH * side, _WIDE_OBJECT * side + _FRINGE) for side in (width, length))
    return _under((x, y - height / 2, z), heading, width, length, _OBJECT_DARKNESS)


def _under(underside: Point, heading: float, width: float, length: float, darkness: float) -> Shadow:
    x, y, z = underside
    spread = max(y, 0.0) / 2 + _PENUMBRA
    fading = width * length / ((width + spread) * (length + spread))
    return Shadow(x, z, heading, width + spread, length + spread, darkness * fading)
