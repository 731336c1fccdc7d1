"""The way that a character takes."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ecakit_core.behavior import Locomotion
from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.outlook import Outlook


class Route(NamedTuple):
    """`points` (n, 2) are the world's x and z, about 5 cm apart, from where the character stands.

    `facing` is the yaw to turn to at the end. `times` (n,) are the earliest seconds from the start at which to be at
    each point: a route has them when it follows someone, or waits for someone to pass.
    """

    points: Floats
    facing: float | None = None
    notes: tuple[Refusal, ...] = ()
    times: Floats | None = None


def find_route(locomotion: Locomotion, outlook: Outlook, speed: float, seconds: float | None) -> Route:
    name, situation = outlook.identify(locomotion.target), outlook.glance()
    place = outlook.spot().to_world(outlook.locate(name))[::2]
    if name not in situation.things and name not in situation.spots:
        return route_to(place, outlook, speed)
    way = place - outlook.spot().stance[:2]
    goal = place - way * min(1, (locomotion.distance or 0.8) / max(float(np.hypot(*way)), 1e-9))
    return route_to(goal, outlook, speed)._replace(facing=float(np.arctan2(*way)))


def route_to(goal: Floats, outlook: Outlook, speed: float, *, touching: Collection[str] = ()) -> Route:
    start = outlook.spot().stance[:2]
    return Route(np.linspace(start, goal, 1 + int(np.ceil(np.hypot(*(goal - start)) / 0.05))))
