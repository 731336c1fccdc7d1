"""The reference COL stream of a world: two characters who travel, sit and lie, among objects that change."""

from dataclasses import replace

import numpy as np

from ecakit_conformance._translator.streams import HAILING, STRIDING, Pose, Stream, in_hand, pair_stream, posed, timed
from ecakit_core.frame import Event, Frame, ObjectPose
from ecakit_core.rotation import about, multiply
from ecakit_core.stage import Camera, Character, Point, SceneObject, Stage

# The characters' places on the stage are out of its view, so an engine that culls by those draws nobody.
_CAMERA = Camera((5.3, 1.4, 0.2), (5.0, 0.85, -4.0), 31.0)

_SITTING: Pose = {
    "vl5": (6, 0, 2),
    "l_shoulder": (0, -25, -65),
    "l_elbow": (0, -60, 0),
    "r_shoulder": (0, 55, 30),
    "r_elbow": (0, 30, 0),
    "l_hip": (-88, 6, 4),
    "l_knee": (85, 0, 0),
    "r_hip": (-82, -8, 0),
    "r_knee": (60, 0, 0),
}
# Exactly on the back, where angles about three axes are apt to lock.
_LYING: Pose = {
    "HumanoidRoot": (-90, 0, 0),
    "l_shoulder": (0, 0, -70),
    "r_shoulder": (0, 70, 20),
    "l_hip": (-45, 0, 0),
    "l_knee": (90, 0, 0),
}

_SEAT = SceneObject("seat", (5.85, 0.22, -4.0), "box", (1.0, 0.44, 0.3), (0.5, 0.35, 0.2), facing=-100.0)
_PLANK = SceneObject("plank", (4.9, 1.65, -4.2), "box", (0.75, 0.16, 0.1), (0.85, 0.1, 0.08))
_BALL = SceneObject("ball", (3.9, 1.55, -4.0), "sphere", (0.45, 0.45, 0.45), (0.1, 0.3, 0.8), visible=False)
_CONE = SceneObject("cone", (6.1, 1.55, -4.1), "cone", (0.55, 0.6, 0.55), (0.9, 0.6, 0.1))
_DRUM = replace(_CONE, shape="cylinder", size=(0.25, 0.3, 0.25))


def _at(character: Character, pose: Pose, root: Point, facing: float) -> Frame:
    return replace(posed(replace(character, facing=facing), pose), root=np.array(root, np.float32))


def world_stream() -> Stream:
    """Anna walks off, picks up a plank and hands it to Ben, who sits. She lies down, and he leaves it turned.

    Meanwhile a hidden ball is shown and hidden again, and a cone is added and replaced by a drum.
    """
    anna, ben = pair_stream().stage.characters
    hers = [
        _at(anna, STRIDING, (4.3, 0.95, -3.6), 200),
        _at(anna, HAILING, (4.7, 0.95, -3.9), -160),
        _at(anna, STRIDING, (4.5, 0.95, -4.4), 120),
        _at(anna, _LYING, (4.6, 0.17, -3.6), 90),
    ]
    his = [_at(ben, HAILING, (5.5, 0.77, -4.8), 170), *[_at(ben, _SITTING, (5.8, 0.55, -3.98), -60)] * 3]
    tilted = tuple(multiply(about([0, 1, 0], np.radians(20)), about([0, 0, 1], np.radians(55))).tolist())
    emit = Event("emit", '<Lamp xmlns="urn:example" level="1">on &amp; "up" ]]>\né</Lamp>')
    shown, hidden = (ObjectPose("ball", _BALL.position, visible=visible) for visible in (True, False))
    cone, drum = (ObjectPose("cone", looks.position, looks=looks) for looks in (_CONE, _DRUM))
    hers[1] = replace(hers[1], objects=(in_hand("plank", anna, hers[1], "l_wrist"), shown), events=(emit,))
    his[1] = replace(his[1], objects=(cone,))
    his[2] = replace(his[2], objects=(in_hand("plank", ben, his[2], "r_wrist"),), events=(emit, Event("emit")))
    hers[3] = replace(hers[3], objects=(ObjectPose("plank", (4.8, 1.2, -4.0), tilted), hidden, drum))
    return timed(Stage((anna, ben), (_SEAT, _PLANK, _BALL), _CAMERA), hers, his)
