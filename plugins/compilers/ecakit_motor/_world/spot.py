"""Where a character is."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.stage import Character
from ecakit_motor._body import Body, body_of

if TYPE_CHECKING:
    from ecakit_motor._clips.travel import Carried
    from ecakit_motor._legs.moving import Moving


@dataclass(frozen=True, eq=False)
class Spot:
    """`stance` is the x, z and yaw of the character's own frame, whose origin is at the height `floor`.

    `eyes` is the point between them, in that frame. `posture` is one of BML's stances. The legs are busy until
    `settled`, on the compiler's clock. `carried` is the clip that last moved it, if nothing has since.
    `moving` is what the legs last set out to do.
    """

    body: Body
    stance: Floats
    floor: float
    eyes: Floats
    posture: str = "STANDING"
    settled: float = -np.inf
    carried: "Carried | None" = None
    moving: "Moving | None" = None

    @classmethod
    def of(cls, character: Character) -> Self:
        body, (x, floor, z) = body_of(character.skeleton), character.position
        return cls(body, np.array([x, z, np.radians(character.facing)]), floor, body.limbs.between_eyes)

    @property
    def turn(self) -> Floats:
        """The rotation of its own frame."""
        return np.array([0, math.sin(self.stance[2] / 2), 0, math.cos(self.stance[2] / 2)])

    @cached_property
    def eyes_moved(self) -> Floats:
        """From where they are when it stands."""
        return self.eyes - self.body.limbs.between_eyes

    def to_world(self, places: Floats) -> Floats:
        """Places (..., 3) of its own frame."""
        world: Floats = places @ self._axes + self._origin
        return world

    def to_own(self, places: Floats) -> Floats:
        own: Floats = (places - self._origin) @ self._axes.T
        return own

    @cached_property
    def _origin(self) -> Floats:
        return np.array([self.stance[0], self.floor, self.stance[1]])

    @cached_property
    def _axes(self) -> Floats:
        cos, sin = math.cos(self.stance[2]), math.sin(self.stance[2])
        return np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
