"""One character's blocks that have not ended. Nothing that is asked for each block goes through all the others."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from math import inf
from operator import attrgetter

from ecakit_motor._life.run import Run

_SERIAL = attrgetter("serial")


class _Ranking:
    """Runs in order of a number."""

    def __init__(self) -> None:
        self._ranks: dict[Run, tuple[float, int]] = {}
        self._runs: list[Run] = []

    @property
    def least(self) -> float:
        return self._ranks[self._runs[0]][0] if self._runs else inf

    def put(self, run: Run, number: float) -> None:
        self._ranks[run] = number, run.serial
        insort(self._runs, run, key=self._ranks.__getitem__)

    def discard(self, run: Run) -> None:
        if run in self._ranks:
            del self._runs[bisect_left(self._runs, self._ranks[run], key=self._ranks.__getitem__)]
            del self._ranks[run]

    def below(self, number: float) -> list[Run]:
        return self._runs[: bisect_left(self._runs, (number, -inf), key=self._ranks.__getitem__)]

    def above(self, number: float) -> list[Run]:
        return self._runs[bisect_right(self._runs, (number, inf), key=self._ranks.__getitem__) :]


class Queue:
    """It gives runs oldest first, and must be told to `note` any change to one's times."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        # Of those that are scheduled, and for `_starts` not yet staged.
        self._priorities, self._ends, self._starts = _Ranking(), _Ranking(), _Ranking()

    def __iter__(self) -> Iterator[Run]:
        return iter(self._runs)

    @property
    def first_unstaged(self) -> float:
        """The earliest start that the body has not been told of."""
        return self._starts.least

    def add(self, run: Run) -> None:
        self._runs.append(run)

    def remove(self, run: Run) -> None:
        del self._runs[self._place(run)]
        self._unrank(run)

    def note(self, run: Run) -> None:
        self._unrank(run)
        if run.scheduled:
            self._priorities.put(run, run.block.priority)
            self._ends.put(run, run.end)
            if not run.staged:
                self._starts.put(run, run.start)

    def back_from(self, run: Run) -> Iterator[Run]:
        """The older ones, newest first."""
        return (self._runs[place] for place in reversed(range(self._place(run))))

    def outranks(self, run: Run) -> bool:
        """Whether one that is scheduled has a higher priority."""
        return bool(self._priorities.above(run.block.priority))

    def outranked_by(self, run: Run) -> list[Run]:
        """Those that are scheduled and have a lower priority."""
        return _by_age(self._priorities.below(run.block.priority))

    def ending_after(self, time: float) -> list[Run]:
        return _by_age(self._ends.above(time))

    def unstaged_before(self, time: float) -> list[Run]:
        return _by_age(self._starts.below(time))

    def _place(self, run: Run) -> int:
        return bisect_left(self._runs, run.serial, key=_SERIAL)

    def _unrank(self, run: Run) -> None:
        for ranking in (self._priorities, self._ends, self._starts):
            ranking.discard(run)


def _by_age(runs: Iterable[Run]) -> list[Run]:
    return sorted(runs, key=_SERIAL)
