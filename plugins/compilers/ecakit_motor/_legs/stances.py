"""Sketches of BML's stances: standing, crouching, sitting and lying."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.course import passing, schedule
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.itinerary import Itinerary
from ecakit_motor._legs.journey import Journey
from ecakit_motor._legs.keys import Poser
from ecakit_motor._legs.motion import STANDING
from ecakit_motor._legs.moving import Moving
from ecakit_motor._legs.reposes import on_floor, on_seat
from ecakit_motor._legs.seats import Edge, edge_behind, edges, free_floor
from ecakit_motor._plane import norm, wrapped
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._ways.route import route_to
from ecakit_motor._world.deed import Times
from ecakit_motor._world.outlook import Outlook

_QUICKEST, _SLOWEST = 1.35, 0.8  # Times the natural pace. Given longer still, it is there early.
_TRIES = 6  # Places on the floor to which a way is sought.
_THERE, _SQUARE = 0.04, np.radians(6)  # From its place, within which it takes no step.


def sketch_stance(posture: str, seat: str | None, outlook: Outlook, hold: float | None) -> Sketch | None:
    """For good, or to `hold` for some seconds and then go back. None if the character has that stance already."""
    there = Itinerary(outlook)
    before = there.repose
    _go(there, posture, outlook.identify(seat) if seat else None)
    if not there.movings:
        return None
    if hold is None:
        deed = Journey(outlook.character, there.body, lambda times: _timed(there, times["start"], times["end"]))
        return Sketch(None, (_phase("end", there),), ("legs",), deed=deed)
    back = Itinerary(outlook, there.movings, there.time)
    try:
        _go(back, before.posture, before.seat, seek=False)
    except Refusal:
        back.take(STANDING)

    def timed(times: Times) -> list[Moving]:
        return [*_timed(there, times["start"], times["ready"]), *_timed(back, times["relax"], times["end"])]

    def undo(left: Sequence[Moving], time: float) -> list[Moving]:
        return back.timed(time) if left[-1].motion is there.movings[-1].motion else []

    phases = _phase("ready", there), Phase.hold("relax", hold), _phase("end", back)
    return Sketch(None, phases, ("legs",), deed=Journey(outlook.character, there.body, timed, undo))


def _phase(until: str, itinerary: Itinerary) -> Phase:
    return Phase(until, itinerary.seconds, itinerary.seconds / (1 if itinerary.pressed else _QUICKEST))


def _timed(itinerary: Itinerary, start: float, end: float) -> list[Moving]:
    pace = np.clip(itinerary.seconds / max(end - start, 1e-6), _SLOWEST, _QUICKEST)
    return itinerary.timed(start, 1.0 if itinerary.pressed else float(pace))


def _go(itinerary: Itinerary, posture: str, seat: str | None, *, seek: bool = True) -> None:
    """With no seat named it may `seek` one right behind the character."""
    present = itinerary.repose
    if posture == present.posture and (seat == present.seat or (seek and not seat)):
        return
    if posture == "STANDING":
        itinerary.take(STANDING)
        return
    outlook, body = itinerary.outlook(), itinerary.body
    situation, character = outlook.at(outlook.time), outlook.character
    stance = present.keys[0].row[m.STANCE] if present.keys else itinerary.outset.stance
    choices: list[Edge] = []
    if posture != "CROUCHING" and seat:
        choices = edges(seat, posture, character, situation, stance)
    elif posture != "CROUCHING" and seek and (edge := edge_behind(posture, character, situation, stance)):
        choices = [edge]
    floor = islice(free_floor(posture, character, situation, stance), _TRIES)
    for edge, goal in [(edge, edge.stance) for edge in choices] or ((None, goal) for goal in floor):
        there = _is_at(stance, goal)
        if not there or present.seat != (edge and edge.seat):
            itinerary.take(STANDING)
        if there:
            itinerary.halt()
        if there or _approach(itinerary, goal, [edge.seat] if edge else []):
            poser = Poser(body, stance if itinerary.repose.keys else itinerary.outset.stance)
            itinerary.take(
                on_seat(posture, poser, edge.seat, edge.top, edge.depth) if edge else on_floor(posture, poser)
            )
            return
    if choices:
        raise Refusal(f'there is no way to "{choices[0].seat}", or no room to stand at it; move what is in the way')
    raise Refusal("there is no room on the floor here; walk somewhere else first, or name a seat")


def _approach(itinerary: Itinerary, goal: Floats, touching: Sequence[str]) -> bool:
    """Walk to a stance, if it can be reached."""
    gait, outlook, yaw = Gait(itinerary.body), itinerary.outlook(), itinerary.outset.stance[2]
    try:
        route = route_to(
            goal[:2], outlook, gait.cruising, touching=touching, clock=partial(passing, yaw=yaw, gait=gait)
        )
    except Refusal:
        return False
    if reached := bool(norm(route.points[-1] - goal[:2]) < _THERE):
        itinerary.walk(schedule(route._replace(facing=goal[2]), yaw, gait), gait)
    return reached


def _is_at(stance: Floats, goal: Floats) -> bool:
    return bool(norm(stance - goal) < _THERE and abs(wrapped(stance[2] - goal[2])) < _SQUARE)
