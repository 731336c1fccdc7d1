"""Placing the camera to see clips from head to foot, wherever they go."""

import math
from collections.abc import Sequence

import numpy as np

from ecakit._motions import motion_script
from ecakit_core.feedback import Prediction
from ecakit_core.gesticon import Entry
from ecakit_core.plugin import CompilerPlugin, CompilerSettings
from ecakit_core.stage import Camera, Stage

_GLANCE = 0.125  # Seconds between the poses that are looked at.
_FLESH = 0.22  # Meters round the joints: the top of the head, and a little air.
_FOV = 30.0  # Degrees.
_WIDTH = 16 / 9  # Of the picture, in heights.


def camera_for(entries: Sequence[Entry], stage: Stage, plugin: CompilerPlugin) -> Camera:
    """It takes in an upright cylinder round the whole performance, so that it can be orbited."""
    compiler = plugin.factory(stage, CompilerSettings(idle="none", gestures=tuple(entries)))
    for block in motion_script(entries, "rehearsal").blocks:
        compiler.submit(block)
    end = max((each.global_end for each in compiler.advance(0.0) if isinstance(each, Prediction)), default=0.0)
    frames = []
    for step in range(math.ceil(end / _GLANCE) + 1):
        compiler.advance(step * _GLANCE)
        frames.append(compiler.frames()[0])
    rotations, roots = np.array([frame.rotations for frame in frames]), np.array([frame.root for frame in frames])
    points = stage.characters[0].skeleton.pose(rotations, roots)[1].reshape(-1, 3)
    middle = (points.min(0) + points.max(0)) / 2 + [0, _FLESH / 3, 0]
    radii, heights = np.hypot(*(points - middle)[:, ::2].T), np.abs(points - middle)[:, 1]
    slope = math.tan(math.radians(_FOV / 2))
    tall, wide = (radii + (heights + _FLESH) / slope).max(), (radii.max() + _FLESH) * math.hypot(1, 1 / slope / _WIDTH)
    x, y, z = (round(float(value), 3) for value in middle)
    return Camera((x, round(y * 1.3, 3), round(z + float(max(tall, wide)), 3)), (x, y, z), _FOV)
