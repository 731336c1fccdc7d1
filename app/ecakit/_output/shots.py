"""How closely a gallery frames each gesture."""

import math
from dataclasses import replace

import numpy as np

from ecakit._output.trails import raised_hands, trails_of
from ecakit._rehearsal import Take
from ecakit._scene import orbited, sighted
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera, Stage

# The lowest and highest level in view, and how far to the right and ahead the middle is, in eye heights.
# There are few, from the closest to the widest, so that most gestures are at one scale and can be compared.
_SHOTS = (
    (0.76, 1.18, 0.0, 0.02),
    (0.54, 1.13, 0.02, 0.06),
    (0.54, 1.13, 0.1, 0.06),
    (0.43, 1.16, 0.0, 0.09),
    (0.43, 1.16, 0.13, 0.09),
    (0.3, 1.2, 0.0, 0.1),
    (0.5, 1.38, 0.03, 0.06),
    (-0.05, 1.45, 0.0, 0.08),
)
# Meters of flesh and air round a joint, and round the eyes for the whole head.
_ROUND_JOINT, _ROUND_EYES = 0.04, 0.14
# Meters that the neck may move before the trunk is part of what a gesture says, as in a bow.
_TRUNK_AT_REST = 0.1


def shots(stage: Stage, size: tuple[int, int], orbit: float) -> list[Camera]:
    """From where the stage's camera is, so that the character looks into each. It stands at the origin."""
    eyes = float(stage.characters[0].skeleton.rest_positions()[JOINT_INDEX["l_eyeball_joint"], 1])
    cameras = []
    for low, high, right, ahead in _SHOTS:
        middle = (-eyes * right, eyes * (low + high) / 2, eyes * ahead)
        half_height = eyes * (high - low) / 2 * max(1.0, 0.75 * size[1] / size[0])
        fov = math.degrees(2 * math.atan(half_height / math.dist(stage.camera.position, middle)))
        cameras.append(orbited(replace(stage.camera, look_at=middle, fov=fov), orbit))
    return cameras


def closest(cameras: list[Camera], take: Take, size: tuple[int, int]) -> Camera:
    """The first that sees the head, the raised arms and their trails. The close-up is for the head alone."""
    pose, sides = take.places[take.moment], raised_hands(take)
    arms = [pose[JOINT_INDEX[f"{side}_shoulder"] : JOINT_INDEX[f"{side}_pinky3"] + 1] for side in sides]
    eyes = pose[[JOINT_INDEX["l_eyeball_joint"], JOINT_INDEX["r_eyeball_joint"]]]
    parts = [_padded(part, _ROUND_JOINT) for part in (*arms, *(trail.path for trail in trails_of(take)))]
    points = np.concatenate([_padded(eyes, _ROUND_EYES), *parts])
    neck = JOINT_INDEX["vc4"]
    head_alone = not sides and math.dist(pose[neck], take.rest[neck]) < _TRUNK_AT_REST
    for camera in cameras if head_alone else cameras[1:]:
        pixels = projected(points, camera, size)
        if (pixels >= 0).all() and (pixels <= size).all():
            return camera
    return cameras[-1]


def projected(points: Floats, camera: Camera, size: tuple[int, int]) -> Floats:
    """World points (n, 3) as pixels (n, 2) from the picture's top left."""
    focal_length = size[1] / 2 / math.tan(math.radians(camera.fov) / 2)
    pixels: Floats = np.array(size) / 2 + sighted(points, camera) * [focal_length, -focal_length]
    return pixels


def _padded(points: Floats, margin: float) -> Floats:
    padded: Floats = (points[:, None] + margin * np.vstack([np.eye(3), -np.eye(3)])).reshape(-1, 3)
    return padded
