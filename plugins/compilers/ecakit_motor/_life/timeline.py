"""What happens next, of all blocks. Only the blocks that are near have their events and acts worked out."""

import heapq
import math
from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

from ecakit_motor._life.actor import Actor
from ecakit_motor._life.run import Event, Run

# Seconds before its start that the body must know of a block: the hand that ends a gesture looks this far ahead.
_NOTICE = 4.0
# Seconds of blocks that the body is then told of together. Each telling plans all that it knows again.
_WINDOW = 14.0
# The same two for the behaviors of one long block. A usual block is told whole.
_OWN_NOTICE, _OWN_WINDOW = 20.0, 60.0
_ROUNDING = 1e-9  # Seconds.
_SPARE = 64  # Stale entries that are not worth clearing away.


def _due(run: Run) -> float:
    return run.coming[0].due if run.staged else run.start - _NOTICE


class Timeline:
    def __init__(self, actors: Mapping[str, Actor], runs: Mapping[str, Run]) -> None:
        self._actors, self._runs = actors, runs
        self.now = 0.0
        # Of one moment, starts come last and older blocks first.
        self._heap: list[tuple[float, bool, int, int, Run]] = []

    def refresh(self, run: Run) -> None:
        """Take in that a run's times have changed, or that it has none."""
        run.staged = run.scheduled and (run.staged or run.start <= self.now + _NOTICE)
        self._actors[run.character].queue.note(run)
        run.coming.clear()
        if run.staged:
            run.coming = run.events(self.now)
            self._perform(run)
        self._enter(run)
        if len(self._heap) > 2 * len(self._runs) + _SPARE:
            self._heap = [entry for entry in self._heap if entry[3] == entry[4].edition]
            heapq.heapify(self._heap)

    def skip_to(self, time: float) -> bool:
        """Move on to a time, if it is sure that nothing happens by then."""
        if self._heap:
            _, _, _, edition, run = self._heap[0]
            if edition != run.edition or _due(run) <= time + _ROUNDING:
                return False
        self.now = time
        return True

    def until(self, limit: Callable[[], float]) -> Iterator[tuple[Run, Event]]:
        """Each event up to a time, with `now` at its moment. What is done about one may change that and the rest."""
        while self._heap:
            time = limit()
            _, _, _, edition, run = self._heap[0]
            if edition != run.edition:
                heapq.heappop(self._heap)
                continue
            if _due(run) > time + _ROUNDING:
                break
            heapq.heappop(self._heap)
            if run.staged:
                event = run.coming.popleft()
                self.now = min(max(self.now, event.time), time)
                if event.kind == "stage":
                    self._perform(run)
                self._enter(run)
                yield run, event
            else:
                self.now = min(max(self.now, run.start - _NOTICE), time)
                self._stage(run.character)
        self.now = limit()

    def undisturbed_until(self, character: str) -> float:
        """When the character's plan will next be added to, unless something is asked before."""
        return self._actors[character].queue.first_unstaged - _NOTICE

    def _stage(self, character: str) -> None:
        for run in self._actors[character].queue.unstaged_before(self.now + _WINDOW):
            run.staged = True
            self.refresh(run)

    def _perform(self, run: Run) -> None:
        later = self._actors[run.character].perform(run, self.now, self.now + _OWN_WINDOW)
        if later < math.inf:
            insort(run.coming, Event.at(later - _OWN_NOTICE, "stage"), key=attrgetter("turn"))

    def _enter(self, run: Run) -> None:
        run.edition += 1
        if run.coming:
            event = run.coming[0]
            heapq.heappush(self._heap, (event.turn, event.kind == "start", run.serial, run.edition, run))
        elif run.scheduled and not run.staged:
            heapq.heappush(self._heap, (run.start - _NOTICE, False, run.serial, run.edition, run))
