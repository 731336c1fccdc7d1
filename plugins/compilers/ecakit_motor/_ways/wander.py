"""Strolling about."""

from functools import lru_cache

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.band import SPACING, relax
from ecakit_motor._ways.ground import COMFORT, Ground
from ecakit_motor._ways.lines import along, evenly, heading, norm, yaw_of
from ecakit_motor._ways.paths import Route, blocker_of, path_to
from ecakit_motor._ways.seek import Target, stops

_STEP = 0.1  # Meters.
_KEPT, _ARC = 4, 8  # Steps that are taken before choosing again, and in each of the two arcs that are looked along.
_BENDS = np.array([0, 0.2, -0.2, 0.45, -0.45, 0.8, -0.8, 1.3, -1.3, 1.9, -1.9, 2.6, -2.6])  # Radians a meter.
_WHIM = 0.55  # Radians a meter: the spread of the bend that it would like.
_MEMORY = 0.85  # Of that bend, from one choice to the next.
_STEADY = 0.8  # The cost of changing the bend, beside that of not having the one it would like.
_CROWDED = 5.0  # The cost of having no room to spare all the way.
_BLOCKED = 300.0  # The cost of having no way at all.
_TURNS = np.radians([0, 45, -45, 90, -90, 135, -135, 180])  # On the spot: at the start, and in a dead end.

_CURVES = np.repeat(np.stack(np.meshgrid(_BENDS, _BENDS[[0, 5, 6, 9, 10, 11, 12]]), -1).reshape(-1, 2), _ARC, 1)
_SWINGS = np.cumsum(_CURVES, 1) * _STEP


def wander(ground: Ground, target: Target, radius: float, length: float, yaw: float, seed: int) -> Route:
    """For `length` meters, within `radius` of the target. One who is farther away goes there first."""
    lead = ground.origin[None]
    if f.distance(target.outline, ground.origin) > radius:
        lead = path_to(ground, *stops(ground, target, 0.8 * radius), f'"{target.name}"')
        yaw = yaw_of(lead[-1] - lead[-2]) if len(lead) > 1 else yaw
        radius = max(radius, float(f.distance(target.outline, lead[-1])))
    rest = length - float(along(lead)[-1])
    stroll = _stroll(ground.starting(lead[-1]), tuple(target.outline.tolist()), radius, rest, yaw, seed)
    line = np.vstack([lead, stroll])
    points = relax(line, ground, taut=False) if len(lead) > 1 else evenly(line, SPACING)
    if blocker_of(points, ground.ending(points[-1])):
        points = evenly(line, SPACING)
    cramped = Refusal("there is no room to wander; give a greater distance, or move what is in the way")
    return Route(points[along(points) <= length + SPACING / 2], notes=(cramped,) * (len(stroll) * _STEP < rest))


@lru_cache(maxsize=32)
def _stroll(ground: Ground, outline: tuple[float, ...], radius: float, length: float, yaw: float, seed: int) -> Floats:
    """Each bit is the start of the best of many pairs of arcs. A longer stroll begins like a shorter one."""
    random, here, bend = np.random.default_rng(seed), ground.origin, 0.0
    whim, pieces = _WHIM * random.normal(), [np.zeros((0, 2))]
    while (len(pieces) - 1) * _KEPT * _STEP < length:
        whim = _MEMORY * whim + _WHIM * np.sqrt(1 - _MEMORY**2) * random.normal()
        taste = (_CURVES[:, 0] - whim) ** 2 + _STEADY * (_CURVES[:, 0] - bend) ** 2 + 0.4 * _CURVES[:, -1] ** 2
        for turns in (_TURNS[:1], _TURNS)[len(pieces) == 1 :]:
            yaws = yaw + turns[:, None, None] + _SWINGS
            arcs = here + _STEP * np.cumsum(heading(yaws - _CURVES * _STEP / 2), 2)
            room = np.minimum(ground.room(arcs), radius - f.distance(np.array(outline), arcs))
            free = np.logical_and.accumulate(room >= 0, -1)
            costs = taste + 0.5 * turns[:, None] ** 2 + _CROWDED * ((1 - room.clip(0) / COMFORT) ** 2).mean(-1)
            costs = np.where(free[..., _KEPT - 1], costs + _BLOCKED * (1 - free.mean(-1)), np.inf)
            if np.isfinite(costs.min()):
                break
        else:
            break
        best = np.unravel_index(costs.argmin(), costs.shape)
        pieces.append(arcs[best][:_KEPT])
        here, yaw, bend = pieces[-1][-1], yaws[best][_KEPT - 1], _CURVES[best[1], 0]
    return np.vstack(pieces)
