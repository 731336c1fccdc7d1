"""Movable times with least gaps between them. Each time is always the earliest that the gaps allow."""

import heapq

ZERO = 0
"""The block's start, which cannot move and which nothing precedes."""

_SLACK = 1e-9  # Seconds; rounding error is no violation.


class Network:
    def __init__(self) -> None:
        self.times = [0.0]
        self._gaps: list[list[tuple[int, float]]] = [[]]

    def add(self) -> int:
        self.times.append(0.0)
        self._gaps.append([])
        return len(self.times) - 1

    def require(self, early: int, late: int, gap: float) -> float:
        """Keep `late` at least `gap` after `early` and return 0; or change nothing and return the seconds missing."""
        moved: dict[int, float] = {}
        # The greatest push is passed on first, so each time moves once.
        pushes = [(self.times[late] - self.times[early] - gap, late)]
        while pushes and pushes[0][0] < -_SLACK:
            shortfall, point = heapq.heappop(pushes)
            if point in (early, ZERO):
                return -shortfall
            if point not in moved:
                moved[point] = self.times[point] - shortfall
                for after, least in self._gaps[point]:
                    heapq.heappush(pushes, (self.times[after] - moved[point] - least, after))
        for point, time in moved.items():
            self.times[point] = time
        self._gaps[early].append((late, gap))
        return 0.0

    def settle(self, early: int, late: int, wanted: float) -> None:
        """Fix the gap as near to `wanted` as the others allow."""
        wanted -= self.require(early, late, wanted)
        wanted += self.require(late, early, -wanted)
        self.require(early, late, wanted)
        self.require(late, early, -wanted)
