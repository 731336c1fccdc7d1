"""Sketches of locomotion."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ecakit_core.behavior import Locomotion
from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats
from ecakit_motor._legs.course import EASING, passing, schedule
from ecakit_motor._legs.gait import SPEEDS, Gait
from ecakit_motor._legs.itinerary import Itinerary
from ecakit_motor._legs.journey import Journey
from ecakit_motor._legs.motion import STANCE, STANDING
from ecakit_motor._legs.moving import Moving
from ecakit_motor._legs.walking import LANDING, walk
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._ways.paths import Route
from ecakit_motor._ways.route import find_route, is_obstructed
from ecakit_motor._world.deed import Times
from ecakit_motor._world.outlook import Outlook

_ALIASES = {"SIDESTEP": "STRAFE", "SIDE_STEP": "STRAFE", "SIDE-STEP": "STRAFE"}
_MANNERS = (*SPEEDS, "TURN")
_HURRIED = 0.62  # The least share of its natural time in which a way can be gone,
_DAWDLING = 3.0  # and the most times that. Given longer still, it arrives early.
_STRAYED = 0.1  # Meters that a target may be from where it was expected.
_GLANCES = 12  # Moments at which that is checked.
_PROBING = 0.05  # Seconds between the places at which the way is checked.


def sketch_locomotion(locomotion: Locomotion, outlook: Outlook) -> Sketch:
    name, notes = _ALIASES.get(locomotion.manner.upper(), locomotion.manner.upper()), []
    if name not in _MANNERS:
        cause = f"{unknown('manner', locomotion.manner, _MANNERS)}; the character walks"
        name, notes = "WALK", [Refusal(cause, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED")]
    gait = Gait(outlook.spot().body, "WALK" if name == "TURN" else name, locomotion.speed)
    if locomotion.speed and name != "TURN" and abs(gait.cruising - locomotion.speed) > 0.05 * locomotion.speed:
        slowest, _, fastest = gait.limits
        cause = f"this character can {name.lower()} at {slowest:.1f} to {fastest:.1f} m/s, and goes at the nearest"
        notes.append(Refusal(cause, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED"))
    sketch = _sketch(replace(locomotion, manner=name), gait, outlook, outlook.time, ())
    return replace(sketch, shortfalls=(*notes, *sketch.shortfalls))


def sketch_turn(angle: float, outlook: Outlook) -> Sketch:
    """A turn on the spot, by radians to the left."""
    itinerary, gait = Itinerary(outlook), Gait(outlook.spot().body)
    itinerary.take(STANDING)
    stance = itinerary.outset.stance
    itinerary.walk(schedule(Route(stance[None, :2], outlook.spot().stance[2] + angle), stance[2], gait), gait)
    deed = Journey(outlook.character, gait.body, lambda times: itinerary.timed(times["start"]), unposing=True)
    return Sketch(None, (Phase.fixed("end", itinerary.seconds),), ("legs",), deed=deed)


def _sketch(locomotion: Locomotion, gait: Gait, outlook: Outlook, start: float, done: Sequence[Moving]) -> Sketch:
    """For one that set out at `start`. It goes on at the outlook's time, after the motions that are `done`."""
    itinerary = Itinerary(outlook, done)
    itinerary.take(STANDING)
    outset, ahead, before = itinerary.outset, itinerary.outlook(), itinerary.time - start
    route = _route(locomotion, gait, ahead)
    plan = schedule(route, outset.stance[2], gait)
    itinerary.walk(plan, gait)
    natural, going = itinerary.time - start, float(plan.times[-1])
    fixed = before + outset.delay(plan) + EASING + LANDING
    lasting = locomotion.steering != "SEEK"

    @lru_cache(1)
    def paced(seconds: float) -> Moving:
        last = itinerary.movings[-1]
        if abs(seconds - natural) < 1e-4 or not going or (lasting and seconds > natural):
            return last
        return replace(last, motion=walk(outset, plan, gait, min((seconds - fixed) / going, _DAWDLING)))

    def timed(times: Times) -> list[Moving]:
        *first, last = itinerary.timed(times["start"] + outlook.time - start)
        return [*done, *first, replace(last, motion=paced(round(times["end"] - times["start"], 6)).motion)]

    quickest = max(gait.cruising / gait.limits[2], _HURRIED if going < 3 else 0)
    least = min(fixed + going * quickest, natural)
    if lasting and _tied(locomotion) and outlook.times is None:
        least = 0.0  # It will be as long as its ties say, which are not known yet.
    last = max(itinerary.time, outlook.when("end")) if _tied(locomotion) else itinerary.time
    moments = np.linspace(last, outlook.time, _GLANCES if lasting else 1)
    adapt = partial(_adapt, locomotion, gait, moments, _whereabouts(locomotion, outlook, moments))
    deed = Journey(outlook.character, gait.body, timed, adapt=adapt, unposing=True)
    return Sketch(None, (Phase("end", natural, least),), ("legs",), shortfalls=route.notes, deed=deed)


def _route(locomotion: Locomotion, gait: Gait, outlook: Outlook) -> Route:
    seconds, clock = None, partial(passing, yaw=outlook.spot().stance[2], gait=gait)
    if _tied(locomotion) and outlook.times and locomotion.steering != "SEEK":
        seconds = max(outlook.when("end") - outlook.time - EASING - LANDING, 0.0)
    route = find_route(locomotion, outlook, gait.cruising, seconds, clock)
    if seconds is not None:
        within = slice(max(int(clock(route).searchsorted(seconds + EASING / 2)), 1))
        route = route._replace(points=route.points[within], times=None if route.times is None else route.times[within])
    return route


def _tied(locomotion: Locomotion) -> bool:
    return any(tie.sync == "end" for tie in locomotion.ties)


def _whereabouts(locomotion: Locomotion, outlook: Outlook, moments: Floats) -> Floats:
    """The target's x and z (n, 2)."""
    if not locomotion.target:
        return np.zeros((len(moments), 2))
    name = outlook.identify(locomotion.target)
    places = (outlook.at(time).place(name) for time in moments.tolist())
    return np.array([np.zeros(2) if place is None else place[::2] for place in places])


def _adapt(
    locomotion: Locomotion,
    gait: Gait,
    moments: Floats,
    expected: Floats,
    outlook: Outlook,
    times: Times,
    done: Sequence[Moving],
) -> tuple[Sketch, Times] | None:
    """Anew, if the target will not be where it was `expected`, or something has come in the way."""
    coming = moments >= outlook.time
    try:
        found = _whereabouts(locomotion, outlook, np.maximum(moments, outlook.time))
        coming[0] = True
        if np.abs(found - expected)[coming].max() < _STRAYED and not _obstructed(done, outlook):
            return None
        sketch = _sketch(locomotion, gait, outlook, times["start"], done)
    except Refusal:
        return None
    phase, seconds = sketch.phases[0], times["end"] - times["start"]
    seconds = max(seconds, phase.least) if _tied(locomotion) else phase.natural
    return sketch, {"start": times["start"], "end": times["start"] + seconds}


def _obstructed(done: Sequence[Moving], outlook: Outlook) -> bool:
    if not done or not done[-1].motion.steps or done[-1].end <= outlook.time:
        return False
    times = np.arange(0, done[-1].end - outlook.time, _PROBING)
    return is_obstructed(done[-1].at(outlook.time + times)[:, STANCE][:, :2], times, outlook)
