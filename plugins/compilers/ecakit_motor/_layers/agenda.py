"""Everything that a layer plans from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from ecakit_motor._body import Body
from ecakit_motor._intents import Act, Holding, Intent
from ecakit_motor._layers.looks import Looks, looks
from ecakit_motor._waiting.temperament import Temperament
from ecakit_motor._world.sight import Sight

_I = TypeVar("_I", bound=Intent)


@dataclass(frozen=True)
class Agenda:
    """One character's acts in order of their starts, with the shifts that still hold.

    What moves in its `sight` need only be followed `until` that time. `visemes` are its own rows of the phoneme table.
    """

    acts: Sequence[Act[Any]]
    now: float
    body: Body
    sight: Sight
    until: float
    temperament: Temperament
    visemes: tuple[tuple[str, str], ...]

    @cached_property
    def looks(self) -> Looks:
        return looks(self.of(Holding), self.sight, self.now, self.until)

    def of(self, kind: type[_I]) -> list[Act[_I]]:
        return [act for act in self.acts if isinstance(act.intent, kind)]
