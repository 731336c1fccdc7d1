"""How far a standing character's eyes are to its left, as it shifts its weight. Those who look at it allow for that."""

import math
from itertools import pairwise

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._kernels.weight import weight_side
from ecakit_motor._waiting.temperament import Temperament

_ASIDE = 0.074  # Of the leg's length, with the weight on one leg.
_STEP = 0.5  # Seconds between samples.
_PAGE = 128  # Samples that are worked out together.
_PAGES = 4  # That are kept.


class Leaning:
    def __init__(self, temperament: Temperament) -> None:
        self._seed = temperament.seed
        self._size = _ASIDE * temperament.levels.weight * temperament.body.leg
        self._pages: dict[int, list[float]] = {}

    def at(self, time: float) -> float:
        """Meters."""
        tick, share = divmod(max(time, 0) / _STEP, 1)
        return (1 - share) * self._sample(int(tick)) + share * self._sample(int(tick) + 1)

    def moves(self, start: float, end: float) -> list[tuple[float, float]]:
        """The short stretches, each ending between two times, over which it changes."""
        first, last = math.floor(max(start, 0) / _STEP), math.floor(max(end, 0) / _STEP)
        samples = enumerate(pairwise(map(self._sample, range(first, last + 1))), first)
        return [(n * _STEP, (n + 1) * _STEP) for n, (before, after) in samples if before != after]

    def _sample(self, tick: int) -> float:
        page, place = divmod(tick, _PAGE)
        if page not in self._pages:
            if len(self._pages) >= _PAGES:
                del self._pages[min(self._pages)]
            times: Floats = _STEP * (page * _PAGE + np.arange(_PAGE, dtype=float))
            self._pages[page] = (self._size * weight_side(times, np.full(_PAGE, self._seed))).tolist()
        return self._pages[page][place]
