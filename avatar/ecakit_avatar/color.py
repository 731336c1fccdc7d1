"""Colors as people give them, by name or #hex, and as linear light. It is for ecakit's own packages."""

import re

import numpy as np
from numpy.typing import ArrayLike

from ecakit_core.errors import InputError, unknown
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point

__all__ = ["PAINTS", "linear", "parse_color"]

# Like painted things: the web's pure primaries look like lamps and hide an object's shading.
PAINTS = {
    "red": "#d63a32",
    "orange": "#ee8226",
    "yellow": "#f2cc33",
    "green": "#3aa04e",
    "blue": "#2f62d8",
    "purple": "#8648be",
    "pink": "#f08cb4",
    "brown": "#85583a",
    "black": "#1e1e22",
    "white": "#f2f2f0",
    "gray": "#8c8c8c",
    "grey": "#8c8c8c",
}


def parse_color(text: str) -> Point:
    """sRGB from 0 to 1. Any CSS color name will do."""
    name = "".join(text.lower().split())
    code = PAINTS.get(name, name)
    if re.fullmatch("#[0-9a-f]{6}", code):
        red, green, blue = bytes.fromhex(code[1:])
    else:
        from PIL import ImageColor  # Most scenes do without Pillow, which is slow to import.

        if code not in ImageColor.colormap and not re.fullmatch("#[0-9a-f]{3}", code):
            if code.startswith("#"):
                raise InputError(f'a color needs three or six hex digits, such as "#3366cc", not "{text}"')
            raise InputError(unknown("color", text, [*PAINTS, *ImageColor.colormap]))
        red, green, blue = ImageColor.getrgb(code)[:3]
    return red / 255, green / 255, blue / 255


def linear(srgb: ArrayLike) -> Floats:
    """The linear light that a `Material` takes, from sRGB values between 0 and 1."""
    color = np.clip(np.asarray(srgb, float), 0, 1)
    return np.asarray(np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4))
