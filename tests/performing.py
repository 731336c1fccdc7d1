"""Plays scripts through the real pipeline, and measures the frames as a viewer would see them."""

import importlib.util
from functools import cache, cached_property
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

import ecakit
from ecakit_core.feedback import BlockProgress, SyncProgress, WarningFeedback
from ecakit_core.gesticon import read_gesticon
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import rotate, to_matrix
from ecakit_core.source import Source
from ecakit_registry import Registry

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
SCENE = ROOT / "examples" / "scene.toml"
FPS = 60
GESTICON = [
    entry
    for file in sorted((ROOT / "plugins" / "gesticons" / "ecakit_gestures").glob("*.xml"))
    for entry in read_gesticon(Source.from_file(file))
]

# Finding the plugins takes a third as long as a short take, and there are over a thousand of those.
_registry = cache(Registry)

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the third-party test data beside the checkout")


def bml(body, id="b", composition="MERGE"):
    return f'<bml id="{id}" composition="{composition}" xmlns:ecakit="urn:ecakit:bml">{body}</bml>'


def angle(a, b):
    """Degrees between directions."""
    cosine = np.sum(np.multiply(a, b), -1) / (np.linalg.norm(a, axis=-1) * np.linalg.norm(b, axis=-1))
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))


def perform(script, *, later=(), seconds=None, fps=FPS, **settings):
    """`script` is a block's contents, a whole script or a path. `later` holds (time, script or block to interrupt)."""
    later = sorted(later, key=lambda event: event[0])
    with patch("ecakit._realizer.Registry", _registry):
        realizer = ecakit.Realizer(**{"tts": "espeak", "seed": 1, "scene": SCENE} | settings)
    with realizer:
        whole = isinstance(script, Path) or script.lstrip().startswith(("<bml", "<definition", "<utterance", "<murml-"))
        realizer.submit(script if whole else bml(script))
        steps, tail = [realizer.step(0)], 0
        while realizer.time < seconds if seconds else tail < 0.4 * fps:
            while later and later[0][0] <= realizer.time + 1e-9:
                action = later.pop(0)[1]
                (realizer.interrupt if isinstance(action, str) and action[0] != "<" else realizer.submit)(action)
            tail = 0 if realizer.busy or later else tail + 1
            steps.append(realizer.step(1 / fps))
        return Take(steps, realizer.stage.characters[0].skeleton, realizer.stage)


class Take:
    """The first character's frames, and all the feedback."""

    def __init__(self, steps, skeleton, stage=None, character=0):
        self.skeleton, self.stage, self._steps = skeleton, stage, steps
        self.frames = [step.frames[character] for step in steps]
        self.times = np.array([step.time for step in steps])
        self.feedback = [message for step in steps for message in step.feedback]
        self.warnings = [message for message in self.feedback if isinstance(message, WarningFeedback)]
        self.rotations = np.array([frame.rotations for frame in self.frames], float)
        self.faces = np.array([frame.face for frame in self.frames])

    @cached_property
    def _world(self):
        return self.skeleton.pose(self.rotations, np.array([frame.root for frame in self.frames]))

    def of(self, character):
        """The same take with another character's frames."""
        number = [each.id for each in self.stage.characters].index(character)
        return Take(self._steps, self.stage.characters[number].skeleton, self.stage, number)

    def poses(self, thing):
        """An object's latest pose, frame by frame; None before it is there."""
        poses = [None]
        for step in self._steps:
            told = [pose for frame in step.frames for pose in frame.objects if pose.id == thing]
            poses.append(told[-1] if told else poses[-1])
        return poses[1:]

    def path(self, thing):
        return np.array([pose.position if pose else [np.nan] * 3 for pose in self.poses(thing)])

    def syncs(self, behavior, block=None):
        """The reported times of a behavior's sync points, in the order that they came."""
        return {
            m.sync: m.global_time
            for m in self.feedback
            if isinstance(m, SyncProgress) and m.behavior == behavior and block in (None, m.block)
        }

    def block(self, name="b"):
        return [(m.sync, m.global_time) for m in self.feedback if isinstance(m, BlockProgress) and m.block == name]

    def at(self, time):
        return int(np.abs(self.times - time).argmin())

    def during(self, start, end):
        frames = (self.times >= start - 1e-9) & (self.times <= end + 1e-9)
        assert frames.any()
        return frames

    def place(self, joint):
        return self._world[1][:, JOINT_INDEX[joint]]

    def axis(self, joint, direction):
        """Where a direction of the T pose points, frame by frame."""
        return rotate(self._world[0][:, JOINT_INDEX[joint]], np.array(direction, float))

    def yaw(self, joint):
        forward = self.axis(joint, [0, 0, 1])
        return np.degrees(np.arctan2(forward[:, 0], forward[:, 2]))

    def pitch(self, joint):
        """Degrees down."""
        return np.degrees(np.arcsin(-self.axis(joint, [0, 0, 1])[:, 1]))

    def weight(self, name):
        return self.faces[:, FACE_INDEX[name]]

    def finger_miss(self, side, target):
        tip = self.place(f"{side}_index3")
        return angle(tip - self.place(f"{side}_index1"), np.array(target) - tip)

    def eye_miss(self, target):
        eyes = [f"{side}_eyeball_joint" for side in "lr"]
        return np.max([angle(self.axis(eye, [0, 0, 1]), np.array(target) - self.place(eye)) for eye in eyes], 0)

    def faults(self):
        """The limits of human motion that it breaks, by an independent tool."""
        tool = _motion_tool()
        arrays = to_matrix(self.rotations), to_matrix(self._world[0]), self._world[1]
        by_joint = [dict(zip(JOINTS, array.swapaxes(0, 1), strict=True)) for array in arrays]
        return tool.faults(tool.Take(self.times, *by_joint, [], []))


@cache
def _motion_tool():
    spec = importlib.util.spec_from_file_location("measure_motion", SHARED / "tools" / "measure_motion.py")
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))
    return tool
