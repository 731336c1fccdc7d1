"""Going after a target that moves, as if on a leash."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.band import SPACING
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import along, norm, sample, yaw_of
from ecakit_motor._ways.paths import Route, path_to, rounded
from ecakit_motor._ways.seek import Target, stops

_TUG = 0.6  # Meters that the target moves before the way to it is found again.
_ROUNDING = 0.35  # Meters.
_SLACK = 0.15  # Meters of leash that are not worth a step.


def follow(ground: Ground, target: Target, trail: Floats, times: Floats, distance: float, most: float) -> Route:
    """The target is at `trail` (n, 2) at `times`. The way is at most `most` meters long."""
    marks = np.unique(np.append(np.unique(along(trail) // _TUG, return_index=True)[1], len(trail) - 1))
    pieces, notes, length = [ground.origin[None]], [], 0.0
    for center in trail[marks]:
        moved, here = target._replace(outline=np.append(center, target.outline[2:]), front=None), pieces[-1][-1]
        if length >= most or f.distance(moved.outline, here) <= distance + _SLACK:
            continue
        try:
            local = ground.starting(here)
            pieces.append(path_to(local, *stops(local, moved, distance), f'"{target.name}"')[1:])
        except Refusal as refusal:
            if len(pieces) == 1 and norm(center - trail[-1]) == 0:
                raise
            notes = [refusal]
        else:
            notes, length = [], length + SPACING * len(pieces[-1])
            pieces = [piece for piece in pieces if len(piece)]
    points = rounded(np.vstack(pieces), ground, _ROUNDING)
    points = points[along(points) <= most]
    facing = yaw_of(trail[-1] - points[-1])
    return Route(points, facing, tuple(notes), _releases(points, target.outline, trail, times, distance))


def _releases(points: Floats, outline: Floats, trail: Floats, times: Floats, distance: float) -> Floats:
    """For each point, when the target has drawn far enough away from it."""
    ticks = np.arange(0, times[-1] + SPACING, SPACING)
    shifts = sample(trail, times, ticks) - outline[:2]
    releases, tick = np.zeros(len(points)), 0
    for index, point in enumerate(points[1:], 1):
        if f.distance(outline, point - shifts[tick]) < distance - SPACING:
            gaps = f.distance(outline, point - shifts[tick:])
            tick += int((gaps >= min(distance, float(gaps.max())) - SPACING).argmax())
        releases[index] = ticks[tick]
    return releases
