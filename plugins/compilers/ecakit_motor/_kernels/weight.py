"""Which leg a standing body rests on.

Time is cut into slots of uneven length. Of every five, one is spent on both legs, so the share of time on one leg is
steady over an hour, whatever the seed. Slots on the same leg run together, which makes the long dwells.
"""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._curve import ease
from ecakit_motor._kernels.noise import chance, cut, noise

_SLOT = 9.0  # Seconds, on average.
_GROUP = 5  # Slots. People are seen on one leg about four times as often as on both.
_DRIFT = 12.0  # Slots over which the clock wanders by up to one, so that no beat is left in the shifts.
_JITTER = 0.32  # Of a slot, to either side of its middle.
_SHIFTING = 0.18  # Of a slot.
_PASSING = 0.04  # Of a slot, cut from each end of one on both legs: every shift passes over both, too.
_STREAM = 200
_THIS_AND_NEXT = np.array([0.0, 1])[:, None]
# The streams of the even slot in this group and the next, of the leg in this slot and the next, and of the jitter.
_DRAWS = _STREAM + np.array([2, 2, 3, 3, 4])[:, None]


def weight_side(times: Floats, seeds: Floats) -> Floats:
    """1 on the left leg, -1 on the right and 0 on both, for each row."""
    slots = times / _SLOT + _GROUP * (2 + chance(np.zeros(1), seeds, _STREAM))
    slot, into = cut(slots + noise(slots[None] / _DRIFT, seeds, _STREAM + 1)[0])
    both = slot + _THIS_AND_NEXT
    group = np.floor(both / _GROUP)
    draws = chance(np.concatenate([group, both, slot[None]]), seeds, _DRAWS)
    uneven = both - _GROUP * group != np.floor(_GROUP * (draws[:2] + 1) / 2)
    before, after = uneven * np.sign(draws[2:4])
    middle = 0.5 + _JITTER * draws[4] + _PASSING * (np.abs(before) - np.abs(after))
    # From one leg to the other is twice as far, and takes longer.
    length = _SHIFTING * (0.8 + 0.2 * np.abs(after - before))
    side: Floats = before + (after - before) * ease(0.5 + (into - middle) / length)
    return side
