"""What the legs are asked to do."""

from dataclasses import dataclass

from ecakit_core.rotation import Floats
from ecakit_motor._legs.motion import Motion


@dataclass(frozen=True, eq=False)
class Moving:
    """An act of the legs. From its `start` on, it alone says where in the world the character is.

    It plays its motion at `pace` times the natural one.
    """

    motion: Motion
    start: float
    pace: float = 1.0

    @property
    def end(self) -> float:
        return self.start + self.motion.seconds / self.pace

    def at(self, times: Floats) -> Floats:
        return self.motion.at((times - self.start) * self.pace)
