"""Targets over time, as one character sees them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._kernels.chain import X
from ecakit_motor._world.leaning import Leaning
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.world import World

_AHEAD = np.array([0.0, 0, 3])  # From the eyes: where a target that has gone is taken to be.


@dataclass(frozen=True)
class Sight:
    world: World
    character: str
    leanings: Mapping[str, Leaning]

    def spot(self, time: float) -> Spot:
        return self.world.at(time).spots[self.character]

    def see(self, name: str, time: float) -> Floats:
        """An identified target in the character's frame."""
        situation = self.world.at(time)
        spot, other = situation.spots[self.character], situation.spots.get(name)
        place: Floats | None
        if other and other.posture == "STANDING" and other.settled <= time:
            place = other.to_world(other.eyes + self.leanings[name].at(time) * X)
        else:
            place = situation.place(name)
        return spot.eyes + _AHEAD if place is None else spot.to_own(place)

    def follow(self, name: str, times: Floats) -> Floats:
        """The same (n, 3) at rising times."""
        if not self.stirring([name], times[0], times[-1]):
            return np.tile(self.see(name, float(times[0])), (len(times), 1))
        return np.array([self.see(name, time) for time in times.tolist()])

    def stirring(self, names: Collection[str], start: float, end: float) -> list[tuple[float, float]]:
        """When any of the targets may move at all, or the character itself."""
        return self.traveling(names, start, end) + self.shifting(names, start, end)

    def traveling(self, names: Collection[str], start: float, end: float) -> list[tuple[float, float]]:
        """When a deed may move them."""
        return self.world.stirring({self.character, *names}, start, end)

    def shifting(self, names: Collection[str], start: float, end: float) -> list[tuple[float, float]]:
        """When those of the targets that are characters shift their weight."""
        return [span for name in names if name in self.leanings for span in self.leanings[name].moves(start, end)]
