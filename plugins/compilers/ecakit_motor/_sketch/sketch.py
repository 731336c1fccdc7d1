"""A behavior made ready for one body, before it has times."""

from collections.abc import Callable
from dataclasses import dataclass

from ecakit_motor._intents import Intent
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase


@dataclass(frozen=True, eq=False)
class Sketch:
    """The phases run on from `start`. `claims` are what it needs to itself: `voice`, `gaze`, or an arm.

    `otherwise` makes the same behavior with the other hand. `shortfalls` are parts of it that will not be done.
    """

    intent: Intent | None
    phases: tuple[Phase, ...]
    claims: tuple[str, ...] = ()
    otherwise: "Callable[[], Sketch] | None" = None
    shortfalls: tuple[Refusal, ...] = ()

    @property
    def syncs(self) -> tuple[str, ...]:
        return ("start", *(phase.until for phase in self.phases))


ARM_NAMES = ("left_arm", "right_arm")
