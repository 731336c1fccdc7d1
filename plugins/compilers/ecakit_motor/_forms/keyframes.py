"""MURML key frames as a score, so that they keep to the same limits as any other gesture.

A joint has three angles in degrees (roll about Z, pitch about X, yaw about Y, applied in that order) on a figure
whose arms hang down. A joint that a frame leaves out is at zero there.
"""

import re

import numpy as np

from ecakit_core.form import Keyframes
from ecakit_core.rig import FACE, FACE_INDEX, FINGERS
from ecakit_core.rotation import Floats, about, between, multiply, rotate, unit
from ecakit_motor._controls import LEFT, MIRROR, RIGHT
from ecakit_motor._curve import Curve
from ecakit_motor._expressions import named_weights
from ecakit_motor._forms.hand_shapes import SHAPES
from ecakit_motor._forms.reading import Reading
from ecakit_motor._forms.score import Key, Move, Score
from ecakit_motor._kernels.chain import X, Y, Z
from ecakit_motor._refusal import Refusal
from ecakit_motor._tables import read_table

_TABLE = read_table("keyframes")
_ARM_JOINTS = [f"{s}_{j}" for s in "lr" for j in ("shoulder", "elbow", "wrist", "clavicle", "sternoclavicular")]
# By side, finger and joint. ACE counts a thumb's four joints from 0, and the first is a fixed mounting.
_FINGER_JOINTS = {
    name: (side, finger, joint)
    for side, s in ((LEFT, "l"), (RIGHT, "r"))
    for finger, (ours, aces) in enumerate(zip(FINGERS, "tpmrl", strict=True))
    for joint in range(4)
    for name in (f"{s}_{ours}{joint}", f"{s}h_{aces}_joint{joint}")
}
_JOINTS = [*_TABLE["joints"], *_ARM_JOINTS, *_FINGER_JOINTS]
_RATE = 100  # Samples a second.
_LONGEST = 120.0  # Seconds.
_FULL_SHRUG = np.radians(17)
_FURTHEST = {"Neck": np.radians(65), "Trunk": np.radians(50)}


def lay_out_keyframes(form: Keyframes, reading: Reading) -> Score:
    if not form.frames:
        raise Refusal("the key frames are empty")
    times = _eased(np.array([frame.time for frame in form.frames]), form)
    duration = float(times[-1] - times[0])
    if duration > _LONGEST:
        raise Refusal(f"key frames cannot last more than {_LONGEST:g} s")
    samples = np.linspace(times[0], times[-1], round(duration * _RATE) + 1)
    joints, face = _columns(form, reading)

    def sampled(values: Floats) -> Floats:
        curve = Curve(values[0])
        curve.path(times, values)
        return curve.at(samples)

    angles = {name: sampled(np.radians(np.clip(values, -360, 360))) for name, values in joints.items()}
    tracks = _trunk_and_head(angles, reading)
    if face is not None:
        tracks[None, "Face"] = sampled(face)
    # In ACE's files an arm's angles come in the other order, and pitch and yaw with the other sign.
    elbows = sum(float(angles[name][:, 1].sum()) for name in ("l_elbow", "r_elbow") if name in angles)
    ace = elbows > 0 or any(re.match(r"[lr](h_|_clavicle)", name) for name in angles)
    for side in (LEFT, RIGHT):
        tracks |= _arm(angles, side, reading, ace=ace)
    moves = {key: [Move(0.0, duration, points, paced=True)] for key, points in tracks.items()}
    return Score(duration, moves, preparation=float(times[0]))


def _eased(times: Floats, form: Keyframes) -> Floats:
    """When each frame is reached, once the easing has slowed the start and the end of the whole."""
    t, scale, turn = (
        np.linspace(0, 1, 201),
        min(max(form.ease_scale, 0.01), 20),
        min(max(form.ease_turning_point, 0), 1),
    )
    warped = 1 / (1 + np.exp(-scale * (t - turn))) + (2 * t - 1) / (1 + np.exp(scale * turn))
    return np.asarray(np.interp(times / max(times[-1], 1e-9), (warped - warped[0]) / np.ptp(warped), t) * times[-1])


def _columns(form: Keyframes, reading: Reading) -> tuple[dict[str, Floats], Floats | None]:
    """Each joint's degrees (frames, 3), and the face's weights (frames, 70) if the frames have any."""
    joints: dict[str, Floats] = {}
    face = np.zeros((len(form.frames), len(FACE)))
    # Asap writes face weights in percent, and ACE from -1 to 1.
    percent = any(len(v) == 1 and abs(v[0]) > 1.5 for frame in form.frames for _, v in frame.values)
    of_face = False
    for row, frame in enumerate(form.frames):
        for name, values in frame.values:
            try:
                if len(values) >= 3:
                    joints.setdefault(reading.spell("joint", name, _JOINTS), np.zeros((len(face), 3)))[row] = values[:3]
                elif values:
                    of_face = True
                    face[row] = np.maximum(face[row], _shape(name, values[0] / (100 if percent else 1), reading))
            except Refusal as refusal:
                reading.note(f"{refusal} (it is ignored)")
    return joints, np.clip(face, 0, 1) if of_face else None


def _shape(name: str, value: float, reading: Reading) -> Floats:
    try:
        return named_weights(name) * value
    except Refusal:
        name = reading.spell("face shape", name, [*FACE, *_TABLE["muscles"]])
    weights = np.zeros(len(FACE))
    shapes = _TABLE["muscles"].get(name, [[name], []])[int(value < 0)]
    weights[[FACE_INDEX[shape] for shape in shapes]] = abs(value)
    return weights


def _trunk_and_head(angles: dict[str, Floats], reading: Reading) -> dict[Key, Floats]:
    tracks: dict[Key, Floats] = {}
    for part, limit in _FURTHEST.items():
        if turns := [values for name, values in angles.items() if _TABLE["joints"].get(name) == part]:
            tracks[None, part] = np.clip(np.sum(turns, 0)[:, ::-1], -limit, limit)
    lifts = [
        next((angles[n][:, 0] for n in (f"{s}_clavicle", f"{s}_sternoclavicular") if n in angles), None) for s in "lr"
    ]
    if (some := next((lift for lift in lifts if lift is not None), None)) is not None:
        both = np.stack([0 * some if lift is None else lift for lift in lifts], -1)
        tracks[None, "Shoulders"] = np.clip(both * [1, -1] / _FULL_SHRUG, -0.3, 1)
    return tracks


def _arm(angles: dict[str, Floats], side: int, reading: Reading, *, ace: bool) -> dict[Key, Floats]:
    """The hand's place and directions that the joints come to, worked out as for a left arm."""
    names = [f"{'lr'[side]}_{joint}" for joint in ("shoulder", "elbow", "wrist")]
    fingers = {name: place for name, place in _FINGER_JOINTS.items() if name in angles and place[0] == side}
    if not fingers and angles.keys().isdisjoint(names):
        return {}
    count, outward, body = len(next(iter(angles.values()))), MIRROR[side, 0], reading.body
    signs = np.array([outward, 1, outward]) * ([1, -1, -1] if ace else 1)
    turns = []
    for name in names:
        roll, pitch, yaw = (angles.get(name, np.zeros((count, 3))) * signs).T
        factors = [about(Y, yaw), about(X, pitch), about(Z, roll)]
        turns.append(multiply(*factors[:: -1 if ace else 1]))
    upper, forearm, hand = turns[0], multiply(*turns[:2]), multiply(*turns)
    line = rotate(upper, -Y) * body.limbs.arm[0] + rotate(forearm, -Y) * body.limbs.arm[1]
    swing, elbow = between(Z, unit(line)), rotate(upper, -Z)
    swivel = np.unwrap(np.arctan2((elbow * rotate(swing, X)).sum(-1), (elbow * rotate(swing, -Y)).sum(-1)))

    shape = np.tile(SHAPES["BSneutral"].reshape(5, 4), (count, 1, 1))
    for name, (_, finger, joint) in fingers.items():
        if joint and (finger or joint > 1):
            shape[:, finger, joint] = -outward * angles[name][:, 0]
    return {
        (side, "HandLocation"): (body.shoulder + line) * MIRROR[side],
        (side, "ExtFingerOrientation"): rotate(hand, -Y) * MIRROR[side],
        (side, "PalmOrientation"): np.pad(rotate(hand, -X) * MIRROR[side], ((0, 0), (0, 1))),
        (side, "HandShape"): shape.reshape(count, -1),
        (side, "Elbow"): swivel[:, None],
    }
