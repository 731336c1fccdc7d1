"""One character's legs, and where they take it."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._intents import Act
from ecakit_motor._world.spot import Spot


class Legs:
    def __init__(self, spot: Spot) -> None:
        self._spot = spot

    def change(self, now: float, added: Iterable[Act[Any]], removed: Collection[Act[Any]]) -> None:
        """Take in the acts that come and go, of which the `Moving` ones concern it."""

    def add_to(self, controls: Floats, times: Floats) -> None:
        """Add to the body's controls (n, BODY) at rising times, which may lie ahead of those asked for next."""

    def stance(self, times: Floats) -> Floats:
        """The x, z and yaw (n, 3) of the character's frame in the world."""
        return np.tile(self._spot.stance, (len(times), 1))

    def forget(self, before: float) -> None:
        """No earlier time is asked for again."""
