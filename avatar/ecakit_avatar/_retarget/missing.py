"""Likely places for the joints that a model lacks."""

from collections.abc import Mapping

import numpy as np

from ecakit_avatar._mannequin import MANNEQUIN_SKELETON
from ecakit_avatar._retarget.trunk import SPINE
from ecakit_core.rig import FINGERS, JOINT_INDEX, JOINTS, PARENTS
from ecakit_core.rotation import Floats, about, inverse, rotate

MIRROR = np.array([-1.0, 1.0, 1.0])

_USUAL = dict(zip(JOINTS, MANNEQUIN_SKELETON.rest_positions(), strict=True))
# Meters, on the mannequin.
_HAND = 0.18
# Radians by which a pointing finger is bent down from the hand. Where the whole hand must point, the made-up finger
# lies on the hand's middle line and rises by as much.
_POINTING_DROOP = np.radians(12)
# A pelvis further from the hips than this share of the leg is a handle for moving the figure, such as one on the floor.
_STRAY = 0.35
# In a head's bounds: how far up the eyes are, how far back from the front, and how far out from the middle.
_EYES_UP, _EYES_BACK, _EYES_OUT = 0.52, 0.17, 0.19


def fill_in(known: Mapping[str, Floats], turns: Floats, head: Floats, hands: Mapping[str, Floats]) -> Floats:
    """Every joint's place (54, 3), from those that are `known`, all world rotations and the skin of head and hands."""
    at = dict(known)
    size = _span(at, "l_ankle", "skullbase") / _span(_USUAL, "l_ankle", "skullbase")
    hips, shoulders = ((at[f"l_{joint}"] + at[f"r_{joint}"]) / 2 for joint in ("hip", "shoulder"))
    if np.linalg.norm(at["HumanoidRoot"] - hips) > _STRAY * _span(at, "l_hip", "l_ankle"):
        at["HumanoidRoot"] = hips + np.array([0, 0.04 * size, 0])
    at.setdefault("vc4", shoulders + 0.45 * (at["skullbase"] - shoulders))
    _fill_spine(at)
    for side, sign in (("l", 1), ("r", -1)):
        shoulder = at[f"{side}_shoulder"]
        at.setdefault(f"{side}_sternoclavicular", shoulders + 0.2 * (shoulder - shoulders))
        if len(head):
            low, high = head.min(0), head.max(0)
            eye = low + (high - low) * [0.5 + sign * _EYES_OUT, _EYES_UP, 1 - _EYES_BACK]
            at.setdefault(f"{side}_eyeball_joint", eye)
        _fill_hand(at, side, turns, hands[side])
    for index, joint in enumerate(JOINTS):
        if joint not in at:
            at[joint] = at[JOINTS[PARENTS[index]]] + rotate(turns[index], MANNEQUIN_SKELETON.offsets[index] * size)
            if joint.endswith("midtarsal"):
                at[joint][1] = at[JOINTS[PARENTS[index]]][1] * 0.3
    return np.array([at[joint] for joint in JOINTS])


def _span(at: Mapping[str, Floats], first: str, second: str) -> float:
    return float(np.linalg.norm(at[first] - at[second]))


def _fill_spine(at: dict[str, Floats]) -> None:
    stops = {"HumanoidRoot": 0.0, **SPINE, "vc4": 1.0}
    shares, places = zip(*((share, at[joint]) for joint, share in stops.items() if joint in at), strict=True)
    for joint, share in SPINE.items():
        at.setdefault(joint, np.array([np.interp(share, shares, axis) for axis in np.transpose(places)]))


def _fill_hand(at: dict[str, Floats], side: str, turns: Floats, skin: Floats) -> None:
    wrist = f"{side}_wrist"
    size = _span(at, f"{side}_elbow", wrist) / _span(_USUAL, "l_elbow", "l_wrist")
    if len(skin):
        length = np.abs(rotate(inverse(turns[JOINT_INDEX[wrist]]), skin - at[wrist])[:, 0]).max()
        size = float(np.clip(length / _HAND, 0.4 * size, 2.5 * size))
    whole_hand = f"{side}_index1" not in at
    for joint in (f"{side}_{finger}{n}" for finger in FINGERS for n in (1, 2, 3)):
        index = JOINT_INDEX[joint]
        offset = MANNEQUIN_SKELETON.offsets[index] * size
        if whole_hand and "index" in joint:
            sign = np.sign(offset[0])
            offset = offset * [1, 1, 0] if joint[-1] == "1" else rotate(about([0, 0, sign], _POINTING_DROOP), offset)
        offset = rotate(turns[PARENTS[index]], offset)
        at.setdefault(joint, at[JOINTS[PARENTS[index]]] + offset)
