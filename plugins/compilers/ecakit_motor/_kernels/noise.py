"""Chance that is a function of a seed and a place, so that it can be asked for in any order. Seeds are below 2³²."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._curve import ease

_EITHER_SIDE = np.array([0.0, 1])[:, None, None]
_SEED_PLACE, _STREAM_PLACE, _GOLDEN = np.uint64(32), 20, np.uint64(0x9E3779B97F4A7C15)
_ROUNDS = (np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)), (np.uint64(27), np.uint64(0x94D049BB133111EB))
_SPARE_BITS = np.uint64(11)  # That a float has no room for.


def noise(positions: Floats, seeds: Floats, first: int = 0) -> Floats:
    """Smooth values (k, n) from -1 to 1, with a new one at each whole position. Row 0 is the stream `first`."""
    streams = np.arange(first, first + len(positions))[:, None]
    cell, into = cut(positions + 0.37 * streams)
    before, after = chance(cell + _EITHER_SIDE, seeds, streams)
    smooth: Floats = before + (after - before) * ease(into)
    return smooth


def cut(positions: Floats) -> tuple[Floats, Floats]:
    """The whole parts and the fractions, in a tenth of the time of `np.divmod`."""
    whole = np.floor(positions)
    return whole, positions - whole


def chance(index: Floats, seeds: Floats, stream: np.ndarray | int) -> Floats:
    """A fixed value from -1 to 1 for each index from 0 up, seed and stream, by the SplitMix64 mixing function."""
    start = (seeds.astype(np.uint64) << _SEED_PLACE) + np.uint64(stream << _STREAM_PLACE)
    bits = index.astype(np.uint64) * _GOLDEN + start
    for shift, factor in _ROUNDS:
        bits ^= bits >> shift
        bits *= factor
    bits >>= _SPARE_BITS
    values: Floats = bits.view(np.int64) * 2.0**-52 - 1
    return values
