"""Poses for every character, worked out in bulk and ahead. A change of plan shows in the very next frame."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_core.stage import Character, Point
from ecakit_motor import _controls as c
from ecakit_motor._body import Limbs
from ecakit_motor._clips.stance import frame_of
from ecakit_motor._hold import Hold
from ecakit_motor._kernels.idle import Traits, add_idle
from ecakit_motor._kernels.pose import Poses, solve_poses
from ecakit_motor._lookahead import Lookahead, early_turns, is_steady, thinned
from ecakit_motor._performer import Performer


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
        # With the characters along the last axis, so that rows which are taken from these are in Fortran order.
        measures = zip(*(performer.body.limbs for performer in performers), strict=True)
        self._limbs = [np.array(measure).T.copy() for measure in measures]
        self._floors = np.array([character.position[1] for character in characters], float)
        self._ahead = [Lookahead() for _ in performers]
        self._poses: dict[int, Poses] = {}
        self._time, self._step = 0.0, 0.0

    def hold(self, character: int, now: float, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        self._holds.setdefault(character, Hold()).set(now, joints, face)
        self._ahead[character].version = -1

    def poses(self, time: float) -> list[tuple[Poses, int]]:
        """For each character, some poses and the row of them that is at this time. Time never goes back."""
        step = time - self._time
        if stale := [n for n, ahead in enumerate(self._ahead) if not ahead.find(time, self._performers[n].version)]:
            steady = is_steady(step, self._step)
            chosen = stale + early_turns(self._ahead, stale) if steady else stale
            for n in chosen:
                self._ahead[n].note(time, self._performers[n].version)
            counts = thinned([self._worth(n, time, step) for n in chosen]) if steady else [1] * len(chosen)
            self._solve(chosen, counts, time + step * np.arange(max(counts)))
        self._time, self._step = time, step or self._step
        return [(self._poses[n], ahead.row) for n, ahead in enumerate(self._ahead)]

    def _worth(self, n: int, time: float, step: float) -> int:
        return self._ahead[n].worth(time, step, self._undisturbed_until(self._names[n]), len(self._ahead))

    def _solve(self, characters: Sequence[int], counts: Sequence[int], moments: Floats) -> None:
        """Solve each character for its count of the first moments."""
        rows, edges = np.repeat(characters, counts), pairwise(accumulate(counts, initial=0))
        parts = [(n, slice(*edge), moments[:count]) for n, count, edge in zip(characters, counts, edges, strict=True)]
        controls, stances, traits = (np.zeros((len(rows), k), order="F") for k in (c.WIDTH, 3, len(Traits._fields)))
        for n, own, times in parts:
            performer = self._performers[n]
            performer.add_to(controls[own], times)
            stances[own] = performer.legs.stance(times)
            traits[own] = performer.temperament.traits_at(times, performer.clips)
        if self._lively:
            add_idle(controls, np.concatenate([times for _, _, times in parts]), Traits(*traits.T))
        facings, places = frame_of(stances)
        places[:, 1] += self._floors[rows]
        poses = solve_poses(controls, Limbs(*(measure.take(rows, -1).T for measure in self._limbs)), facings, places)
        for n, own, times in parts:
            performer, solved = self._performers[n], Poses(poses.rotations[own], poses.root[own], poses.face[own])
            if performer.clips:
                solved = performer.with_clips(times, controls[own], solved, facings[own], places[own])
            if n in self._holds:
                solved = self._holds[n].over(solved, times, facings[own])
            for array in solved:
                array.setflags(write=False)
            self._poses[n], self._ahead[n].times, self._ahead[n].row = solved, times.tolist(), 0
