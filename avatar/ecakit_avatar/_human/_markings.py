"""What is drawn on a face: brows, a beard and the lines of age. Places are the base mesh's, mirrored to the left."""

import numpy as np
from PIL import Image, ImageDraw

from ecakit_avatar._human._fitting import spline
from ecakit_avatar._human._painting import blob, blurred, noise
from ecakit_avatar._looks import Looks
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats

# The middle line of a brow (x, y), and its half height, from the nose outward.
_BROW = (
    (0.012, 0.7464, 0.0021),
    (0.022, 0.7484, 0.0024),
    (0.033, 0.7497, 0.0025),
    (0.044, 0.7488, 0.002),
    (0.0545, 0.7438, 0.0009),
)
_BROW_BOX = (0.0, 0.73, 0.07, 0.765)
_BROW_HAIRS = 560

# Years. After that a male's brows are thicker.
_BOYHOOD = 14

# The upper edge of a beard (x, y), from under the nose out to the sideburn, and how much of the skin each kind hides.
_BEARD_LINE = ((0, 0.679), (0.016, 0.678), (0.028, 0.67), (0.042, 0.671), (0.056, 0.684), (0.066, 0.712), (0.07, 0.73))
_BEARD_COVER = {"stubble": 0.38, "short": 0.9}

# Creases as (depth, x and y of points along them): on the forehead, between the brows, at the eye, beside the mouth.
_LINES = (
    (0.7, ((0, 0.768), (0.02, 0.769), (0.034, 0.77), (0.05, 0.764))),
    (0.8, ((0, 0.777), (0.016, 0.7775), (0.032, 0.779), (0.048, 0.774))),
    (0.5, ((0, 0.787), (0.02, 0.787), (0.04, 0.785))),
    (0.5, ((0.005, 0.742), (0.0045, 0.749), (0.006, 0.758))),
    (0.9, ((0.047, 0.729), (0.053, 0.73), (0.059, 0.733))),
    (0.9, ((0.047, 0.726), (0.053, 0.725), (0.06, 0.723))),
    (0.7, ((0.045, 0.722), (0.051, 0.719), (0.057, 0.713))),
    (0.9, ((0.018, 0.721), (0.028, 0.7155), (0.038, 0.715), (0.046, 0.719))),
    (0.5, ((0.02, 0.715), (0.031, 0.709), (0.045, 0.709))),
    (1.0, ((0.019, 0.693), (0.027, 0.681), (0.033, 0.667), (0.034, 0.655))),
    (0.6, ((0.026, 0.656), (0.028, 0.646), (0.027, 0.635))),
)


def brows(looks: Looks, places: Floats, random: np.random.Generator) -> Floats:
    """How much of each place the brows cover: single hairs over a soft shadow."""
    pixels_per_meter = 20_000
    origin, span = np.array(_BROW_BOX[:2]), np.subtract(_BROW_BOX[2:], _BROW_BOX[:2])
    picture = Image.new("L", tuple((span * pixels_per_meter).astype(int)))
    draw = ImageDraw.Draw(picture)
    along, height = random.random(_BROW_HAIRS), random.triangular(-1.2, 0, 1.2, _BROW_HAIRS)
    line = spline(_BROW, along)
    if looks.sex == "male" and looks.age > _BOYHOOD:
        line = line * [1, 1, 1.45] - [0, 0.001, 0]
    roots = line[:, :2] + np.outer(height * line[:, 2], [0, 1])
    # Hairs stand up beside the nose, then lie along the brow and lean toward its middle line.
    angles = np.interp(along, [0, 0.15, 0.5, 0.75, 1], [1.25, 0.6, 0.15, -0.25, -0.6]) - 0.25 * height
    angles += random.normal(0, 0.1, _BROW_HAIRS)
    strokes = np.stack([np.cos(angles), np.sin(angles)], -1) * random.uniform(0.0012, 0.0024, (_BROW_HAIRS, 1))
    for root, stroke, part in zip(roots - origin, strokes, along, strict=True):
        ends = np.concatenate([root - stroke, root + stroke]) * pixels_per_meter
        draw.line(ends.tolist(), int(np.interp(part, [0, 0.3, 0.7, 1], [130, 255, 255, 180])), 3)
    hairs = np.asarray(picture) / 255
    cover = 0.4 * blurred(hairs, 2) + 0.6 * blurred(hairs, 16)
    spots = np.clip(((places[..., :2] - origin) * pixels_per_meter).astype(int), 0, np.array(picture.size) - 1)
    return np.asarray(cover[spots[..., 1], spots[..., 0]] * (places[..., 2] > 0.1))


def beard(looks: Looks, places: Floats, random: np.random.Generator) -> Floats:
    """How much of each place the beard covers, lips aside."""
    x, y, z = np.moveaxis(places, -1, 0)
    density = smoothstep(0.004, -0.007, y - np.interp(x, *np.transpose(_BEARD_LINE)))
    density *= smoothstep(-0.008, 0.01, y - np.interp(z, [0.05, 0.075, 0.1], [0.66, 0.612, 0.592])) * smoothstep(
        0.058, 0.072, z
    )
    density *= 1 - 0.85 * blob(places, (0.014, 0.646, 0.146), (0.01, 0.007, 0.03))
    height, width = x.shape
    hairs = noise(random, (height // 2, width // 5), (height, width))
    return np.asarray(_BEARD_COVER[looks.beard] * density * (0.9 + 0.45 * hairs).clip(0, 1.1))


def creases(places: Floats) -> Floats:
    """How deep the lines of an old face are at each place, from 0 to 1."""
    pixels_per_meter, origin, size = 5000, np.array([0, 0.6]), (400, 1000)
    picture, parts = Image.new("L", size), np.linspace(0, 1, 24)
    draw = ImageDraw.Draw(picture)
    for depth, controls in _LINES:
        line = (spline(controls, parts) - origin) * pixels_per_meter
        # A line fades toward its ends, unless it carries on across the middle of the face.
        inks = 255 * depth * np.sin(np.pi * (parts if controls[0][0] else (1 + parts) / 2)).clip(0) ** 0.6
        for start, end, ink in zip(line, line[1:], inks, strict=False):
            draw.line([*start, *end], int(ink), 4)
    lines = np.asarray(picture) / 255
    spots = np.clip(((places[..., :2] - origin) * pixels_per_meter).astype(int), 0, np.array(size) - 1)
    return np.asarray(
        (0.7 * blurred(lines, 1.5) + blurred(lines, 6))[spots[..., 1], spots[..., 0]] * (places[..., 2] > 0.09)
    )
