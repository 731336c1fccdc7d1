"""What a behavior does to the world."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ecakit_motor._intents import Act
from ecakit_motor._world.situation import Situation

if TYPE_CHECKING:
    from ecakit_motor._sketch.sketch import Sketch
    from ecakit_motor._world.outlook import Outlook

Times = Mapping[str, float]
"""A behavior's sync points on the compiler's clock."""


class Deed(ABC):
    """Never changes. The scheduler may stretch it, so it takes its times from the caller."""

    @property
    @abstractmethod
    def concerns(self) -> frozenset[str]:
        """The characters and objects that it moves. A held object's holder counts."""

    @abstractmethod
    def affect(self, situation: Situation, times: Times, time: float) -> None:
        """Put new spots and things into the situation at `time`, which is no earlier than its `moment`."""

    def moment(self, times: Times) -> float:
        """When it first has an effect. Deeds are applied in this order."""
        return times["start"]

    def acts(self, times: Times, seed: int) -> Sequence[Act[Any]]:
        """What bodies do for it, besides its sketch's intent."""
        return ()

    @abstractmethod
    def cut(self, times: Times, now: float) -> "Timed | None":
        """What is left if it is interrupted after its start: its effect so far, and a way to stop."""

    def adapted(self, outlook: "Outlook", times: Times) -> "tuple[Sketch, Times] | None":
        """Asked while it is under way, when other deeds come or go. The past must stay as it was.

        Returns its behavior anew, with phases that run from the old start, or None to go on as planned.
        """
        return None


class Timed(NamedTuple):
    deed: Deed
    times: Times

    @property
    def moment(self) -> float:
        return self.deed.moment(self.times)
