"""What feelings do to the skin: a blush, pallor, and tears with the reddened eyes that go with them."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import spline
from ecakit_avatar._human._makehuman import Indices
from ecakit_avatar._human._painting import blob, mirrored, paint, texture
from ecakit_avatar._human._part import Part, joined, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep, split_quads, vertex_normals
from ecakit_core.rotation import Floats, cross, unit

# What each multiplies linear red, green and blue by at its strongest, on light and on dark skin.
_FLUSH = ((1.0, 0.6, 0.66), (1.38, 0.72, 0.84))
_PALLOR = ((1.02, 1.24, 1.4), (1.16, 1.36, 1.62))

# A tear's way down the left cheek of the base mesh (x, y), and its half width in meters, ending in a drop.
_TRACK = (
    (0.033, 0.7215, 0.005),
    (0.0345, 0.715, 0.0019),
    (0.037, 0.704, 0.0016),
    (0.0395, 0.693, 0.0015),
    (0.0415, 0.683, 0.0017),
    (0.0425, 0.677, 0.0028),
    (0.0428, 0.6725, 0.0008),
)
# Meters above the skin, which is less finely divided in the end than it is here.
_LIFT = 0.0009


def flushes(figure: Figure) -> dict[str, Floats]:
    """For each face weight that colors the skin, what it multiplies the vertex colors (v, 3) by."""
    places = mirrored(figure.data.positions)
    dark = float(np.interp(np.mean(figure.looks.skin), [0.3, 0.7], [1, 0]))
    flush, pallor = (np.array([1 - dark, dark]) @ np.array(tints) - 1 for tints in (_FLUSH, _PALLOR))
    cheeks = blob(places, (0.043, 0.696, 0.13), (0.032, 0.027, 0.05))
    nose = blob(places, (0, 0.697, 0.162), (0.018, 0.016, 0.025))
    ears = blob(places, (0.08, 0.71, 0.05), (0.015, 0.035, 0.025))
    face = smoothstep(0.57, 0.63, places[:, 1])
    lips = blob(places, (0, 0.66, 0.152), (0.024, 0.009, 0.02))
    eyes = blob(places, (0.031, 0.723, 0.138), (0.02, 0.011, 0.03))
    return {
        "blush": 1 + np.outer((cheeks + 0.2 * nose + 0.7 * ears + 0.2 * face).clip(0, 1), flush),
        "pallor": 1 + np.outer(face * (1 + 0.3 * cheeks + 0.7 * lips - 0.8 * eyes), pallor),
        "tears": 1 + np.outer(0.6 * eyes + 0.55 * nose, flush),
    }


def tears_part(figure: Figure) -> Part:
    """A wet track down each cheek. At rest it has no width, so nothing is drawn."""
    data, parts = figure.data, np.linspace(0, 1, 19)
    triangles = split_quads(data.quads["body"])
    triangles = triangles[np.linalg.norm(data.positions[triangles[:, 0]] - (0, 0.7, 0.15), axis=-1) < 0.08]
    normals = vertex_normals(figure.positions, triangles)
    material = Material(texture=_wetness(np.array(figure.looks.skin)), roughness=0.9, blend=True)
    tracks = []
    for side in (1, -1):
        x, y, width = spline(_TRACK, parts).T[..., None]
        # The right one has not run as far.
        y = y[0] + (y - y[0]) * (1 if side > 0 else 0.8)
        corners, shares = _under(side * x + 1.3 * width * [-1, 0, 1], y + np.zeros(3), data.positions, triangles)
        on_skin = partial(_blended, corners, shares)
        facing = unit(on_skin(normals))
        wide = on_skin(figure.positions) + _LIFT * facing
        thin, uvs = wide[:, [1, 1, 1]], np.stack(np.meshgrid([0, 0.5, 1], parts), -1)
        shapes = {name: on_skin(shape)[:, [1, 1, 1]].reshape(-1, 3) for name, shape in figure.shapes.items()}
        track = sheet("tears", wide, "skullbase", material, uvs=uvs, normals=facing)
        tracks.append(
            replace(track, positions=thin.reshape(-1, 3), shapes=shapes | {"tears": (wide - thin).reshape(-1, 3)})
        )
    return joined(tracks)


def _under(x: Floats, y: Floats, positions: Floats, triangles: Indices) -> tuple[Indices, Floats]:
    """The foremost triangle's corners (..., 3) at each x and y, and their shares in that place."""
    spans = positions[triangles[:, 1:]] - positions[triangles[:, :1]]
    triangles = triangles[cross(spans[:, 0], spans[:, 1])[:, 2] > 1e-9]
    corners = positions[triangles]
    frames = np.linalg.inv(np.concatenate([corners[..., :2], np.ones((len(corners), 3, 1))], -1))
    shares = np.einsum("...i,tij->...tj", np.stack([x, y, np.ones_like(x)], -1), frames)
    found = np.where(shares.min(-1) > -1e-6, corners[..., 2].mean(-1), -np.inf).argmax(-1)
    return triangles[found], np.take_along_axis(shares, found[..., None, None], -2)[..., 0, :]


def _blended(corners: Indices, shares: Floats, values: Floats) -> Floats:
    return np.asarray((values[corners] * shares[..., None]).sum(-2))


def _wetness(skin: Floats) -> NDArray[np.uint8]:
    """Wet skin is darker, with a broken line of reflected light along it."""
    across, down = np.meshgrid(np.linspace(-1, 1, 32), np.linspace(0, 1, 128))
    glint = np.exp(-(((across + 0.15) / 0.36) ** 2)) * (
        0.62 + 0.2 * np.sin(19 * down) + 0.5 * np.exp(-(((down - 0.85) / 0.07) ** 2))
    )
    canvas = np.tile(0.62 * skin, (*across.shape, 1))
    paint(canvas, (1, 1, 1), 1.3 * glint)
    return texture(canvas, np.maximum(0.5 * smoothstep(1, 0.6, np.abs(across)), glint) * smoothstep(1, 0.95, down))
