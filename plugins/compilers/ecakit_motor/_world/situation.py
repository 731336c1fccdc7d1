"""The world at one moment, and the targets that a script names in it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats
from ecakit_core.stage import Stage
from ecakit_motor._forms.symbols import numbers
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.thing import Thing

VIEWER = ("camera", "user")
_FARTHEST = 1e6  # Meters.


@dataclass(frozen=True, eq=False)
class Situation:
    spots: dict[str, Spot]
    things: dict[str, Thing]
    viewer: Floats

    @classmethod
    def of(cls, stage: Stage) -> Self:
        spots = {character.id: Spot.of(character) for character in stage.characters}
        return cls(spots, {each.id: Thing.of(each) for each in stage.objects}, np.array(stage.camera.position, float))

    def copy(self) -> "Situation":
        return Situation(dict(self.spots), dict(self.things), self.viewer)

    def identify(self, target: str, asker: str) -> str:
        """The target's name as the stage spells it, or its numbers as they are. Raises `Refusal` for neither."""
        known = target in self.things or target in self.spots or target in VIEWER
        names = () if known else (*VIEWER, *self.spots, *self.things)
        name = target if known else next((name for name in names if name.lower() == target.lower()), None)
        if name == asker:
            raise Refusal(f'"{target}" cannot be its own target; the gesture "me" points at oneself')
        if name is not None:
            return name
        if (place := _numbers(target)) is None:
            raise Refusal(unknown("target", target, [name for name in names if name != asker]), "NO_SUCH_TARGET")
        if len(place) != 3 or np.abs(place).max() > _FARTHEST:
            cause = f'the target "{target}" is not three numbers in meters, such as "0.5 1.2 1"'
            raise Refusal(cause, "NO_SUCH_TARGET")
        return target

    def place(self, name: str) -> Floats | None:
        """Of an identified target, in the world. A character is met at the eyes. None for what is not there yet."""
        if thing := self.things.get(name):
            return self.spots[thing.holder.character].to_world(thing.position) if thing.holder else thing.position
        if spot := self.spots.get(name):
            return spot.to_world(spot.eyes)
        place = self.viewer if name in VIEWER else _numbers(name)
        return place if place is not None and len(place) == 3 else None


@lru_cache(maxsize=256)
def _numbers(target: str) -> Floats | None:
    """Kept, as a look asks for its target's place each time that it is planned."""
    place = numbers(target.replace(",", " ").split())
    if place is not None:
        place.setflags(write=False)
    return place
