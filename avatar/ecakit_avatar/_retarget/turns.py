"""How each limb is turned away from our T pose in the pose that a model stands in, judged by places alone.

Everything here is a left limb: a right one is mirrored on the way in and on the way out.
"""

from collections.abc import Mapping

import numpy as np

from ecakit_core.rig import FINGERS
from ecakit_core.rotation import Floats, about, between, cross, multiply, rotate, unit

X, Y, Z = np.eye(3)
THUMB = unit(X + Z)

# Radians. An elbow or knee bent less than the first says nothing of its hinge, and one bent by the second says all.
_BENDS = np.radians([14, 30])
# A hand whose thickness is under this share of its width shows which way its palm faces.
_FLAT = 0.7


def limb_turns(at: Mapping[str, Floats], hand: Floats) -> dict[str, Floats]:
    """World rotations from the places of the joints that exist and of ends such as `index_tip`, and the hand's skin."""
    shoulder = _hinged(between(X, at["elbow"] - at["shoulder"]), X, -Y, at["wrist"] - at["elbow"])
    forearm = _swung(shoulder, X, at["wrist"] - at["elbow"])
    wrist = _hand(forearm, at, hand)
    # The forearm takes all of the hand's twist, as it does in the compiler.
    turns = {"shoulder": shoulder, "elbow": _swung(wrist, X, at["wrist"] - at["elbow"]), "wrist": wrist}
    for finger in FINGERS:
        joints = [name for n in (1, 2, 3) if (name := f"{finger}{n}") in at]
        turn = wrist
        for joint, end in zip(joints, [*joints[1:], f"{finger}_tip"], strict=False):
            if end in at:
                turn = _swung(turn, THUMB if finger == "thumb" else X, at[end] - at[joint])
            turns[joint] = turn
    turns["hip"] = _hinged(between(-Y, at["knee"] - at["hip"]), -Y, X, at["ankle"] - at["knee"])
    turns["knee"] = _swung(turns["hip"], -Y, at["ankle"] - at["knee"])
    toes = at.get("midtarsal", at["ankle"]) - at["ankle"]
    turns["ankle"] = about(Y, np.arctan2(toes[0], toes[2]) if toes[2] > abs(toes[0]) / 2 else 0.0)
    return turns


def _swung(turn: Floats, axis: Floats, direction: Floats) -> Floats:
    """The turn, changed as little as will lay its `axis` along `direction`."""
    return multiply(between(rotate(turn, axis), direction), turn) if np.abs(direction).max() > 1e-6 else turn


def _roll(turn: Floats, axis: Floats, side: Floats, direction: Floats) -> float:
    """The angle about the turn's `axis` that brings its `side` nearest to `direction`."""
    return float(np.arctan2(rotate(turn, cross(axis, side)) @ direction, rotate(turn, side) @ direction))


def _hinged(turn: Floats, axis: Floats, hinge: Floats, lower: Floats) -> Floats:
    """An upper bone's turn, rolled so that a clearly bent joint below it is bent about its `hinge`."""
    normal = cross(rotate(turn, axis), unit(lower))
    bend = np.arctan2(np.linalg.norm(normal), rotate(turn, axis) @ unit(lower))
    roll = _roll(turn, axis, hinge, normal)
    # A joint that seems bent backward was only placed carelessly.
    trust = np.interp(bend, _BENDS, [0, 1]) * np.interp(abs(roll), np.radians([100, 130]), [1, 0])
    return multiply(turn, about(axis, roll * trust))


def _hand(forearm: Floats, at: Mapping[str, Floats], skin: Floats) -> Floats:
    knuckles = [at[name] for finger in FINGERS[1:] if (name := f"{finger}1") in at]
    if len(knuckles) > 1:
        turn = _swung(forearm, X, at.get("middle1", np.mean(knuckles, 0)) - at["wrist"])
        return multiply(turn, about(X, _roll(turn, X, Z, knuckles[0] - knuckles[-1])))
    end = at.get("hand_tip", at["wrist"])
    turn = _swung(forearm, X, end - at["wrist"])
    if len(skin) > 3:
        across = (skin - skin.mean(0)) @ np.array([rotate(turn, Y), rotate(turn, Z)]).T
        sizes, ways = np.linalg.eigh(across.T @ across)
        if sizes[0] < _FLAT**2 * sizes[1]:
            wide = ways[0, 1] * rotate(turn, Y) + ways[1, 1] * rotate(turn, Z)
            toward = at["thumb_tip"] - at["wrist"] if "thumb_tip" in at else rotate(turn, Z + Y / 2)
            return multiply(turn, about(X, _roll(turn, X, Z, wide * np.sign(wide @ toward))))
    if "thumb_tip" in at:
        # A thumb stands a little below the palm, so a small roll is the thumb's own.
        roll = _roll(turn, X, Z, at["thumb_tip"] - at["wrist"])
        return multiply(turn, about(X, roll * np.interp(abs(roll), np.radians([35, 70]), [0, 1])))
    return turn
