"""Eyeballs on their joints, and what stays with the head: lashes, the lids' shadow and a catchlight."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._painting import blob, noise, paint, texture
from ecakit_avatar._human._part import Part, joined, sheet
from ecakit_avatar._human._topology import sides
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, between, rotate, unit

# As parts of the eyeball's radius. The pupil is wide, as it is indoors and in someone who is interested.
_IRIS = 0.432
_PUPIL = 0.175

# The eyeball and the film of shadow over it, as parts of the radius of MakeHuman's helper sphere.
_BALL = 0.975
_FILM = 0.995

# Meters by which the tips of the upper lashes are bent.
_CURL = (0, 0.0016, -0.0008)

_TEXTURE_SIZE = 256


def eye_parts(figure: Figure) -> list[Part]:
    center = figure.bind.place("l_eyeball_joint")
    radius = float(np.linalg.norm(figure.positions[figure.data.vertices("helper-l-eye")] - center, axis=-1).mean())
    # The catchlight is painted on the film. An engine's own highlight would be a second one, and gray the pupil.
    ball_material = Material(texture=_eyeball(np.array(figure.looks.eyes)), roughness=1)
    film_material = Material(texture=_film(figure, center, radius), roughness=1, blend=True, layered=True)
    balls, films = [], []
    for side, sign in (("l", 1), ("r", -1)):
        joint = f"{side}_eyeball_joint"
        # The back of the ball is never seen, even at the widest glance.
        ball, film = _cap(np.radians(125), 9), _cap(np.radians(80), 7)
        place = figure.bind.place(joint)
        uvs = 0.5 + np.where(ball[..., 2:] < 0, unit(ball[..., :2]), ball[..., :2]) * [0.49, -0.49]
        balls.append(sheet("eyes", place + ball * radius * _BALL, joint, ball_material, uvs=uvs, normals=ball))
        # Both eyes' films are in one texture, because the catchlight is not mirrored.
        uvs = film[..., :2] * [0.25, -0.5] + [0.5 + 0.25 * sign, 0.5]
        part = sheet("eye_shadows", place + film * radius * _FILM, "skullbase", film_material, uvs=uvs, normals=film)
        films.append(replace(part, shapes=_following_lid(figure, side, part.positions)))
    return [joined(balls), joined(films), _lashes(figure)]


def _following_lid(figure: Figure, side: str, points: Floats) -> dict[str, Floats]:
    """Shapes that roll a film as far as they roll the upper lid. A blink just covers it."""
    center = figure.bind.place(f"{side}_eyeball_joint")
    roots = _lash_grid(figure, f"helper-{side}-eyelashes-2")[0]
    middle = roots[len(roots) // 2]
    lid, spokes = figure.positions[middle] - center, points - center
    return {
        name: rotate(between(lid, lid + shape[middle] * [0, 1, 1]), spokes) - spokes
        for name, shape in figure.shapes.items()
        if name.startswith(("eyeWide", "eyeLookUp", "eyeLookDown"))
    }


def _cap(angle: float, rings: int) -> Floats:
    """A grid on the unit sphere, from +Z out to `angle`."""
    out, around = np.meshgrid(np.linspace(0, angle, rings), np.linspace(0, 2 * np.pi, 21), indexing="ij")
    return np.stack([np.sin(out) * np.cos(around), np.sin(out) * np.sin(around), np.cos(out)], -1)


def _front_view() -> Floats:
    """Each texel's x and y on an eyeball of radius 1."""
    steps = np.linspace(-1, 1, _TEXTURE_SIZE)
    return np.stack(np.meshgrid(steps, -steps), -1)


def _eyeball(iris: Floats) -> NDArray[np.uint8]:
    x, y = np.moveaxis(_front_view(), -1, 0)
    out = np.hypot(x, y)
    canvas = np.tile([0.93, 0.91, 0.89], (*out.shape, 1))
    paint(canvas, (0.87, 0.68, 0.65), 0.7 * smoothstep(0.65, 1.05, out))
    spokes = noise(np.random.default_rng(2), (5, 110), (64, 512))
    fibers = spokes[(out / _IRIS * 63).astype(int).clip(0, 63), ((np.arctan2(y, x) / np.pi + 1) * 255).astype(int)]
    colors = np.tile(iris, (*out.shape, 1))
    paint(colors, (0.42, 0.27, 0.12), 0.8 * smoothstep(0.72 * _IRIS, _PUPIL, out + 0.03 * fibers))
    # Light from above crosses the cornea and pools in the lower half of the iris.
    colors *= ((1 + 0.2 * fibers) * (1 - 0.3 * y / _IRIS) * (1 - 0.6 * smoothstep(0.75 * _IRIS, _IRIS, out)))[..., None]
    paint(canvas, colors, smoothstep(_IRIS + 0.025, _IRIS - 0.015, out))
    paint(canvas, (0.02, 0.02, 0.02), smoothstep(_PUPIL + 0.015, _PUPIL - 0.015, out))
    return texture(canvas)


def _film(figure: Figure, center: Floats, radius: float) -> NDArray[np.uint8]:
    """The shadow that the open lids cast on the right and then the left eye, and a window's reflection."""
    view = _front_view()
    x, y = np.moveaxis(view, -1, 0)
    upper, lower = (
        (figure.positions[_lash_grid(figure, f"helper-l-eyelashes-{strip}")[0]] - center) / radius for strip in (2, 1)
    )
    below_upper, above_lower = np.interp(x, *upper.T[:2]) - y, y - np.interp(x, *lower.T[:2])
    light = (1 - 0.8 * smoothstep(0.34, 0.02, below_upper)) * (1 - 0.3 * smoothstep(0.16, 0, above_lower))
    light *= 1 - 0.45 * smoothstep(0.45, 1, np.abs(x))
    glint = np.tile(smoothstep(0.25, 0.6, blob(view, (-0.13, 0.13), (0.07, 0.06))), 2)
    canvas = np.tile([0.1, 0.05, 0.04], (*glint.shape, 1))
    paint(canvas, (1, 1, 1), smoothstep(0, 0.3, glint))
    return texture(canvas, np.maximum(1 - np.hstack([light[:, ::-1], light]), 0.95 * glint))


def _lash_grid(figure: Figure, group: str) -> Indices:
    """A lash strip's vertices (rows, columns): from the lid outward, and from the nose outward."""
    data = figure.data
    quads = data.quads[group]
    base = data.positions
    center = base[data.vertices(group.split("lashes")[0])].mean(0)
    corners = np.flatnonzero(np.bincount(quads.ravel()) == 1).tolist()
    start = min(corners, key=lambda corner: abs(base[corner, 0]))
    # In a grid, the steps from one corner to a vertex and from the next corner to it give its row and column.
    steps = {corner: _steps(quads, corner) for corner in corners}
    beside = sorted(corners, key=lambda corner: steps[start][corner])[1]
    vertices = np.unique(quads)
    rows = steps[start][beside] + 1
    row = (steps[start][vertices] - steps[beside][vertices] + rows - 1) // 2
    grid = np.zeros((rows, len(vertices) // rows), np.int32)
    grid[row, steps[start][vertices] - row] = vertices
    distances = np.linalg.norm(base[grid] - center, axis=-1).mean(-1)
    return grid if distances[0] < distances[-1] else grid[::-1]


def _steps(quads: Indices, start: int) -> Indices:
    """The number of edges between `start` and each vertex."""
    edges = np.vstack([sides(quads), sides(quads)[:, ::-1]])
    steps = np.full(quads.max() + 1, len(edges), np.int32)
    steps[start] = 0
    for _ in quads:
        np.minimum.at(steps, edges[:, 0], steps[edges[:, 1]] + 1)
    return steps


def _lashes(figure: Figure) -> Part:
    material = Material(texture=_lash_texture(), roughness=1, blend=True, layered=True, double_sided=True)
    strips = []
    for side, blink in (("l", "eyeBlinkLeft"), ("r", "eyeBlinkRight")):
        for half, strip in enumerate((2, 1)):
            grid = _lash_grid(figure, f"helper-{side}-eyelashes-{strip}")
            out, along = np.meshgrid(*(np.linspace(0, 1, count) for count in grid.shape), indexing="ij")
            # Curled up, the upper lashes show from the front and define the eye even in a small picture.
            curl = np.multiply.outer(out**1.5 * np.sin(np.pi * (0.05 + 0.8 * along)), _CURL) * (half == 0)
            uvs = np.stack([along, (half + 0.02 + 0.96 * out) / 2], -1)
            part = sheet("lashes", figure.positions[grid] + curl, "skullbase", material, uvs=uvs)
            shapes = {name: shape[grid.ravel()] for name, shape in figure.shapes.items()}
            # On a closed lid they would be seen edge on, so there they lie down on the cheek.
            shapes[blink] = shapes[blink] - curl.reshape(-1, 3) * [0, 2.4, 0]
            strips.append(replace(part, shapes=shapes))
    return joined(strips)


def _lash_texture() -> NDArray[np.uint8]:
    """The upper lashes over the lower, each with its roots at the top."""
    width, height, random = 1024, 256, np.random.default_rng(3)
    picture = Image.new("L", (width, 2 * height))
    draw = ImageDraw.Draw(picture)
    for top, count, longest, thickness, line, ink in ((0, 130, 0.85, 6, 0.36, 255), (height, 48, 0.55, 4, 0.14, 150)):
        draw.rectangle((0, top, width, top + line * height), ink)
        for along in (np.arange(count) + random.uniform(-0.5, 0.5, count)) / count:
            length = longest * height * random.uniform(0.7, 1) * np.interp(along, [0, 0.3, 0.8, 1], [0.3, 0.75, 1, 0.8])
            root, lean = along * width, (along - 0.3) * 40 + random.normal(0, 7)
            draw.polygon([(root - thickness, top), (root + thickness, top), (root + lean, top + length)], ink)
    alpha = np.asarray(picture.reduce(4)) / 255
    return texture(np.tile([0.08, 0.05, 0.04], (*alpha.shape, 1)), alpha)
