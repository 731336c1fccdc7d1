"""Hair that stays on the head: short and straight, or coiled.

On the scalp `around` goes once round the head from 0 to 1, and `down` from the whorl (0) to the hairline (1).
"""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._painting import noise, texture
from ecakit_avatar._human._part import joined, sheet
from ecakit_avatar._human._scalp import Skull, directions
from ecakit_avatar._human._strands import Strands, card, sheen
from ecakit_avatar._human._swinging import Hairdo
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, cross, unit

_WHORL = (180, 62)
_TUFTS = 300
# Steps of this part of a turn spread things evenly around.
_GOLDEN = 0.618034
_COILS = 520

# Meters that the hair stands off the scalp on top and at the sides.
_DEPTHS = {"short": (0.01, 0.004), "coily": (0.014, 0.003), "afro": (0.05, 0.038)}

_COIL_TEXELS = 768


class _Cap:
    def __init__(self, figure: Figure, skull: Skull) -> None:
        self._skull, self._depths = skull, _DEPTHS[figure.looks.hairstyle]
        self._edge = skull.hairline(np.linspace(-180, 180, 181))

    def at(self, around: Floats, down: Floats, lift: Floats | float = 0.0) -> Floats:
        """Points (..., 3) on the hair. At the hairline it sinks under the skin, where painted hair takes over."""
        edge = np.stack([np.interp(around % 1, np.linspace(0, 1, len(self._edge)), axis) for axis in self._edge.T], -1)
        whorl = directions(_WHORL, 1)
        angle = np.arccos(edge @ whorl)
        ways = unit(np.sin((1 - down) * angle)[..., None] * whorl + np.sin(down * angle)[..., None] * edge)
        top, sides = self._depths
        depth = sides + (top - sides) * smoothstep(0.05, 0.7, ways[..., 1])
        rise = np.sqrt(1 - (1 - ((1 - down) * angle / (0.22 + 6 * depth)).clip(0, 1)) ** 2)
        return self._skull.above(ways, -0.001 + (depth + 0.001) * rise + lift)


def short_hair(figure: Figure, skull: Skull) -> Hairdo:
    cap, strands = _Cap(figure, skull), Strands(skull, figure.looks.hair)
    random = strands.random
    around, down = np.meshgrid(np.linspace(0, 1, 61), np.sin(np.linspace(0, np.pi / 2, 13)))
    points = cap.at(around, down)
    uvs = np.stack([np.abs(around * 4 % 2 - 1), down], -1)
    mass = sheet(
        "hair", points, "skullbase", strands.solid, uvs=uvs, colors=0.7 * sheen(skull, points, down[:, 0] + 0.1)
    )
    tufts, parts = [], np.linspace(0, 1, 5)[:, None]
    # From the hairline up, so that each tuft lies over the roots of those below it.
    for number, end in enumerate(np.linspace(1.12, 0.1, _TUFTS) ** 0.55):
        middle, height = number * _GOLDEN % 1, random.random()
        front = np.exp(-(((middle - 0.5) / 0.14) ** 2))
        down = end - min(end - 0.06, 0.28 + 0.06 * front) * (1 - parts) + np.zeros(2)
        # The front is brushed to one side, and stands up a little.
        drift = random.normal(0, 0.011) - 0.09 * front * end**2
        around = middle + drift * (parts**1.5 - 0.5) + np.array([-1, 1]) * 0.014 / max(end, 0.5)
        points = cap.at(around, down, 0.0012 + parts * (0.001 + (0.005 + 0.012 * front * end) * height))
        colors = sheen(skull, points, down[:, 0] + 0.1) * (0.6 + 0.4 * height)
        tufts.append(card(points, strands.sheer, number, colors))
    return Hairdo(strands.parts([mass], tufts))


def coiled_hair(figure: Figure, skull: Skull) -> Hairdo:
    cap, random = _Cap(figure, skull), np.random.default_rng(8)
    depth = _DEPTHS[figure.looks.hairstyle][0]
    color = np.minimum(np.multiply(figure.looks.hair, 1.4) + 0.03, 1)
    around, down = np.meshgrid(np.linspace(0, 1, 61), np.sin(np.linspace(0, np.pi / 2, 20)))
    lumps: Floats = random.normal(0, 0.035 * depth, around.shape) * np.sin(np.pi * down).clip(0) ** 0.5
    lumps[:, -1] = lumps[:, 0]
    uvs = 0.5 + 0.49 * down[..., None] * np.stack([np.cos(2 * np.pi * around), np.sin(2 * np.pi * around)], -1)
    light = 0.5 + 0.55 * _ringlets(random, _COIL_TEXELS, 9000, 4) + 0.1 * noise(random, (70, 70), (_COIL_TEXELS,) * 2)
    solid = Material(texture=texture(color * light[..., None]), roughness=1)
    mass = sheet("hair", cap.at(around, down, lumps), "skullbase", solid, uvs=uvs)

    # Small cards stand on the mass, so that its outline is fuzzy from every side.
    roots = cap.at(np.arange(_COILS) * _GOLDEN % 1, np.linspace(0.001, 0.9, _COILS) ** 0.55)
    outward = unit(roots - skull.center)
    size = 0.003 + 0.15 * np.linalg.norm(roots - skull.above(outward, 0), axis=-1, keepdims=True)
    sideways = unit(cross(outward, random.normal(size=roots.shape))) * (0.006 + size)
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(0, 1, 64))
    alpha = _ringlets(random, 64, 130, 6) * smoothstep(1, 0.5, np.hypot(x, y))
    sheer = Material(texture=texture(np.tile(0.72 * color, (64, 64, 1)), alpha), roughness=1, blend=True, layered=True)
    corners = np.stack(np.meshgrid([0.0, 1], [0.0, 1]), -1)
    cards = []
    for root, normal, up, side in zip(roots, outward, outward * size, sideways, strict=True):
        points = root + (1.3 * corners[..., 1:] - 0.3) * up + (2 * corners[..., :1] - 1) * side
        cards.append(sheet("locks", points, "skullbase", sheer, uvs=corners, normals=np.tile(normal, (4, 1))))
    # Both faces are lit as the mass is, which a double-sided material's back would not be.
    fuzz = joined(cards)
    return Hairdo(
        [
            replace(mass, shade=(0.8, 0.8, 0.8)),
            joined([fuzz, replace(fuzz, triangles=fuzz.triangles[:, ::-1], uvs=np.flip(np.asarray(fuzz.uvs), 1))]),
        ]
    )


def _ringlets(random: np.random.Generator, size: int, count: int, radius: float) -> Floats:
    """A square of tiny arcs, from 0 between them to 1."""
    picture = Image.new("L", (2 * size, 2 * size))
    draw = ImageDraw.Draw(picture)
    for x, y, scale, start, ink in random.random((count, 5)).tolist():
        x, y, half = 2 * size * x, 2 * size * y, radius * (1 + scale)
        draw.arc((x - half, y - half, x + half, y + half), 360 * start, 360 * start + 250, int(130 + 125 * ink), 3)
    return np.asarray(np.asarray(picture.reduce(2)) / 255)
