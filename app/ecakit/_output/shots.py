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

# The lowest and highest level in view and how far ahead the middle is, in eye heights, from closest to widest.
# There are few, so that most gestures are at one scale and their sizes can be compared.
_SHOTS = ((0.76, 1.15, 0.02), (0.57, 1.14, 0.06), (0.47, 1.22, 0.08), (0.38, 1.36, 0.08), (-0.05, 1.45, 0.08))
# Meters of flesh and air round a joint, and round the eyes for the whole head.
_ROUND_JOINT, _ROUND_EYES = 0.04, 0.14


def shots(stage: Stage, size: tuple[int, int], orbit: float) -> list[Camera]:
    """From where the stage's camera is, so that the character looks into each. It stands at the origin."""
    eyes = float(stage.characters[0].skeleton.rest_positions()[JOINT_INDEX["l_eyeball_joint"], 1])
    cameras = []
    for low, high, ahead in _SHOTS:
        middle = (0.0, eyes * (low + high) / 2, eyes * ahead)
        half_height = eyes * (high - low) / 2 * max(1.0, 0.75 * size[1] / size[0])
        fov = math.degrees(2 * math.atan(half_height / math.dist(stage.camera.position, middle)))
        cameras.append(orbited(replace(stage.camera, look_at=middle, fov=fov), orbit))
    return cameras


def closest(cameras: list[Camera], take: Take, size: tuple[int, int]) -> Camera:
    """The first that sees the head, the raised arms and their trails. The close-up is for the head alone."""
    pose, sides = take.places[take.moment], raised_hands(take)
    arms = [pose[JOINT_INDEX[f"{side}_shoulder"] : JOINT_INDEX[f"{side}_pinky3"] + 1] for side in sides]
    eyes = pose[[JOINT_INDEX["l_eyeball_joint"], JOINT_INDEX["r_eyeball_joint"]]]
    parts = [_padded(part, _ROUND_JOINT) for part in (*arms, *trails_of(take))]
    points = np.concatenate([_padded(eyes, _ROUND_EYES), *parts])
    for camera in cameras[bool(sides) :]:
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
