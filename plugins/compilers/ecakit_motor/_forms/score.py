"""A gesture laid out in time: for each slot of each arm, what it holds and when it moves."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._controls import MIRROR
from ecakit_motor._curve import ease
from ecakit_motor._forms.slots import SLOTS
from ecakit_motor._kernels.chain import X, length
from ecakit_motor._refusal import Refusal

Key = tuple[int | None, str]
"""A side, or None for the rest of the body, and a slot."""

_SIDE_BY_SIDE = 0.16  # Meters between two wrists.
_LEAST_MOVE = 0.13  # Seconds.
_LONGEST = 120.0  # Seconds of stroke; nested repeats multiply.


class Move(NamedTuple):
    """From rest to rest along `points` (n, width); one point is a value that is simply held.

    Points that are `paced` are evenly spaced in time and have their own easing.
    """

    start: float
    end: float
    points: Floats
    paced: bool = False

    def retimed(self, start: float, stretch: float = 1.0) -> "Move":
        return self._replace(start=start + self.start * stretch, end=start + self.end * stretch)


@dataclass
class Score:
    """Values are in the character's frame.

    `contacts` names the part of each hand that its location is for. `aim` is a point that the fingers point at, and
    `watched` one of the scene that the eyes keep to. Key frames say how long the `preparation` is.
    """

    duration: float = 0.0
    tracks: dict[Key, list[Move]] = field(default_factory=dict)
    contacts: dict[int, str] = field(default_factory=dict)
    aim: Floats | None = None
    watched: Floats | None = None
    preparation: float | None = None

    def sides(self) -> list[int]:
        return sorted({side for side, _ in self.tracks if side is not None})

    def last_values(self) -> dict[Key, Floats]:
        return {key: moves[-1].points[-1] for key, moves in self.tracks.items()}

    def values(self, key: Key, times: Floats) -> Floats | None:
        """The slot's values (n, width), or None if the form leaves it free."""
        if key not in self.tracks:
            return None
        values = np.tile(self.tracks[key][0].points[0], (len(times), 1))
        for start, end, points, paced in self.tracks[key]:
            begun = times >= start
            progress = (times[begun] - start) / max(end - start, 1e-9)
            along = (
                np.linspace(0, 1, len(points)) if paced else np.append(0, np.cumsum(length(np.diff(points, axis=0))))
            )
            reached = progress if paced else ease(progress) * along[-1]
            values[begun] = np.stack([np.interp(reached, along, column) for column in points.T], -1)
        return values

    def mapped(self, change: Callable[[Key, Floats], Floats]) -> "Score":
        """With the points of every move changed."""
        tracks = {key: [m._replace(points=change(key, m.points)) for m in moves] for key, moves in self.tracks.items()}
        return replace(self, tracks=tracks, contacts=dict(self.contacts))

    def mirrored(self) -> "Score":
        """Left for right."""
        flipped = self.mapped(
            lambda key, points: points[:, ::-1] if key[1] == "Shoulders" else points * SLOTS[key[1]].mirror
        )
        tracks = {(None if side is None else 1 - side, slot): moves for (side, slot), moves in flipped.tracks.items()}
        return replace(self, tracks=tracks, contacts={1 - side: part for side, part in self.contacts.items()})

    def doubled(self, signs: tuple[int, int, int] = (-1, 1, 1)) -> "Score":
        """With the other arm added, wherever the form does not say what that does.

        It starts at the mirrored place. Its movements and directions are this arm's, times `signs`.
        """
        other, mend = self.mirrored(), np.array(signs) * [-1, 1, 1]

        def symmetric(key: Key, points: Floats) -> Floats:
            if key[1] == "HandLocation":
                start = other.tracks[key][0].points[0]
                moved = (points - start) * mend
                if signs[0] > 0 and key[0] is not None:
                    # Hands that move the same way sideways would stay crossed if they started so.
                    outward = MIRROR[key[0]][0]
                    start = start + outward * max(_SIDE_BY_SIDE - 2 * outward * start[0], 0) * X
                return np.asarray(start + moved)
            return points * np.append(mend, 1)[: points.shape[1]] if key[1].endswith("Orientation") else points

        tracks = other.mapped(symmetric).tracks | self.tracks
        return replace(self, tracks=tracks, contacts=other.contacts | self.contacts)

    def reversed(self) -> "Score":
        tracks = {
            key: [Move(self.duration - m.end, self.duration - m.start, m.points[::-1], m.paced) for m in moves[::-1]]
            for key, moves in self.tracks.items()
        }
        return replace(self, tracks=tracks)

    def append(self, part: "Score") -> None:
        """Add a part after the others, with the movements that lead from their last values to its first."""
        firsts = {key: moves[0].points[0] for key, moves in part.tracks.items()}
        if self.tracks:
            # The head, face and trunk are at ease until a part speaks of them.
            for key in firsts.keys() - self.tracks.keys():
                if SLOTS[key[1]].columns is not None:
                    self.tracks[key] = [Move(0.0, 0.0, 0 * firsts[key][None])]
        leads = {
            key: np.array([last, firsts[key]])
            for key, last in self.last_values().items()
            if key in firsts and not np.allclose(last, firsts[key], atol=1e-3)
        }
        start = self.duration + max((seconds_for(key[1], points) for key, points in leads.items()), default=0.0)
        for key, points in leads.items():
            self.tracks[key].append(Move(self.duration, start, points))
        for key, moves in part.tracks.items():
            if key not in self.tracks or part.duration:
                self.tracks.setdefault(key, []).extend(move.retimed(start) for move in moves)
        self.duration = start + part.duration
        self._adopt(part)
        if self.duration > _LONGEST:
            raise Refusal(f"the gesture would last more than {_LONGEST:g} s")

    @classmethod
    def together(cls, parts: Iterable["Score"]) -> "Score":
        """The shorter parts are slowed to end with the longest. Of two for one slot, the later is kept."""
        parts = list(parts)
        score = cls(max((part.duration for part in parts), default=0.0))
        for part in parts:
            stretch = score.duration / part.duration if part.duration else 1.0
            score.tracks |= {key: [move.retimed(0, stretch) for move in moves] for key, moves in part.tracks.items()}
            score._adopt(part)
        return score

    def _adopt(self, part: "Score") -> None:
        self.contacts |= part.contacts
        self.aim = self.aim if part.aim is None else part.aim
        self.watched = self.watched if part.watched is None else part.watched
        self.preparation = self.preparation or part.preparation


def seconds_for(slot: str, points: Floats) -> float:
    """How long a slot naturally takes to go through these points."""
    steps = np.diff(points, axis=0)
    if slot == "HandLocation":
        meters = float(length(steps).sum())
        return _LEAST_MOVE + 0.25 * math.sqrt(meters) + 0.6 * meters
    return _LEAST_MOVE + SLOTS[slot].seconds * float(np.abs(steps).max(initial=0))
