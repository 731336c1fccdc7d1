"""The obstacles round one walker, and how much room they leave."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.footprints import Girth
from ecakit_motor._world.situation import Situation

Indices = NDArray[np.intp]

COMFORT = 0.25  # Meters that people leave to spare where they can.
_SIDLE = 0.9  # Meters for which a tight start may stay as tight: enough to get out between a chair and a table.
_OPENING = 0.5  # Meters of room that are gained for each meter from a tight end.
_CHUNK = 1024  # Points that are compared with the obstacles at once.


@dataclass(frozen=True)
class Ground:
    """Equal grounds give equal ways, so it serves as a key.

    `start` and `goal` may be closer to an obstacle than a walker should come. The way is then allowed as close there.
    """

    names: tuple[str, ...]
    data: bytes = field(repr=False)
    girth: Girth
    start: tuple[float, float]
    goal: tuple[float, float] | None = None

    @classmethod
    def of(cls, situation: Situation, walker: str, without: Collection[str] = ()) -> "Ground":
        spot = situation.spots[walker]
        girth, (x, z, _) = Girth.of(spot), spot.stance.tolist()
        names = [name for name in (*situation.spots, *situation.things) if name != walker and name not in without]
        found = {name: each for name in names if (each := f.footprint(name, situation, girth)) is not None}
        prints = np.array(list(found.values())).reshape(-1, 9)
        # What is all round the walker is scenery, such as the model of a room.
        kept = (f.distance(prints, spot.stance[:2]) > -girth.arms) | (prints[:, f.TOP] <= girth.crown)
        names = [name for name, keep in zip(found, kept, strict=True) if keep]
        return cls(tuple(names), prints[kept].tobytes(), girth, (x, z))

    @cached_property
    def prints(self) -> Floats:
        return np.frombuffer(self.data).reshape(-1, 9)

    @property
    def origin(self) -> Floats:
        return np.array(self.start)

    def plus(self, names: Sequence[str], prints: Floats) -> "Ground":
        return replace(self, names=(*self.names, *names), data=self.data + prints.tobytes())

    def starting(self, point: Floats) -> "Ground":
        return replace(self, start=(float(point[0]), float(point[1])))

    def ending(self, point: Floats) -> "Ground":
        return replace(self, goal=(float(point[0]), float(point[1])))

    def near(self, points: Floats) -> tuple[Indices, Indices]:
        """Pairs of a point's index and an obstacle's. All that are uncomfortably close are among them."""
        low, high = self._bounds
        pairs = [np.zeros((2, 0), np.intp)]
        for first in range(0, len(points), _CHUNK):
            some = points[first : first + _CHUNK]
            close = np.flatnonzero(((low <= some.max(0)) & (high >= some.min(0))).all(1))
            (x, z), least, most = some.T, low[close, :, None], high[close, :, None]
            which, at = np.nonzero((x >= least[:, 0]) & (x <= most[:, 0]) & (z >= least[:, 1]) & (z <= most[:, 1]))
            pairs.append(np.array([at + first, close[which]]))
        at, which = np.concatenate(pairs, 1)
        return at, which

    def margins(self, points: Floats, which: Indices, most: float = np.inf) -> tuple[Floats, Floats]:
        """For pairs, by how much the point is farther from the obstacle than it must be, and than it would like.

        It must be no farther than `most`.
        """
        prints = self.prints[which]
        gap, must, likes = f.distance(prints, points), np.minimum(prints[:, f.NEED], most), prints[:, f.NEED] + COMFORT
        for end, gaps, level in self._ends:
            away = norm(points - end)
            must = np.minimum(must, gaps[which] + _OPENING * np.maximum(away - level, 0))
            likes = np.minimum(likes, gaps[which] + _OPENING * away)
        return gap - must, gap - likes

    def rooms(self, points: Floats) -> tuple[Floats, Floats]:
        """The least of each margin at points (n, 2), up to `COMFORT` and to 0."""
        at, which = self.near(points)
        room, ease = np.full(len(points), COMFORT), np.zeros(len(points))
        must, likes = self.margins(points[at], which)
        np.minimum.at(room, at, must)
        np.minimum.at(ease, at, likes)
        return room, ease

    def room(self, points: Floats) -> Floats:
        """At points (..., 2). A walker fits where it is not negative."""
        return self.rooms(points.reshape(-1, 2))[0].reshape(points.shape[:-1])

    def nearest(self, points: Floats) -> Indices:
        """The obstacle that leaves each point the least room. Each must have one near."""
        at, which = self.near(points)
        order = np.lexsort((self.margins(points[at], which)[0], at))
        return which[order[np.unique(at[order], return_index=True)[1]]]

    def standing_room(self, points: Floats) -> Floats:
        """One can stand closer to a thing than one can walk past it."""
        at, which = self.near(points)
        gaps = f.distance(self.prints[which], points[at]) - np.minimum(self.prints[which, f.NEED], self.girth.toes)
        room = np.full(len(points), COMFORT)
        np.minimum.at(room, at, gaps)
        return room

    @cached_property
    def _bounds(self) -> tuple[Floats, Floats]:
        _, _, yaw, wide, deep, radius, _, _, need = self.prints.T
        sin, cos = np.abs(np.sin(yaw)), np.abs(np.cos(yaw))
        half = np.stack([wide * cos + deep * sin, wide * sin + deep * cos], -1) + (radius + need + COMFORT)[:, None]
        return self.prints[:, :2] - half, self.prints[:, :2] + half

    @cached_property
    def _ends(self) -> list[tuple[Floats, Floats, float]]:
        ends = [(np.array(end), level) for end, level in ((self.start, _SIDLE), (self.goal, _SIDLE / 2)) if end]
        return [(end, f.distance(self.prints, end), level) for end, level in ends]
