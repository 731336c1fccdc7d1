"""Spectacle frames. They have no lenses, which would cost a blended layer over the eyes and only hide them."""

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import spline
from ecakit_avatar._human._part import Part, joined, opaque, sheet
from ecakit_avatar._model import Material
from ecakit_core.rotation import Floats, cross, unit

# A rim's half width and half height as parts of the way from the nose to the pupil, how square it is (1 is not at
# all), the frame's radius in meters, and its color.
_FRAMES = {
    "round": (0.74, 0.62, 0.9, 0.001, (0.33, 0.25, 0.17)),
    "square": (0.8, 0.54, 0.55, 0.0016, (0.1, 0.09, 0.09)),
}

# On the base mesh: the bridge of the nose, and where an arm passes the temple, rests on the ear and ends behind it.
_BRIDGE = (0, 0.73, 0.153)
_ARM = ((0.071, 0.734, 0.095), (0.0755, 0.734, 0.055), (0.072, 0.718, 0.032))


def glasses_parts(figure: Figure) -> list[Part]:
    if figure.looks.glasses == "none":
        return []
    width, height, squareness, radius, color = _FRAMES[figure.looks.glasses]
    eye = figure.bind.place("l_eyeball_joint")
    front = max(figure.moved(_BRIDGE)[2] + 0.003, eye[2] + 0.028)
    angles = np.linspace(0, 2 * np.pi, 25)
    x, y = (np.sign(wave) * np.abs(wave).round(9) ** squareness for wave in (np.cos(angles), np.sin(angles)))
    x, y = eye[0] * (1.04 + width * x), eye[1] - 0.002 + eye[0] * height * y
    rim = np.stack([x, y, front - 2.6 * x * x + 0.1 * (y - eye[1])], -1)
    bridge = spline([rim[11] * [-1, 1, 1], rim[11] * [0, 1, 1] + [0, 0.003, 0.002], rim[11]], np.linspace(0, 1, 5))
    path = figure.moved(_ARM) + np.array([0.002, 0, 0])
    arm = np.vstack([rim[1], rim[1] + [0.007, 0, -0.003], rim[1] + [0.009, 0, -0.01], path])
    material = Material(opaque(color), roughness=0.5)
    return [joined([_wire(line, radius, material) for line in (rim, rim * [-1, 1, 1], arm, arm * [-1, 1, 1], bridge)])]


def _wire(line: Floats, radius: float, material: Material) -> Part:
    along = unit(np.gradient(line, axis=0))
    first = unit(cross(along, np.array([0.3, 0.5, 0.8])))
    angles = np.linspace(0, 2 * np.pi, 6)[:, None]
    spokes = np.cos(angles) * first[:, None] - np.sin(angles) * cross(along, first)[:, None]
    return sheet("glasses", line[:, None] + radius * spokes, "skullbase", material)
