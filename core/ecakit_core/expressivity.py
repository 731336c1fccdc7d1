"""The manner in which gestures are made."""

from dataclasses import dataclass

__all__ = ["RANGES", "Expressivity"]

RANGES = {
    "extent": (0.3, 2.0),
    "speed": (0.3, 3.0),
    "power": (0.0, 2.0),
    "fluidity": (0.0, 2.0),
    "repetition": (1.0, 20.0),
}
"""The least and greatest value of each."""


@dataclass(frozen=True, slots=True)
class Expressivity:
    """Each is a factor, and 1 is a gesture as it is written.

    `extent` is its size and `speed` its tempo. `power` makes the stroke sharper and puts the body behind it.
    `fluidity` lets phases and gestures run into each other. `repetition` is how often the stroke is made.
    """

    extent: float = 1.0
    speed: float = 1.0
    power: float = 1.0
    fluidity: float = 1.0
    repetition: int = 1

    def times(self, other: "Expressivity") -> "Expressivity":
        """A gesture's manner on top of its character's, kept within `RANGES`."""
        products = ((getattr(self, name) * getattr(other, name), limits) for name, limits in RANGES.items())
        *factors, repetition = (min(max(value, low), high) for value, (low, high) in products)
        extent, speed, power, fluidity = factors
        return Expressivity(extent, speed, power, fluidity, round(repetition))
