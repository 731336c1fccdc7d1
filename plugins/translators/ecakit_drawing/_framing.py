"""The room that a moving body needs, and the camera that takes it in."""

import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera, Character
from ecakit_drawing._start import starting_frame
from ecakit_drawing.tuning import ELBOW_ROOM, FILL, FLESH, FLOOR, HEADROOM, PITCH, SINK, STEP, SWING

_ENDS = [JOINT_INDEX[f"{side}_{joint}"] for joint in ("midtarsal", "wrist", "eyeball_joint") for side in "lr"]
_CORNERS = np.array(list(product((0, 1), repeat=3)))


class Room(NamedTuple):
    """A `box` (2, 3) from its low corner to its high one, and how far (3,) the `head` is from where it began.

    A body is `astir` if it has left its place or its feet, or reaches for the floor.
    """

    box: Floats
    head: Floats
    astir: bool


class Body:
    """Measures a character's frames. `height` is that of its eyes."""

    def __init__(self, character: Character) -> None:
        self._skeleton, first = character.skeleton, starting_frame(character)
        self._start = self._skeleton.pose(first.rotations, first.root)[1]
        self._floor = character.position[1]
        self.height = float(self._start[_ENDS[-1], 1] - self._floor)

    def room(self, frame: Frame) -> Room:
        places = self._skeleton.pose(frame.rotations, frame.root)[1].astype(float)
        ends, moves, under = places[_ENDS], places - self._start, np.array([places[0, 0], self._floor, places[0, 2]])
        low = np.minimum(ends.min(0) - FLESH * self.height, under - ELBOW_ROOM * self.height)
        high = np.maximum(ends.max(0) + FLESH * self.height, under + ELBOW_ROOM * self.height)
        low[1], high[1] = self._floor + FLOOR * self.height, max(high[1], self._floor + HEADROOM * self.height)
        astir = (
            np.linalg.norm(moves[[0, *_ENDS[:2]]], axis=1).max() > STEP * self.height
            or abs(moves[0, 1]) > SINK * self.height
            or ends[2:4, 1].min() < self._start[JOINT_INDEX["l_knee"], 1]
        )
        return Room(np.array([low, high]), moves[_ENDS[-2:]].mean(0), bool(astir))


def corners(boxes: Floats) -> Floats:
    """The points (n, 3) of boxes (..., 2, 3)."""
    return boxes[..., _CORNERS, [0, 1, 2]].reshape(-1, 3)


def bearing(camera: Camera) -> Floats:
    """The point (3,) that a camera looks at, and then its distance, heading and pitch from there."""
    x, y, z = np.subtract(camera.position, camera.look_at).tolist()
    return np.array([*camera.look_at, math.hypot(x, y, z), math.atan2(x, z), math.atan2(y, math.hypot(x, z))])


def at_bearing(camera: Camera, values: Floats) -> Camera:
    x, y, z, distance, heading, pitch = values.tolist()
    right, up, back = (distance * _axes(heading, pitch)[2] + values[:3]).tolist()
    return replace(camera, position=(right, up, back), look_at=(x, y, z))


def sees(camera: Camera, points: Floats, aspect: float) -> bool:
    *_, distance, heading, pitch = bearing(camera)
    seen = (points - camera.look_at) @ _axes(heading, pitch).T
    return bool((np.abs(seen[:, :2]) <= (distance - seen[:, 2:]) * _slopes(camera, aspect)).all())


def taking_in(points: Floats, home: Camera, aspect: float, *, swing: bool = True) -> Camera:
    """The nearest camera that sees all the points (n, 3), from about the side of `home` and with its lens."""
    heading = float(bearing(home)[4])
    if swing:
        across, _, back = _axes(heading, 0) @ (home.position - (points.min(0) + points.max(0)) / 2)
        heading += min(max(math.atan2(across, max(back, 1.0)), -SWING), SWING)
    axes, slopes = _axes(heading, PITCH), FILL * _slopes(home, aspect)
    seen = points @ axes.T
    # Where the planes of the view's opposite sides, pushed in until they touch, meet.
    most, least = (seen[:, :2] + slopes * seen[:, 2:]).max(0), (seen[:, :2] - slopes * seen[:, 2:]).min(0)
    depth = (seen[:, 2].min() + seen[:, 2].max()) / 2
    middle = np.append((most + least) / 2, depth) @ axes
    return at_bearing(home, np.array([*middle, ((most - least) / 2 / slopes).max() - depth, heading, PITCH]))


def _slopes(camera: Camera, aspect: float) -> Floats:
    slope = math.tan(math.radians(camera.fov) / 2)
    return np.array([aspect * slope, slope])


def _axes(heading: float, pitch: float) -> Floats:
    """A camera's right, up and back."""
    sin, cos, rise, level = math.sin(heading), math.cos(heading), math.sin(pitch), math.cos(pitch)
    return np.array([[cos, 0, -sin], [-rise * sin, level, -rise * cos], [level * sin, rise, level * cos]])
