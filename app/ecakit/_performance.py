"""What an output is made from: frames from time 0 to an end, whether from scripts or from a recording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from ecakit_core.frame import Frame
from ecakit_core.stage import Stage

# Seconds. Times in a COL file may be rounded to four places.
SAME_MOMENT = 2e-4


@dataclass(frozen=True, slots=True)
class KeyMoment:
    """A moment worth a picture. Where there are too many, those of the lowest `rank` are kept."""

    time: float
    label: str = ""
    rank: int = 0
    word: str = ""


class Performance(Protocol):
    @property
    def stage(self) -> Stage: ...

    @property
    def fps(self) -> float | None:
        """The rate at which it was recorded, if it was."""

    @property
    def duration(self) -> float:
        """The output's length in seconds, as far as it is known. It stays ahead of the time until the end."""

    def advance(self, time: float) -> None: ...

    def frames(self) -> Sequence[Frame]:
        """One for each character at the present time, with the cues and events since the last call."""

    def key_moments(self) -> Iterator[KeyMoment]:
        """Advance through the whole performance, stopping at each."""

    def close(self) -> None: ...


def moments(performance: Performance, fps: float) -> Iterator[tuple[float, Sequence[Frame]]]:
    """The time and frames of every tick from 0 to the end."""
    for tick in count():
        time = tick / fps
        performance.advance(time)
        yield time, performance.frames()
        if time >= performance.duration - SAME_MOMENT:
            return
