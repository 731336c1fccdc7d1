"""Sketches of BML's stances: standing, crouching, sitting and lying."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.course import passing, schedule, wrapped
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.itinerary import Itinerary
from ecakit_motor._legs.journey import Journey
from ecakit_motor._legs.keys import Poser
from ecakit_motor._legs.motion import STANDING
from ecakit_motor._legs.moving import Moving
from ecakit_motor._legs.reposes import on_floor, on_seat
from ecakit_motor._legs.seats import Edge, edge_behind, edges, free_floor
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._ways.route import Route, route_to
from ecakit_motor._world.deed import Times
from ecakit_motor._world.outlook import Outlook

_QUICKEST, _SLOWEST = 1.35, 0.8  # Times the natural pace. Given longer still, it is there early.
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
    goal = choices[0].stance if choices else free_floor(posture, character, situation, stance)
    if not _is_at(stance, goal) or present.seat != (choices[0].seat if choices else None):
        itinerary.take(STANDING)
    if _is_at(stance, goal):
        itinerary.halt()
    elif choices:
        choices = [_approach(itinerary, choices)]
    else:
        itinerary.walk(schedule(Route(goal[None, :2], goal[2]), stance[2], Gait(body)), Gait(body))
    poser = Poser(body, stance if itinerary.repose.keys else itinerary.outset.stance)
    if choices:
        itinerary.take(on_seat(posture, poser, choices[0].seat, choices[0].top, choices[0].depth))
    else:
        itinerary.take(on_floor(posture, poser))


def _approach(itinerary: Itinerary, choices: Sequence[Edge]) -> Edge:
    """Walk to the first of them that can be reached."""
    gait, outlook = Gait(itinerary.body), itinerary.outlook()
    clock = partial(passing, yaw=outlook.spot().stance[2], gait=gait)
    for edge in choices:
        with suppress(Refusal):
            route = route_to(edge.stance[:2], outlook, gait.cruising, touching=[edge.seat], clock=clock)
            if np.hypot(*(route.points[-1] - edge.stance[:2])) < _THERE:
                itinerary.walk(schedule(route._replace(facing=edge.stance[2]), itinerary.outset.stance[2], gait), gait)
                return edge
    raise Refusal(f'there is no way to "{choices[0].seat}", or no room to stand at it; move what is in the way')


def _is_at(stance: Floats, goal: Floats) -> bool:
    return bool(np.hypot(*(stance - goal)[:2]) < _THERE and abs(wrapped(stance[2] - goal[2])) < _SQUARE)
