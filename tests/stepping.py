"""Scripts for the legs, and what a viewer sees of the feet."""

import numpy as np

from ecakit_core.rig import JOINT_INDEX
from performing import SHARED, perform

SIZES = ("zoe", "ben")  # The child and the tallest adult.
CROSSED = '<pose part="LEGS" lexeme="LEGS_CROSSED"/>'
FURNITURE = """
[objects.chair]
position = [-1.2, 0.225, -0.8]
size = 0.45
[objects.bed]
position = [0, 0.225, -3]
size = [2.1, 0.45, 0.9]
[objects.table]
position = [3, 0.4, 2]
size = [1.2, 0.8, 0.8]
[objects.cup]
position = [3, 0.85, 2]
"""


def play(script, **settings):
    return perform(script, **{"idle": "none", "scene": None} | settings)


def go(target, more="", id="l"):
    return f'<locomotion id="{id}" target="{target}" {more}/>'


def stance(kind, seat=None, poses="", more="", tag="postureShift", id="p"):
    seat = f'ecakit:seat="{seat}"' if seat else ""
    return f'<{tag} id="{id}" {seat} {more}><stance type="{kind}"/>{poses}</{tag}>'


def soles(take):
    """The places (foot, part, frame, 3) of the skin under each heel, ball and toe."""
    rest = take.skeleton.rest_positions()
    ankle, ball = rest[JOINT_INDEX["l_ankle"]], rest[JOINT_INDEX["l_midtarsal"]]
    size = ball[2] - ankle[2]
    parts = ("ankle", ankle[1], -0.42 * size), ("midtarsal", ball[1], 0), ("midtarsal", ball[1], 0.55 * size)
    return np.array(
        [
            [take.place(f"{side}_{joint}") + take.axis(f"{side}_{joint}", [0, -up, on]) for joint, up, on in parts]
            for side in "lr"
        ]
    )


def grounded(take):
    """Whether each foot (2, frames) touches the floor."""
    return soles(take)[..., 1].min(1) < 0.001


def skid(take):
    """The most meters that any part of a sole moves in all, while it is on the floor."""
    places = soles(take)
    down = places[..., 1] < 0.001
    return (np.linalg.norm(np.diff(places[..., ::2], axis=2), axis=-1) * down[..., 1:] * down[..., :-1]).sum(-1).max()


def steps(take, since=0.0):
    """How often a foot lands."""
    return int((np.diff(grounded(take)[:, take.times >= since].astype(int)) > 0).sum())


def where(take):
    """The x and z (frames, 2) that the pelvis is over."""
    rest = take.skeleton.rest_positions()[0]
    return (take.place("HumanoidRoot") - take.axis("HumanoidRoot", [0, 0, rest[2]]))[:, ::2]


def speed(take):
    return np.linalg.norm(np.gradient(where(take), take.times, axis=0), axis=-1)


def assert_sound(take, sliding=0.01):
    """No foot is under the floor or slides on it, and nothing pops."""
    assert soles(take)[..., 1].min() > -0.001
    assert skid(take) < sliding
    jolts = np.linalg.norm(np.diff(take.place("HumanoidRoot"), 2, axis=0), axis=-1) / np.diff(take.times)[0] ** 2
    assert jolts.max() < 30
    if SHARED.is_dir():
        assert take.faults() == []
