"""Straight hair: its textures and gloss, and the mass and locks that are combed over a surface.

On each side of a parting, `across` runs from the strand that frames the face (0) to the one down the back of the
head (1), and `along` from the parting (0) to the ends (1).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._human._painting import noise, texture
from ecakit_avatar._human._part import Part, joined, sheet
from ecakit_avatar._human._scalp import Skull
from ecakit_avatar._looks_settings import Color
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, unit

Comb = Callable[[int, Floats, Floats, Floats | float], Floats]
"""From a side, `across` (n,) or (along, n), `along` and a lift in meters, to points (along, n, 3) on the hair."""

_LOCKS = 30
_LOCK_STYLES = 4
SPARSE = _LOCK_STYLES - 1

# The lightest strand, as a multiple of the hair's sRGB color. Vertex colors can only darken it.
LIGHTEST = 1.7

# The gloss is painted on, because the round highlight that engines give makes hair look like plastic.
ROUGHNESS = 0.95


class Strands:
    """Makes the opaque mass and the sheer cards of one head of hair."""

    def __init__(self, skull: Skull, color: Color) -> None:
        self.skull, self.random = skull, np.random.default_rng(4)
        lightest = np.multiply(color, min(LIGHTEST, 1.05 / max(*color, 0.1)))
        # Pale hair has less room above its color, so its shadows must be shallower.
        self._depth = np.log(lightest.max().clip(0.1) / max(*color, 0.1)).clip(0.3) / np.log(LIGHTEST)
        self.solid = Material(
            texture=texture(_strands(lightest, self.random, (128, 512))), roughness=ROUGHNESS, double_sided=True
        )
        self.sheer = Material(
            texture=_lock_texture(lightest, self.random),
            roughness=ROUGHNESS,
            blend=True,
            layered=True,
            double_sided=True,
        )

    def mass(self, comb: Comb, side: int, along: Floats) -> Part:
        across = np.linspace(0, 1, 22) ** 1.25
        points, uvs = comb(side, across, along, 0)[:, ::side], np.stack(np.meshgrid(across, along), -1)[:, ::side]
        return sheet("hair", points, "skullbase", self.solid, uvs=uvs, colors=0.75 * sheen(self.skull, points, along))

    def locks(self, comb: Comb, crowding: float) -> list[Part]:
        """Cards over both sides, the inner ones first. The higher `crowding` is over 1, the more lie near the face."""
        heights = self.random.random(2 * _LOCKS)
        return [
            self._lock(comb, 1 - 2 * int(number % 2), heights[number], int(number // 2), crowding)
            for number in np.argsort(heights)
        ]

    def parts(self, mass: list[Part], cards: list[Part]) -> list[Part]:
        """Cards are blended in the order that they come in."""
        whole = [replace(joined(mass), shade=(0.8, 0.8, 0.8)), joined(cards)]
        return [replace(part, colors=np.asarray(part.colors) ** self._depth) for part in whole]

    def _lock(self, comb: Comb, side: int, height: float, number: int, crowding: float) -> Part:
        """The `number`th card from the face. `height` is its place in the pile, from 0 to 1."""
        random = self.random
        middle = 1.02 * ((number + random.random()) / _LOCKS) ** crowding - 0.012
        start = 0.0 if number % 3 else random.uniform(0, 0.3)
        parts = np.linspace(0, 1, 13)
        along = start + (random.uniform(0.8, 1) - start) * parts**1.3
        wander = random.normal(0, 0.028) * np.sin(np.pi * parts * random.uniform(0.7, 1.6))
        across = (middle + wander.clip(-0.015 - middle / 2))[:, None] + np.array([-1, 0, 1]) * random.uniform(
            0.024, 0.042
        )
        lift = 0.0012 + np.outer(np.sin(np.pi * parts).clip(0) ** 0.7 * (0.0006 + 0.0028 * height**2), [0.6, 1, 0.6])
        points = comb(side, across, along, lift)
        colors = sheen(self.skull, points + np.array([0, random.normal(0, 0.006), 0]), along) * (0.62 + 0.38 * height)
        return card(points[:, ::side], self.sheer, number, colors[:, ::side])

    def wisp(self, comb: Comb, side: int, number: int) -> Part:
        """A few hairs that sag below the strand that frames the face, and soften its edge."""
        parts = np.linspace(0, 1, 12)
        along = 0.01 + (0.55 + 0.1 * number) * parts
        sag = (0.03 - 0.011 * number) * np.sin(np.pi * parts ** (0.7 + 0.2 * number))
        points = comb(side, np.array([-0.022, 0.022]) - sag[:, None], along, 0.0012)[:, ::side]
        return card(points, self.sheer, SPARSE, np.full(points.shape, 0.4))


def sheen(skull: Skull, points: Floats, along: Floats) -> Floats:
    """Vertex colors (along, n, 3): dark roots, and the band of gloss that a light above lays across the strands."""
    height = unit(points - skull.center)[..., 1]
    gloss = np.exp(-(((height - 0.62) / 0.15) ** 2))
    light = (0.38 + 0.08 * height + 0.54 * gloss) * (0.55 + 0.45 * smoothstep(0, 0.12, along))[:, None]
    return np.repeat(light[..., None], 3, -1)


def card(points: Floats, material: Material, style: int, colors: Floats) -> Part:
    u, v = np.meshgrid(np.linspace(0, 1, points.shape[1]), np.linspace(0, 1, len(points)))
    return sheet(
        "locks",
        points,
        "skullbase",
        material,
        uvs=np.stack([(style % _LOCK_STYLES + u) / _LOCK_STYLES, v], -1),
        colors=colors,
    )


def _strands(color: Floats, random: np.random.Generator, shape: tuple[int, int]) -> Floats:
    light = 0.8 + sum(
        depth * noise(random, cells, shape) for cells, depth in (((3, 40), 0.08), ((5, 130), 0.1), ((7, 330), 0.1))
    )
    return np.asarray(color * np.asarray(light)[..., None])


def _lock_texture(color: Floats, random: np.random.Generator) -> NDArray[np.uint8]:
    """Locks side by side, roots at the top: dense in the middle, and thinning to single hairs at the edges and tips.

    The last is sparse throughout.
    """
    shape = (128, 512)
    along, across = np.meshgrid(
        np.linspace(0, 1, shape[0]), np.arange(shape[1]) * _LOCK_STYLES / shape[1] % 1, indexing="ij"
    )
    density = np.sin(np.pi * across) * smoothstep(0.98, 0.6, along) ** 0.6 * smoothstep(0.005, 0.07, along)
    hairs = 0.6 * noise(random, (4, 150), shape) + 0.4 * noise(random, (3, 40), shape)
    density[:, -shape[1] // _LOCK_STYLES :] *= 0.6
    alpha = smoothstep(0.15, 0.95, density + 0.55 * hairs) * smoothstep(0, 0.2, density)
    light = 0.86 + 0.16 * hairs + 0.08 * noise(random, (5, 60), shape)
    return texture(color * light[..., None], alpha)
