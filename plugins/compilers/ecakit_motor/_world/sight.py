"""Targets over time, as one character sees them."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.world import World

_AHEAD = np.array([0.0, 0, 3])  # From the eyes: where a target that has gone is taken to be.


@dataclass(frozen=True)
class Sight:
    world: World
    character: str

    def spot(self, time: float) -> Spot:
        return self.world.at(time).spots[self.character]

    def see(self, name: str, time: float) -> Floats:
        """An identified target in the character's frame."""
        spot, place = self.spot(time), self.world.at(time).place(name)
        return spot.eyes + _AHEAD if place is None else spot.to_own(place)

    def follow(self, name: str, times: Floats) -> Floats:
        """The same (n, 3) at rising times."""
        if not self.stirring([name], times[0], times[-1]):
            return np.tile(self.see(name, float(times[0])), (len(times), 1))
        return np.array([self.see(name, time) for time in times.tolist()])

    def stirring(self, names: Collection[str], start: float, end: float) -> list[tuple[float, float]]:
        """When any of the targets may move, or the character itself."""
        return self.world.stirring({self.character, *names}, start, end)
