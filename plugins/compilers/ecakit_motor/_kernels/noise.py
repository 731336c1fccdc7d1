"""Chance that is a function of a seed and a place, so that it can be asked for in any order. Seeds are below 2³²."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._curve import ease

_EITHER_SIDE = np.array([0, 1])[:, None, None]


def noise(positions: Floats, seeds: Floats, first: int = 0) -> Floats:
    """Smooth values (n, k) from -1 to 1, with a new one at each whole position. Column 0 is the stream `first`."""
    streams = first + np.arange(positions.shape[1])
    cell, within = np.divmod(positions + 0.37 * streams, 1)
    before, after = chance(cell + _EITHER_SIDE, seeds[:, None], streams)
    smooth: Floats = before + (after - before) * ease(within)
    return smooth


def chance(index: Floats, seeds: Floats, stream: np.ndarray | int) -> Floats:
    """A fixed value from -1 to 1 for each index from 0 up, seed and stream, by the SplitMix64 mixing function."""
    bits = (seeds.astype(np.uint64) << np.uint64(32)) + index.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits = bits + (np.asarray(stream).astype(np.uint64) << np.uint64(20))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    values: Floats = (bits >> np.uint64(11)) / 2.0**52 - 1
    return values
