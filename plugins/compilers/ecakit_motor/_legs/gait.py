"""The pace of a body of any size. Bodies move alike at the same Froude number, so lengths are in legs."""

from dataclasses import dataclass

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._body import Body
from ecakit_motor._curve import ease

_GRAVITY = 9.81
# The slowest, the usual and the fastest speed of each manner, as shares of the root of gravity times the leg.
SPEEDS = {"WALK": (0.07, 0.43, 0.62), "RUN": (0.45, 0.95, 1.25), "STRAFE": (0.05, 0.16, 0.22)}
_BACKWARD, _ASIDE = 0.24, 0.17  # The most for a few steps.
_BREAKING_INTO_A_RUN = 0.28, 0.5
# At each such speed, a step's time as a share of the root of the leg over gravity. Steps on the spot are quick.
_WALKING = (0.0, 0.16, 0.27, 0.44, 0.7), (1.5, 1.75, 2.0, 1.78, 1.36)
_RUNNING = (0.5, 1.0, 1.3), (1.36, 1.25, 1.16)


@dataclass(frozen=True)
class Gait:
    """`speed` is in meters a second; by default the usual one."""

    body: Body
    manner: str = "WALK"
    speed: float | None = None

    @property
    def leg(self) -> float:
        return self.body.leg

    @property
    def beat(self) -> float:
        """The unit of time: 0.29 s for an adult."""
        return float(np.sqrt(self.leg / _GRAVITY))

    @property
    def limits(self) -> Floats:
        """The slowest, usual and fastest meters a second."""
        speeds: Floats = np.array(SPEEDS[self.manner]) * self.leg / self.beat
        return speeds

    @property
    def cruising(self) -> float:
        slowest, usual, fastest = self.limits
        return float(np.clip(self.speed or usual, slowest, fastest))

    def top_speeds(self, bearings: Floats) -> Floats:
        """For each direction of travel, in radians from straight ahead."""
        unit, speed, strafing = self.leg / self.beat, self.cruising, self.manner == "STRAFE"
        ahead = np.where(np.cos(bearings) > 0, speed * (1 + strafing), min(speed * (1 + strafing), _BACKWARD * unit))
        aside = speed if strafing else min(speed, _ASIDE * unit)
        speeds: Floats = 1 / np.hypot(np.cos(bearings) / ahead, np.sin(bearings) / aside)
        return speeds

    def running(self, speeds: Floats) -> Floats:
        """From 0 for a walk to 1 for a run."""
        low, high = _BREAKING_INTO_A_RUN
        return (self.manner == "RUN") * ease((speeds * self.beat / self.leg - low) / (high - low))

    def step_seconds(self, speeds: Floats, running: Floats) -> Floats:
        walk, run = (np.interp(speeds * self.beat / self.leg, *table) for table in (_WALKING, _RUNNING))
        seconds: Floats = self.beat * (walk + running * (run - walk))
        return seconds
