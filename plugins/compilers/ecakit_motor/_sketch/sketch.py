"""A behavior made ready for one body, before it has times."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ecakit_motor._intents import Intent
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._world.deed import Deed, Timed


class Lead(NamedTuple):
    """What the legs do first, at their natural pace. The behavior itself sets out `delay` seconds after them."""

    sketch: "Sketch"
    delay: float


@dataclass(frozen=True, eq=False)
class Sketch:
    """The phases run on from `start`. `claims` are what it needs to itself: `voice`, `gaze`, `legs` or an arm.

    `otherwise` makes the same behavior with the other hand. `shortfalls` are parts of it that will not be done.
    Its `deed` is what it does to the world.
    """

    intent: "Intent | None"
    phases: tuple[Phase, ...]
    claims: tuple[str, ...] = ()
    otherwise: "Callable[[], Sketch] | None" = None
    shortfalls: tuple[Refusal, ...] = ()
    deed: Deed | None = None
    lead: Lead | None = None

    @cached_property
    def syncs(self) -> tuple[str, ...]:
        return ("start", *(phase.until for phase in self.phases))

    def natural_times(self, start: float) -> dict[str, float]:
        return dict(zip(self.syncs, accumulate((phase.natural for phase in self.phases), initial=start), strict=True))

    def own_times(self, times: Mapping[str, float]) -> Mapping[str, float]:
        """The times of its intent and its deed, which wait for the lead."""
        return {**times, "start": times["start"] + self.lead.delay} if self.lead else times

    def deeds(self, times: Mapping[str, float]) -> list[Timed]:
        first = self.lead.sketch.deeds(self.lead.sketch.natural_times(times["start"])) if self.lead else []
        return [*first, Timed(self.deed, self.own_times(times))] if self.deed else first

    def led_by(self, lead: Lead, seconds: float) -> "Sketch":
        """With a first phase that takes this much longer."""
        first, other = self.phases[0], self.otherwise
        first = replace(
            first, natural=first.natural + seconds, least=first.least + seconds, slowest=first.slowest + seconds
        )
        otherwise = (lambda: other().led_by(lead, seconds)) if other else None
        return replace(self, phases=(first, *self.phases[1:]), lead=lead, otherwise=otherwise)


ARM_NAMES = ("left_arm", "right_arm")
