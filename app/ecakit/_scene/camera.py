"""Placing the camera so that what matters is in the picture."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ecakit._settings import CAMERAS
from ecakit_core.col import starting_pose
from ecakit_core.frame import ObjectPose
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, about, cross, rotate, unit
from ecakit_core.stage import Camera, Character, Point, Stage

# The camera is a target of gaze, so its place must not depend on the picture's size: it is placed for this shape.
_ASPECT = 16 / 9
# Degrees: a portrait lens, which keeps a hand that reaches forward in proportion.
_FOV = 28.0
# Degrees: a longer lens for the face, so that the eyes do not cross to look at a camera within arm's reach.
_FACE_FOV = 16.0
# Degrees. A wider lens stretches the edges of the picture badly.
_WIDEST_FOV = 90.0
# The share of a tall picture's spare headroom that is moved to the bottom.
_SPARE_BELOW = 0.6
# The share of the picture's half height and half width that the subject may fill.
_FILL = 0.97
# The share of the picture's height that may be air above a head that the camera was not aimed at.
_MOST_HEADROOM = 0.22
# Meters from a character's chest. A farther object is a direction to point in, and would shrink the character.
_NEAR = 1.8
# Each step back in the search for the nearest place that takes in everything.
_STEP_BACK = 1.01

# Degrees round from +Z from which several characters may be seen, the best first.
_SIDES = (0, *(sign * degrees for degrees in range(15, 91, 15) for sign in (1, -1)))
# Meters across the picture between two characters, nearer than which one hides the other.
_ABREAST = 0.5
# The cosine of the angle from a character's front beyond which its face is lost: a little past the profile.
_PROFILE = -0.2

# Sizes in eye heights, so that they suit a child as well as an adult.
_RAISED_HANDS = 0.22  # Above the eyes: a wave or a cheer.
_GESTURE_SIDE = 0.42  # To each side: wide gestures with the elbows a little bent.
_GESTURE_FRONT = 0.33
_OVER_HEAD = 0.105  # Above the eyes: the hair and a little air.
_OVER_WIDE_EYES = 2.0  # The same in distances between the eyes, which tell of a cartoon's large head.
_BUST = 0.30, 0.16  # Below the eyes, and to each side.
_FACE = 0.125, 0.08
_TOES = 0.14
_UP = np.array([0.0, 1.0, 0.0])


def framed(stage: Stage, preset: str) -> Camera:
    """`auto` and `full` see everyone, from +Z if they can; `bust` and `face` see the first character from its front."""
    close = preset in ("bust", "face")
    cast = stage.characters[:1] if close else stage.characters
    eyes = np.array([np.add(character.position, _eye_height(character) * _UP) for character in cast])
    center = (eyes.min(0) + eyes.max(0)) / 2
    back = rotate(about(_UP, math.radians(cast[0].facing if close else _side(cast))), np.array([0.0, 0.0, 1.0]))
    points = _subject(stage, preset) - center
    fov = _FACE_FOV if preset == "face" else _FOV
    distance = (points @ back).max() + 0.3
    while True:
        elevations = np.arctan2(points[:, 1], distance - points @ back)
        drop = distance * math.tan((elevations.min() + elevations.max()) / 2)
        camera = Camera(_point(center + distance * back), _point(center + drop * _UP), fov)
        if _fov_to_see(points + center, camera, _ASPECT) <= fov:
            return camera
        distance *= _STEP_BACK


def picture_camera(stage: Stage, size: tuple[int, int], orbit: float) -> Camera:
    """The stage's camera, turned `orbit` degrees round what it looks at.

    If it was placed by `framed`, its lens widens to keep the subject in a narrower or turned picture, and it follows.
    """
    camera = orbited(following(stage), orbit) if orbit else following(stage)
    if (preset := preset_of(stage)) is None:
        return camera
    subject = _subject(stage, preset)
    fov = min(_fov_to_see(subject, camera, size[0] / size[1]), _WIDEST_FOV)
    if fov <= camera.fov:
        return camera
    if size[0] < size[1]:
        # A tall picture's spare height is better spent on the body than on the air above the head.
        spare = math.dist(camera.position, camera.look_at) * math.tan(math.radians(fov - camera.fov) / 2)
        camera = replace(camera, look_at=_point(camera.look_at - _SPARE_BELOW * spare * _UP))
        fov = min(_fov_to_see(subject, camera, size[0] / size[1]), _WIDEST_FOV)
    return replace(camera, fov=fov)


def following(stage: Stage) -> Camera:
    """The stage's camera. If it was placed by `framed`, an engine may move it to keep its subject."""
    if (preset := preset_of(stage)) is None:
        return stage.camera
    return replace(stage.camera, follows="face" if preset in ("bust", "face") else "everyone")


def with_headroom(camera: Camera, character: Character) -> Camera:
    """If the head is cut off, the picture grows upward and keeps its lower edge. For a child it moves down."""
    top = np.add(character.position, _eye_height(character) * (1 + _over_head(character)) * _UP)
    lacking = math.degrees(math.atan(sighted(top[None], camera)[0, 1])) - camera.fov / 2
    distance = math.dist(camera.position, camera.look_at)
    if (spare := -lacking - _MOST_HEADROOM * camera.fov) > 0:
        drop = distance * math.tan(math.radians(min(spare, camera.fov))) * _UP
        return replace(camera, position=_point(camera.position - drop), look_at=_point(camera.look_at - drop))
    if not 0 < lacking < camera.fov / 2:
        return camera
    rise = distance * math.tan(math.radians(lacking / 2))
    return replace(camera, look_at=_point(camera.look_at + rise * _UP), fov=round(camera.fov + lacking, 2))


def orbited(camera: Camera, degrees: float) -> Camera:
    arm = rotate(about(_UP, math.radians(degrees)), np.subtract(camera.position, camera.look_at))
    return replace(camera, position=_point(arm + camera.look_at))


def sighted(points: Floats, camera: Camera) -> Floats:
    """How far right of and above the line of sight (n, 2) world points (n, 3) are, for each meter of their depth."""
    ahead = unit(np.subtract(camera.look_at, camera.position))
    right = unit(cross(ahead, _UP))
    seen = (points - camera.position) @ np.array([right, cross(right, ahead), ahead]).T
    slopes: Floats = seen[:, :2] / np.maximum(seen[:, 2:], 1e-6)
    return slopes


def preset_of(stage: Stage) -> str | None:
    """The preset that placed the stage's camera, if one did. It can be told from a recording too."""
    return next((preset for preset in CAMERAS if stage.camera == framed(stage, preset)), None)


def near_corners(size: Point, pose: ObjectPose, chests: Floats) -> Floats:
    """An object's corners (n, 3) that belong in the picture. Of a wall or a table, only those near a chest count."""
    corners = pose.position + rotate(np.array(pose.rotation), np.array(list(product((-0.5, 0.5), repeat=3))) * size)
    near: Floats = corners[np.linalg.norm(corners[:, None] - chests, axis=-1).min(1) <= _NEAR]
    return near


def _side(cast: Sequence[Character]) -> float:
    """Degrees about +Y from which nobody is hidden and no back is turned, if there is such a side."""
    places, facings = np.array([each.position for each in cast]), np.radians([each.facing for each in cast])
    for side in _SIDES if len(cast) > 1 else ():
        angle = math.radians(side)
        across = np.sort(places @ [math.cos(angle), 0, -math.sin(angle)])
        if np.diff(across).min() >= _ABREAST and np.cos(facings - angle).min() >= _PROFILE:
            return side
    return 0.0


def _point(vector: Floats) -> Point:
    x, y, z = (round(float(value), 3) + 0.0 for value in vector)
    return x, y, z


def _height_of(character: Character, joint: str) -> float:
    return float(character.skeleton.rest_positions()[JOINT_INDEX[joint], 1])


def _eye_height(character: Character) -> float:
    return _height_of(character, "l_eyeball_joint")


def _over_head(character: Character) -> float:
    left, right = character.skeleton.offsets[[JOINT_INDEX["l_eyeball_joint"], JOINT_INDEX["r_eyeball_joint"]], 0]
    return max(_OVER_HEAD, _OVER_WIDE_EYES * float(left - right) / max(_eye_height(character), 1e-3))


def _subject(stage: Stage, preset: str) -> Floats:
    """The world points (n, 3) that a preset keeps in the picture."""
    if preset in ("bust", "face"):
        return _room(stage.characters[0], preset)
    points = [_room(character, preset) for character in stage.characters]
    chests = np.array([np.add(each.position, _height_of(each, "vt6") * _UP) for each in stage.characters])
    points += [near_corners(prop.size, starting_pose(prop), chests) for prop in stage.objects]
    return np.concatenate(points)


def _room(character: Character, preset: str) -> Floats:
    eyes = _eye_height(character)
    if preset in ("bust", "face"):
        over = _over_head(character)
        below, side = _BUST if preset == "bust" else _FACE
        points = [(x * side, y, 0.05) for x in (-1, 1) for y in (1 - max(below, over), 1 + over)]
    else:
        mid_thigh = (_height_of(character, "l_hip") + _height_of(character, "l_knee")) / 2 / eyes
        lowest = (0.0, -0.02, _TOES) if preset == "full" else (0.0, mid_thigh, 0.0)
        sides = [(x * _GESTURE_SIDE, 0.8, 0.1) for x in (-1, 1)]
        points = [lowest, (0.0, 1 + _RAISED_HANDS, 0.05), (0.0, 0.8, _GESTURE_FRONT), *sides]
    turned = rotate(about(_UP, math.radians(character.facing)), eyes * np.array(points))
    placed: Floats = turned + np.array(character.position)
    return placed


def _fov_to_see(points: Floats, camera: Camera, aspect: float) -> float:
    slope = (np.abs(sighted(points, camera)) / [aspect, 1]).max()
    return math.degrees(2 * math.atan(slope / _FILL))
