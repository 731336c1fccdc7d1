"""Going after a target that moves: in its tracks where it has left any, and else as if on a leash."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm, yaw_of
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.band import SPACING
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import along, evenly, interpolated
from ecakit_motor._ways.paths import Route, path_to, rounded
from ecakit_motor._ways.seek import Target, stops

_TUG = 0.5  # Meters that the target moves before the way to it is found again.
_SLACK = 0.2  # Meters of leash that are not worth a step.
_ROUNDING = 0.3  # Meters.
_STEP_ASIDE = 0.6  # Meters to spare from a target that doubles back, beyond the follower's own width.
_HEAD_START = 1.0  # Seconds by which a follower may be late for the place where it joins the target.
_TICK = 0.05  # Seconds.


def follow(
    ground: Ground, target: Target, trail: Floats, times: Floats, distance: float, speed: float, most: float
) -> Route:
    """The target is at `trail` (n, 2) at `times`. The way is at most `most` meters long."""
    gone = along(trail)
    marks = np.unique(np.append(np.unique(gone // _TUG, return_index=True)[1], len(trail) - 1))
    # One who is far off makes for where it can catch up.
    caught = f.distance(target.outline, ground.origin - trail[marks] + target.center) - distance <= speed * (
        times[marks] + _HEAD_START
    )
    marks = marks[np.append(caught[:-1], True).argmax() :]
    behind = gone[marks] - distance - target.outline[f.WIDE : f.ROUND + 1].max()
    line, notes, length = [np.append(ground.origin, 0)[None]], [], 0.0
    for mark, before, track, tracked in zip(
        marks, [0, *marks], interpolated(trail, gone, behind), behind > 0, strict=False
    ):
        moved = target._replace(outline=np.append(trail[mark], target.outline[2:]), front=None)
        try:
            piece = _piece(ground.starting(line[-1][-1]), moved, track if tracked else None, distance)[1:]
        except Refusal as refusal:
            if len(line) == 1 and mark == marks[-1]:
                raise
            notes = [refusal]
            continue
        if len(piece):
            line.append(np.column_stack([piece, np.full(len(piece), times[before])]))
            notes, length = [], length + SPACING * len(piece)
        if length >= most:
            break
    rough = np.vstack(line)
    points = rounded(rough[:, :2], ground, _ROUNDING)
    shares = along(points) / max(along(points)[-1], 1e-9)
    begun = rough[np.searchsorted(along(rough), shares * along(rough)[-1] - 1e-9), 2]
    points = points[along(points) <= most]
    releases = _releases(points, begun, target.outline, trail, times, distance)
    return Route(points, yaw_of(trail[-1] - points[-1]), tuple(notes), releases)


def _piece(ground: Ground, target: Target, track: Floats | None, distance: float) -> Floats:
    """The way on from the ground's start, for the target where it is now."""
    here, what = ground.origin, f'"{target.name}"'
    gap = f.distance(target.outline, here)
    if track is not None and ground.room(track) >= 0 and norm(track - here) < gap:
        if f.distance(target.outline, track) < min(distance - _SLACK, ground.girth.arms + _STEP_ASIDE):
            return here[None]
        straight = evenly(np.array([here, track]), SPACING)
        return straight if ground.room(straight).min() >= 0 else path_to(ground, track[None], np.zeros(1), what)
    return here[None] if gap <= distance + _SLACK else path_to(ground, *stops(ground, target, distance), what)


def _releases(points: Floats, begun: Floats, outline: Floats, trail: Floats, times: Floats, distance: float) -> Floats:
    """For each point, when the target has drawn far enough away from it, within a tug of when it was `begun`."""
    ticks = np.arange(0, times[-1] + _TICK, _TICK)
    shifts, gone = interpolated(trail, times, ticks) - outline[:2], np.interp(ticks, times, along(trail))
    releases = np.zeros(len(points))
    for index in range(1, len(points)):
        first = min(round(begun[index] / _TICK), len(ticks) - 1)
        last = np.searchsorted(gone, gone[first] + 1.5 * _TUG)
        gaps = f.distance(outline, points[index] - shifts[first : last + 1])
        releases[index] = ticks[first + int((gaps >= min(distance, float(gaps.max())) - SPACING).argmax())]
    return np.maximum.accumulate(releases)
