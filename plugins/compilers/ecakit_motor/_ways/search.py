"""Which side of each obstacle to pass: the cheapest way over a grid."""

from heapq import heappop, heappush
from math import inf

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import heading, norm, yaw_of
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import COMFORT, Ground
from ecakit_motor._ways.lines import evenly

_CELL = 0.12  # Meters, unless that makes too many.
_MOST_CELLS = 30_000
_MARGINS = (2.5, 8.0, 30.0)  # Meters round the ends. Most ways are found within the first.
_SQUEEZE = 1.5  # What a meter with no room to spare costs more than a free one.
_GRAZE = 0.012  # Meters by which a straight step may cut a round corner.
_BARRED = 1e4  # The cost of a step through an obstacle. Such a way shows what is to blame.
_STEPS = ((0, 1), (1, -1), (1, 0), (1, 1))


def search(ground: Ground, goals: Floats, penalties: Floats) -> Floats:
    """A rough line to the goal (m, 2) that is best when its penalty, in meters, is counted in.

    If there is no way, the line goes through as little as it can.
    """
    best = int((norm(goals - ground.origin) + penalties).argmin())
    line = np.array([ground.origin, goals[best]])
    if ground.ending(goals[best]).rooms(evenly(line, _CELL / 2))[1].min() > -_GRAZE:
        return line
    for margin in _MARGINS:
        grid = _Grid(ground, goals, goals[best], margin)
        line, cost = grid.cheapest(goals, penalties)
        if cost < _BARRED or not grid.cuts_an_obstacle:
            break
    return line


class _Grid:
    """It lies along the straight way. Nodes that are just too close to an obstacle are moved out, so that a gap is
    found even if it leaves less than a cell to spare.
    """

    def __init__(self, ground: Ground, goals: Floats, aim: Floats, margin: float) -> None:
        yaw = yaw_of(aim - ground.origin)
        self._ground, self._axes = ground, heading(np.array([yaw, yaw + np.pi / 2]))
        ends = (goals - ground.origin) @ self._axes.T
        low, high = np.minimum(ends.min(0), 0) - margin, np.maximum(ends.max(0), 0) + margin
        self._cell = cell = max(_CELL, float(np.sqrt(np.prod(high - low) / _MOST_CELLS)))
        self._first = np.floor(low / cell).astype(int)
        rows, columns = (np.arange(first, last / cell + 1) for first, last in zip(self._first, high, strict=True))
        self._shape = len(rows), len(columns)
        cells = np.stack(np.meshgrid(rows, columns, indexing="ij"), -1).reshape(-1, 2)
        self._nodes = nodes = ground.origin + cell * cells @ self._axes
        self._room, self._ease = room, ease = ground.rooms(nodes)
        if len(tight := np.flatnonzero((room < 0) & (room > -0.71 * cell))):
            nodes[tight] -= room[tight, None] * f.outward(ground.prints[ground.nearest(nodes[tight])], nodes[tight])
            room[tight], ease[tight] = ground.rooms(nodes[tight])
        self._rim = np.pad(np.zeros((len(rows) - 2, len(columns) - 2), bool), 1, constant_values=True).ravel()
        self.cuts_an_obstacle = bool((room[self._rim] < COMFORT).any())

    def cheapest(self, goals: Floats, penalties: Floats) -> tuple[Floats, float]:
        """The line and its cost, by A*."""
        start, (exits, leads_to) = int(self._index(self._ground.origin)), self._exits(goals, penalties)
        middle = (goals.min(0) + goals.max(0)) / 2
        guess = (norm(self._nodes - middle) + (penalties - norm(goals - middle)).min()).clip(0).tolist()
        steps, leaving = self._steps(), exits.tolist()
        costs, before = [inf] * len(guess), [-1] * len(guess)
        costs[start], best, last = 0.0, inf, start
        heap = [(guess[start], start)]
        while heap and heap[0][0] < best:
            rank, node = heappop(heap)
            cost = costs[node]
            if rank > cost + guess[node]:
                continue
            if cost + leaving[node] < best:
                best, last = cost + leaving[node], node
            for offset, prices in steps:
                if (total := cost + prices[node]) < inf and total < costs[other := node + offset]:
                    costs[other], before[other] = total, node
                    heappush(heap, (total + guess[other], other))
        chain, goal = [last], int(leads_to[last])
        while chain[-1] != start:
            chain.append(before[chain[-1]])
        return np.vstack([self._nodes[chain[::-1]], goals[goal]]), best

    def _index(self, points: Floats) -> Floats:
        cells = np.rint((points - self._ground.origin) @ self._axes.T / self._cell) - self._first
        index: Floats = cells[..., 0] * self._shape[1] + cells[..., 1]
        return index

    def _exits(self, goals: Floats, penalties: Floats) -> tuple[Floats, Floats]:
        """For each node, the cost of ending from it, and at which goal."""
        block = (np.arange(-1, 2)[:, None] * self._shape[1] + np.arange(-1, 2)).ravel()
        nodes = (self._index(goals)[:, None].astype(int) + block).ravel()
        goal = np.repeat(np.arange(len(goals)), len(block))
        costs = penalties[goal] + (1 + _SQUEEZE) * norm(self._nodes[nodes] - goals[goal])
        order = np.argsort(-costs)  # Of several for one node, the last is kept.
        exits, leads_to = np.full(len(self._nodes), inf), np.zeros(len(self._nodes))
        exits[nodes[order]], leads_to[nodes[order]] = costs[order], goal[order]
        return exits, leads_to

    def _steps(self) -> list[tuple[int, list[float]]]:
        """For each of eight directions, the neighbor's offset and the cost of going there from each node."""
        nodes, room, steps = self._nodes, self._room, []
        price = 1 + _SQUEEZE * np.minimum(self._ease / -COMFORT, 2) ** 2
        for down, across in _STEPS:
            offset = down * self._shape[1] + across
            here, there = slice(-offset), slice(offset, None)
            lengths = norm(nodes[there] - nodes[here])
            barred = np.minimum(room[here], room[there]) < -_GRAZE
            unsure = np.flatnonzero(~barred & (room[here] + room[there] < lengths))
            barred[unsure] = self._ground.room((nodes[unsure] + nodes[unsure + offset]) / 2) < -_GRAZE
            costs = lengths * (price[here] + price[there]) / 2 + _BARRED * barred
            costs[self._rim[here] & self._rim[there]] = inf  # Some of these would wrap round.
            prices = costs.tolist()
            steps += [(offset, prices + [inf] * offset), (-offset, [inf] * offset + prices)]
        return steps
