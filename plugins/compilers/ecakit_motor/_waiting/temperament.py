"""How much one character moves by itself."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.waiting import CHANNELS, Liveliness
from ecakit_motor._body import Body
from ecakit_motor._clips.figure import PELVIS
from ecakit_motor._kernels.idle import Traits, add_idle

if TYPE_CHECKING:
    from ecakit_motor._clips.stack import Stack

STILL = Liveliness(**dict.fromkeys(CHANNELS, 0.0))
_ADULT_LEG = 0.84  # Meters from hip to ankle.
_WEIGHT = Traits._fields.index("weight")


@dataclass(frozen=True)
class Temperament:
    seed: int
    levels: Liveliness
    body: Body

    @cached_property
    def _traits(self) -> Floats:
        levels = (getattr(self.levels, channel) for channel in Traits._fields[2:])
        return np.array([self.seed, self.body.leg / _ADULT_LEG, *levels])

    def traits_at(self, times: Floats, clips: "Stack | None") -> Floats:
        """Rows of `Traits`. A clip that has the legs has a stance of its own."""
        rows = self._traits[None].repeat(len(times), 0)
        if clips and self.levels.weight:
            rows[:, _WEIGHT] *= 1 - sum(weights[:, PELVIS] for weights in clips.at(times).weights)
        return rows

    def add_to(self, controls: Floats, times: Floats, clips: "Stack | None" = None) -> None:
        """Add what the body does by itself to its controls (n, BODY)."""
        if self.levels != STILL:
            add_idle(controls, times, Traits(*self.traits_at(times, clips).T))
