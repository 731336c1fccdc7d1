"""Objects that lie flat on the floor, such as a rug or a path. They would hide a shadow, so it is lifted onto them."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import rotate
from ecakit_drawing._scenery import Prop
from ecakit_drawing._shadows import Shadow

# Meters above the floor. A shadow that is lifted further would darken the shoes.
_HIGHEST = 0.03
# Meters from a rug up to a shadow, so that a coarse depth buffer can tell them apart.
_GAP = 0.003


class Rug(NamedTuple):
    """The box round a flat object, in the world's axes."""

    x: float
    z: float
    half_x: float
    half_z: float
    top: float


def rugs_among(props: Iterable[Prop]) -> dict[str, Rug]:
    """By id, the visible objects that rise only a little above the floor."""
    rugs = {}
    for pose, looks, _ in props:
        x, y, z = pose.position
        if pose.visible and y <= _HIGHEST:
            sides = rotate(np.array(pose.rotation, float), np.diag(looks.size))
            half_x, half_y, half_z = (np.abs(sides).sum(0) / 2).tolist()
            if 0 <= round(y + half_y, 4) <= _HIGHEST:
                rugs[pose.id] = Rug(x, z, half_x, half_z, y + half_y)
    return rugs


def lifted(shadow: Shadow, rugs: Mapping[str, Rug]) -> Shadow:
    """The shadow on the highest rug that it reaches, or as it was."""
    reach = max(shadow.scale_x, shadow.scale_z)
    tops = [
        rug.top
        for rug in rugs.values()
        if math.hypot(max(abs(shadow.x - rug.x) - rug.half_x, 0), max(abs(shadow.z - rug.z) - rug.half_z, 0)) < reach
    ]
    return shadow._replace(y=max(tops) + _GAP) if tops else shadow
