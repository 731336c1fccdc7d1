"""Poses for every character, worked out in bulk.

A call of the kernels costs as much as some fifty rows, so while the frames come at a steady rate each character's
next ones are solved ahead. A change of plan throws them away, and so shows in the very next frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.stage import Character
from ecakit_motor._body import Limbs
from ecakit_motor._kernels.idle import add_idle
from ecakit_motor._kernels.pose import Poses, solve_poses
from ecakit_motor._performer import Performer
from ecakit_motor._sketch.targets import facing

_MOST_AHEAD = 64  # Frames of one character.
_MOST_ROWS = 2048  # Of all together, which bounds the time of the slowest frame.
_SAME_MOMENT = 1e-7  # Seconds.


@dataclass
class _Ahead:
    version: int = -1
    times: Floats = field(default_factory=lambda: np.empty(0))
    poses: Poses | None = None
    row: int = 0

    def find(self, time: float, version: int) -> bool:
        if version != self.version:
            return False
        while self.row < len(self.times) and self.times[self.row] < time - _SAME_MOMENT:
            self.row += 1
        return self.row < len(self.times) and abs(self.times[self.row] - time) <= _SAME_MOMENT


class Animator:
    def __init__(self, characters: Sequence[Character], performers: Sequence[Performer], *, lively: bool) -> None:
        self._performers, self._lively = performers, lively
        self._limbs = Limbs(*map(np.array, zip(*(performer.body.limbs for performer in performers), strict=True)))
        self._facings = np.array([facing(character) for character in characters])
        self._positions = np.array([character.position for character in characters], float)
        self._seeds = np.array([performer.seed for performer in performers])
        self._ahead = [_Ahead() for _ in performers]
        self._time, self._step = 0.0, 0.0

    def poses(self, time: float) -> list[tuple[Poses, int]]:
        """For each character, some poses and the row of them that is at this time. Time never goes back."""
        stale = [n for n, ahead in enumerate(self._ahead) if not ahead.find(time, self._performers[n].version)]
        step = time - self._time
        if stale:
            steady = step > 0 and abs(step - self._step) < _SAME_MOMENT / _MOST_AHEAD
            count = max(min(_MOST_AHEAD, _MOST_ROWS // len(self._ahead)), 1) if steady else 1
            self._solve(stale, time + step * np.arange(count))
        self._time, self._step = time, step or self._step
        return [(ahead.poses, ahead.row) for ahead in self._ahead if ahead.poses]

    def _solve(self, characters: list[int], times: Floats) -> None:
        rows = np.repeat(characters, len(times))
        controls = np.vstack([self._performers[n].controls(times) for n in characters])
        if self._lively:
            add_idle(controls, np.tile(times, len(characters)), self._seeds[rows])
        limbs = Limbs(*(measure[rows] for measure in self._limbs))
        poses = solve_poses(controls, limbs, self._facings[rows], self._positions[rows])
        for place, n in enumerate(characters):
            own = slice(place * len(times), (place + 1) * len(times))
            performer, solved = self._performers[n], Poses(*(array[own] for array in poses))
            if performer.clips:
                solved = performer.with_clips(times, controls[own], solved, self._facings[n], self._positions[n])
            for array in solved:
                array.setflags(write=False)
            self._ahead[n] = _Ahead(performer.version, times, solved)
