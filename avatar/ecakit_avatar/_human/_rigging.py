"""Our skeleton inside a MakeHuman body.

The body is modeled in an A pose with bent elbows and fingers. Each bone gets the world rotation that it has in that
pose, found from the anatomy; undoing those rotations gives the T pose of `ecakit_core.rig` exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._model import TwistBone, inverse_binds
from ecakit_avatar._surface import split_quads, vertex_normals
from ecakit_avatar._twist import TWISTS, twisted_pose
from ecakit_core.rig import FINGERS, JOINT_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, about, between, cross, from_matrix, inverse, multiply, rotate, unit

_X, _Y, _Z = np.eye(3)
_THUMB = unit(_X + _Z)
_MIRROR = np.array([-1.0, 1.0, 1.0])

# Radians. The head is modeled with its chin raised this much, which would look haughty at rest.
_CHIN_UP = np.radians(3)

# Radians. The modeled arms are half raised and the collarbones with them; at rest the shoulders slope more.
_SHRUG = np.radians(4)

# Meters. About MakeHuman's own pivot a lowered arm bulges and a raised one dents the shoulder.
_SHOULDER_SHIFT = np.array([0.003, 0.011, 0.0])

TWIST_BONES = tuple(
    TwistBone(f"{side}_{joint}_twist{number}", JOINT_INDEX[f"{side}_{joint}"], share)
    for side in "lr"
    for joint, twist in TWISTS.items()
    for number, share in enumerate(twist.shares, 1)
)

_MIXAMO_TRUNK = {"Hips": "HumanoidRoot", "Spine": "vl5", "Spine1": "vt10", "Spine2": "vt6", "Neck": "vc4"}
_MIXAMO_LIMBS = {
    "Shoulder": "sternoclavicular",
    "Arm": "shoulder",
    "ForeArm": "elbow",
    "Hand": "wrist",
    "UpLeg": "hip",
    "Leg": "knee",
    "Foot": "ankle",
    "ToeBase": "midtarsal",
    **{f"Hand{finger.title()}{n}": f"{finger}{n}" for finger in FINGERS for n in (1, 2, 3)},
}


@dataclass(frozen=True, eq=False)
class BindPose:
    """Each joint's world rotation (54, 4) and place (54, 3) in the modeled body, which stands on y = 0."""

    turns: Floats
    places: Floats

    def place(self, joint: str) -> Floats:
        return np.array(self.places[JOINT_INDEX[joint]])

    def skeleton(self) -> Skeleton:
        parents = list(PARENTS[1:])
        offsets = np.vstack(
            [self.places[0], rotate(inverse(self.turns[parents]), self.places[1:] - self.places[parents])]
        )
        offsets = offsets.round(6)  # Micrometers: what should be zero then is.
        # Bringing the spread legs together lengthens them, and the soles must stay on the floor.
        leg = [JOINT_INDEX[f"l_{joint}"] for joint in ("hip", "knee", "ankle")]
        offsets[0, 1] = self.place("l_ankle")[1] - offsets[leg, 1].sum()
        return Skeleton(offsets)

    def inverse_binds(self) -> NDArray[np.float32]:
        """For the joints and then the twist bones, which have their share of the modeled pose's twist."""
        return inverse_binds(*twisted_pose(self.skeleton(), TWIST_BONES, self.turns, self.places))


def find_bind_pose(data: MakeHuman, positions: Floats) -> BindPose:
    """From the marker cubes of a shaped body. The left side is measured and the right is its mirror image."""

    def marker(name: str) -> Floats:
        return np.array(positions[data.vertices(f"joint-{name}")].mean(0))

    trunk = {"HumanoidRoot": "pelvis", "vl5": "spine-3", "vt10": "spine-2", "vt6": "spine-1", "vc4": "neck"}
    places: dict[str, Floats] = {
        joint: marker(name) * [0, 1, 1] for joint, name in (trunk | {"skullbase": "head"}).items()
    }
    limbs = {"sternoclavicular": "clavicle", "shoulder": "shoulder", "elbow": "elbow", "wrist": "hand"}
    limbs |= {"hip": "upper-leg", "knee": "knee", "ankle": "ankle", "midtarsal": "toe-2-1", "eyeball_joint": "eye"}
    left = {joint: marker(f"l-{name}") for joint, name in limbs.items()}

    left["shoulder"] = left["shoulder"] + _SHOULDER_SHIFT

    shoulder, elbow, wrist = left["shoulder"], left["elbow"], left["wrist"]
    turns = {"shoulder": _frame(_X, elbow - shoulder, -_Y, cross(elbow - shoulder, wrist - elbow))}
    across = marker("l-finger-2-1") - marker("l-finger-5-1")
    turns["wrist"] = _frame(_X, marker("l-finger-3-1") - wrist, _Z, across)
    # The forearm takes all of the hand's twist, as it does in the compiler.
    turns["elbow"] = multiply(between(rotate(turns["wrist"], _X), wrist - elbow), turns["wrist"])

    for number, finger in enumerate(FINGERS, 1):
        chain = [marker(f"l-finger-{number}-{n}") for n in (1, 2, 3, 4)]
        if finger == "thumb":
            # A thumb curls away from its nail.
            straight, axis, hinge = _THUMB, _Y, cross(_thumbnail(data, positions, chain[3]), chain[3] - chain[2])
        else:
            straight, axis, hinge = _X, _Z, rotate(turns["wrist"], _Z)
        for n in (1, 2, 3):
            left[f"{finger}{n}"] = chain[n - 1]
            turns[f"{finger}{n}"] = _frame(straight, chain[n] - chain[n - 1], axis, hinge)

    turns["sternoclavicular"] = about(_Z, _SHRUG)
    toes = marker("l-foot-2") - left["ankle"]
    turns["ankle"] = turns["midtarsal"] = about(_Y, np.arctan2(toes[0], toes[2]))
    turns["hip"] = _frame(-_Y, left["knee"] - left["hip"], _Z, _Z)
    turns["knee"] = _frame(-_Y, left["ankle"] - left["knee"], _Z, _Z)

    rotations = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    rotations[JOINT_INDEX["skullbase"]] = about(_X, -_CHIN_UP)
    for joint, place in left.items():
        places |= {f"l_{joint}": place, f"r_{joint}": place * _MIRROR}
    for joint, turn in turns.items():
        rotations[[JOINT_INDEX[f"l_{joint}"], JOINT_INDEX[f"r_{joint}"]]] = turn, turn * [1, -1, -1, 1]
    return BindPose(rotations, np.array([places[joint] for joint in JOINTS]))


def joint_weights(data: MakeHuman) -> Floats:
    """Each joint's pull (v, 54) on the base mesh. What no Mixamo bone holds is inside the head."""
    joints = _MIXAMO_TRUNK | {"Head": "skullbase"}
    for side in ("Left", "Right"):
        joints |= {side + bone: f"{side[0].lower()}_{joint}" for bone, joint in _MIXAMO_LIMBS.items()}
    weights = np.zeros((len(data.positions), len(JOINTS)), np.float32)
    for bone, pull in data.mixamo_weights().items():
        if bone in joints:
            weights[:, JOINT_INDEX[joints[bone]]] = pull
    weights[~weights.any(-1), JOINT_INDEX["skullbase"]] = 1
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def bone_weights(bind: BindPose, positions: Floats, weights: Floats) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each vertex's four strongest bones and their weights, with the arm joints' pull spread over the twist bones."""
    spread = np.insert(weights.astype(float), [len(JOINTS)] * len(TWIST_BONES), 0, axis=1)
    for side in "lr":
        for name, (child, first, last, _) in TWISTS.items():
            joint = JOINT_INDEX[f"{side}_{name}"]
            bone = bind.place(f"{side}_{child}") - bind.places[joint]
            along = (positions - bind.places[joint]) @ bone / (bone @ bone)
            chain = [*(len(JOINTS) + n for n, twist in enumerate(TWIST_BONES) if twist.joint == joint), joint]
            stops = np.linspace(first, last, len(chain))
            for index, peak in zip(chain, np.eye(len(chain)), strict=True):
                spread[:, index] = weights[:, joint] * np.interp(along, stops, peak)
    ranked = np.argsort(-spread, -1)[:, :5]
    pulls = np.take_along_axis(spread, ranked, -1)
    # Taking the fifth pull off the others lets a bone fade out, where dropping it would leave a step in the skin.
    bones, strongest = ranked[:, :4], pulls[:, :4] - pulls[:, 4:]
    return bones.astype(np.int32), (strongest / strongest.sum(-1, keepdims=True)).astype(np.float32)


def _frame(axis: Floats, direction: Floats, second_axis: Floats, second_direction: ArrayLike) -> Floats:
    """The turn that lays `axis` along `direction`, and `second_axis` as near as it can to `second_direction`."""

    def basis(first: Floats, second: ArrayLike) -> Floats:
        third = unit(cross(first, np.asarray(second, float)))
        return np.stack([unit(first), cross(third, unit(first)), third], -1)

    return from_matrix(basis(direction, second_direction) @ basis(axis, second_axis).T)


def _thumbnail(data: MakeHuman, positions: Floats, tip: Floats) -> Floats:
    """The direction that the nail nearest to `tip` faces."""
    corners = data.quads["body"].ravel()
    nails = corners[data.mask("fingernails", data.uvs[data.uv_quads["body"].ravel()]) > 0.5]
    distances = np.linalg.norm(positions[nails] - tip, axis=-1)
    nail = nails[distances < distances.min() + 0.015]
    return unit(vertex_normals(positions, split_quads(data.quads["body"]))[nail].mean(0).astype(float))
