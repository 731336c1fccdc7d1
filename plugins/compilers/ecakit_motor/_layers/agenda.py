"""Everything that a layer plans from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ecakit_core.rotation import Floats
from ecakit_motor._body import Body
from ecakit_motor._intents import Act, Intent

_I = TypeVar("_I", bound=Intent)


@dataclass(frozen=True)
class Agenda:
    """One character's acts in order of their starts, with the shifts that still hold.

    `viewer` is the bearing that the eyes rest on. A `lively` character adds movements of its own.
    `visemes` are its own rows of the phoneme table.
    """

    acts: Sequence[Act[Any]]
    now: float
    body: Body
    viewer: Floats
    lively: bool
    visemes: tuple[tuple[str, str], ...]

    def of(self, kind: type[_I]) -> list[Act[_I]]:
        return [act for act in self.acts if isinstance(act.intent, kind)]
