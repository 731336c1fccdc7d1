"""Ankle boots, stacked from outlines that shrink from the sole up to the shaft."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._part import Part, joined, linear, rigid, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import rotate

_RUBBER = (0.13, 0.1, 0.09)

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
    bind = figure.bind
    height, back, front, width, leather = np.array(_OUTLINES).T[..., None]
    angles = np.linspace(0, 2 * np.pi, 33)
    along = (1 - np.cos(angles)) / 2
    z = back + (front - back) * along
    # Narrow at the heel, widest at the ball, and with the toe turned a little inward.
    fullness = np.interp(z, [-0.05, 0.03, 0.11, 0.19], [0.82, 0.88, 1.05, 0.85])
    x = np.sign(np.sin(angles)) * np.abs(np.sin(angles)) ** 0.75 * width * fullness - 0.007 * smoothstep(0.1, 0.19, z)
    # The sole thickens into a heel, and its underside arches in front of that.
    heel = 0.013 * smoothstep(0.1, 0.01, z)
    arch = heel * smoothstep(0.004, 0.012, z)
    y = (
        height
        + np.where(height < 0.005, arch, heel * smoothstep(0.09, 0.02, height))
        + 0.005 * smoothstep(0.14, 0.195, z)
    )
    colors = np.broadcast_to(linear(np.where(leather, figure.looks.shoes_color, _RUBBER))[:, None], (*x.shape, 3))
    scale = (bind.place("l_midtarsal") - bind.place("l_ankle"))[2] / _FOOT
    shoes = []
    for side, sign in (("l", 1), ("r", -1)):
        ankle = f"{side}_ankle"
        points = rotate(bind.turns[JOINT_INDEX[ankle]], scale * np.stack([sign * x, y, z], -1)) + bind.place(ankle) * [
            1,
            0,
            1,
        ]
        shoe = sheet("shoes", points[:, ::sign], ankle, Material(roughness=0.5), colors=colors)
        toes, shin = (part[:, ::sign].reshape(-1, 1) for part in (smoothstep(0.1, 0.15, z), smoothstep(0.07, 0.12, y)))
        weights = (
            shoe.weights * (1 - toes - shin) + toes * rigid(f"{side}_midtarsal", 1) + shin * rigid(f"{side}_knee", 1)
        )
        shoes.append(replace(shoe, weights=weights))
    return replace(joined(shoes), shade=(0.8, 0.8, 0.8))
