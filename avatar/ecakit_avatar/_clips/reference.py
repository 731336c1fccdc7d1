"""The standing pose from which a take's rotations are measured, and which way is up in it."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import permutations, product

import numpy as np

from ecakit_avatar._clips.frames import locals_of, starts_with_calibration
from ecakit_avatar._files.model import Model, Take
from ecakit_avatar._retarget.bones import find_bones
from ecakit_avatar._retarget.fit import Fit, fit_rig
from ecakit_core.errors import InputError
from ecakit_core.rotation import Floats, cross, unit

Bones = Mapping[str, int]

_STANDING = 0.75  # The least cosine between any of a standing body's legs and its trunk.
_CANDIDATES, _TRIES = 120, 4  # Frames that are looked at for a standing pose, and for the bones.
_TRUNK = ("HumanoidRoot", "vl5", "vt10", "vt6", "vc4", "skullbase", "l_sternoclavicular", "r_sternoclavicular")
_SQUARE = 1 + 2 * np.cos(np.radians(35))  # The trace of the turn by which a bone may be off the body's axes.
_SIGNED = np.array(
    [np.eye(3)[list(order)] * signs for order in permutations(range(3)) for signs in product((1, -1), repeat=3)]
)
_UPRIGHT = 0.8  # The mean cosine to an axis of a body that stands along it.
_ON_FLOOR = 0.25  # How far from zero the ankles may be on that axis, as a share of the way from them to the head.


def fit_take(model: Model, take: Take) -> Fit:
    """By a calibration frame, else by the file's rest pose, else by the frame in which the performer stands best."""
    if starts_with_calibration(take) and (fit := _if_standing(model, locals_of(model, take, [0])[0].astype(float))):
        return fit
    if fit := _if_standing(model, model.rest):
        return fit
    frames = np.unique(np.linspace(0, len(take.times) - 1, _CANDIDATES).astype(int))
    local = locals_of(model, take, frames).astype(float)
    bones = _bones_in(model, local[:: max(len(local) // _TRIES, 1)])
    best = local[_straightness(model.world(local), bones).mean(-1).argmax()]
    return fit_rig(model, bones, _squared(model, best, bones))


def up_of(model: Model, take: Take, fit: Fit) -> Floats:
    """In the file's axes. A format that states a unit also has +Y up; BVH has neither, and its rest pose may differ."""
    if model.meters is not None:
        return np.array([0.0, 1, 0])
    frames = np.unique(np.linspace(0, len(take.times) - 1, _CANDIDATES).astype(int))
    places = model.world(locals_of(model, take, frames))[..., :3, 3]
    feet = places[:, [fit.bones["l_ankle"], fit.bones["r_ankle"]]].mean(1)
    rise = places[:, fit.bones["skullbase"]] - feet
    for axis in np.eye(3)[1:]:
        grounded = abs(np.percentile(feet @ axis, 10)) < _ON_FLOOR * np.median(rise @ axis)
        if grounded and np.median(unit(rise) @ axis) > _UPRIGHT:
            return np.array(axis)
    at_rest = unit(fit.matrix[1, :3])
    axis = int(np.abs(at_rest).argmax())
    return np.array(np.eye(3)[axis] * np.sign(at_rest[axis]))


def _if_standing(model: Model, local: Floats) -> Fit | None:
    with suppress(InputError):
        bones = find_bones(model, local)
        if _straightness(model.world(local), bones).min() > _STANDING:
            return fit_rig(model, bones, local)
    return None


def _bones_in(model: Model, poses: Floats) -> Bones:
    for local in poses[1:]:
        with suppress(InputError):
            return find_bones(model, local)
    return find_bones(model, poses[0])


def _straightness(world: Floats, bones: Bones) -> Floats:
    """Cosines (..., 5): of each thigh and shin to the trunk, and of the shoulders' line to the hips'."""

    def way(start: str, end: str) -> Floats:
        return unit(world[..., bones[end], :3, 3] - world[..., bones[start], :3, 3])

    down = unit(way("skullbase", "l_hip") + way("skullbase", "r_hip"))
    legs = [way(f"{side}_{top}", f"{side}_{end}") for side in "lr" for top, end in (("hip", "knee"), ("knee", "ankle"))]
    across = way("r_shoulder", "l_shoulder") * way("r_hip", "l_hip")
    cosines: Floats = np.stack([*(leg * down for leg in legs), across], -2).sum(-1)
    return cosines


def _squared(model: Model, local: Floats, bones: Bones) -> Floats:
    """The pose with the trunk and head straight. Where a rest pose is no figure, bones have axes along the body's."""
    world = model.world(local)
    at = {joint: world[node, :3, 3] for joint, node in bones.items()}
    up = unit(at["skullbase"] - (at["l_ankle"] + at["r_ankle"]) / 2)
    forward = unit(cross(at["l_hip"] - at["r_hip"], up))
    squares = np.column_stack([cross(up, forward), up, forward]) @ _SIGNED
    trunk, local = {bones[joint] for joint in _TRUNK if joint in bones}, local.copy()
    for node, parent in enumerate(model.parents):
        linear = world[node, :3, :3]
        if node in trunk:
            sizes = np.linalg.norm(linear, axis=0)
            nearness = (squares * linear / sizes).sum((1, 2))
            linear = squares[nearness.argmax()] * sizes if nearness.max() > _SQUARE else linear
        world[node, :3, :3] = linear
        local[node, :3, :3] = linear if parent < 0 else np.linalg.pinv(world[parent, :3, :3]) @ linear
    return local
