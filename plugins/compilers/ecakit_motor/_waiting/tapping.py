"""An impatient foot: the heel stays down and the toes beat the floor."""

from random import Random

import numpy as np

from ecakit_motor import _controls as c
from ecakit_motor._intents import Act, Stroke
from ecakit_motor._kernels.weight import weight_side
from ecakit_motor._waiting.temperament import Temperament

_BEAT = (0.36, 0.46)  # Seconds.
_BURST = (3, 7)  # Taps.
_BETWEEN = (0.5, 1.4)  # Seconds from one burst to the next.
_LIFT = np.radians([17, 24])
_SHAPE = np.array([0.0, 0.25, 0.75, 1, 0.7, 0.15])  # Of the lift through one beat. It comes down faster than it rises.
_HEEL = 0.055  # Meters behind the ankle, for an adult.
_FREE = 0.15  # The most weight that a foot can tap under, where 1 is all and 0 is half.
_MARGIN = 0.1  # Seconds.


def tapping(temperament: Temperament, start: float, end: float, random: Random) -> list[Act[Stroke]]:
    """Bursts of taps between two times, each with a foot that is free for as long as it lasts."""
    acts, body, usual = [], temperament.body, random.choice((c.LEFT, c.RIGHT))
    while start + _BURST[0] * _BEAT[1] < end:
        beat = random.uniform(*_BEAT)
        count = min(random.randint(*_BURST), int((end - start) / beat))
        lifts = np.append(np.outer([random.uniform(*_LIFT) for _ in range(count)], _SHAPE), 0)
        times = np.linspace(0, count * beat, len(lifts))
        load = temperament.levels.weight * weight_side(start + times, np.full(len(times), temperament.seed))
        for foot in (usual, 1 - usual):
            if (load * c.MIRROR[foot, 0]).max() < _FREE:
                along, first = np.zeros((len(times), c.BODY.stop)), c.FEET.start + 3 * foot
                height, heel = body.limbs.ankles[foot, 1], _HEEL * body.scale
                along[:, c.FOOT_PITCH.start + foot] = -lifts
                along[:, first + 1] = height * (np.cos(lifts) - 1) + heel * np.sin(lifts)
                along[:, first + 2] = heel * (np.cos(lifts) - 1) - height * np.sin(lifts)
                syncs = dict.fromkeys(("start", "ready", "strokeStart", "stroke"), start)
                syncs |= dict.fromkeys(("strokeEnd", "relax"), start + count * beat)
                acts.append(Act(Stroke(times, 0, {}, along), {**syncs, "end": syncs["relax"] + _MARGIN}, 0))
                break
        start += count * beat + random.uniform(*_BETWEEN)
    return acts
