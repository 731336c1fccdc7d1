"""The phases round a stroke, at the pace of a person and in the manner asked for."""

from dataclasses import replace

import numpy as np

from ecakit_core.expressivity import Expressivity
from ecakit_motor import _controls as c
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._arms.travel import Travel, least_stretch
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._intents import Stroke
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch

_RETRACTION = 1.4  # Times as long as the preparation.
_GIVE = 1.25  # How much a movement slows to fill its time before the hand waits instead.
_HEAD_ONLY = (0.35, 0.2)  # Natural and least seconds to get ready, when no arm has to travel.
_TRUNK_SECONDS = 1.1  # The least for the trunk, per root of a radian; a quicker one would whip the hands about.
_TRUNK_ACCELERATION, _HEAD_SPEED = np.radians([450, 400])  # The most within a stroke, a second squared and a second.
_SPINE = [c.TURN, c.LEAN, c.BEND]

# For each step of power above 1.
_POWER_SPEED = 0.35  # The stroke is this much quicker,
_POWER_SKEW = 0.3  # is fastest later,
_POWER_LEAN, _POWER_NOD = np.radians([2.5, 5])  # and has the trunk and head behind it.
_STACCATO = 0.25  # Seconds of stillness before and after the stroke, at a fluidity of 0.


def sketch_stroke(
    stroke: Stroke, body: Body, manner: Expressivity, *, speed: float = 1, hold: float, preparation: float | None = None
) -> Sketch:
    stroke = replace(_powered(stroke, manner.power), fluidity=manner.fluidity)
    least = max(0.4, quickest(stroke, body))
    natural = max(1 / (speed * manner.speed * (1 + _POWER_SPEED * (manner.power - 1))), least)
    pause = _STACCATO * max(1 - manner.fluidity, 0)

    def part(until: str, seconds: float) -> Phase:
        return Phase(until, natural * seconds, least * seconds, _GIVE * natural * seconds)

    phases = (
        travel_phase("ready", stroke, body, manner.speed, preparation),
        Phase.hold("strokeStart", pause, wait=0.01),
        part("stroke", stroke.apex),
        part("strokeEnd", float(stroke.times[-1]) - stroke.apex),
        Phase.hold("relax", hold / manner.speed + pause),
        travel_phase("end", stroke, body, manner.speed),
    )
    return Sketch(stroke, phases, claims_of(stroke))


def claims_of(stroke: Stroke) -> tuple[str, ...]:
    return tuple(ARM_NAMES[side] for side in stroke.arms)


def quickest(stroke: Stroke, body: Body) -> float:
    """The least factor on the stroke's times that the arms, trunk and head can keep up with."""
    if len(stroke.times) < 3:
        return 0.0
    rates = np.gradient(stroke.along, stroke.times, axis=0)
    trunk = np.sqrt(np.abs(np.gradient(rates[:, _SPINE], stroke.times, axis=0)).max() / _TRUNK_ACCELERATION)
    arms = [least_stretch(stroke.times, controls, body) for controls in stroke.arms.values()]
    return float(max(trunk, np.abs(rates[:, c.HEAD]).max() / _HEAD_SPEED, *arms))


def travel_phase(until: str, stroke: Stroke, body: Body, speed: float, wanted: float | None = None) -> Phase:
    """The retraction if it runs until `end`, else the preparation."""
    rest, back = resting_arm(body), until == "end"
    ways = [Travel(arm[-1], rest, body) if back else Travel(rest, arm[0], body) for arm in stroke.arms.values()]
    trunk = _TRUNK_SECONDS * float(np.abs(stroke.along[-1 if back else 0, _SPINE]).max()) ** 0.5
    least = max([_HEAD_ONLY[1], trunk, *(way.least for way in ways)])
    natural = (_RETRACTION if back else 1) * max([_HEAD_ONLY[0], 1.2 * trunk, *(way.natural for way in ways)])
    natural = max((natural if wanted is None else wanted) / speed, least)
    return Phase(until, natural, least, _GIVE * natural)


def _powered(stroke: Stroke, power: float) -> Stroke:
    if power == 1 or not stroke.apex:
        return stroke
    progress = np.minimum(stroke.times / stroke.apex, 1)
    # Stretching the start and squeezing the end moves the top speed toward the apex.
    times = stroke.times + stroke.apex * _POWER_SKEW * (power - 1) * progress * (1 - progress)
    along = stroke.along.copy()
    if stroke.arms and not stroke.exact:
        along[:, [c.LEAN, c.HEAD_PITCH]] += max(power - 1, 0) * ease(progress)[:, None] * [_POWER_LEAN, _POWER_NOD]
    return replace(stroke, times=times, along=along)
