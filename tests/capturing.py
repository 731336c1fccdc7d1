"""Makes BVH files of a plain figure, in the conventions that captures come in."""

from functools import cache

import numpy as np

from ecakit_core.rotation import about, to_matrix

RATE = 30
_LEFT = [
    ("Shoulder", "Spine2", (3, 12, 0)),
    ("Arm", "{}Shoulder", (15, 0, 0)),
    ("ForeArm", "{}Arm", (29, 0, 0)),
    ("Hand", "{}ForeArm", (26, 0, 0)),
    ("UpLeg", "Hips", (9, -5, 0)),
    ("Leg", "{}UpLeg", (0, -45, 0)),
    ("Foot", "{}Leg", (0, -42, 0)),
    ("ToeBase", "{}Foot", (0, -6, 13)),
]
_BONES = {"Hips": (None, (0, 0, 0))}
_BONES |= {"Spine": ("Hips", (0, 10, 0)), "Spine1": ("Spine", (0, 12, 0)), "Spine2": ("Spine1", (0, 13, 0))}
_BONES |= {"Neck": ("Spine2", (0, 17, 0)), "Head": ("Neck", (0, 10, 0))}
for _side, _sign in (("Left", 1), ("Right", -1)):
    _BONES |= {_side + name: (parent.format(_side), (_sign * x, y, z)) for name, parent, (x, y, z) in _LEFT}
_ENDS = {"Head": (0, 18, 0), "LeftHand": (15, 0, 0), "RightHand": (-15, 0, 0)}
_HIPS = 100  # Centimeters above the floor.
Z_UP = to_matrix(about([1, 0, 0], np.pi / 2))


def _bump(t, start, length):
    return np.sin(np.pi * np.clip((t - start) / length, 0, 1)) ** 2


def _standing():
    return {"LeftArm": (0, 0, -75), "RightArm": (0, 0, 75), "LeftForeArm": (0, -15, 0), "RightForeArm": (0, 15, 0)}


def hail(t):
    """The right arm goes out sideways and up, is highest at 1 s, and is down again at 1.7 s."""
    return _standing() | {"RightArm": (0, 0, 75 - 110 * _bump(t, 0.3, 1.4))}, (0, 0, 0)


def sway(t):
    """Crouched, with the trunk and head turning from side to side every 2 s, and the hands in front."""
    turn, pose = np.sin(np.pi * t), _standing()
    pose |= {"Spine1": (8, 20 * turn, 0), "Head": (0, 15 * turn, 0)}
    for side, sign in (("Left", -1), ("Right", 1)):
        pose |= {f"{side}UpLeg": (-40, 0, 0), f"{side}Leg": (80, 0, 0), f"{side}Foot": (-40, 0, 0)}
        pose[f"{side}ForeArm"] = (0, 70 * sign, 0)
    return pose, (0, -87 * (1 - np.cos(np.radians(40))), 0)


def leap(t):
    """A jump of a meter forward and a quarter turn to the left, from 0.5 s to 1.4 s."""
    done = (1 - np.cos(np.pi * np.clip((t - 0.5) / 0.9, 0, 1))) / 2
    return _standing() | {"Hips": (0, 90 * done, 0)}, (0, 25 * _bump(t, 0.4, 1.1), 100 * done)


def stab(t):
    """The left hand goes into the belly."""
    into = _bump(t, 0, 2)
    return _standing() | {"LeftArm": (75 * into, 0, -80), "LeftForeArm": (0, -15 - 70 * into, 0)}, (0, 0, 0)


def bvh(motion, *, seconds=2, order="ZXY", axes=None, scale=1, along_x=False, calibrated=False, positions=False):
    """`axes` turns the whole file. `along_x` gives every bone its own axes, so that the zero pose is no figure."""
    axes, frames = np.eye(3) if axes is None else axes, {}
    for name in _BONES:
        child = next((offset for parent, offset in _BONES.values() if parent == name), _ENDS.get(name, (0, 0, 6)))
        main = np.abs(child).argmax()
        x, y = np.eye(3)[main] * np.sign(child[main]), np.eye(3)[(main + 1) % 3]
        frames[name] = np.array([x, y, np.cross(x, y)]) if along_x and name != "Hips" else axes
    lines, names, offsets = ["HIERARCHY"], [], {}

    def numbers(values):
        return " ".join(f"{value:.5f}" for value in values)

    def write(name):
        parent, offset = _BONES[name]
        names.append(name)
        offsets[name] = scale * frames[parent or name] @ offset
        places = "6 Xposition Yposition Zposition" if positions or not parent else "3"
        lines.extend([f"{'JOINT' if parent else 'ROOT'} {name}", "{", f"OFFSET {numbers(offsets[name])}"])
        lines.append(f"CHANNELS {places} " + " ".join(f"{axis}rotation" for axis in order))
        children = [child for child, (above, _) in _BONES.items() if above == name]
        for child in children:
            write(child)
        if not children:
            lines.extend(["End Site", "{", f"OFFSET {numbers(scale * frames[name] @ _ENDS.get(name, (0, 0, 6)))}", "}"])
        lines.append("}")

    write("Hips")
    poses = [motion(frame / RATE) for frame in range(round(seconds * RATE) + 1)]
    if calibrated:
        poses[0] = {}, (0, 0, 0)
    lines += ["MOTION", f"Frames: {len(poses)}", f"Frame Time: {1 / RATE:.7f}"]
    for pose, place in poses:
        row = []
        for name in names:
            parent = _BONES[name][0]
            if positions or not parent:
                row += list(offsets[name] if parent else scale * axes @ np.add(place, (0, _HIPS, 0)))
            x, y, z = to_matrix(about(np.eye(3), np.radians(pose[name]))) if name in pose else [np.eye(3)] * 3
            row += _angles((frames[parent] if parent else axes) @ z @ x @ y @ frames[name].T, order)
        lines.append(numbers(row))
    return "\n".join(lines) + "\n"


@cache
def plain(motion):
    return bvh(motion)


def _angles(m, order):
    i, j, k = ("XYZ".index(axis) for axis in order)
    sign = 1 if (j - i) % 3 == 1 else -1
    middle = np.arcsin(np.clip(sign * m[i, k], -1, 1))
    if abs(m[i, k]) > 1 - 1e-9:
        return list(np.degrees([np.arctan2(sign * m[k, j], m[j, j]), middle, 0]))
    return list(np.degrees([np.arctan2(-sign * m[j, k], m[k, k]), middle, np.arctan2(-sign * m[i, j], m[i, i])]))
