"""Sitting, crouching, lying and getting up again."""

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._compiler.subject import CompilerSubject
from ecakit_conformance._compiler.take import Take, degrees_between
from ecakit_conformance._compiler.walking import sole_heights
from ecakit_core.behavior import Posture, PostureShift
from ecakit_core.rig import JOINTS

# Meters: the most that hip joints are above their seat, that a lying head or pelvis is above the floor, and that a
# foot which bears weight is.
_SEATED, _LYING, _PLANTED = 0.18, 0.3, 0.04
# Shares of the pelvis's standing height: the most in a crouch, and the least after getting up.
_CROUCHED, _UPRIGHT = 0.7, 0.95
# Degrees by which a sitter's thighs may be off level, and its trunk off upright.
_TILT = 35.0

_UP = np.array([0.0, 1.0, 0.0])


def stances(subject: CompilerSubject) -> str:
    taken = set()
    for block, take in subject.takes("stances"):
        for posture in (each for each in block.behaviors if isinstance(each, Posture | PostureShift)):
            frame = take.at(take.sync(posture.id, posture.syncs[1]))
            if fault := _fault(take, posture, frame):
                raise Failure(f'in "{block.id}", the character is not {posture.stance} when reported: {fault}')
            taken.add(str(posture.stance))
        lowest = {joint: take.place(joint)[:, 1].min() for joint in JOINTS}
        if lowest[joint := min(lowest, key=lowest.__getitem__)] < 0:
            raise Failure(f'in "{block.id}", {joint} goes {-lowest[joint] * 100:.1f} cm below the floor')
    return f"it is {', '.join(sorted(taken))} when reported, with no joint below the floor"


def _fault(take: Take, posture: Posture | PostureShift, frame: int) -> str | None:
    hips, knees = ((take.place(f"l_{part}") + take.place(f"r_{part}"))[frame] / 2 for part in ("hip", "knee"))
    head, pelvis = take.place("skullbase")[frame], take.roots[frame, 1]
    if posture.stance == "LYING":
        high = max(head[1], pelvis)
        return f"its head or pelvis is {high:.2f} m above the floor" if high > _LYING else None
    if (lifted := sole_heights(take)[:, frame].min()) > _PLANTED:
        return f"its feet are {lifted * 100:.0f} cm above the floor"
    if posture.seat:
        seat = take.prop(posture.seat)
        offset = hips - seat.path[frame]
        if (np.abs(offset) > seat.half)[::2].any() or not 0 < offset[1] - seat.half[1] <= _SEATED:
            return f"its hips are not on the {posture.seat}, but {seat.outside(hips)[frame]:.2f} m from it"
        if max(abs(degrees_between(knees - hips, _UP) - 90), degrees_between(head - hips, _UP)) > _TILT:
            return "its thighs are not level, or its trunk is not upright"
        return None
    share = pelvis / take.roots[0, 1]
    wrong = share > _CROUCHED if posture.stance == "CROUCHING" else share < _UPRIGHT
    return f"its pelvis is at {share:.0%} of its standing height" if wrong else None
