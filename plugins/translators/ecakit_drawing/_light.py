"""The studio's light, worked out once for every direction that a surface can face.

The lamps move with the camera, so a face is lit as for a portrait from whichever side it is seen. The light on a
surface then depends only on its normal and roughness, and fits in a picture of a lit ball that any renderer can read.
Directions are the camera's: +X right, +Y up, +Z toward the viewer. Amounts are linear RGB; 1 shows a color as it is.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, unit


class Lamp(NamedTuple):
    """`wrap` is how far the light reaches past the terminator, as a cosine. `gloss` weighs its highlight."""

    direction: tuple[float, float, float]
    color: tuple[float, float, float]
    wrap: float
    gloss: float


LAMPS = (
    Lamp((-0.47, 0.42, 0.78), (0.78, 0.75, 0.71), wrap=0.15, gloss=1.0),  # Key: warm, high and a little aside.
    Lamp((0.75, -0.05, 0.65), (0.15, 0.165, 0.19), wrap=0.3, gloss=0.03),  # Fill: cool, level, opens the shadows.
    Lamp((0.78, 0.40, -0.48), (0.56, 0.57, 0.60), wrap=0.0, gloss=0.15),  # Rim: parts the outline from the backdrop.
)
SKY = np.array([0.22, 0.23, 0.25])
GROUND = np.array([0.17, 0.15, 0.135])
# Red travels furthest under skin, so it wraps furthest; without this the shadow's edge is gray.
_SCATTER = np.array([0.14, 0.03, 0.0])
# Radians. The lamps are softboxes, so even an eye shows a spot and not a point.
_LAMP_RADIUS = 0.1
# A highlight's peak is this over its width squared. The smoothest surfaces get a further share, which
# makes an eye's catchlight a white spot that still shows when the face is small in the picture.
_SHINE, _WETNESS = 0.007, 3.0
# The sky's reflection at grazing angles, which keeps dark cloth and hair from going flat.
_SHEEN = 0.035
# Texels across the ball: enough for a round catchlight.
_SIZE = 128


@lru_cache(maxsize=16)
def lit_ball(roughness: float) -> tuple[Floats, Floats]:
    """Diffuse light (n, n, 3) and highlights (n, n) on a ball that fills the picture, top row first."""
    steps = (np.arange(_SIZE) + 0.5) * 2 / _SIZE - 1
    x, y = np.meshgrid(steps, -steps)
    normals = unit(np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1))
    diffuse = GROUND + (SKY - GROUND) * (normals[..., 1:2] + 1) / 2
    highlights = _SHEEN * (1 - normals[..., 2]) ** 3 * (normals[..., 1] + 1) / 2
    width = highlight_width(roughness)
    peak = _SHINE / width**2 * (1 + _WETNESS * (1 - roughness) ** 4)
    # A smooth surface mirrors the lamp's edge; a rough one blurs it to a bell.
    edge = 2 + 4 * (1 - roughness) ** 4
    for lamp in LAMPS:
        direction = unit(np.array(lamp.direction))
        facing = (normals * direction).sum(-1)
        wrap = lamp.wrap + _SCATTER
        diffuse += lamp.color * _soft_floor((facing[..., None] + wrap) / (1 + wrap))
        off = np.arccos(np.clip((normals * unit(direction + np.array([0, 0, 1]))).sum(-1), -1, 1))
        highlights += lamp.gloss * peak * np.exp(-((off / width) ** edge)) * np.clip(2 * facing, 0, 1)
    return diffuse, highlights


def highlight_width(roughness: float) -> float:
    """In radians of the surface's normal."""
    return float(np.hypot(roughness**2, _LAMP_RADIUS))


def _soft_floor(values: Floats) -> Floats:
    """`max(values, 0)` with its corner rounded, as by a lamp that has a width."""
    floored: Floats = np.logaddexp(0, values / _LAMP_RADIUS) * _LAMP_RADIUS
    return floored
