"""Scenes with objects to handle, and what a viewer would measure of hands on them."""

import numpy as np

from ecakit_core.rotation import inverse, rotate

FINGERS = ("thumb", "index", "middle", "ring", "pinky")


def thing(name, position, size=0.06, shape="box", **more):
    values = {"shape": f'"{shape}"', "position": np.array(position, float).tolist(), "size": np.array(size).tolist()}
    return f"[objects.{name}]\n" + "".join(f"{key} = {value}\n" for key, value in (values | more).items())


def person(name, position=(0, 0, 0), facing=0):
    return f'[characters.{name}]\navatar = "{name}"\nposition = {list(position)}\nfacing = {facing}\n'


def scene(folder, *parts):
    (path := folder / "scene.toml").write_text("version = 1\n" + "".join(parts))
    return path


def palm(take, side):
    return (take.place(f"{side}_wrist") + take.place(f"{side}_middle1")) / 2


def finger_joints(take, side):
    """(15, frames, 3)."""
    return np.array([take.place(f"{side}_{finger}{n}") for finger in FINGERS for n in (1, 2, 3)])


def holders(take, name):
    return [pose.holder for pose in take.poses(name)]


def jumps(take, name):
    """The meters that it moves into and out of each frame in which it is taken or released."""
    held, steps = holders(take, name), np.linalg.norm(np.diff(take.path(name), axis=0), axis=-1)
    return [steps[n - 1 : n + 1].max() for n in range(1, len(held)) if held[n] != held[n - 1]]


def jolt(take, name):
    """Its greatest acceleration, in meters a second squared."""
    return np.linalg.norm(np.diff(take.path(name), 2, axis=0), axis=-1).max() / (take.times[1] - take.times[0]) ** 2


def tilt(take, name):
    """Degrees from upright, frame by frame."""
    up = rotate(np.array([pose.rotation for pose in take.poses(name)]), np.array([0, 1.0, 0]))
    return np.degrees(np.arccos(np.clip(up[:, 1], -1, 1)))


def outside(take, name, points):
    """How far points (..., frames, 3) are from an object's surface; negative inside. Round shapes must be circular."""
    looks = next(each for each in take.stage.objects if each.id == name)
    local = rotate(inverse(np.array([pose.rotation for pose in take.poses(name)])), points - take.path(name))
    half, across = np.array(looks.size) / 2, np.linalg.norm(local[..., ::2], axis=-1)
    if looks.shape == "sphere":
        return np.linalg.norm(local, axis=-1) - half[0]
    if looks.shape == "cone":
        across = (across - half[0] * (1 - local[..., 1] / half[1]) / 2) / np.hypot(1, half[0] / half[1] / 2) + half[0]
    beyond = np.abs(local) - half if looks.shape == "box" else np.stack([across, np.abs(local[..., 1])], -1) - half[:2]
    return np.linalg.norm(np.maximum(beyond, 0), axis=-1) + np.minimum(beyond.max(-1), 0)
