"""A path to the best of several places."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways.band import SPACING, relax
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import evenly
from ecakit_motor._ways.search import search

LONGEST = 500.0  # Meters: six minutes of walking. More is taken for a slip, such as millimeters for meters.
_LAST_RESORT = 0.25  # Meters of rounding for a line that cannot be pulled taut.
_DOUBLING = np.radians(115)  # A corner that is too sharp to be rounded.
_BRUSH = 0.015  # Meters of a walker's clearance that a path may use up.


class Route(NamedTuple):
    """`points` (n, 2) are the world's x and z, about 5 cm apart, from where the character stands.

    `facing` is the yaw to turn to at the end. `times` (n,) are the earliest seconds from the start at which to be at
    each point: a route has them when it follows someone, or waits for someone to pass.
    """

    points: Floats
    facing: float | None = None
    notes: tuple[Refusal, ...] = ()
    times: Floats | None = None


def path_to(ground: Ground, goals: Floats, penalties: Floats, what: str) -> Floats:
    """`penalties` say how many more meters one would walk to avoid each goal (m, 2). `what` names them all."""
    check_distance(float(norm(goals - ground.origin).min()), what)
    points, blocker = _path(ground, goals.tobytes(), penalties.tobytes())
    if blocker is not None:
        raise Refusal(f'there is no way to {what}: "{blocker}" blocks it; move that, or leave a wider gap')
    return points.copy()


def rounded(line: Floats, ground: Ground, meters: float) -> Floats:
    """A line that is clear of the obstacles, with its shape kept and its corners taken off."""
    return _rounded(line.tobytes(), ground.ending(line[-1]), meters).copy()


def check_distance(meters: float, what: str) -> None:
    if meters > LONGEST:
        raise Refusal(f"it is {meters:.0f} m to {what}, and a character goes at most {LONGEST:.0f} m at a time")


def _blocker_of(points: Floats, ground: Ground) -> str | None:
    """The first obstacle that the path comes too close to."""
    tight = points[ground.room(points) < -_BRUSH]
    return ground.names[ground.nearest(tight[:1])[0]] if len(tight) else None


@lru_cache(maxsize=32)
def _rounded(data: bytes, ground: Ground, meters: float) -> Floats:
    line = np.frombuffer(data).reshape(-1, 2)
    steps = np.diff(line, axis=0)
    # Where it doubles back, the walker turns on the spot. A band would curl up there.
    sharp = (steps[1:] * steps[:-1]).sum(1) < np.cos(_DOUBLING) * norm(steps[1:]) * norm(steps[:-1])
    corners = [0, *(np.flatnonzero(sharp) + 1).tolist(), len(line) - 1]
    pieces: list[Floats] = [line[:1]]
    for first, last in pairwise(corners):
        piece = line[first : last + 1]
        tries = (relax(piece, ground, meters * share) for share in (1, 0.6, 0.35))
        clear = (each for each in tries if each is not None and not _blocker_of(each, ground))
        pieces.append(next(clear, evenly(piece, SPACING))[1:])
    return np.vstack(pieces)


@lru_cache(maxsize=128)
def _path(ground: Ground, goals: bytes, penalties: bytes) -> tuple[Floats, str | None]:
    line = search(ground, np.frombuffer(goals).reshape(-1, 2), np.frombuffer(penalties))
    ground = ground.ending(line[-1])
    if blocker := _blocker_of(line, ground):
        return line, blocker
    if (points := relax(line, ground)) is None or _blocker_of(points, ground):
        points = _rounded(evenly(line, SPACING).tobytes(), ground, _LAST_RESORT)
    return points, _blocker_of(points, ground)
