"""Where an object is."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ecakit_core.rotation import Floats, about
from ecakit_core.stage import SceneObject
from ecakit_motor._kernels.chain import Y


class Holder(NamedTuple):
    character: str
    side: int


@dataclass(frozen=True, eq=False)
class Thing:
    """`position` and `rotation` are in the world. While it has a `holder` they are in that character's frame."""

    looks: SceneObject
    position: Floats
    rotation: Floats
    visible: bool = True
    holder: Holder | None = None

    @classmethod
    def of(cls, looks: SceneObject) -> Self:
        return cls(looks, np.array(looks.position, float), about(Y, np.radians(looks.facing)), looks.visible)
