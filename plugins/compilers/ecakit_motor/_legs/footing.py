"""A pose of the standing legs, as a deed: when it is interrupted the feet must step back, and cannot just relax."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ecakit_motor._intents import Act, Holding
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.situation import Situation


@dataclass(frozen=True, eq=False)
class Footing(Deed):
    """Until it is `left` over, its behavior's own intent holds the legs."""

    holding: Holding
    left: bool = False

    @property
    def concerns(self) -> frozenset[str]:
        return frozenset()

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        """The character stays where it is."""

    def acts(self, times: Times, seed: int) -> Sequence[Act[Any]]:
        return [Act(self.holding, times, seed)] if self.left else []

    def cut(self, times: Times, now: float) -> Timed:
        relax = min(times["relax"], max(times["ready"], now))
        return Timed(replace(self, left=True), {**times, "relax": relax, "end": relax + times["end"] - times["relax"]})
