"""The textures of the top and the trousers, and the folds that they share with the shapes."""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._painting import blob, mirrored, noise, paint, texture
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, unit

# Meters above the hip joints at which the top ends and its band begins.
ABOVE_HIP = 0.07


def folds(figure: Figure, points: Floats, sleeve: Floats) -> Floats:
    """Soft ridges from -1 to 1: around the elbows and forearms, and slanting across the waist."""
    bind, places = figure.bind, mirrored(points)
    x, y, z = np.moveaxis(points, -1, 0)
    elbow, wrist = bind.place("l_elbow"), bind.place("l_wrist")
    down = (places - elbow) @ unit(wrist - bind.place("l_shoulder"))
    wobble = 1.6 * np.sin(47 * z + 31 * x) + 1.3 * np.sin(59 * y - 23 * z + 1)
    arms = np.sin(150 * down + 1.5 * wobble) * (
        np.exp(-((down / 0.055) ** 2)) + 0.8 * np.exp(-(((down - 0.13) / 0.04) ** 2))
    )
    above = y - bind.place("l_hip")[1] - ABOVE_HIP
    waist = np.sin(115 * (y - 0.35 * np.abs(x + 0.02)) + 0.7 * wobble) * np.exp(-(((above - 0.06) / 0.07) ** 2))
    return np.asarray(sleeve * arms + (1 - sleeve) * waist * (0.25 + 0.6 * smoothstep(0.03, 0.13, np.abs(x))))


def jersey(figure: Figure, points: Floats, sleeve: Floats) -> NDArray[np.uint8]:
    """Heathered wool or plain cotton, with a seam around each armhole and shade in its folds."""
    size, random = sleeve.shape, np.random.default_rng(5)
    looks = figure.looks
    # The same flecks are more glaring on a pale color.
    heather = (0.25 if looks.top in ("shirt", "tshirt") else 1) * min(1, 0.5 / max(*looks.top_color, 0.1))
    light = 1 + heather * (0.06 * noise(random, (400, 600), size) + 0.022 * noise(random, (400, 90), size))
    from_shoulder = mirrored(points) - figure.bind.place("l_shoulder").astype(np.float32)
    x, y, _ = np.moveaxis(from_shoulder, -1, 0)
    light *= 1 - 0.16 * _line(x - 0.002 - 0.14 * y, 0.0016) * smoothstep(-0.13, -0.1, y)
    light *= 1 + 0.04 * folds(figure, points, sleeve.clip(0, 1))
    # The occlusion is baked with the arms half raised. Hanging, they shade the flanks.
    light *= 1 - 0.25 * blob(from_shoulder, (0, -0.14, 0), (0.045, 0.1, 0.07))
    canvas = np.array(looks.top_color, np.float32) * light[..., None]
    if looks.top == "cardigan":
        (_, low), (wide, high) = cardigan_opening(figure)
        inside = (points[..., 1] - low) * wide / (high - low) - np.abs(points[..., 0])
        shirt = np.array(looks.shirt_color) * (1 - 0.25 * smoothstep(0.025, 0.005, inside))[..., None]
        paint(canvas, shirt, smoothstep(-0.002, 0.002, inside) * (points[..., 2] > figure.bind.place("vc4")[2] + 0.02))
    return texture(canvas)


def cardigan_opening(figure: Figure) -> Floats:
    """The x and y (2, 2) of the foot of its V, and of the V's upper end on the left."""
    neck = figure.bind.place("vc4")[1]
    return np.array([[0, neck - 0.21], [0.073, neck - 0.01]])


def twill(figure: Figure, points: Floats) -> NDArray[np.uint8]:
    """Suiting, with a pressed crease down each leg, a fly and slanted pockets."""
    hip, knee, ankle = (figure.bind.place(f"l_{joint}") for joint in ("hip", "knee", "ankle"))
    x, y, z = np.moveaxis(mirrored(points), -1, 0)
    light = 1 + 0.04 * noise(np.random.default_rng(6), (400, 400), x.shape)
    beside = x - np.interp(y, [ankle[1], knee[1], hip[1]], [ankle[0], knee[0], hip[0] - 0.005])
    light += (0.2 * _line(beside, 0.004) - 0.1 * _line(beside + 0.009, 0.008)) * smoothstep(hip[1], hip[1] - 0.12, y)
    seams = _line(x, 0.002) + (z > hip[2]) * smoothstep(-0.05, -0.04, y - hip[1]) * _line(
        x - hip[0] - 0.045 + 0.5 * (y - hip[1]), 0.0025
    )
    return texture(np.array(figure.looks.trousers_color) * (light * (1 - 0.35 * seams))[..., None])


def _line(distances: Floats, width: float) -> Floats:
    return np.asarray(np.exp(-((distances / width) ** 2)))
