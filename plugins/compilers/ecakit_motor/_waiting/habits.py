"""Gives the characters acts of their own accord."""

import math
from collections.abc import Mapping

from ecakit_core.plugin import CompilerSettings
from ecakit_motor._performer import Performer
from ecakit_motor._world.world import World


class Habits:
    """`wake` is called when the clock reaches `due`, whatever the frame rate."""

    def __init__(self, performers: Mapping[str, Performer], world: World, settings: CompilerSettings) -> None:
        self.due = math.inf

    def wake(self, now: float) -> None:
        """Must leave `due` later than `now`."""

    def undisturbed_until(self, character: str) -> float:
        """When it may next give this character an act."""
        return self.due

    def hear(self, now: float, character: str, data: str) -> None:
        """An `emit` of this character has delivered its data."""
