"""Hair, parted on one side and swept back into a bun: an opaque mass, with loose locks as cards over it.

Each side of the parting is a surface combed between a few guide curves. On it `across` runs from the strand that
frames the face (0) to the one down the back of the head (1), and `along` from the parting (0) to the bun (1).
"""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import carried, spline
from ecakit_avatar._human._painting import noise, texture
from ecakit_avatar._human._part import Part, joined, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, cross, unit

# The middle of the base mesh's skull. Directions from it are (degrees around from the nose, degrees up).
_CENTER = np.array([0, 0.745, 0.045])

# The hairline's height on the base mesh, by degrees around the head.
_HAIRLINE = (
    (0, 0.799),
    (25, 0.797),
    (45, 0.782),
    (58, 0.757),
    (70, 0.733),
    (78, 0.722),
    (86, 0.734),
    (104, 0.728),
    (120, 0.703),
    (142, 0.684),
    (180, 0.678),
)

_DOWN_THE_BACK = ((180, 58), (181, 47), (181, 36), (181, 25), (181, 14), (181, 3), (181, -8), (180, -18))
_GUIDES = {
    -1: (
        ((-15, 33), (5, 29), (30, 20), (54, 4), (80, -7), (110, -17), (140, -36), (178, -36)),
        ((-19, 49), (12, 46), (44, 34), (70, 20), (96, 9), (123, -2), (150, -17), (179, -25)),
        ((-42, 74), (30, 72), (74, 54), (100, 37), (122, 22), (143, 7), (163, -8), (180, -22)),
        ((190, 74), (152, 70), (143, 56), (147, 41), (155, 26), (164, 11), (173, -5), (180, -20)),
        _DOWN_THE_BACK,
    ),
    1: (
        ((15, 33), (29, 30), (46, 21), (61, 5), (82, -6), (111, -17), (140, -36), (178, -36)),
        ((19, 49), (39, 45), (59, 34), (79, 21), (100, 9), (125, -2), (150, -17), (179, -25)),
        ((42, 74), (74, 65), (94, 51), (110, 36), (126, 21), (144, 7), (163, -8), (180, -22)),
        ((170, 74), (152, 65), (149, 53), (152, 39), (158, 25), (165, 10), (173, -5), (180, -20)),
        _DOWN_THE_BACK,
    ),
}

# Meters that the hair stands off the scalp at its fullest, on the heavy and the light side.
_VOLUME = {-1: 0.0145, 1: 0.011}

_LOCKS = 44
_LOCK_STYLES = 4

# The lightest strand, as a multiple of the hair's sRGB color. Vertex colors can only darken it.
_LIGHTEST = 1.7

# The gloss is painted on, because the round highlight that engines give makes hair look like plastic.
_ROUGHNESS = 0.95


def above_hairline(base: Floats) -> Floats:
    """The height (...) in meters of points (..., 3) on the base mesh above the hairline."""
    around = np.degrees(np.arctan2(np.abs(base[..., 0]), base[..., 2] - _CENTER[2]))
    return np.asarray(base[..., 1] - np.interp(around, *np.array(_HAIRLINE).T))


def hair_parts(figure: Figure) -> list[Part]:
    skull, random = _Skull(figure), np.random.default_rng(4)
    color = np.array(figure.looks.hair) * _LIGHTEST
    solid = Material(texture=_mass_texture(color, random), roughness=_ROUGHNESS, double_sided=True)
    sheer = Material(texture=_lock_texture(color, random), roughness=_ROUGHNESS, blend=True, double_sided=True)
    mass, locks = [_bun(skull, solid)], []
    for side in _GUIDES:
        across, along = np.linspace(0, 1, 26) ** 1.25, np.linspace(0, 1, 20) ** 1.3
        points = _combed(skull, side, across, along, 0)
        uvs = np.stack(np.meshgrid(across, along), -1)
        mass.append(
            sheet(
                "hair",
                points[:, ::side],
                "skullbase",
                solid,
                uvs=uvs[:, ::side],
                colors=0.75 * _sheen(skull, points, along)[:, ::side],
            )
        )
        locks += [
            (lift, _lock(skull, side, lift, number, sheer, random)) for number, lift in enumerate(random.random(_LOCKS))
        ]
    # Cards are blended in the order that they come in, so the inner ones go first.
    cards = [card for _, card in sorted(locks, key=lambda lock: lock[0])]
    cards += [_wisp(skull, side, number, sheer) for side in _GUIDES for number in range(3)]
    cards += [_tendril(skull, side, number, sheer) for side in _GUIDES for number in range(2)]
    return [replace(joined(mass), shade=(0.8, 0.8, 0.8)), joined(cards)]


class _Skull:
    """A smooth surface through the scalp, which goes on over the ears."""

    _POWERS = np.array([powers for powers in product((0, 2, 4), range(6), range(2)) if sum(powers) <= 5])

    def __init__(self, figure: Figure) -> None:
        data = figure.data
        corners = data.quads["body"].ravel()
        ears = corners[data.mask("ears", data.uvs[data.uv_quads["body"].ravel()]) > 0.02]
        outside = np.linalg.norm(data.positions[corners] - _CENTER, axis=-1) > 0.066
        base = data.positions[corners]
        near = (above_hairline(base) > -0.04) & ((base[:, 2] < 0.11) | (base[:, 1] > 0.755))
        scalp = np.setdiff1d(corners[near & outside], ears)
        self.center = carried(_CENTER, data.positions[scalp], figure.positions[scalp])
        spokes = figure.positions[scalp] - self.center
        self._factors = np.linalg.lstsq(self._terms(unit(spokes)), np.linalg.norm(spokes, axis=-1))[0]

    def above(self, directions: Floats, lift: Floats | float) -> Floats:
        """The points (..., 3) that are `lift` meters off the scalp in these directions from the center."""
        directions = unit(directions)
        return np.asarray(self.center + directions * (self._terms(directions) @ self._factors + lift)[..., None])

    def _terms(self, directions: Floats) -> Floats:
        return np.asarray((directions[..., None, :] ** self._POWERS).prod(-1))


def _directions(angles: ArrayLike, side: int) -> Floats:
    around, up = np.moveaxis(np.radians(angles), -1, 0)
    return np.stack([side * np.sin(around) * np.cos(up), np.sin(up), np.cos(around) * np.cos(up)], -1)


def _combed(skull: _Skull, side: int, across: Floats, along: Floats, lift: Floats | float) -> Floats:
    """Points (along, across, 3) on one side's hair, raised by `lift`. `across` is (n,), or (along, n) to wander."""
    across = np.broadcast_to(across, (len(along), across.shape[-1]))
    guides = spline(_directions(_GUIDES[side], side).swapaxes(0, 1), along)
    directions = np.array([spline(row, parts) for row, parts in zip(guides, across, strict=True)])
    along = along[:, None]
    # Hair springs steeply from the parting, except at the crown, where the two sides are one mass.
    crown = smoothstep(0.6, 1, across)
    rise = 1 - (1 - 0.5 * crown) * np.exp(-along / 0.075)
    fullness = (_VOLUME[side] + crown * (_VOLUME[1] - _VOLUME[side])) * (1 - 0.8 * np.exp(-across.clip(0) / 0.075))
    waves = 1 + 0.1 * (np.sin(across * 37 + along * 3) + np.sin(across * 23 - along * 4 + side)) * (1 - crown)
    return skull.above(directions, 0.0012 + fullness * rise * waves * (1 - 0.55 * smoothstep(0.6, 1, along)) + lift)


def _sheen(skull: _Skull, points: Floats, along: Floats) -> Floats:
    """Vertex colors (along, n, 3): dark roots, and the band of gloss that a light above lays across the strands."""
    height = unit(points - skull.center)[..., 1]
    gloss = np.exp(-(((height - 0.62) / 0.15) ** 2))
    light = (0.38 + 0.08 * height + 0.54 * gloss) * (0.55 + 0.45 * smoothstep(0, 0.12, along))[:, None]
    return np.repeat(light[..., None], 3, -1)


def _lock(
    skull: _Skull, side: int, height: float, number: int, material: Material, random: np.random.Generator
) -> Part:
    """One card, the `number`th from the face. `height` is its place in the pile, from 0 to 1."""
    middle = 1.02 * ((number + random.random()) / _LOCKS) ** 1.6 - 0.012
    start = 0.0 if number % 3 else random.uniform(0, 0.3)
    parts = np.linspace(0, 1, 15)
    along = start + (random.uniform(0.8, 1) - start) * parts**1.3
    wander = random.normal(0, 0.028) * np.sin(np.pi * parts * random.uniform(0.7, 1.6))
    across = (middle + wander.clip(-0.015 - middle / 2))[:, None] + np.array([-1, 0, 1]) * random.uniform(0.022, 0.04)
    lift = 0.0008 + np.outer(np.sin(np.pi * parts) ** 0.7 * (0.0004 + 0.0028 * height**2), [0.6, 1, 0.6])
    points = _combed(skull, side, across, along, lift)
    colors = _sheen(skull, points + np.array([0, random.normal(0, 0.006), 0]), along) * (0.62 + 0.38 * height)
    return _card(points[:, ::side], material, number, colors[:, ::side])


def _tendril(skull: _Skull, side: int, number: int, material: Material) -> Part:
    """A lock that has slipped out at the temple and hangs beside the cheek."""
    root = skull.above(_directions([(36, 26), (50, 13), (59, -3)], side), np.array([0.003, 0.006, 0.006]))
    fall = np.array([[0.001, -0.02, -0.002], [-0.002, -0.04, 0.0], [-0.009, -0.06, 0.003]])
    parts = np.linspace(0, 1, 16)
    line = spline(np.vstack([root, root[-1] + fall * [side, 1 - 0.2 * number, 1]]), parts)
    line += number * np.outer(np.sin(2 * parts), [0.003 * side, 0, -0.005])
    width = unit(cross(np.gradient(line, axis=0), np.array([0.7 * side, 0, 0.7]))) * 0.0055 * (1 - parts**3)[:, None]
    points = line[:, None] + width[:, None] * np.array([[1], [-1]])
    return _card(points, material, _LOCK_STYLES - 1, np.full(points.shape, 0.5))


def _wisp(skull: _Skull, side: int, number: int, material: Material) -> Part:
    """A few hairs that sag below the strand that frames the face, and soften its edge."""
    parts = np.linspace(0, 1, 12)
    along = 0.01 + (0.55 + 0.1 * number) * parts
    sag = (0.03 - 0.011 * number) * np.sin(np.pi * parts ** (0.7 + 0.2 * number))
    points = _combed(skull, side, np.array([-0.022, 0.022]) - sag[:, None], along, 0.0012)[:, ::side]
    return _card(points, material, _LOCK_STYLES - 1, np.full(points.shape, 0.4))


def _card(points: Floats, material: Material, style: int, colors: Floats) -> Part:
    u, v = np.meshgrid(np.linspace(0, 1, points.shape[1]), np.linspace(0, 1, len(points)))
    return sheet(
        "locks",
        points,
        "skullbase",
        material,
        uvs=np.stack([(style % _LOCK_STYLES + u) / _LOCK_STYLES, v], -1),
        colors=colors,
    )


def _bun(skull: _Skull, material: Material) -> Part:
    """A twisted rope of hair, coiled from the outside inward."""
    outward = _directions((180, -16), 1)
    right = np.array([1.0, 0, 0])
    up = cross(right, outward)
    parts = np.linspace(0, 1, 44)
    angles = 2 * np.pi * 1.9 * parts[:, None]
    radius, height, thickness = spline(
        [
            (0.02, -0.008, 0.012),
            (0.024, 0.011, 0.02),
            (0.022, 0.019, 0.02),
            (0.013, 0.028, 0.018),
            (-0.008, 0.028, 0.015),
        ],
        parts,
    ).T[..., None]
    line = (
        skull.above(outward, 0.003) + radius * (1.1 * np.cos(angles) * right + np.sin(angles) * up) + height * outward
    )
    sideways = unit(cross(np.gradient(line, axis=0), outward))
    around = np.linspace(0, 2 * np.pi, 11)[:, None] + 7 * parts[:, None, None]
    normals = np.cos(around) * sideways[:, None] + np.sin(around) * outward
    points = line[:, None] + thickness[:, None] * normals
    uvs = np.stack(np.meshgrid(np.linspace(0.2, 0.65, 11), parts), -1)
    colors = np.repeat(0.45 + 0.3 * smoothstep(0.2, 0.9, normals[..., 1:2]), 3, -1)
    return sheet("hair", points, "skullbase", material, uvs=uvs, colors=colors)


def _strands(color: Floats, random: np.random.Generator, shape: tuple[int, int]) -> Floats:
    light = 0.8 + sum(
        depth * noise(random, cells, shape) for cells, depth in (((3, 40), 0.08), ((5, 130), 0.1), ((7, 330), 0.1))
    )
    return np.asarray(color * np.asarray(light)[..., None])


def _mass_texture(color: Floats, random: np.random.Generator) -> NDArray[np.uint8]:
    return texture(_strands(color, random, (128, 512)))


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
