"""Where a held object can be set down, and how."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, inverse, multiply, rotate
from ecakit_motor import _controls as c
from ecakit_motor._hands.fitting import beyond_reach, fit
from ecakit_motor._hands.grips import Grips, one_handed, two_handed
from ecakit_motor._hands.reach import Choice, Reach, grips_of, holds_of, reach_for
from ecakit_motor._hands.solids import Solid, Surroundings
from ecakit_motor._kernels.chain import Y, length
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Hold, Thing

_ANY_YAW = about(Y, np.radians(np.arange(0, 360, 15)))
_SQUARE = about(Y, np.radians([0, 90, 180, 270]))
_ASKEW = 0.5  # The cost of leaving a box askew to what it stands on.
_AWKWARD = 5.5  # The cost from which another grip is tried.
_SLIPPING = 1.5  # The cost of turning the object in the fingers,
_PER_RADIAN = 1.5  # and more for how far.

# Meters.
_TOUCHING = 0.02  # One object that is this near to another's top stands on it.
_ROOM = 0.035  # Left round an object for the fingers.
_SURFACE = 0.25  # The least length of a top on which things stand side by side.
_GRID = 0.05
_NEARBY = np.stack(np.meshgrid(np.arange(-20, 21), [0], np.arange(-20, 21)), -1).reshape(-1, 3) * _GRID
_MOST_TRIED = 4


class Reacher(NamedTuple):
    """A character, with the world as it will be at the `time` when its hand arrives."""

    situation: Situation
    character: str
    time: float

    @property
    def spot(self) -> Spot:
        return self.situation.spots[self.character]


def set_down(
    reacher: Reacher, name: str, place: Floats, square_to: Floats | None, *, exactly: bool = False
) -> Reach | None:
    """With its center at a place in the world; `exactly` square to that rotation, or else if that is no harder."""
    thing, spot = reacher.situation.things[name], reacher.spot
    assert thing.holder
    holds, own = thing.holder.holds, spot.to_own(place)
    if beyond_reach(own, spot, reacher.time) > length(holds[0].offset):
        return None
    yaws = _SQUARE if exactly and thing.looks.shape == "box" else _ANY_YAW
    rotations = yaws if square_to is None else multiply(inverse(spot.turn), square_to, yaws)
    askew = _ASKEW * (square_to is not None and thing.looks.shape == "box") * (np.arange(len(yaws)) * 4 % len(yaws) > 0)
    around = Surroundings.of(reacher.situation, reacher.character, {name}).round(own)
    best: tuple[Choice, bool] | None = None
    for slipping in (False, True):
        if best and best[0].fit.cost < _AWKWARD:
            break
        grips = _other_grips(thing, holds, spot) if slipping else grips_of(holds)
        chosen = slice(None, None, len(yaws) // 4 if slipping else 1)
        placed = [grips.placed(own, rotation) for rotation in rotations[chosen]]
        costs = (askew[chosen, None] + grips.costs).ravel()
        every = Grips(grips.sides, np.vstack([g.wrists for g in placed]), np.vstack([g.hands for g in placed]), costs)
        if (found := fit(every, own, spot, reacher.time, around)) and (not best or found.cost < best[0].fit.cost):
            solid = Solid.at(thing, own, rotations[chosen][found.number // len(grips.costs)])
            best = Choice(found, every, solid, around, bool(thing.looks.grips)), slipping
    if not best:
        return None
    holds = holds_of(best[0], spot, modeled=bool(thing.looks.model)) if best[1] else holds
    return reach_for(best[0], holds, spot, reacher.character, name, takes=False)


def set_on(reacher: Reacher, name: str, base: str) -> Reach | None:
    """On a free place of a table, or in the middle of a block or of what is stacked on that."""
    things = reacher.situation.things
    if _is_surface(things[base], things[name]):
        return _first(reacher, name, _free_places(reacher, name, things[base]), things[base].rotation)
    top = top_of(reacher.situation, base, name)
    return set_down(reacher, name, top.position + (top.half[1] + things[name].half[1]) * Y, top.rotation, exactly=True)


def set_near(reacher: Reacher, name: str, *, floor: bool) -> Reach | None:
    """On the nearest surface that is in reach, or else perhaps on the floor."""
    things, spot = reacher.situation.things, reacher.spot
    easy = spot.to_own(_easy_place(reacher, name))
    tops = [each for each in things.values() if each.visible and not each.holder and _is_surface(each, things[name])]
    gaps = [float(Solid.of(top, spot).gap(easy)) for top in tops]
    for n in np.argsort(gaps)[:_MOST_TRIED]:
        if reach := _first(reacher, name, _free_places(reacher, name, tops[n]), tops[n].rotation):
            return reach
    return _first(reacher, name, _free_places(reacher, name, None), spot.turn) if floor else None


def has_room(reacher: Reacher, name: str, base: str) -> bool:
    """Whether there is a free place on it, were the character's arms long enough."""
    top, spot = reacher.situation.things[base], reacher.spot
    if Solid.of(top, spot).gap(spot.to_own(_easy_place(reacher, name))) > spot.body.reach / 2:
        return True
    return (
        not _is_surface(top, reacher.situation.things[name]) or next(_free_places(reacher, name, top), None) is not None
    )


def standing_on(situation: Situation, base: Thing) -> Iterator[str]:
    for name, thing in situation.things.items():
        if thing is not base and thing.visible and not thing.holder:
            rise = thing.position[1] - thing.half[1] - base.position[1] - base.half[1]
            if abs(rise) < _TOUCHING and _over(base, thing.position, -float(thing.half[::2].min()) / 2):
                yield name


def top_of(situation: Situation, base: str, but: str) -> Thing:
    top = situation.things[base]
    while higher := [
        n for n in standing_on(situation, top) if n != but and situation.things[n].position[1] > top.position[1]
    ]:
        top = situation.things[higher[0]]
    return top


def out_of_reach(reacher: Reacher, what: str, own: Floats, goal: str, radius: float = 0.0) -> Refusal:
    """For a place in the character's frame. A walk would go to `goal`."""
    spot, away = reacher.spot, float(length(own[::2]))
    short = beyond_reach(own, spot, reacher.time) - radius
    if own[1] > spot.eyes[1] and beyond_reach(own * Y, spot, reacher.time) > radius:
        return Refusal(f"{what} is {own[1]:.2f} m up, about {max(short, 0.05):.2f} m out of reach; lower it")
    stand = "stand up and " if spot.posture != "STANDING" else ""
    remedy = f'{stand}go there first, with <locomotion target="{goal}"/>'
    if short < -0.15:
        return Refusal(f"{what} is {away:.2f} m away, where no hand can get hold; move it, or {remedy}")
    return Refusal(f"{what} is {away:.2f} m away, about {max(short, 0.05):.2f} m out of reach; {remedy}")


def _other_grips(thing: Thing, holds: tuple[Hold, ...], spot: Spot) -> Grips:
    """Those to which the object could be turned in the same hands."""
    solid, side = Solid.at(thing, thing.position, thing.rotation), holds[0].side
    both = len(holds) > 1
    grips = two_handed(solid, side, spot.body) if both else one_handed(solid, thing.looks.grips, side, spot.body)
    turned = 2 * np.arccos(np.minimum(np.abs(grips.hands[:, 0] @ inverse(holds[0].turn)), 1))
    near = turned < np.radians(125)
    return Grips(
        grips.sides, grips.wrists[near], grips.hands[near], (grips.costs + _SLIPPING + _PER_RADIAN * turned)[near]
    )


def _first(reacher: Reacher, name: str, places: Iterator[Floats], square_to: Floats) -> Reach | None:
    reaches = (set_down(reacher, name, place, square_to) for place in islice(places, _MOST_TRIED))
    return next((reach for reach in reaches if reach), None)


def _is_surface(base: Thing, thing: Thing) -> bool:
    flat = base.looks.model or base.looks.shape in ("box", "cylinder")
    return bool(flat and base.half[::2].max() >= max(_SURFACE / 2, 1.5 * float(thing.half[::2].max())))


def _over(base: Thing, places: Floats, margin: float) -> np.ndarray:
    """Whether places (..., 3) are over its top, and this far from the edge."""
    local = rotate(inverse(base.rotation), places - base.position)[..., ::2]
    shares = np.abs(local) / np.maximum(base.half[::2] - margin, _GRID / 2)
    return (shares.max(-1) if base.looks.shape == "box" else length(shares)) <= 1


def _easy_place(reacher: Reacher, name: str) -> Floats:
    """In the world: ahead of the hand that holds it."""
    thing, spot = reacher.situation.things[name], reacher.spot
    assert thing.holder
    aside = c.MIRROR[thing.holder.side, 0] * spot.body.shoulder[0] * (len(thing.holder.holds) == 1)
    ahead = spot.eyes[2] + 0.55 * spot.body.reach + thing.half[::2].max()
    return spot.to_world(np.array([aside, spot.eyes[1] - 1.3 * spot.body.reach, ahead]))


def _free_places(reacher: Reacher, name: str, base: Thing | None) -> Iterator[Floats]:
    """For its center, on a surface or on the floor. The easiest come first, and none is close to an earlier one."""
    thing, spot, easy = reacher.situation.things[name], reacher.spot, _easy_place(reacher, name)
    radius = float(length(thing.half[::2]))
    places = easy + _NEARBY
    places[:, 1] = (base.position[1] + base.half[1] if base else spot.floor) + thing.half[1]
    places = places[_over(base, places, radius)] if base else places
    own = spot.to_own(places)
    free = (own[:, 2] > 0) & (length(own[:, ::2]) > spot.body.reach * (0.4 if base else 0.65) + radius)
    for solid in Surroundings.of(reacher.situation, reacher.character, {name, base.looks.id if base else name}).solids:
        if abs(solid.position[1] - own[:1, 1].sum()) < solid.half[1] + thing.half[1] - _TOUCHING / 4:
            free &= solid.gap(own) > radius + _ROOM
    places = places[free]
    while len(places):
        yield (place := places[length((places - easy)[:, ::2]).argmin()])
        places = places[length(places - place) > 2.5 * _GRID]
