"""What one body does to take or to let go of an object."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, multiply, rotate
from ecakit_motor import _controls as c
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._hands.carrying import carry_poses
from ecakit_motor._hands.fingers import close_round
from ecakit_motor._hands.fitting import Fit
from ecakit_motor._hands.grips import Grips, handle, in_hand
from ecakit_motor._hands.solids import Solid, Surroundings
from ecakit_motor._intents import Stroke
from ecakit_motor._kernels.arm import solve_arm
from ecakit_motor._kernels.chain import length
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Hold

# Seconds.
_LEAST = 0.58  # For the shortest reach,
_PER_ARM = 0.32  # and more for each arm's length that the wrist goes,
_PER_LEAN = 0.3  # for each radian that the trunk leans or turns,
_PER_SQUAT = 0.55  # and for each leg's length that it sinks.


@dataclass(frozen=True, eq=False)
class Outline(Stroke):
    """Only tells the scheduler where the arms will be. The movements are the deed's."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Reach(Stroke):
    """At its stroke the `holds` are on the object `name`, which is then at `position` and `rotation` in the world.

    It `takes` the object, or else lets go. With an `aim` it goes to wherever the object then is.
    `seconds` is the natural time to get there, and `carried` where the object is while the standing body carries it.
    """

    character: str
    name: str
    holds: tuple[Hold, ...]
    position: Floats
    rotation: Floats
    takes: bool
    seconds: float
    carried: Floats


class Choice(NamedTuple):
    """A way for a character to have its hands on the `solid`. All of it is in that character's frame."""

    fit: Fit
    grips: Grips
    solid: Solid
    around: Surroundings
    listed: bool = False


def holds_of(choice: Choice, spot: Spot, *, modeled: bool) -> tuple[Hold, ...]:
    """The box round a `modeled` object says nothing of what is at a listed grip."""
    grips, solid, body = choice.grips, choice.solid, spot.body
    wrists, hands = grips.wrists[choice.fit.number], grips.hands[choice.fit.number]
    offsets, turns = in_hand(wrists, hands, solid)
    carries = carry_poses(grips.sides, offsets, turns, solid.half, spot, choice.around)
    holds = []
    for side, wrist, hand, offset, turn, carry in zip(grips.sides, wrists, hands, offsets, turns, carries, strict=True):
        gap = _seen_from(wrist, hand, side, solid.gap)
        if choice.listed:
            gap = handle(body).gap if modeled else _either(gap, handle(body).gap)
        carry[c.FINGERS] = close_round(gap, _seen_from(wrist, hand, side, choice.around.gap), body)
        holds.append(Hold(side, offset, turn, carry[c.FINGERS], carry))
    return tuple(holds)


def grips_of(holds: tuple[Hold, ...]) -> Grips:
    """The one way in which these hands lie, in the object's axes."""
    hands = inverse(np.array([hold.turn for hold in holds]))
    wrists = -rotate(hands, np.array([hold.offset for hold in holds]))
    return Grips(tuple(hold.side for hold in holds), wrists[None], hands[None], np.zeros(1))


def reach_for(choice: Choice, holds: tuple[Hold, ...], spot: Spot, character: str, name: str, *, takes: bool) -> Reach:
    body, along, arms = spot.body, choice.fit.along, choice.fit.arms.copy()
    arms[:, c.FINGERS] = [hold.fingers for hold in holds]
    start = resting_arm(body) if takes else holds[0].carry
    way = float(length(arms[0, c.WRIST] - start[c.WRIST])) / body.reach
    trunk = float(length(along[[c.LEAN, c.TURN, c.BEND]]))
    seconds = _LEAST + _PER_ARM * way + _PER_LEAN * trunk + _PER_SQUAT * along[c.SQUAT] / body.leg
    resting, mirror = solve_arm(holds[0].carry, body.limbs), c.MIRROR[holds[0].side]
    return Reach(
        np.zeros(1),
        0.0,
        {hold.side: arm[None] for hold, arm in zip(holds, arms, strict=True)},
        along[None],
        exact=True,
        character=character,
        name=name,
        holds=holds,
        position=spot.to_world(choice.solid.position),
        rotation=multiply(spot.turn, choice.solid.rotation),
        takes=takes,
        seconds=float(seconds),
        carried=(resting.wrist + rotate(resting.hand, holds[0].offset * mirror)) * mirror,
    )


def _seen_from(wrist: Floats, hand: Floats, side: int, gap: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
    return lambda points: gap(wrist + rotate(hand, points * c.MIRROR[side]))


def _either(first: Callable[[Floats], Floats], second: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
    return lambda points: np.minimum(first(points), second(points))
