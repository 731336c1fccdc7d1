"""Hair that falls from a side parting: a bob to the jaw, or long hair behind the shoulders."""

from dataclasses import replace
from functools import partial

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import spline
from ecakit_avatar._human._part import Part, sheet
from ecakit_avatar._human._scalp import Skull, directions
from ecakit_avatar._human._strands import SPARSE, Comb, Strands, card, sheen
from ecakit_avatar._human._swinging import Hairdo, swinging
from ecakit_avatar._surface import smoothstep
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, cross, unit

# For each side, the curves that the hair is combed between, from the parting to where it leaves the skull.
_BEHIND = ((180, 58), (180, 42), (180, 25), (180, 8), (180, -8))
_GUIDES = {
    -1: (
        ((-15, 32), (7, 29), (32, 20), (50, 6), (58, -9)),
        ((-19, 49), (14, 47), (48, 35), (70, 14), (80, -8)),
        ((-42, 74), (35, 73), (82, 50), (102, 20), (108, -8)),
        ((190, 74), (156, 66), (145, 44), (143, 18), (143, -8)),
        _BEHIND,
    ),
    1: (
        ((15, 32), (28, 29), (43, 20), (55, 6), (61, -9)),
        ((19, 49), (40, 44), (61, 31), (76, 12), (82, -8)),
        ((42, 74), (76, 64), (96, 43), (106, 18), (109, -8)),
        ((170, 74), (152, 61), (146, 40), (144, 16), (144, -8)),
        _BEHIND,
    ),
}

# Rows of the surface on the skull and below it, and its strands.
_LYING, _FALLING, _STRANDS = 14, 12, 33

# Meters that the hair stands off the scalp and off the clothes, and that long hair reaches below the shoulders.
_VOLUME = 0.014
_OFF_THE_BACK = 0.026
_BELOW_SHOULDERS = 0.12

# How much the ends of long hair follow the chest, and not their spring bones.
_FRICTION = 0.65


def loose_hair(figure: Figure, skull: Skull) -> Hairdo:
    strands = Strands(skull, figure.looks.hair)
    grids = {side: _draped(figure, skull, side) for side in _GUIDES}
    comb = partial(_combed, grids)
    mass = [strands.mass(comb, side, 0.95 * np.linspace(0, 1, 22) ** 1.25) for side in grids]
    mass += [_underside(strands, grids[side], side) for side in grids]
    cards = [_tip(strands, comb, side, number) for side in grids for number in range(20)]
    cards += strands.locks(comb, 1.2) + [strands.wisp(comb, side, number) for side in grids for number in range(2)]
    long = figure.looks.hairstyle == "long"
    rows = np.linspace(_LYING - 1, _LYING + _FALLING - 1, 4 if long else 3).astype(int)
    chains = np.array([grids[side][rows, strand] for side, strand in ((1, 6), (1, 19), (1, -1), (-1, 19), (-1, 6))])
    hairdo = swinging(figure, skull, strands.parts(mass, cards), chains, radius=0.012, stiffness=1.0 if long else 1.8)
    return replace(hairdo, parts=[_resting(figure, part) for part in hairdo.parts]) if long else hairdo


def _resting(figure: Figure, part: Part) -> Part:
    """Hair that lies on the back mostly stays there when the head turns."""
    neck = figure.bind.place("vc4")[1]
    share = _FRICTION * smoothstep(neck + 0.09, neck - 0.1, part.positions[:, 1])
    weights = part.weights * (1 - share[:, None])
    weights[:, JOINT_INDEX["vt6"]] += share
    return replace(part, weights=weights)


def _draped(figure: Figure, skull: Skull, side: int) -> Floats:
    """Points (along, across, 3) on one side's hair."""
    across, along = np.linspace(0, 1, _STRANDS), np.linspace(0, 1, _LYING)[:, None]
    ways = spline(spline(directions(_GUIDES[side], side), across).swapaxes(0, 1), along[:, 0])
    crown = smoothstep(0.6, 1, across)
    rise = 1 - (1 - 0.5 * crown) * np.exp(-along / 0.12)
    lying = skull.above(ways, 0.0012 + _VOLUME * rise * (1 - 0.7 * np.exp(-across / 0.08)))
    fall = np.linspace(0, 1, _FALLING + 1)[1:, None]
    x, top, z = (lying[-1] - skull.center).T
    chin = figure.moved((0, 0.615, 0.135))[1] - skull.center[1]
    if figure.looks.hairstyle == "bob":
        # It swells a little, curls under at the ends, and is shorter at the nape.
        y = top + (chin + 0.002 + 0.016 * across - top) * fall
        swell = 1 + 0.1 * fall - 0.26 * fall**3
        x, z = x * swell, z * (swell + (1 - swell) * (z > 0))
    else:
        shoulder = figure.bind.place("l_shoulder")[1] - skull.center[1]
        y = top + (shoulder - _BELOW_SHOULDERS * figure.size * (0.7 + 0.3 * across**0.5) - top) * fall
        swept = smoothstep(chin + 0.07, shoulder + 0.04 * figure.size, y)
        x = x + (side * 0.1 * (1 - across) - x) * swept * (1 - 0.2 * fall**3)
        z = z + (_back(figure, np.stack([x, y], -1) + skull.center[:2]) - skull.center[2] - z) * swept
    falling = skull.center + np.stack([x, y, z], -1)
    grid = np.vstack([lying, falling])
    for _ in range(3):
        grid[_LYING - 2 : -1] = (grid[_LYING - 3 : -2] + 2 * grid[_LYING - 2 : -1] + grid[_LYING - 1 :]) / 4
    return grid


def _back(figure: Figure, places: Floats) -> Floats:
    """The z (rows, strands) at which hair that passes these x and y (rows, strands, 2) hangs clear of the back."""
    body = figure.positions[figure.data.vertices("helper-tights")]
    body = body[(np.abs(body[:, 0]) < 0.14) & (body[:, 1] > places[..., 1].min() - 0.05)]
    apart = ((places[..., None, :] - body[:, :2]) ** 2).sum(-1)
    return np.asarray(np.minimum.accumulate((body[:, 2] + 5 * apart).min(-1)) - _OFF_THE_BACK)


def _combed(grids: dict[int, Floats], side: int, across: Floats, along: Floats, lift: Floats | float) -> Floats:
    grid = grids[side]
    across = np.broadcast_to(across, (len(along), across.shape[-1]))
    normals = side * unit(cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1)))
    rows = spline(np.concatenate([grid, normals], -1), along)
    found = np.array([spline(row, parts) for row, parts in zip(rows, across, strict=True)])
    # Hair gathers into locks as it falls.
    locks = (np.sin(across * 37 + side) + np.sin(across * 23 - 2 * along[:, None])) * smoothstep(1, 0.85, across)
    return np.asarray(found[..., :3] + found[..., 3:] * (lift + 0.002 * along[:, None] * locks)[..., None])


def _underside(strands: Strands, grid: Floats, side: int) -> Part:
    """The shadowed hair that is seen from the front, between the neck and the outer layer."""
    points = grid[_LYING - 2 : -1 : 2, 1::3].copy()
    points[:, -1] = grid[_LYING - 2 : -1 : 2, -1]
    inward = unit((strands.skull.center - points) * [1, 0, 1])
    points = (points + 0.007 * inward)[:, ::-side]
    uvs = np.stack(np.meshgrid(*(np.linspace(0, 1, count) for count in points.shape[1::-1])), -1)
    return sheet("hair", points, "skullbase", strands.solid, uvs=uvs, colors=np.full(points.shape, 0.2))


def _tip(strands: Strands, comb: Comb, side: int, number: int) -> Part:
    """A card that hangs past the opaque hair, and frays its hem."""
    along = np.linspace(0.78, strands.random.uniform(1.0, 1.06), 5)
    points = comb(side, number / 19.5 + np.array([-0.035, 0.045]), along, 0.0015)[:, ::side]
    return card(
        points, strands.sheer, number % SPARSE, sheen(strands.skull, points, along) * strands.random.uniform(0.6, 0.85)
    )
