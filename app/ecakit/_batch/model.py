"""What passes between the parts of a batch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ecakit._settings import Presentation, Settings
from ecakit_core.errors import Location
from ecakit_core.source import Source


@dataclass(frozen=True, slots=True)
class Item:
    """One output to be made. `place` is its file or its row, and `cells` are that row's, by heading.

    With a `fault`, which says its own place, it cannot be tried. A script in a cell starts at the line `first_line`.
    """

    name: str
    place: Location
    script: Path | Source
    settings: Settings
    presentation: Presentation
    cells: Mapping[str, str] = field(default_factory=dict)
    named_by_user: bool = False
    first_line: int = 0
    fault: str | None = None

    def placed(self, location: Location, message: str) -> tuple[Location, str]:
        """A script in a cell counts its own lines. A fault in another file is told with the item that met it."""
        if location.file != self.place.file:
            return self.place, location.describe(message) if location.file else message
        line = self.first_line + max(location.line - 1, 0) if self.first_line else location.line
        return Location(location.file, line), message

    def describe(self, location: Location, message: str) -> str:
        return Location.describe(*self.placed(location, message))


@dataclass(frozen=True, slots=True, kw_only=True)
class Products:
    """What is made of each item. `extension` and `captions` start with a dot."""

    extension: str
    captions: str | None = None
    plan: bool = False
    strict: bool = False


@dataclass(frozen=True, slots=True)
class Order:
    """`inputs` has the digest of each file that the item reads, by a path that holds in the folder `origin`."""

    item: Item
    products: Products
    origin: Path
    inputs: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Outcome:
    """Each message starts with its file and line. `duration` is the performance's, in seconds, if it is known."""

    failure: str | None = None
    warnings: tuple[str, ...] = ()
    duration: float | None = None


class Workers(Protocol):
    def render(self, orders: Sequence[Order], scratch: Path) -> Iterator[tuple[int, Outcome]]:
        """Each order's index as it ends. Its files are then in the folder of that number in `scratch`."""

    def close(self) -> None:
        """Stop whatever still runs."""
