"""That a character gets where it is sent, on its feet and round what is in the way."""

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._compiler.subject import CompilerSubject
from ecakit_conformance._compiler.take import STEP, Take, degrees_between
from ecakit_conformance._references import reference_blocks
from ecakit_core.behavior import Locomotion
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats

# Meters along the floor: from a place that was named, from the center of an object that was gone to, and from where a
# turn began.
_AT_PLACE, _BESIDE, _ON_THE_SPOT = 0.05, 1.2, 0.3
# Meters by which a steering's `distance` may be missed. It may count from the target's side or from its center.
_LOOSELY = 0.5
# Degrees by which the pelvis may miss the way that it should face. It swings by less in a step.
_FACING = 25.0
# How many times a walk's top speed a run must reach.
_FASTER = 1.25
# Meters of flesh round a joint, at the least.
_FLESH = 0.02
# Meters by which an ankle or the ball of a foot may be below its standing height, and be above it while on the floor.
_SINKING, _LIFTED = 0.015, 0.03
# Meters a second for the stillest part of a foot on the floor. A heel that rolls stays below it.
_SLIP = 0.08
# The least share of a run in which a foot is on the floor.
_RUNNING_CONTACT = 0.4

_SOLES = tuple(f"{side}_{part}" for side in "lr" for part in ("ankle", "midtarsal"))
_LEVEL = np.array([1.0, 0.0, 1.0])


def _apart(take: Take, target: str) -> Floats:
    gaps: Floats = np.linalg.norm((take.target(target) - take.roots) * _LEVEL, axis=1)
    return gaps


def turned_from(take: Take, target: str) -> Floats:
    return degrees_between(take.forward("HumanoidRoot") * _LEVEL, (take.target(target) - take.roots) * _LEVEL)


def _speeds(take: Take) -> Floats:
    speeds: Floats = np.linalg.norm(np.diff(take.roots * _LEVEL, axis=0), axis=1) / STEP
    return speeds


def arrival_fault(subject: CompilerSubject, take: Take, walk: Locomotion) -> str | None:
    if walk.steering != "SEEK":
        return None
    end = take.at(take.sync(walk.id, "end"))
    gap, away = _apart(take, walk.target)[end:].max(), turned_from(take, walk.target)[end:].max()
    to_object = any(thing.id == walk.target for thing in take.stage.objects)
    if walk.manner == "TURN":
        if (strayed := np.linalg.norm((take.roots - take.roots[0]) * _LEVEL, axis=1).max()) > _ON_THE_SPOT:
            return f"a TURN goes {strayed:.2f} m, but only turns on the spot"
    elif gap > (limit := _BESIDE if to_object else _AT_PLACE):
        return f"the locomotion ends {gap:.2f} m from its target (limit {limit:g} m)"
    if to_object and away > _FACING:
        return f"the character ends turned {away:.0f}° from its target (limit {_FACING:g}°)"
    ahead = take.forward("HumanoidRoot") * _LEVEL
    if walk.manner == "STRAFE" and (turned := degrees_between(ahead, ahead[0]).max()) > _FACING:
        return f"a STRAFE turns the body by {turned:.0f}°, but steps sideways"
    if walk.manner == "RUN":
        running, walking = _speeds(take).max(), _speeds(subject.take(reference_blocks()["walk"])).max()
        if running < _FASTER * walking:
            return f"a RUN reaches {running:.1f} m/s, and a walk {walking:.1f} m/s; the manner is ignored"
    return None


def steering(subject: CompilerSubject) -> str:
    done = []
    for block, take in subject.takes("steering"):
        walk = next(each for each in block.behaviors if isinstance(each, Locomotion))
        assert walk.distance is not None
        wanted = f"the distance is {walk.distance:g} m"
        if walk.steering == "WANDER":
            farthest = np.linalg.norm((take.roots - take.roots[0]) * _LEVEL, axis=1).max()
            if not _ON_THE_SPOT < farthest <= walk.distance + _LOOSELY:
                raise Failure(f"a wanderer gets {farthest:.2f} m from where it stood; {wanted}")
        else:
            gap = _apart(take, walk.target)[take.at(take.sync(walk.id, "end"))]
            if gap < walk.distance - _LOOSELY or (walk.steering == "FOLLOW" and gap > walk.distance + _LOOSELY):
                raise Failure(f"with {walk.steering}, the character ends {gap:.2f} m from its target; {wanted}")
        done.append(walk.steering)
    return f"it keeps the distance with {', '.join(done)}"


def obstacles(subject: CompilerSubject) -> str:
    nearest = np.inf
    for block, take in subject.takes("locomotion"):
        walk = next(each for each in block.behaviors if isinstance(each, Locomotion))
        start = take.at(take.sync(walk.id, "start"))
        joints = np.array([take.place(joint) for joint in JOINTS])
        for thing in take.stage.objects:
            prop = take.prop(thing.id)
            if not thing.visible or any(prop.holders):
                continue
            gaps = prop.outside(joints)[:, start:]
            if gaps.min() < _FLESH:
                joint, frame = divmod(int(gaps.argmin()), gaps.shape[1])
                when = f"{take.times[start + frame]:.2f} s"
                raise Failure(f'in "{block.id}", {JOINTS[joint]} touches the {thing.id} at {when}; go round it')
            nearest = min(nearest, float(gaps.min()))
    return f"no joint of a walker comes nearer to an object than {nearest * 100:.0f} cm (limit {_FLESH * 100:g} cm)"


def sole_heights(take: Take) -> Floats:
    """(4, frames): the meters by which each ankle and ball of a foot is above where it is in standing."""
    rest = take.skeleton.rest_positions()
    return np.array([take.place(joint)[:, 1] - rest[JOINT_INDEX[joint], 1] for joint in _SOLES])


def check_feet(take: Take, *, running: bool = False) -> float:
    """Returns the median slip, in meters a second, while any part of a foot moves."""
    heights, where = sole_heights(take), f'in "{take.name}"'
    if heights.min() < -_SINKING:
        sole = _SOLES[int(heights.min(1).argmin())]
        raise Failure(f"{where}, {sole} sinks {-heights.min() * 100:.1f} cm into the floor (limit {_SINKING * 100:g})")
    speeds = np.linalg.norm(np.diff([take.place(joint) * _LEVEL for joint in _SOLES], axis=1), axis=-1) / STEP
    moving, down = speeds.max(0) > _SLIP, heights[:, 1:] < _LIFTED
    if not moving.any():
        return 0.0
    if down.any(0)[moving].mean() < (_RUNNING_CONTACT if running else 1):
        raise Failure(f"{where}, the character floats: both feet are up to {heights.min(0).max() * 100:.0f} cm high")
    slip = float(np.median(np.where(down, speeds, np.inf).min(0)[moving & down.any(0)]))
    if slip > _SLIP:
        cause = "keep a foot in its place for as long as it bears weight"
        raise Failure(f"{where}, the feet skate at {slip * 100:.0f} cm/s (limit {_SLIP * 100:g}); {cause}")
    return slip


def feet(subject: CompilerSubject) -> str:
    worst = max(check_feet(take, running=block.id == "run") for block, take in subject.takes("locomotion"))
    return f"the feet keep to the floor, and slip by a median of at most {worst * 100:.1f} cm/s (limit {_SLIP * 100:g})"
