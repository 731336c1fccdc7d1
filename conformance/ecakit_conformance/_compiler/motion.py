"""That frames are well formed, and that a body could make them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._compiler.stages import PAIR, stage_for
from ecakit_conformance._compiler.subject import LEAD, CompilerSubject, still
from ecakit_conformance._compiler.take import STEP, Take
from ecakit_core.rig import FACE, FINGERS, JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats, rotate, unit

# In quaternion components, meters and face weights: well above the rounding of 32-bit floats, and not to be seen.
_SAME = 1e-4
# Degrees a second. Brisk talk stays under half of these; a pose that is swapped between frames goes over.
_LIMB_SPEED, _FINGER_SPEED, _TRUNK_SPEED = 1100.0, 1800.0, 450.0
# Degrees by which the trunk's or head's turn in one step may differ from the step before. Eased motion changes by a
# fraction of this, and a nod that is dropped halfway by more.
_JOLT = 3.0
# Meters a second for the root: a run.
_ROOT_SPEED = 4.0
# Seconds: a wait in which anyone would grow restless, and the time between looks at it.
_LONG_WAIT, _GLIMPSE = 180.0, 1.7
# Degrees from the T pose about any axis, a little beyond a supple adult's range. Shoulders reach anywhere.
_RANGES = {
    "vl5": 50,
    "vt10": 50,
    "vt6": 50,
    "vc4": 65,
    "skullbase": 70,
    "eyeball_joint": 55,
    "sternoclavicular": 45,
    "hip": 135,
    "knee": 160,
    "ankle": 65,
    "midtarsal": 75,
    **{f"{finger}{n}": 125 for finger in FINGERS for n in (1, 2, 3)},
}
# Degrees that an elbow or knee may bend backward or sideways, and that a wrist may bend.
_HINGE_PLAY, _WRIST = 15.0, 95.0

_TRUNK = [JOINT_INDEX[name] for name in ("HumanoidRoot", "vl5", "vt10", "vt6", "vc4", "skullbase")]


def _speed_limit(joint: str) -> float:
    if "eyeball" in joint:
        return np.inf  # A saccade is over within a frame or two.
    if JOINT_INDEX[joint] in _TRUNK:
        return _TRUNK_SPEED
    return _FINGER_SPEED if joint[2:-1] in FINGERS else _LIMB_SPEED


def frames(subject: CompilerSubject) -> str:
    count = 0
    shapes = {"rotations": (len(JOINTS), 4), "root": (3,), "face": (len(FACE),)}
    for block, take in subject.takes():
        for time, moment in zip(take.times, take.moments, strict=True):
            if [frame.character for frame in moment] != [each.id for each in take.stage.characters]:
                raise Failure("frames() must give exactly one frame for each character, with that character's id")
            if abs(moment[0].time - time) > _SAME:
                raise Failure(f"after advance({time:g}) the frame's time is {moment[0].time:g}")
            for field, shape in shapes.items():
                array = getattr(moment[0], field)
                if array.shape != shape or array.dtype != np.float32:
                    raise Failure(f"frame.{field} is {array.dtype} {array.shape}, not float32 {shape}")
        where = f'in "{block.id}"'
        if not all(np.isfinite(array).all() for array in (take.rotations, take.roots, take.faces)):
            raise Failure(f"{where}, a frame holds NaN or infinity")
        if np.abs(np.linalg.norm(take.rotations, axis=-1) - 1).max() > 10 * _SAME:
            raise Failure(f"{where}, a rotation is not a unit quaternion; normalize it after blending")
        if take.faces.min() < -_SAME or take.faces.max() > 1 + _SAME:
            raise Failure(f"{where}, face weights run from {take.faces.min():.2f} to {take.faces.max():.2f}; clip them")
        if np.median(np.abs(take.rotations[..., 0])) > 0.9:
            raise Failure("the quaternions are in the wrong order; they are x y z w")
        count += len(take.moments)
    return f"{count:,} frames have their times, unit quaternions, and face weights from 0 to 1"


def _moving(subject: CompilerSubject) -> Iterator[Take]:
    for _, take in subject.takes():
        yield from (take, *(take.of(each.id) for each in take.stage.characters[1:]))
    yield from (take for _, _, take in subject.interrupted)
    yield _lively(subject, 1)


def _lively(subject: CompilerSubject, seed: int) -> Take:
    block = max(subject.blocks(), key=lambda block: len(block.behaviors))
    settings = replace(still(), seed=seed, idle="natural")
    return subject.perform(f"{block.id}, with idle motion", [(LEAD, block)], stage=stage_for(block), settings=settings)


def continuity(subject: CompilerSubject) -> str:
    limits, worst = np.array([_speed_limit(joint) for joint in JOINTS]), 0.0
    for take in _moving(subject):
        turns = unit(take.rotations)
        steps = 2 * np.degrees(np.arccos(np.abs((turns[1:] * turns[:-1]).sum(-1)).clip(0, 1)))
        shares = steps / STEP / limits
        jolts = np.zeros_like(steps)
        jolts[1:, _TRUNK] = np.abs(np.diff(steps[:, _TRUNK], axis=0)) / _JOLT
        for measure in (shares, jolts):
            if measure.max() > 1:
                frame, joint = divmod(int(measure.argmax()), len(JOINTS))
                jump = f"{JOINTS[joint]} jumps by {steps[max(frame - 1, 0) : frame + 1, joint].max():.0f}° in one frame"
                raise Failure(f'in "{take.name}", {jump} at {take.times[frame + 1]:.2f} s; blend from the present pose')
        if (leap := np.linalg.norm(np.diff(take.roots, axis=0), axis=1).max()) > _ROOT_SPEED * STEP:
            raise Failure(f'in "{take.name}", the root jumps by {leap:.2f} m in one frame')
        worst = max(worst, float(shares.max()), float(jolts.max()))
    return f"no joint jumps, even when interrupted; the most sudden move is {worst:.0%} of its limit"


def _bends(take: Take) -> Iterator[tuple[str, Floats, float]]:
    """Each way in which a joint can go too far, with the degrees in every frame and the limit."""
    turns = dict(zip(JOINTS, unit(take.rotations).swapaxes(0, 1), strict=True))
    for joint, turn in turns.items():
        if limit := _RANGES.get(joint.removeprefix("l_").removeprefix("r_")):
            yield f"{joint} turns", 2 * np.degrees(np.arccos(np.abs(turn[:, 3]).clip(0, 1))), limit
    for side, outward in (("l", 1.0), ("r", -1.0)):
        forearm = np.degrees(np.arcsin(rotate(turns[f"{side}_elbow"], np.array([outward, 0, 0])).clip(-1, 1)))
        shin = np.degrees(np.arcsin(rotate(turns[f"{side}_knee"], np.array([0, -1.0, 0])).clip(-1, 1)))
        hand = rotate(turns[f"{side}_wrist"], np.array([1.0, 0, 0]))
        yield f"{side}_elbow bends backward", -forearm[:, 2], _HINGE_PLAY
        yield f"{side}_elbow bends sideways, off its hinge about Y,", np.abs(forearm[:, 1]), _HINGE_PLAY
        yield f"{side}_knee bends backward", shin[:, 2], _HINGE_PLAY
        yield f"{side}_knee bends sideways, off its hinge about X,", np.abs(shin[:, 0]), _HINGE_PLAY
        yield f"{side}_wrist bends", np.degrees(np.arccos(hand[:, 0].clip(-1, 1))), _WRIST


def joint_limits(subject: CompilerSubject) -> str:
    worst = 0.0
    for take in _moving(subject):
        for what, degrees, limit in _bends(take):
            if degrees.max() > limit:
                when = f"{take.times[degrees.argmax()]:.2f} s"
                raise Failure(f'in "{take.name}", {what} by {degrees.max():.0f}° at {when} (limit {limit:g}°)')
            worst = max(worst, float(degrees.max()) / limit)
    return f"every joint stays within a person's range; the farthest goes to {worst:.0%} of its limit"


def stillness(subject: CompilerSubject) -> str:
    take = subject.perform("nothing", [], seconds=6)
    for part, array in (("body", take.rotations), ("root", take.roots), ("face", take.faces)):
        if np.ptp(array, axis=0).max() > _SAME:
            raise Failure(f'the {part} moves with no script, though settings.idle is "none"')
    compiler, first = subject.make(subject.plugin.factory, PAIR, still()), None
    for time in np.arange(0, _LONG_WAIT, _GLIMPSE).tolist():
        compiler.advance(time)
        moment = compiler.frames()
        places = {thing.id: thing.position for thing in PAIR.objects}
        places |= {pose.id: pose.position for frame in moment for pose in frame.objects}
        now = [np.ravel(each) for frame in moment for each in (frame.rotations, frame.root, frame.face)]
        state = np.concatenate([*now, *places.values()])
        first = state if first is None else first
        if np.abs(state - first).max() > _SAME:
            raise Failure(f'something moves after {time:.0f} s of waiting, though settings.idle is "none"')
    return f'with idle "none" and no script, nothing moves in {_LONG_WAIT:g} s'


def repeatability(subject: CompilerSubject) -> str:
    first, _, again = (_lively(subject, seed) for seed in (7, 8, 7))
    remedy = "take chance only from settings.seed, and keep no state outside the compiler"
    if first.received != again.received:
        raise Failure(f"the same seed and speech give other feedback; {remedy}")
    for part in ("rotations", "roots", "faces"):
        if not np.array_equal(getattr(first, part), getattr(again, part)):
            raise Failure(f"the same seed and speech give other frames; {remedy}")
    return f"the same seed and speech give the same feedback and the same {len(first.moments)} frames"
