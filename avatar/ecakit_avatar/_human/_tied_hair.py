"""Hair that is parted on one side and swept back, into a bun or a ponytail."""

from dataclasses import replace
from functools import partial

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import spline
from ecakit_avatar._human._part import Part, opaque, sheet
from ecakit_avatar._human._scalp import Skull, directions
from ecakit_avatar._human._strands import SPARSE, Strands, card
from ecakit_avatar._human._swinging import Hairdo, swinging
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, cross, unit

# For each side, the curves that the hair is combed between, as directions from the middle of the skull.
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


# How the guides end instead, to meet higher up in a ponytail.
_TO_PONYTAIL = (
    ((116, -21), (158, -42), (180, -4)),
    ((125, -4), (157, -12), (180, 2)),
    ((143, 15), (163, 8), (180, 5)),
    ((164, 19), (173, 12), (180, 7)),
    ((181, 9), (181, 8), (180, 7)),
)

# From the tie to the tip: meters behind and above the tie, and the tail's radius.
_TAIL = (
    (-0.012, -0.002, 0.02),
    (0.012, 0.004, 0.012),
    (0.04, 0.0, 0.022),
    (0.06, -0.04, 0.028),
    (0.06, -0.09, 0.026),
    (0.052, -0.14, 0.018),
    (0.052, -0.195, 0.002),
)


def tied_hair(figure: Figure, skull: Skull) -> Hairdo:
    strands, ponytail = Strands(skull, figure.looks.hair), figure.looks.hairstyle == "ponytail"
    guides = {side: np.array(curves, float) for side, curves in _GUIDES.items()}
    if ponytail:
        for curves in guides.values():
            curves[:, -3:] = _TO_PONYTAIL
    comb = partial(_combed, skull, guides)
    mass = [strands.mass(comb, side, np.linspace(0, 1, 18) ** 1.3) for side in guides]
    cards = strands.locks(comb, 1.6) + [strands.wisp(comb, side, number) for side in guides for number in range(3)]
    cards += [_tendril(skull, side, number, strands.sheer) for side in guides for number in range(2)]
    if not ponytail:
        return Hairdo(strands.parts([*mass, _bun(skull, strands.solid)], cards))
    line, tail, loose, tie = _ponytail(figure, strands)
    hairdo = swinging(figure, skull, [tail, *loose], line[None, [3, 7, 11, 15]], radius=0.02, stiffness=0.8)
    return replace(hairdo, parts=[*strands.parts([*mass, hairdo.parts[0]], cards + hairdo.parts[1:]), tie])


def _ponytail(figure: Figure, strands: Strands) -> tuple[Floats, Part, list[Part], Part]:
    """Its middle line, its core, the locks around that, and the elastic band."""
    random, root = strands.random, strands.skull.above(directions((180, 5), 1), 0.004)

    def tube(parts: Floats, angles: Floats, scale: Floats | float, lift: Floats | float) -> Floats:
        behind, above, radius = spline(_TAIL, parts).T
        line = root + np.stack([0 * above, above, -behind], -1)
        left = np.array([1.0, 0, 0])
        outward = unit(cross(left, np.gradient(line, axis=0)))
        spokes = np.cos(angles)[..., None] * outward[:, None] + np.sin(angles)[..., None] * left
        return np.asarray(line[:, None] + spokes * (radius[:, None] * scale + lift)[..., None])

    def gloss(parts: Floats, columns: int) -> Floats:
        return np.tile((0.36 + 0.45 * np.exp(-(((parts - 0.4) / 0.12) ** 2)))[:, None, None], (1, columns, 3))

    parts, around = np.linspace(0, 1, 16), np.linspace(0, -2 * np.pi, 13)
    uvs = np.stack(np.meshgrid(np.linspace(0.1, 0.7, 13), parts), -1)
    points = tube(parts, around, 1 + 0.1 * np.cos(4 * around), 0)
    core = sheet("hair", points, "skullbase", strands.solid, uvs=uvs, colors=0.8 * gloss(parts, 13))
    locks = []
    for number, height in enumerate(np.sort(random.random(18))):
        along = np.linspace(0.18, random.uniform(0.95, 1.12), 11)
        angles = 2.4 * number + np.array([0.4, 0, -0.4]) + random.normal(0, 0.4) * along[:, None]
        points = tube(along, angles, 1.08, (0.001 + 0.016 * height * (along - 0.18) ** 1.5)[:, None])
        locks.append(card(points, strands.sheer, number, gloss(along, 3) * (0.7 + 0.3 * height)))
    points = tube(np.linspace(0.13, 0.2, 4), around, 1, np.array([[0], [0.004], [0.004], [0]]))
    tie = sheet("hair_tie", points, "skullbase", Material(opaque(figure.looks.top_color), roughness=0.9))
    return tube(parts, around[:1], 0, 0)[:, 0], core, locks, tie


def _combed(
    skull: Skull, guides: dict[int, Floats], side: int, across: Floats, along: Floats, lift: Floats | float
) -> Floats:
    """Points (along, across, 3) on one side's hair, raised by `lift`. `across` is (n,), or (along, n) to wander."""
    across = np.broadcast_to(across, (len(along), across.shape[-1]))
    rows = spline(directions(guides[side], side).swapaxes(0, 1), along)
    ways = np.array([spline(row, parts) for row, parts in zip(rows, across, strict=True)])
    along = along[:, None]
    # Hair springs steeply from the parting, except at the crown, where the two sides are one mass.
    crown = smoothstep(0.6, 1, across)
    rise = 1 - (1 - 0.5 * crown) * np.exp(-along / 0.075)
    fullness = (_VOLUME[side] + crown * (_VOLUME[1] - _VOLUME[side])) * (1 - 0.8 * np.exp(-across.clip(0) / 0.075))
    waves = 1 + 0.1 * (np.sin(across * 37 + along * 3) + np.sin(across * 23 - along * 4 + side)) * (1 - crown)
    return skull.above(ways, 0.0012 + fullness * rise * waves * (1 - 0.55 * smoothstep(0.6, 1, along)) + lift)


def _tendril(skull: Skull, side: int, number: int, material: Material) -> Part:
    """A lock that has slipped out at the temple and hangs beside the cheek."""
    root = skull.above(directions([(36, 26), (50, 13), (59, -3)], side), np.array([0.003, 0.006, 0.006]))
    fall = np.array([[0.001, -0.02, -0.002], [-0.002, -0.04, 0.0], [-0.009, -0.06, 0.003]])
    parts = np.linspace(0, 1, 12)
    line = spline(np.vstack([root, root[-1] + fall * [side, 1 - 0.2 * number, 1]]), parts)
    line += number * np.outer(np.sin(2 * parts), [0.003 * side, 0, -0.005])
    width = unit(cross(np.gradient(line, axis=0), np.array([0.7 * side, 0, 0.7]))) * 0.0055 * (1 - parts**3)[:, None]
    points = line[:, None] + width[:, None] * np.array([[1], [-1]])
    return card(points, material, SPARSE, np.full(points.shape, 0.5))


def _bun(skull: Skull, material: Material) -> Part:
    """A twisted rope of hair, coiled from the outside inward."""
    outward = directions((180, -12), 1)
    right = np.array([1.0, 0, 0])
    up = cross(right, outward)
    parts = np.linspace(0, 1, 36)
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
    around = np.linspace(0, 2 * np.pi, 9)[:, None] + 7 * parts[:, None, None]
    normals = np.cos(around) * sideways[:, None] + np.sin(around) * outward
    points = line[:, None] + thickness[:, None] * normals
    uvs = np.stack(np.meshgrid(np.linspace(0.2, 0.65, 9), parts), -1)
    colors = np.repeat(0.45 + 0.3 * smoothstep(0.2, 0.9, normals[..., 1:2]), 3, -1)
    return sheet("hair", points, "skullbase", material, uvs=uvs, colors=colors)
