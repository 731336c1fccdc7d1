"""How much one character moves by itself."""

from dataclasses import dataclass

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._kernels.idle import add_idle


@dataclass(frozen=True)
class Temperament:
    seed: int
    lively: bool

    def add_to(self, controls: Floats, times: Floats) -> None:
        """Add what the body does by itself to its controls (n, BODY)."""
        if self.lively:
            add_idle(controls, times, np.full(len(times), self.seed))
