"""Frames made by hand in which objects come and go, and people leave their places."""

from dataclasses import replace

import numpy as np

from ecakit_avatar import load_skeleton
from ecakit_core.frame import Event, ObjectPose
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about
from ecakit_core.stage import Camera, Character, Grip, SceneObject, Stage
from ecakit_drawing import starting_frame
from model_files import Gltf, data_uri, picture

RED, GREEN, BLUE, YELLOW, MAGENTA = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 0, 1)
EMITTED = Event("emit", '<lamp on="yes">é \\ &amp;</lamp>')
ON_END = (0.0, 0.0, 0.5**0.5, 0.5**0.5)


def person(name="ada", position=(0.0, 0.0, 0.0), facing=0.0, avatar="mannequin"):
    return Character(name, load_skeleton(avatar)[1], avatar, position, facing)


def standing(character, time=0.0, shift=(0, 0, 0), **changes):
    frame = starting_frame(character)
    for side, angle in (("l", -1.4), ("r", 1.4)):
        frame.rotations[JOINT_INDEX[f"{side}_shoulder"]] = about([0, 0, 1], angle)
    return replace(frame, time=float(time), root=frame.root + np.float32(shift), **changes)


def lying(character, time=0.0):
    frame = standing(character, time)
    frame.rotations[0], frame.root[1] = about([0, 0, 1], np.pi / 2), 0.2
    return frame


def travelling(character, velocity, seconds, fps=30):
    """A second's stand, then the way at full speed, then five seconds' stand."""
    times = np.arange((seconds + 6) * fps) / fps
    return [[standing(character, time, np.multiply(velocity, np.clip(time - 1, 0, seconds)))] for time in times]


def poster(folder):
    """A flat square in magenta, by its texture."""
    model = Gltf()
    model.paint(data_uri(picture((255, 0, 255, 255))), doubleSided=True)
    (folder / "poster.glb").write_bytes(model.binary())
    return str(folder / "poster.glb")


def bustle(folder, avatar="mannequin"):
    """A stage, and four moments a second apart with the colors and the ids that each shows."""
    ada, ben = person("ada", (-1.2, 0, 0), avatar=avatar), person("ben", (1.2, 0, -1))
    stick = SceneObject("stick", (0, 1.5, 0), "box", (0.1, 0.1, 0.8), RED, 90, grips=(Grip("end", (0, 0, 0.3)),))
    ghost = SceneObject("ghost", (0, 0.3, 0), "cone", (0.4, 0.4, 0.4), GREEN, visible=False)
    sign = SceneObject("sign", (0.6, 0.9, 0.5), size=(0.4, 0.4, 0.01), model=poster(folder))
    ball = SceneObject("ball", (-0.4, 0.8, 0.5), "sphere", (0.3, 0.3, 0.3), BLUE)
    can = replace(ball, shape="cylinder", color=YELLOW)
    changes = [
        ((), ()),
        ((ObjectPose("ghost", ghost.position), ObjectPose("ball", ball.position, looks=ball)), ()),
        ((ObjectPose("ball", ball.position, holder="r_wrist", looks=can), ObjectPose("nothing", (0, 1, 0))), ()),
        (
            (ObjectPose("sign", sign.position, visible=False), ObjectPose("stick", stick.position, visible=False)),
            (ObjectPose("ball", (0.3, 1.2, 0.5), ON_END, "l_wrist"),),
        ),
    ]
    moments = [
        [standing(ada, time, objects=hers), standing(ben, time, objects=his, events=(EMITTED,) * (time == 2))]
        for time, (hers, his) in enumerate(changes)
    ]
    seen = [
        {"stick": RED, "sign": MAGENTA},
        {"stick": RED, "sign": MAGENTA, "ghost": GREEN, "ball": BLUE},
        {"stick": RED, "sign": MAGENTA, "ghost": GREEN, "ball": YELLOW},
        {"ghost": GREEN, "ball": YELLOW},
    ]
    return Stage((ada, ben), (stick, ghost, sign), Camera((0, 1.2, 5), (0, 1, 0))), moments, seen


def patches(pixels):
    """The width and height in pixels of each pure color that the picture has."""
    found = {}
    for color in (RED, GREEN, BLUE, YELLOW, MAGENTA):
        on, rgb = np.array(color, bool), pixels[..., :3].astype(int)
        rows, columns = np.nonzero((rgb[..., on].min(-1) > 140) & (rgb[..., ~on].max(-1) < 50))
        if len(rows) > 10:
            found[color] = np.ptp(columns) + 1, np.ptp(rows) + 1
    return found
