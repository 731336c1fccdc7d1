"""That each behavior shows in the frames, and at the times that the feedback gives."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ecakit_conformance._check import Failure, Skip, early_or_late
from ecakit_conformance._compiler.changes import emit_fault, object_fault
from ecakit_conformance._compiler.handling import grasp_fault, put_fault
from ecakit_conformance._compiler.subject import CompilerSubject
from ecakit_conformance._compiler.take import STEP, SYNC, Take, degrees_between
from ecakit_conformance._compiler.walking import arrival_fault
from ecakit_core import behavior as b
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import Floats

# Degrees off a target. People read an eye's direction more finely than a finger's or a head's.
_EYES, _FINGER, _HEAD = 6.0, 15.0, 20.0
# The least that counts as a movement: degrees of the head, meters of a hand or the body, and a face weight.
_TURN, _TRAVEL, _WEIGHT = 2.0, 0.03, 0.1
# Shares of a movement's full size: what is too little to have begun, what has arrived, and what may be left at its end.
_BEGUN, _ARRIVED, _LEFT = 0.1, 0.85, 0.25

_FACES = (b.Face, b.FaceFacs, b.FaceLexeme, b.FaceShift, b.FaceForm)
_LASTING = (b.FaceShift, b.GazeShift, b.HeadDirectionShift, b.PostureShift, b.Locomotion)
# For each reference expression, the start of the names of weights that no rig could show it without.
_EXPRESSIONS = {
    "face-lexeme": ("browInnerUp", "browOuterUp"),
    "face-lexeme-left": ("mouthSmileLeft",),
    "face-facs": ("mouthSmileRight",),
    "face-parts": ("browDown",),
    "face-shift": ("mouthSmile",),
    "face-key-frames": ("jawOpen",),
}


def _travel(take: Take, *joints: str) -> Floats:
    """How far the farthest of the joints is from where it began."""
    distances: Floats = np.max([np.linalg.norm(take.place(j) - take.place(j)[0], axis=1) for j in joints], axis=0)
    return distances


def _movement(take: Take, behavior: b.Behavior) -> Floats | None:
    """How far the part that a lone behavior moves is from rest, in units of the least that counts."""
    if isinstance(behavior, b.Speech | b.Wait | b.ObjectChange | b.Emit):
        return None
    if isinstance(behavior, _FACES):
        weights: Floats = np.abs(take.faces - take.faces[0]).max(1)
        return weights / _WEIGHT
    if isinstance(behavior, b.Head | b.HeadDirectionShift | b.Gaze | b.GazeShift):
        forward = take.forward("l_eyeball_joint" if isinstance(behavior, b.Gaze | b.GazeShift) else "skullbase")
        return degrees_between(forward, forward[0]) / _TURN
    arms_only = isinstance(behavior, b.Gesture | b.Pointing | b.Coverbal)
    return _travel(take, *(("l_wrist", "r_wrist") if arms_only else JOINTS)) / _TRAVEL


def aim(take: Take, behavior: b.Behavior) -> tuple[Floats, float, str] | None:
    """The degrees by which it misses its target in each frame, the limit, and the sync point when it is there."""
    if isinstance(behavior, b.Pointing):
        sides = {"LEFT_HAND": "l", "RIGHT_HAND": "r"}.get(behavior.mode or "", "lr")
        fingers = [(take.place(f"{side}_index1"), take.place(f"{side}_index3")) for side in sides]
        misses = [degrees_between(tip - knuckle, take.target(behavior.target) - tip) for knuckle, tip in fingers]
        return np.min(misses, axis=0), _FINGER, "stroke"
    if isinstance(behavior, b.Gaze | b.GazeShift | b.HeadDirectionShift):
        joint, limit = (
            ("skullbase", _HEAD) if isinstance(behavior, b.HeadDirectionShift) else ("l_eyeball_joint", _EYES)
        )
        miss = degrees_between(take.forward(joint), take.target(behavior.target) - take.place(joint))
        return miss, limit, "ready" if isinstance(behavior, b.Gaze) else "end"
    return None


def performance_of(kind: str) -> Callable[[CompilerSubject], str]:
    def check(subject: CompilerSubject) -> str:
        count = 0
        for block, take in subject.takes(kind):
            if take.warnings:
                raise Failure(
                    f'"{block.id}" needs only what it declares, but gives a warning: {take.warnings[0].message}'
                )
            for behavior in (each for each in block.behaviors if each.kind == kind):
                if fault := _fault_in(subject, block, behavior):
                    raise Failure(f'in "{block.id}", {fault}')
            count += 1
        return f"it performs {count} reference utterance{'s' if count > 1 else ''}"

    return check


def _fault_in(subject: CompilerSubject, block: b.Block, behavior: b.Behavior) -> str | None:
    take, alone = subject.take(block), len(block.behaviors) == 1
    match behavior:
        case b.Grasp():
            return grasp_fault(take, behavior, last=not any(isinstance(each, b.Put) for each in block.behaviors))
        case b.Put():
            return put_fault(take, behavior)
        case b.ObjectChange():
            return object_fault(take, behavior)
        case b.Emit():
            return emit_fault(take, behavior)
        case b.Locomotion():
            return _fault(take, behavior, alone=alone) or arrival_fault(subject, take, behavior)
    return _fault(take, behavior, alone=alone)


def _fault(take: Take, behavior: b.Behavior, *, alone: bool) -> str | None:
    if take.sync(behavior.id, "end") <= take.sync(behavior.id, "start"):
        return f"the {behavior.kind} takes no time"
    if aimed := aim(take, behavior):
        misses, limit, _ = aimed
        if misses.min() > limit:
            return f"the {behavior.kind} never comes nearer to its target than {misses.min():.0f}° (limit {limit:g}°)"
    if not alone or (moved := _movement(take, behavior)) is None:
        return None
    if moved.max() < 1:
        return f"the {behavior.kind} is reported, but does not show in the frames"
    if isinstance(behavior, _LASTING) and moved[-1] < _ARRIVED * moved[take.at(take.sync(behavior.id, "end"))]:
        return f"the {behavior.kind} is undone after its end, but must last"
    # One who has turned round for a target stays turned.
    if not isinstance(behavior, _LASTING) and not take.name.endswith("-behind") and moved[-1] > _LEFT * moved.max():
        return f"the body does not return to rest after the {behavior.kind}"
    return _wrong_part(take, behavior)


def _wrong_part(take: Take, behavior: b.Behavior) -> str | None:
    if isinstance(behavior, b.Gesture) and behavior.mode:
        left, right = _travel(take, "l_wrist").max(), _travel(take, "r_wrist").max()
        used = (
            "BOTH_HANDS" if min(left, right) > max(left, right) / 2 else "LEFT_HAND" if left > right else "RIGHT_HAND"
        )
        if used != behavior.mode:
            return f"a gesture for {behavior.mode} is made with {used}; left is the character's, at +X"
    if isinstance(behavior, b.Head):
        sideways, upward, _ = np.ptp(take.forward("skullbase"), axis=0)
        if (upward > sideways) != (behavior.lexeme == "NOD"):
            return f"the {behavior.lexeme} turns the head about the wrong axis; a nod is about X and a shake about Y"
    if isinstance(behavior, _FACES):
        peaks = dict(zip(FACE, (take.faces - take.faces[0]).max(0), strict=True))
        wanted = _EXPRESSIONS[take.name]
        if max(peak for name, peak in peaks.items() if name.startswith(wanted)) < _WEIGHT:
            return f"the face shows {max(peaks, key=peaks.__getitem__)}, and not {' or '.join(wanted)}"
    return None


def timing(subject: CompilerSubject) -> str:
    count = 0
    for block, take in subject.takes():
        for behavior in block.behaviors:
            for what, miss in _misses(take, behavior, alone=len(block.behaviors) == 1).items():
                count += 1
                if abs(miss) > SYNC:
                    lag = f"{early_or_late(miss)} for the feedback (limit {SYNC * 1000:.0f} ms)"
                    raise Failure(f'in "{block.id}", the frames show {what} {lag}')
    if not count:
        raise Skip("it declares no behavior that moves the body")
    return f"the frames show {count} starts, strokes and arrivals within {SYNC * 1000:.0f} ms of the feedback"


def _misses(take: Take, behavior: b.Behavior, *, alone: bool) -> dict[str, float]:
    """The seconds by which each moment of a behavior is late in the frames. One that may be early then gives 0."""

    def reached(sync: str, there: NDArray[np.bool_]) -> float:
        return float(take.times[there.argmax()]) - take.sync(behavior.id, sync)

    misses = {}
    if (aimed := aim(take, behavior)) and aimed[0].min() <= aimed[1]:
        misses[f"the {behavior.kind} on its target"] = max(reached(aimed[2], aimed[0] <= aimed[1]), 0)
    moved = _movement(take, behavior) if alone else None
    if moved is None or moved.max() < 1:
        return misses
    misses[f"the {behavior.kind}'s start"] = min(reached("start", moved > _BEGUN * moved.max()), 0)
    if isinstance(behavior, b.Head) and behavior.lexeme == "NOD" and behavior.repetition == 1:
        # The deepest part may be held, and the stroke may be anywhere in it.
        depth = -take.forward("skullbase")[:, 1]
        deepest = take.times[depth >= depth.max() - 0.01 * np.ptp(depth)]
        stroke = take.sync(behavior.id, "stroke")
        misses["the bottom of the nod"] = float(np.clip(stroke, deepest[0] - STEP / 2, deepest[-1] + STEP / 2)) - stroke
    elif isinstance(behavior, b.Gesture) and behavior.lexeme == "lift" and behavior.mode == "RIGHT_HAND":
        # BML puts the stroke anywhere within its phase, so the hand must be up by the phase's end.
        rise = take.place("r_wrist")[:, 1] - take.place("r_wrist")[0, 1]
        misses["the top of the gesture"] = max(reached("strokeEnd", rise >= _ARRIVED * rise.max()), 0)
    elif isinstance(behavior, b.Face | b.FaceFacs | b.FaceLexeme | b.FaceShift | b.Posture | b.PostureShift):
        sync = "end" if isinstance(behavior, _LASTING) else behavior.syncs[1]
        misses[f"the full {behavior.kind}"] = max(reached(sync, moved >= _ARRIVED * moved.max()), 0)
    return misses
