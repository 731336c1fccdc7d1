"""The reference COL streams. They need no compiler, and no pose is symmetric, so that a mirror image shows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ecakit_avatar import load_skeleton
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.rig import FACE, FINGERS, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about, multiply, rotate, unit
from ecakit_core.speech import Sound
from ecakit_core.stage import Camera, Character, Point, SceneObject, Stage

FPS = 25.0
WHOLE_BODY = Camera((0.45, 1.25, 3.9), (0.0, 0.98, 0.0), 31.0)

# Each joint's axis times its angle in degrees.
Pose = Mapping[str, Point]

HAILING: Pose = {
    "HumanoidRoot": (0, 14, 0),
    "vl5": (3, -5, 4),
    "vt10": (2, -4, 3),
    "vt6": (-3, 5, 2),
    "vc4": (4, 8, -3),
    "skullbase": (-6, 12, -7),
    "l_sternoclavicular": (0, -4, 9),
    "l_shoulder": (-35, -15, 20),
    "l_elbow": (-10, -70, 15),
    "l_wrist": (-20, 10, 15),
    "r_shoulder": (10, 12, 62),
    "r_elbow": (0, 28, 0),
    "l_hip": (-14, 8, 11),
    "l_knee": (22, 0, 0),
    "l_ankle": (-8, 5, -6),
    "r_hip": (5, -4, -3),
    **{f"r_{finger}{n}": (0, 3 * n, 14 + 9 * n) for finger in FINGERS for n in (1, 2, 3)},
}
STRIDING: Pose = {
    "HumanoidRoot": (4, -38, 2),
    "vl5": (7, 9, 0),
    "vt6": (2, 12, -5),
    "skullbase": (-8, 20, 4),
    "l_shoulder": (30, 20, -58),
    "l_elbow": (0, -45, 0),
    "r_sternoclavicular": (0, 8, -6),
    "r_shoulder": (-12, 22, -12),
    "r_elbow": (-40, 25, 8),
    "r_wrist": (10, -12, -25),
    "l_hip": (20, 0, 4),
    "l_knee": (18, 0, 0),
    "l_midtarsal": (-20, 0, 0),
    "r_hip": (-42, -5, -6),
    "r_knee": (40, 0, 0),
    "r_ankle": (12, -6, 0),
    **{f"l_{finger}{n}": (0, -2 * n, -10 - 12 * n) for finger in FINGERS[2:] for n in (1, 2, 3)},
}
_BOWING: Pose = {
    "HumanoidRoot": (8, 55, -3),
    "vl5": (14, 0, -4),
    "vt10": (12, -6, 0),
    "vc4": (10, -12, 0),
    "l_shoulder": (15, 35, -25),
    "l_elbow": (25, -15, 0),
    "r_shoulder": (-20, 50, 45),
    "r_elbow": (0, 85, 0),
    "l_hip": (-24, 6, 7),
    "l_knee": (26, 0, 0),
    "r_hip": (8, 0, -9),
    "r_knee": (30, 0, 0),
}


@dataclass(frozen=True, slots=True)
class Stream:
    """Each of `moments` has one frame for each character."""

    stage: Stage
    moments: tuple[tuple[Frame, ...], ...]


def performer(avatar: str = "mannequin") -> Character:
    return Character("anna", load_skeleton(avatar)[1], avatar)


def posed(character: Character, pose: Pose, step: Point = (0, 0, 0)) -> Frame:
    """The character in a pose, a `step` away from its place."""
    vectors = np.radians([pose.get(joint, (0, 0, 0)) for joint in JOINTS])
    rotations = about(unit(vectors), np.linalg.norm(vectors, axis=1))
    rotations[0] = multiply(about([0, 1, 0], np.radians(character.facing)), rotations[0])
    root = (character.skeleton.offsets[0] + np.add(character.position, step)).astype(np.float32)
    return Frame(0.0, character.id, rotations.astype(np.float32), root, np.zeros(len(FACE), np.float32))


def in_hand(name: str, character: Character, frame: Frame, wrist: str) -> ObjectPose:
    turn, place = (each[JOINT_INDEX[wrist]] for each in character.skeleton.pose(frame.rotations, frame.root))
    place = place + rotate(turn, np.array([0.14 if wrist == "l_wrist" else -0.14, -0.09, 0.0]))
    return ObjectPose(name, tuple(place.tolist()), tuple(turn.tolist()), wrist)


def timed(stage: Stage, *tracks: list[Frame]) -> Stream:
    moments = enumerate(zip(*tracks, strict=True))
    return Stream(stage, tuple(tuple(replace(frame, time=n / FPS) for frame in frames) for n, frames in moments))


def _poses(character: Character) -> list[Frame]:
    steps = (0.12, 0.03, 0.0), (-0.25, 0.05, 0.2), (0.3, 0.02, -0.25)
    return [posed(character, pose, step) for pose, step in zip((HAILING, STRIDING, _BOWING), steps, strict=True)]


def pose_stream(avatar: str = "mannequin") -> Stream:
    """Three poses that a person could take."""
    character = performer(avatar)
    return timed(Stage((character,), camera=WHOLE_BODY), _poses(character))


def body_stream() -> Stream:
    """Those poses, one that turns every joint about all three axes, and the T, which must undo it all."""
    character = performer()
    twisted = {
        joint: (25 * np.sin(n + 1), 25 * np.cos(2 * n), 25 * np.sin(3 * n + 2)) for n, joint in enumerate(JOINTS)
    }
    frames = [*_poses(character), posed(character, twisted, (0.1, 0.2, 0.3)), posed(character, {})]
    # A quaternion and its negative are the same rotation.
    frames[1] = replace(frames[1], rotations=-frames[1].rotations, events=(Event("emit", '<a & "b">'),))
    return timed(Stage((character,), camera=WHOLE_BODY), frames)


def pair_stream() -> Stream:
    """Two characters away from the origin, one of them smaller."""
    anna = replace(performer(), position=(-0.7, 0.0, 0.1), facing=40.0)
    small = replace(anna.skeleton, offsets=anna.skeleton.offsets * 0.8)
    ben = Character("ben", small, position=(0.8, 0.0, -0.3), facing=-70.0)
    first, second, third = _poses(ben)
    return timed(Stage((anna, ben), camera=WHOLE_BODY), _poses(anna), [second, third, first])


def face_stream() -> Stream:
    """Every weight differs from its neighbors and from the frame before, and the last frame is neutral again."""
    character, order = performer(), np.arange(len(FACE))
    faces = [(order * stride + 5) % 71 / 70 for stride in (11, 29, 47)] + [order % 2, 0 * order]
    frames = [replace(posed(character, HAILING), face=face.astype(np.float32)) for face in faces]
    return timed(Stage((character,), camera=WHOLE_BODY), frames)


def object_stream() -> Stream:
    """A box lies still, is carried in the left hand, and is put down while the hand moves on. A ball never moves."""
    character = performer()
    box = SceneObject("box", (0.75, 0.7, 0.3), "box", (0.34, 0.14, 0.2), (0.85, 0.1, 0.08))
    ball = SceneObject("ball", (-0.95, 0.5, -0.2), "sphere", (0.25, 0.25, 0.25), (0.1, 0.3, 0.8))
    first, second, third = _poses(character)

    def holding(frame: Frame) -> Frame:
        return replace(frame, objects=(in_hand("box", character, frame, "l_wrist"),))

    tilted = tuple(about([0, 0, 1], np.radians(35)).tolist())
    released = replace(third, objects=(ObjectPose("box", (-0.8, 1.4, 0.25), tilted),))
    frames = [third, holding(first), holding(second), released, first]
    return timed(Stage((character,), (box, ball), WHOLE_BODY), frames)


def sound_stream() -> Stream:
    """One sound is joined partway and plays to its end. Another is stopped."""
    character, rate = performer(), 16000

    def tone(seconds: float, pitch: float) -> Sound:
        return Sound(
            (2000 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)).astype(np.int16), rate
        )

    cues = {
        2: AudioCue("short", 0.13, sound=tone(0.6, 330)),
        20: AudioCue("long", 0.01, sound=tone(30, 440)),
        29: AudioCue("long", stop=True),
    }
    still = posed(character, HAILING)
    frames = [replace(still, audio=(cues[n],) if n in cues else ()) for n in range(36)]
    return timed(Stage((character,), camera=WHOLE_BODY), frames)
