"""How a character takes an object: from where it lies, or from another's hand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats, inverse, multiply, rotate
from ecakit_core.stage import Grip
from ecakit_motor import _controls as c
from ecakit_motor._hands.fitting import beyond_reach, fit
from ecakit_motor._hands.grips import fits_one_hand, one_handed, two_handed
from ecakit_motor._hands.handling import Step
from ecakit_motor._hands.places import Reacher, out_of_reach, set_down
from ecakit_motor._hands.reach import Choice, Reach, holds_of, reach_for
from ecakit_motor._hands.solids import Solid, Surroundings
from ecakit_motor._kernels.chain import Y, Z, length
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Thing, in_hands

_HANDS = ("left hand", "right hand")
_BIGGEST = 1.35  # Arm lengths: the second longest side of the largest thing that can be lifted.
_CROSSING = 6.0  # The cost of each meter that an object lies on the other hand's side.
_LEFT_HANDED = 0.15  # The cost of the left hand, so that what lies straight ahead goes to the right.
_MEETING_HEIGHTS = (-0.4, -0.15, -0.6)  # Arm lengths from the shoulders, tried in turn.
_FARTHEST_ROUND = np.radians(100)  # From straight ahead, for someone who is handed something.


def take(reacher: Reacher, name: str, side: int | None, grip: str | None) -> Step:
    """Of a free object."""
    thing, spot = reacher.situation.things[name], reacher.spot
    solid = Solid.of(thing, spot)
    choice = _choose(reacher, name, solid, _free_hands(reacher, name, side, grip), _grips(thing, grip))
    if not choice:
        raise out_of_reach(reacher, f'"{name}"', solid.position, name, float(solid.half.min()))
    return Step("stroke", None, replace(_reach(reacher, name, choice), aim=name))


def pass_over(giver: Reacher, taker: Reacher, name: str, side: int | None, grip: str | None, sync: str) -> Step:
    """The two meet between them. They may be one character, who changes hands."""
    thing, own = giver.situation.things[name], giver.character == taker.character
    sides, listed = _free_hands(taker, name, side, grip), _grips(thing, grip)
    line = taker.spot.to_own(giver.spot.to_world(np.zeros(3)))
    if not own and abs(np.arctan2(line[0], line[2])) > _FARTHEST_ROUND:
        remedy = f'<locomotion target="{giver.character}" manner="TURN"/>'
        raise Refusal(f'"{taker.character}" is turned away from "{giver.character}"; turn first, with {remedy}')
    for height in _MEETING_HEIGHTS:
        place = _between(giver.spot, taker.spot, height, own)
        if giving := set_down(giver, name, place, None):
            spot, hold = taker.spot, giving.holds[0]
            solid = Solid.at(thing, spot.to_own(place), multiply(inverse(spot.turn), giving.rotation))
            back = rotate(multiply(solid.rotation, inverse(hold.turn)), Y)
            if choice := _choose(taker, name, solid, sides, listed, back):
                return Step(sync, giving, _reach(taker, name, choice))
    if own:
        raise Refusal(f'"{name}" cannot be passed from hand to hand; <put> it down first')
    place = _between(giver.spot, taker.spot, _MEETING_HEIGHTS[0], own)
    short = sum(max(beyond_reach(each.spot.to_own(place), each.spot, each.time), 0.05) for each in (giver, taker))
    apart = f'"{giver.character}" and "{taker.character}" are {length(line * [1, 0, 1]):.2f} m apart'
    raise Refusal(f'{apart}, about {short:.2f} m too far to hand over "{name}"; bring them together with <locomotion>')


def _free_hands(reacher: Reacher, name: str, side: int | None, grip: str | None) -> list[tuple[int, ...]]:
    """The hands, or pairs of hands, that could take it."""
    thing, body = reacher.situation.things[name], reacher.spot.body
    full = in_hands(reacher.situation.things, reacher.character)
    holding = " and ".join(dict.fromkeys(f'"{each.looks.id}"' for each in full.values()))
    if reacher.spot.posture == "LYING":
        raise Refusal(f'"{reacher.character}" is lying down, and must get up to take "{name}"')
    if not _grips(thing, grip) and not fits_one_hand(thing.half, body):
        if 2 * np.sort(thing.half)[1] > _BIGGEST * body.reach:
            size = " × ".join(f"{each:g}" for each in thing.looks.size)
            raise Refusal(f'"{name}" is {size} m, too big to lift; give it a grip in the scene if it has a handle')
        if full:
            cause = f'"{name}" is so wide that it takes both hands, and "{reacher.character}" holds {holding}'
            raise Refusal(f"{cause}; <put> that down first")
        return [(c.LEFT, c.RIGHT) if side == c.LEFT else (c.RIGHT, c.LEFT)]
    if side in full and side is not None:
        cause = f'the {_HANDS[side]} of "{reacher.character}" holds "{full[side].looks.id}"'
        raise Refusal(f"{cause}; <put> that down first, or use the other hand")
    if len(full) == 2:
        raise Refusal(f'the hands of "{reacher.character}" are full, with {holding}; <put> something down first')
    return [(each,) for each in (c.RIGHT, c.LEFT) if each not in full and side in (None, each)]


def _grips(thing: Thing, name: str | None) -> tuple[Grip, ...]:
    grips = thing.looks.grips
    if name is None:
        return grips
    if named := [grip for grip in grips if grip.name == name] or [g for g in grips if g.name.lower() == name.lower()]:
        return tuple(named)
    if not grips:
        raise Refusal(f'"{thing.looks.id}" lists no grips; leave out grip="{name}", or add it to the scene')
    raise Refusal(unknown(f'grip of "{thing.looks.id}"', name, [grip.name for grip in grips]))


def _choose(
    reacher: Reacher,
    name: str,
    solid: Solid,
    hands: Sequence[tuple[int, ...]],
    listed: tuple[Grip, ...],
    taken: Floats | None = None,
) -> Choice | None:
    """Another hand is already on the side that the direction `taken` points to."""
    body, choices = reacher.spot.body, []
    around = Surroundings.of(reacher.situation, reacher.character, {name}).round(solid.position)
    target = solid.position + (rotate(solid.rotation, np.mean([grip.position for grip in listed], 0)) if listed else 0)

    def crossing(sides: tuple[int, ...]) -> float:
        return float(_CROSSING * max(-target[0] * c.MIRROR[sides[0], 0], 0) + _LEFT_HANDED * (sides[0] == c.LEFT))

    for sides in sorted(hands, key=crossing):
        grips = one_handed(solid, listed, sides[0], body) if len(sides) == 1 else two_handed(solid, sides[0], body)
        grips = grips.placed(solid.position, solid.rotation)
        if taken is not None:
            grips = grips._replace(costs=grips.costs + 1.5 * (1 + rotate(grips.hands[:, 0], Y) @ taken) ** 2)
        if found := fit(grips, target, reacher.spot, reacher.time, around):
            choices.append(Choice(found, grips, solid, around, bool(listed)))
            if not listed:
                break  # A handle may be on the side of the further hand.
    return min(choices, key=lambda choice: choice.fit.cost + crossing(choice.grips.sides), default=None)


def _reach(reacher: Reacher, name: str, choice: Choice) -> Reach:
    holds = holds_of(choice, reacher.spot, modeled=bool(reacher.situation.things[name].looks.model))
    return reach_for(choice, holds, reacher.spot, reacher.character, name, takes=True)


def _between(giver: Spot, taker: Spot, height: float, own: bool) -> Floats:
    """In the world. The longer arm goes further."""
    places = []
    for spot in (giver, taker):
        body = spot.body
        middle = body.shoulder * [0, 1, 1] + spot.eyes_moved
        places.append(spot.to_world(middle + body.reach * (height * Y + 0.7 * own * Z)))
    place: Floats = places[0] + (places[1] - places[0]) * giver.body.reach / (giver.body.reach + taker.body.reach)
    return place
