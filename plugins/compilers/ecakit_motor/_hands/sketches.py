"""Sketches of handling objects."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from ecakit_core.behavior import Grasp, Put
from ecakit_core.expressivity import Expressivity
from ecakit_motor import _controls as c
from ecakit_motor._hands.handling import Handling, Step
from ecakit_motor._hands.places import Reacher, standing_on
from ecakit_motor._hands.putting import let_go, put
from ecakit_motor._hands.reach import Outline
from ecakit_motor._hands.taking import pass_over, take
from ecakit_motor._kernels.chain import length
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.facing import facing
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch
from ecakit_motor._world.deed import Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import Situation

_BEHIND = np.radians(72)  # Further round than this, a character turns before it reaches.
_LEFT_TO_THE_ARM = np.radians(15)
_APPROACH = 0.3  # Of a reach, from `ready` on.
_HURRIED = 0.62  # The least share of its natural time that a reach can take.
_CARRYING = 1.2  # Times a reach, from where an object was taken to where it goes.
_SHOWING = 0.5  # Seconds for which one that goes back to its place is held up.
_GIVE = 1.3  # How much a reach slows to fill its time.
_FOLLOWED, _NEAR = 0.03, 0.12  # Meters. A hand follows so small a change as it is, and a near one in its own time.
_SIDES = {"l_wrist": c.LEFT, "r_wrist": c.RIGHT}


def sketch_handling(handling: Grasp | Put, outlook: Outlook, manner: Expressivity) -> Sketch:
    name = _object(handling, outlook)
    thing = outlook.at(outlook.when("stroke")).things[name]
    own = thing.holder and thing.holder.character == outlook.character
    toward = handling.to if own or isinstance(handling, Put) else name
    sketch = partial(_sketch, handling, name, manner)
    if not toward or (isinstance(handling, Put) and not own):
        return sketch(outlook)
    # A table is reached at its near edge, wherever its middle is.
    if (base := outlook.glance().things.get(outlook.identify(toward))) and toward != name and base.half.max() > 0.3:
        try:
            return sketch(outlook)
        except Refusal:
            pass
    return facing(toward, outlook, sketch, behind=_BEHIND, left=_LEFT_TO_THE_ARM)


def _object(handling: Grasp | Put, outlook: Outlook) -> str:
    name = outlook.identify(handling.target)
    if name not in outlook.at(outlook.when("stroke")).things:
        raise Refusal(f'"{handling.target}" is not an object; the target of a {handling.kind} is the object to move')
    return name


def _sketch(
    handling: Grasp | Put, name: str, manner: Expressivity, outlook: Outlook, side: int | None = None
) -> Sketch:
    time = outlook.when("stroke")
    reacher = Reacher(outlook.at(time), outlook.character, time)
    to = outlook.identify(handling.to) if handling.to and handling.to != outlook.character else handling.to
    shortfalls: list[Refusal] = []
    expected = {"stroke": reacher.situation}
    if isinstance(handling, Put):
        steps = [put(reacher, name, to, "stroke")]
    else:
        steps = _take(handling, reacher, name, side, shortfalls)
        if to or any(tie.sync == "end" for tie in handling.ties):
            times = {"start": outlook.time, "stroke": time, "end": time + 1}
            end = max(outlook.when("end"), times["end"] if steps else time)
            later = outlook.after([Timed(Handling(name, outlook.character, tuple(steps)), times)], end)
            reacher, expected["end"] = Reacher(later.at(end), outlook.character, end), outlook.at(end)
            try:
                steps.append(put(reacher, name, to, "end") if to else let_go(reacher, name))
            except Refusal as refusal:
                shortfalls.append(Refusal(f'{refusal} ("{name}" stays in the hand)', refusal.type))
    sketch = _timed(steps, outlook.character, manner.speed)
    deed = Handling(name, outlook.character, tuple(steps), partial(_revise, handling, manner, to, expected))
    otherwise = None
    if isinstance(handling, Grasp) and not handling.joint and side is None and len(sketch.claims) == 1:
        otherwise = partial(_sketch, handling, name, manner, outlook, 1 - ARM_NAMES.index(sketch.claims[0]))
    return replace(sketch, deed=deed, shortfalls=tuple(shortfalls), otherwise=otherwise)


def _take(grasp: Grasp, reacher: Reacher, name: str, side: int | None, shortfalls: list[Refusal]) -> list[Step]:
    thing, side = reacher.situation.things[name], _SIDES.get(grasp.joint or "", side)
    if not thing.visible:
        raise Refusal(f'"{name}" is hidden; show it first, with <object target="{name}" visible="true"/>')
    if not thing.holder:
        step = take(reacher, name, side, grasp.grip)
        if above := next(standing_on(reacher.situation, thing), None):
            shortfalls.append(Refusal(f'"{above}" stands on "{name}", and is left in the air; take it off first'))
        return [step]
    if thing.holder.character == reacher.character and (side is None or side in thing.holder.sides):
        return []
    return [pass_over(reacher._replace(character=thing.holder.character), reacher, name, side, grasp.grip, "stroke")]


def _timed(steps: list[Step], character: str, speed: float) -> Sketch:
    """The phases, and the arms that they need."""
    first = next((step for step in steps if step.sync == "stroke"), None)
    last = next((step for step in steps if step.sync == "end"), None)

    def moving(until: str, step: Step | None, share: float, extra: float = 0.0, wait: float = 0.0) -> Phase:
        seconds = share * step.seconds if step else 0.0
        natural, least = seconds / speed + extra, _HURRIED * seconds + extra
        return Phase(until, max(natural, least), least, _GIVE * natural, wait)

    stay = first.stay if first else 0.0
    phases = [
        moving("ready", first, 1 - _APPROACH, wait=0.01),
        Phase("strokeStart", 0, 0),
        moving("stroke", first, _APPROACH),
    ]
    if last:
        carrying = moving("strokeEnd", last, _CARRYING, stay, wait=1)
        if first and length(first.reaches[-1].position - last.reaches[0].position) < _FOLLOWED:
            carrying = replace(carrying, natural=carrying.natural + first.seconds + _SHOWING)
        phases += [carrying, Phase("relax", 0, 0), Phase("end", 0, 0)]
    else:
        phases += [Phase("strokeEnd", stay, stay), Phase("relax", 0, 0), moving("end", first, 1, wait=0.01)]
    own = [reach for step in steps for reach in step.reaches if reach.character == character]
    arms = {side: np.vstack([each.arms[side] for each in own if side in each.arms]) for r in own for side in r.arms}
    outline = Outline(np.zeros(1), 0.0, arms, np.zeros((1, c.BODY.stop))) if arms else None
    return Sketch(outline, tuple(phases), tuple(ARM_NAMES[side] for side in arms))


def _revise(
    handling: Grasp | Put,
    manner: Expressivity,
    to: str | None,
    expected: dict[str, Situation],
    deed: Handling,
    outlook: Outlook,
    times: Times,
) -> tuple[Sketch, Times] | None:
    """The behavior anew, if what it has still to do has been upset."""
    now = outlook.time
    coming = [step for step in deed.steps if times[step.sync] > now]
    if not coming:
        return None
    done = deed.cut(times, now) if len(coming) < len(deed.steps) else deed.before
    contact = times[coming[0].sync]
    moved = max(_upset(step, to, deed.character, expected[step.sync], outlook.at(times[step.sync])) for step in coming)
    if moved < _FOLLOWED:
        return None
    outlook = outlook.after([done], now) if done else outlook
    side = next((side for reach in coming[0].reaches if reach.character == deed.character for side in reach.arms), None)
    try:
        sketch = _sketch(handling, deed.name, manner, outlook, side)
    except Refusal as refusal:
        shortfalls = (Refusal(f"{refusal} (the hand gives up)", refusal.type),)
        sketch = replace(
            _timed([], deed.character, 1), deed=Handling(deed.name, deed.character, ()), shortfalls=shortfalls
        )
    assert isinstance(sketch.deed, Handling)
    # A hand that is sent somewhere else needs time, and so does a hand that is sent far.
    needed = max([0.0, *(step.seconds for step in sketch.deed.steps[:1])]) * (moved > _NEAR) * min(0.6 + moved, 1)
    delay = max(now + needed - contact, 0)
    new = {sync: time + delay * (time > now) for sync, time in times.items()}
    phases = []
    for (before, sync), phase in zip(pairwise(new), sketch.phases, strict=True):
        seconds = new[sync] - new[before]
        phases.append(
            replace(phase, natural=seconds, least=seconds if new[before] < now else min(phase.least, seconds))
        )
    return replace(sketch, phases=tuple(phases), deed=replace(sketch.deed, before=done), otherwise=None), new


def _upset(step: Step, to: str | None, character: str, expected: Situation, found: Situation) -> float:
    """The meters by which the character will find what the step needs, or itself, elsewhere than it expected."""
    name, states, places = step.reaches[0].name, [], []
    names = [each.character for each in step.reaches] + ([name] if not step.giver else [to] if to else [])
    for situation in (expected, found):
        thing, known = situation.things.get(name), [situation.place(each) for each in names]
        holder = thing.holder if thing and step.sync == "stroke" else None
        looks = thing and (thing.visible, thing.looks.size)
        states.append((looks, holder and (holder.character, holder.sides), [each is None for each in known]))
        points = [*(each for each in known if each is not None), step.reaches[0].position]
        places.append(situation.spots[character].to_own(np.array(points)))
    return float(length(places[0] - places[1]).max()) if states[0] == states[1] else np.inf
