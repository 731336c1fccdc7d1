"""The way that a character takes."""

import zlib
from collections.abc import Collection

import numpy as np

from ecakit_core.behavior import Locomotion
from ecakit_core.rotation import Floats
from ecakit_motor._forms.symbols import numbers
from ecakit_motor._plane import norm, wrapped, yaw_of
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.flee import flee
from ecakit_motor._ways.follow import follow
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import interpolated
from ecakit_motor._ways.paths import LONGEST, Route, check_distance
from ecakit_motor._ways.seek import Target, seek, seek_place
from ecakit_motor._ways.traffic import Clock, Pace, Traffic
from ecakit_motor._ways.wander import wander
from ecakit_motor._world.outlook import Outlook

_DISTANCES = {"FOLLOW": 1.3, "FLEE": 4.0, "WANDER": 2.0}  # Meters, where none is given.
_STROLL = 10.0  # Seconds of wandering, where none are given.
_FORESIGHT = 600.0  # Seconds for which others' movements are allowed for, at most.
_WINDING = 2.0  # How many times longer than the straight line a way is expected to be, at most.
_AT_HEEL = 2.2  # Half widths of a follower. Any closer, and it would tread on the other's heels.
_MEETINGS = 3  # Tries at a time at which both get to one place.
_PATIENCE = 2.0  # Seconds. A target that stops this soon after it could be met is met where it stops.


def find_route(
    locomotion: Locomotion, outlook: Outlook, speed: float, seconds: float | None, clock: Clock | None = None
) -> Route:
    """Raises `Refusal` if there is none. `seconds` limit following and wandering.

    Without them, following goes on until the target has made its last move. `clock` gives the seconds (n,) from the
    start at which the legs would be at each point of a route.
    """
    steering, pace = locomotion.steering, Pace(speed, clock)
    if clock and locomotion.manner == "STRAFE":
        # It turns all along its way, so when it passes each point depends on how it is to end.
        pace = Pace(speed, lambda route: clock(_faced(route, locomotion, outlook, Pace(speed))))
    if not locomotion.target and steering != "WANDER" and not locomotion.facing:
        raise Refusal('locomotion needs a target: an object, a character, or a place such as "1 0 2"')
    name = outlook.identify(locomotion.target) if locomotion.target else None
    distance = _DISTANCES.get(steering, 0) if locomotion.distance is None else locomotion.distance
    here = outlook.spot().stance[None, :2]
    if steering == "WANDER":
        route = _wander(name, outlook, pace, distance, _STROLL if seconds is None else seconds)
    elif name is None or locomotion.manner == "TURN":
        route = Route(here, None if name is None else _yaw_to(name, outlook, here[0], outlook.time))
    elif steering == "FOLLOW":
        route = _follow(name, outlook, pace, distance, seconds)
    elif steering == "FLEE":
        route = _flee(name, outlook, pace, distance)
    else:
        route = _seek(name, outlook, pace, locomotion.distance)
    return _faced(route, locomotion, outlook, pace)


def route_to(
    goal: Floats, outlook: Outlook, speed: float, *, touching: Collection[str] = (), clock: Clock | None = None
) -> Route:
    """To the world's x and z, which may be right up against the objects in `touching`."""
    goal = np.array(goal, float)
    traffic = _traffic(outlook, float(norm(goal - outlook.spot().stance[:2])), speed, "the place")
    return traffic.give_way(lambda ground: seek_place(ground, goal, touching), Pace(speed, clock))


def is_obstructed(points: Floats, times: Floats, outlook: Outlook) -> bool:
    """Whether something has come into the rest of a way (n, 2), which is passed at seconds (n,) from the outlook's."""
    return Traffic(outlook, min(float(times[-1]), _FORESIGHT)).obstructs(points, times)


def _faced(route: Route, locomotion: Locomotion, outlook: Outlook, pace: Pace) -> Route:
    """With the last turn that the behavior asks for. A side-step makes none unasked."""
    if not locomotion.facing:
        return route._replace(facing=None) if locomotion.manner == "STRAFE" else route
    if (degrees := numbers([locomotion.facing])) is not None:
        return route._replace(facing=wrapped(float(np.radians(degrees[0] % 360))))
    arrival = outlook.time + float(pace.times(route)[-1])
    return route._replace(facing=_yaw_to(outlook.identify(locomotion.facing), outlook, route.points[-1], arrival))


def _seek(name: str, outlook: Outlook, pace: Pace, distance: float | None) -> Route:
    def meet(seconds: float) -> Route:
        target = _target(name, outlook, seconds)
        return traffic.give_way(lambda ground: seek(ground, target, distance), pace)

    first = _target(name, outlook, 0)
    gap = float(f.distance(first.outline, outlook.spot().stance[:2]))
    traffic = _traffic(outlook, abs(gap - (distance or 0)), pace.speed, f'"{name}"')
    trail = traffic.trail(name)
    if not (rest := _rest(trail, traffic.times)):
        return meet(0)
    gaps = norm(trail - traffic.ground.origin) - (distance or first.usual or 0)
    seconds = float(traffic.times[np.append(gaps[:-1] <= traffic.times[:-1] * pace.speed, True).argmax()])
    for _ in range(_MEETINGS):
        if seconds + _PATIENCE >= rest:
            break
        route = meet(seconds)
        if route.notes or route.times is not None:
            break
        if (arrival := float(pace.times(route)[-1])) < seconds + 0.3:
            return route
        seconds = arrival + 0.5
    return meet(rest)


def _follow(name: str, outlook: Outlook, pace: Pace, distance: float, seconds: float | None) -> Route:
    traffic = Traffic(outlook, min(_FORESIGHT if seconds is None else seconds, _FORESIGHT))
    trail, target = traffic.trail(name), _target(name, outlook, 0)
    check_distance(float(norm(trail[0] - traffic.ground.origin)), f'"{name}"')
    within = traffic.times <= (_rest(trail, traffic.times) if seconds is None else max(seconds, 0))
    trail, times, most = trail[within], traffic.times[within], LONGEST if seconds is None else seconds * pace.speed
    if name in outlook.glance().spots:
        distance = max(distance, _AT_HEEL * traffic.ground.girth.arms)
    return traffic.give_way(
        lambda ground: follow(ground, target, trail, times, distance, pace.speed, max(most, 0)), pace, name
    )


def _flee(name: str, outlook: Outlook, pace: Pace, distance: float) -> Route:
    traffic, yaw = _traffic(outlook, distance, pace.speed, f'get away from "{name}"'), float(outlook.spot().stance[2])
    trail, here = traffic.trail(name), traffic.ground.origin
    # A threat that comes after it is fled from where it began, and by as much farther as it gains meanwhile.
    toward = (here - trail[0]) / max(float(norm(here - trail[0])), 1e-9)
    soon = traffic.times <= _WINDING * distance / pace.speed
    gain = float(((trail[soon] - trail[0]) @ toward).max())

    def plan(ground: Ground) -> Route:
        route = flee(ground, name, trail[0], distance + gain, yaw)
        if not _rest(trail, traffic.times):
            return route
        later = pace.times(route)[:, None] + np.linspace(0, _PATIENCE, 5)
        threats = interpolated(trail, traffic.times, later.ravel()).reshape(*later.shape, 2)
        safe = np.flatnonzero(norm(route.points[:, None] - threats).min(1) >= distance)
        return Route(route.points[: safe[0] + 1]) if len(safe) else route

    return traffic.give_way(plan, pace)


def _wander(name: str | None, outlook: Outlook, pace: Pace, radius: float, seconds: float) -> Route:
    x, z, yaw = outlook.spot().stance.tolist()
    target = _target(name, outlook, 0) if name else Target("the start", f.disc(np.array([x, z]), 0), None)
    seed = zlib.crc32(f"{outlook.character} {round(x * 10)} {round(z * 10)} {round(outlook.time)}".encode())
    length, traffic = min(seconds * pace.speed, LONGEST), Traffic(outlook, min(seconds, _FORESIGHT))
    return traffic.give_way(lambda ground: wander(ground, target, radius, max(length, 0), yaw, seed), pace)


def _traffic(outlook: Outlook, meters: float, speed: float, what: str) -> Traffic:
    check_distance(meters, what)
    return Traffic(outlook, min(_WINDING * meters / speed + _STROLL, _FORESIGHT))


def _target(name: str, outlook: Outlook, seconds: float) -> Target:
    return Target.of(name, outlook.at(outlook.time + seconds), outlook.character)


def _rest(trail: Floats, times: Floats) -> float:
    """When a target has made its last move."""
    moves = np.flatnonzero(norm(np.diff(trail, axis=0)) > 1e-4)
    return float(times[moves[-1] + 1]) if len(moves) else 0.0


def _yaw_to(name: str, outlook: Outlook, point: Floats, time: float) -> float | None:
    toward = _target(name, outlook, time - outlook.time).center - point
    return yaw_of(toward) if norm(toward) > 1e-3 else None
