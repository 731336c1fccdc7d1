"""Getting away from a target."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import heading, norm, yaw_of
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.paths import Route, check_distance, path_to

_BEARINGS = 36
_SHARES = np.linspace(1, 0.07, 14)  # Of the distance, for one who is shut in.
_EAGER = 30.0  # Meters that one runs to get a meter farther away.
_FAN = np.radians([-80, -40, 0, 40, 80])  # The ways on from a place, from straight away.
_ONWARD = np.arange(0.3, 3.1, 0.3)  # Meters along each.
_TRAPPED = 25.0  # Meters that one runs to avoid a place with no way on.
_BERTH = 1.5  # Meters that are kept from the threat if it has to be passed.


def flee(ground: Ground, name: str, threat: Floats, distance: float, yaw: float) -> Route:
    """Until `distance` from the `threat` (2,). With the threat underfoot, any way will do, and `yaw` is ahead."""
    check_distance(distance, f'get away from "{name}"')
    gap = float(norm(ground.origin - threat))
    if gap >= distance - 1e-3:
        return Route(ground.origin[None])
    yaws = (yaw_of(ground.origin - threat) if gap > 1e-3 else yaw) + np.arange(_BEARINGS) * 2 * np.pi / _BEARINGS
    radii = gap + (distance - gap) * _SHARES
    places, yaws = (threat + radii[:, None, None] * heading(yaws)).reshape(-1, 2), np.tile(yaws, len(radii))
    free = ground.room(places) >= 0
    places, yaws = places[free], yaws[free]
    rays = places[:, None, None] + heading(yaws[:, None] + _FAN)[:, :, None] * _ONWARD[:, None]
    open_ = np.logical_and.accumulate(ground.room(rays) >= 0, -1).mean(-1)
    # One good way on is enough, though more are better.
    penalties = _TRAPPED * (1 - open_.max(1)) + 2 * (1 - open_.mean(1)) + _EAGER * (distance - norm(places - threat))
    places = np.vstack([places, ground.origin])
    penalties = np.append(penalties, _TRAPPED + _EAGER * (distance - gap))
    for berth in (min(gap, _BERTH), 0):
        wary = ground.plus([name], f.disc(threat, berth)[None]) if berth else ground
        points = path_to(wary, places, penalties, f'get away from "{name}"')
        if (reached := float(norm(points[-1] - threat))) > distance - 1e-3:
            return Route(points)
    return Route(points, notes=(Refusal(f'gets only {reached:.1f} m away from "{name}": there is no way farther'),))
