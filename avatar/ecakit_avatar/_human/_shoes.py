"""Laced boots or sneakers, stacked from outlines that shrink from the sole up to the shaft."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import reach
from ecakit_avatar._human._part import Part, joined, rigid, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import grid_triangles, smoothstep
from ecakit_avatar.color import linear
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, rotate, unit

_RUBBER = {"boots": (0.13, 0.1, 0.09), "sneakers": (0.92, 0.91, 0.88)}

# Meters by which a boot's heel is thicker than its sole, and a sneaker's sole than a boot's.
_HEEL = 0.013
_CUSHION = 0.009

# Meters in front of the ankle.
_LACES = (0.058, 0.072, 0.086, 0.1, 0.114)

# For a foot of `_FOOT` meters from ankle to toe joint: each outline's height, back, front and half width, and
# how much of it is leather.
_FOOT = 0.138
_OUTLINES = (
    (0.0, 0.0, 0.1, 0.001, 0),
    (0.0, -0.055, 0.189, 0.041, 0),
    (0.002, -0.058, 0.193, 0.044, 0),
    (0.011, -0.058, 0.193, 0.044, 0),
    (0.012, -0.055, 0.188, 0.0405, 0),
    (0.013, -0.055, 0.188, 0.0405, 1),
    (0.024, -0.057, 0.186, 0.041, 1),
    (0.034, -0.057, 0.172, 0.039, 1),
    (0.042, -0.056, 0.138, 0.036, 1),
    (0.054, -0.054, 0.098, 0.034, 1),
    (0.07, -0.05, 0.064, 0.032, 1),
    (0.09, -0.044, 0.045, 0.031, 1),
    (0.13, -0.036, 0.038, 0.03, 1),
)


def shoes_part(figure: Figure) -> Part:
    bind, sneakers, rubber = figure.bind, figure.looks.shoes == "sneakers", _RUBBER[figure.looks.shoes]
    height, back, front, width, leather = np.array(_OUTLINES).T[..., None]
    angles = np.linspace(0, 2 * np.pi, 33)
    along = (1 - np.cos(angles)) / 2
    z = back + (front - back) * along
    # Narrow at the heel, widest at the ball, and with the toe turned a little inward.
    fullness = np.interp(z, [-0.05, 0.03, 0.11, 0.19], [0.82, 0.88, 1.05, 0.85])
    x = np.sign(np.sin(angles)) * np.abs(np.sin(angles)) ** 0.75 * width * fullness - 0.007 * smoothstep(0.1, 0.19, z)
    # The sole thickens into a heel, and its underside arches in front of that.
    heel = _HEEL * (not sneakers) * smoothstep(0.1, 0.01, z)
    arch = heel * smoothstep(0.004, 0.012, z)
    y = (
        height
        + np.where(height < 0.005, arch, heel * smoothstep(0.09, 0.02, height))
        + 0.005 * smoothstep(0.14, 0.195, z)
    )
    colors = np.broadcast_to(linear(np.where(leather, figure.looks.shoes_color, rubber))[:, None], (*x.shape, 3))
    if sneakers:
        y = y + _CUSHION * np.interp(height, [0.002, 0.011, 0.024, 0.09], [0, 1, 0.7, 0])
        colors = colors + (linear(rubber) - colors) * smoothstep(0.145, 0.155, z)[..., None]
    laces, lace_color = _laces(np.stack([x, y, z], -1)), linear(rubber)
    material = Material(roughness=0.9 if sneakers else 0.5)
    scale = (bind.place("l_midtarsal") - bind.place("l_ankle"))[2] / _FOOT
    shoes = []
    for side, sign in (("l", 1), ("r", -1)):
        ankle = f"{side}_ankle"
        turn, ground = bind.turns[JOINT_INDEX[ankle]], bind.place(ankle) * [1, 0, 1]
        points = rotate(turn, scale * np.stack([sign * x, y, z], -1)) + ground
        shoe = sheet("shoes", points[:, ::sign], ankle, material, colors=colors)
        toes, shin = (part[:, ::sign].reshape(-1, 1) for part in (smoothstep(0.1, 0.15, z), smoothstep(0.07, 0.12, y)))
        weights = (
            shoe.weights * (1 - toes - shin) + toes * rigid(f"{side}_midtarsal", 1) + shin * rigid(f"{side}_knee", 1)
        )
        shoes.append(replace(shoe, weights=weights))
        for lace in laces:
            points = rotate(turn, scale * lace * [sign, 1, 1]) + ground
            shoes.append(
                sheet("shoes", points[:, ::sign], ankle, material, colors=np.broadcast_to(lace_color, lace.shape))
            )
    return replace(joined(shoes), shade=(0.8, 0.8, 0.8), most=1400)


def _laces(shoe: Floats) -> Floats:
    """Strips (laces, 2, 5, 3) across the instep of a shoe's grid of points."""
    inside = np.array([0, 0.02, 0.06])
    heights = np.interp(_LACES, shoe[:5:-1, 16, 2], shoe[:5:-1, 16, 1])
    x, z = np.meshgrid(np.linspace(-0.017, 0.017, 5), [-0.002, 0.002])
    rays = unit(
        np.array(
            [
                np.stack([x, height - 0.4 * z - 25 * x * x, place + z], -1)
                for place, height in zip(_LACES, heights, strict=True)
            ]
        )
        - inside
    )
    distances = reach(inside, rays, shoe.reshape(-1, 3)[grid_triangles(*shoe.shape[:2])])
    return np.asarray(inside + rays * (distances + np.array([0, 0.002, 0.0025, 0.002, 0]))[..., None])
