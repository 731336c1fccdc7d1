"""Poses for every character, worked out in bulk.

A call of the kernels costs as much as some fifty rows, so while the frames come at a steady rate each character's
next ones are solved ahead. A change of plan throws them away, and so shows in the very next frame. Few are solved
just after a change, when the answer is awaited and more may come, and ever more while nothing disturbs.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.stage import Character, Point
from ecakit_motor._body import Limbs
from ecakit_motor._clips.stance import frame_of
from ecakit_motor._hold import Hold
from ecakit_motor._kernels.idle import Traits, add_idle
from ecakit_motor._kernels.pose import Poses, solve_poses
from ecakit_motor._performer import Performer

_FEWEST_AHEAD, _MOST_AHEAD = 4, 256  # Frames of one character.
_GROWTH = 4  # Times as many frames as the last time.
_MOST_ROWS = 2048  # Of all together, which bounds the time of the slowest frame.
_SAME_MOMENT = 1e-7  # Seconds.


@dataclass
class _Ahead:
    version: int = -1
    times: Floats = field(default_factory=lambda: np.empty(0))
    poses: Poses | None = None
    row: int = 0
    reach: int = _FEWEST_AHEAD
    until: float = np.inf

    def find(self, time: float, version: int) -> bool:
        if version != self.version:
            return False
        while self.row < len(self.times) and self.times[self.row] < time - _SAME_MOMENT:
            self.row += 1
        return self.row < len(self.times) and abs(self.times[self.row] - time) <= _SAME_MOMENT


class Animator:
    """`undisturbed_until` says, for a character, when its plan is due to change."""

    def __init__(
        self,
        characters: Sequence[Character],
        performers: Sequence[Performer],
        undisturbed_until: Callable[[str], float],
        *,
        lively: bool,
    ) -> None:
        self._names, self._undisturbed_until = [character.id for character in characters], undisturbed_until
        self._holds: dict[int, Hold] = {}
        self._performers, self._lively = performers, lively
        self._limbs = Limbs(*map(np.array, zip(*(performer.body.limbs for performer in performers), strict=True)))
        self._floors = np.array([(0, character.position[1], 0) for character in characters], float)
        self._ahead = [_Ahead() for _ in performers]
        self._time, self._step = 0.0, 0.0
        self._reached = -np.inf  # The last moment that a crowd has been solved for.

    def hold(self, character: int, now: float, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        self._holds.setdefault(character, Hold()).set(now, joints, face)
        self._ahead[character] = _Ahead()

    def poses(self, time: float) -> list[tuple[Poses, int]]:
        """For each character, some poses and the row of them that is at this time. Time never goes back."""
        stale = [n for n, ahead in enumerate(self._ahead) if not ahead.find(time, self._performers[n].version)]
        step = time - self._time
        if stale:
            steady = step > 0 and abs(step - self._step) < _SAME_MOMENT / _MOST_AHEAD
            counts = {n: self._worth_solving(n, time, step) if steady else 1 for n in stale}
            # In a crowd the calls cost more than the spare rows, so all are solved as far as most of them need.
            count = sorted(counts.values())[len(counts) // 2]
            if len(self._ahead) * _MOST_AHEAD > _MOST_ROWS and steady:
                # One that was disturbed falls into step again, or soon each would need a call of its own.
                if len(stale) < len(self._ahead) and time <= self._reached + _SAME_MOMENT:
                    count = min(round((self._reached - time) / step) + 1, _MOST_AHEAD)
                self._reached = time + step * (count - 1)
            self._solve(stale, time + step * np.arange(count))
        self._time, self._step = time, step or self._step
        return [(ahead.poses, ahead.row) for ahead in self._ahead if ahead.poses]

    def _worth_solving(self, n: int, time: float, step: float) -> int:
        ahead = self._ahead[n]
        # A change that was due comes just as the frames run out, and says nothing of more to come.
        undisturbed = ahead.version == self._performers[n].version or time >= ahead.until
        ahead.reach = min(ahead.reach * _GROWTH, _MOST_AHEAD) if undisturbed else _FEWEST_AHEAD
        ahead.until = self._undisturbed_until(self._names[n])
        return max(int(min(ahead.reach, _MOST_ROWS / len(self._ahead), (ahead.until - time) / step + 1)), 1)

    def _solve(self, characters: list[int], times: Floats) -> None:
        rows = np.repeat(characters, len(times))
        controls = np.vstack([self._performers[n].controls(times) for n in characters])
        if self._lively:
            cast = (self._performers[n] for n in characters)
            traits = np.vstack([performer.temperament.traits_at(times, performer.clips) for performer in cast])
            add_idle(controls, np.tile(times, len(characters)), Traits(*traits.T))
        limbs = Limbs(*(measure[rows] for measure in self._limbs))
        facings, places = frame_of(np.vstack([self._performers[n].legs.stance(times) for n in characters]))
        places += self._floors[rows]
        poses = solve_poses(controls, limbs, facings, places)
        for place, n in enumerate(characters):
            own = slice(place * len(times), (place + 1) * len(times))
            performer, solved = self._performers[n], Poses(*(array[own] for array in poses))
            if performer.clips:
                solved = performer.with_clips(times, controls[own], solved, facings[own], places[own])
            if n in self._holds:
                solved = self._holds[n].over(solved, times, facings[own])
            for array in solved:
                array.setflags(write=False)
            self._ahead[n] = replace(self._ahead[n], version=performer.version, times=times, poses=solved, row=0)
