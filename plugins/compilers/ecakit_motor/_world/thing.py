"""Where an object is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ecakit_core.rotation import Floats, about, unit
from ecakit_core.stage import SceneObject
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import Y


@dataclass(frozen=True, eq=False)
class Hold:
    """One hand on an object, whose center is at `offset` and whose rotation is `turn` in the wrist's frame.

    `fingers` are closed round it, and `carry` is the arm that then has nothing else to do.
    """

    side: int
    offset: Floats
    turn: Floats
    fingers: Floats
    carry: Floats


class Slip(NamedTuple):
    """Between two times the object turns in the hands, which had these `holds` before."""

    holds: tuple[Hold, ...]
    start: float
    end: float


@dataclass(frozen=True, eq=False)
class Holder:
    """The object goes with the first of `holds`. It was taken at the time `since`.

    Unless it was handed over, it then stood at `origin` in the world, with the rotation `facing`.
    """

    character: str
    holds: tuple[Hold, ...]
    since: float
    origin: Floats | None = None
    facing: Floats | None = None
    slip: Slip | None = None

    @property
    def side(self) -> int:
        return self.holds[0].side

    @property
    def sides(self) -> list[int]:
        return [hold.side for hold in self.holds]

    def hold(self, side: int) -> Hold:
        return self.holds[self.sides.index(side)]

    def in_hand(self, side: int, times: Floats) -> tuple[Floats, Floats]:
        """The object's offset (n, 3) and turn (n, 4) in a wrist's frame."""
        new = self.hold(side)
        old = new
        done: Floats = np.ones((len(times), 1))
        if self.slip:
            old = self.slip.holds[self.sides.index(side)]
            done = ease((times[:, None] - self.slip.start) / (self.slip.end - self.slip.start))
        return old.offset + done * (new.offset - old.offset), turned_toward(old.turn, new.turn, done)


def turned_toward(start: Floats, end: Floats, share: Floats | float) -> Floats:
    """A rotation part of the way from one to another."""
    return unit(start + share * (np.copysign(1, start @ end) * end - start))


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

    @property
    def half(self) -> Floats:
        half: Floats = np.array(self.looks.size, float) / 2
        return half


def in_hands(things: Mapping[str, Thing], character: str) -> dict[int, Thing]:
    """What a character holds, by side."""
    held = (thing for thing in things.values() if thing.holder and thing.holder.character == character)
    return {side: thing for thing in held if thing.holder for side in thing.holder.sides}
