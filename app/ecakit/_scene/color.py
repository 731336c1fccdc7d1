"""The color that an object's id suggests."""

import re

from ecakit_avatar.color import PAINTS, parse_color
from ecakit_core.stage import Point


def color_in(name: str) -> Point | None:
    """Blue for `bluebox`, `big_blue_box` and `boxBlue2`, but no red for `shredder`."""
    for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name):
        for paint in PAINTS:
            if word.lower().startswith(paint):
                return parse_color(paint)
    return None
