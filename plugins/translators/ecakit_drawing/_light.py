"""The studio's light, worked out once for every direction that a surface can face.

The lamps move with the camera, so a face is lit as for a portrait from whichever side it is seen. The light on a
surface then depends only on its normal and roughness, and fits in a picture of a lit ball that any renderer can read.
Directions are the camera's: +X right, +Y up, +Z toward the viewer. Amounts are linear RGB; 1 shows a color as it is.
"""

from functools import lru_cache

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_drawing.tuning import BALL_SIZE, GROUND, LAMP_RADIUS, LAMPS, SCATTER, SHEEN, SHINE, SKY, WETNESS


@lru_cache(maxsize=16)
def lit_ball(roughness: float) -> tuple[Floats, Floats]:
    """Diffuse light (n, n, 3) and highlights (n, n) on a ball that fills the picture, top row first."""
    steps = (np.arange(BALL_SIZE) + 0.5) * 2 / BALL_SIZE - 1
    x, y = np.meshgrid(steps, -steps)
    normals = unit(np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1))
    diffuse = GROUND + (SKY - GROUND) * (normals[..., 1:2] + 1) / 2
    highlights = SHEEN * (1 - normals[..., 2]) ** 3 * (normals[..., 1] + 1) / 2
    width = highlight_width(roughness)
    peak = SHINE / width**2 * (1 + WETNESS * (1 - roughness) ** 4)
    # A smooth surface mirrors the lamp's edge; a rough one blurs it to a bell.
    edge = 2 + 4 * (1 - roughness) ** 4
    for lamp in LAMPS:
        direction = unit(np.array(lamp.direction))
        facing = (normals * direction).sum(-1)
        wrap = lamp.wrap + SCATTER
        diffuse += lamp.color * _soft_floor((facing[..., None] + wrap) / (1 + wrap))
        off = np.arccos(np.clip((normals * unit(direction + np.array([0, 0, 1]))).sum(-1), -1, 1))
        highlights += lamp.gloss * peak * np.exp(-((off / width) ** edge)) * np.clip(2 * facing, 0, 1)
    return diffuse, highlights


def highlight_width(roughness: float) -> float:
    """In radians of the surface's normal."""
    return float(np.hypot(roughness**2, LAMP_RADIUS))


def _soft_floor(values: Floats) -> Floats:
    """`max(values, 0)` with its corner rounded, as by a lamp that has a width."""
    floored: Floats = np.logaddexp(0, values / LAMP_RADIUS) * LAMP_RADIUS
    return floored
