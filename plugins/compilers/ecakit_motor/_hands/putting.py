"""How a character gets rid of what it holds."""

import numpy as np

from ecakit_motor._hands.handling import Step
from ecakit_motor._hands.places import Reacher, has_room, out_of_reach, set_down, set_near, set_on, top_of
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._hands.taking import pass_over
from ecakit_motor._kernels.chain import IDENTITY, Y
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.situation import VIEWER


def put(reacher: Reacher, name: str, to: str | None, sync: str) -> Step:
    """`to` is an identified target."""
    situation, spot, thing = reacher.situation, reacher.spot, reacher.situation.things[name]
    if not thing.holder or thing.holder.character != reacher.character:
        cause = f'"{thing.holder.character}" holds "{name}"' if thing.holder else f'"{name}" is in no hand at that time'
        raise Refusal(f"{cause}; <grasp> it first, and start this at the end of that")
    if to is None:
        if reach := set_near(reacher, name, floor=True):
            return Step(sync, reach, None)
        raise Refusal(
            f'there is no free place in reach for "{name}"; go to one with <locomotion>, or say where with "to"'
        )
    if to in (name, reacher.character, *VIEWER):
        raise Refusal(f'"{name}" cannot be put to "{to}"; name a place, another object or another character')
    if to in situation.spots:
        return pass_over(reacher, reacher._replace(character=to), name, None, None, sync)
    if base := situation.things.get(to):
        if base.holder or not base.visible:
            raise Refusal(f'"{to}" is {"in a hand" if base.holder else "hidden"}, so nothing can be put on it')
        if reach := set_on(reacher, name, to):
            return Step(sync, reach, None)
        if not has_room(reacher, name, to):
            raise Refusal(f'there is no room in reach for "{name}" on "{to}"')
        top = base if base.half[::2].max() > 0.2 else top_of(situation, to, name)
        own = spot.to_own(top.position + top.half[1] * Y)
        raise out_of_reach(reacher, f'the top of "{to}"', own, to, float(top.half[::2].min()))
    if (place := situation.place(to)) is None:
        raise Refusal(f'"{to}" is not there at that time', "NO_SUCH_TARGET")
    place = np.maximum(place, [-np.inf, spot.floor + thing.half[1], -np.inf])
    if reach := set_down(reacher, name, place, IDENTITY):
        return Step(sync, reach, None)
    raise out_of_reach(reacher, f'the place "{to}"', spot.to_own(place), to)


def let_go(reacher: Reacher, name: str) -> Step:
    """Back where it was taken if that is free and in reach, or on a surface, or else where it is."""
    thing, spot, reach = reacher.situation.things[name], reacher.spot, None
    if not thing.holder or thing.holder.character != reacher.character:
        raise Refusal(f'"{name}" is no longer there to let go of')
    if (origin := thing.holder.origin) is not None:
        solids = Surroundings.of(reacher.situation, reacher.character).solids
        if all(solid.gap(spot.to_own(origin)) > 0 or solid.half.max() > 2 * thing.half.max() for solid in solids):
            reach = set_down(reacher, name, origin, thing.holder.facing, exactly=True)
    reach = (
        reach or set_near(reacher, name, floor=False) or set_down(reacher, name, spot.to_world(thing.position), None)
    )
    if not reach:
        raise Refusal(f'there is nowhere to let go of "{name}"')
    return Step("end", reach, None)
