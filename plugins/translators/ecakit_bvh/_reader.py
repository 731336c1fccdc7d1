"""Where the joints are in a written BVH file's last frame."""

import re

import numpy as np

from ecakit_bvh._motion import UNITS_PER_METER
from ecakit_core.rotation import about, multiply
from ecakit_core.stage import Point
from ecakit_takes import joint_places

_JOINT = re.compile(r"(?:ROOT|JOINT) (\S+)\s+\{\s+OFFSET (.*)\s+CHANNELS \d (.*)")


def last_pose(text: str) -> dict[str, Point]:
    values = map(float, text.splitlines()[-1].split())
    offsets, rotations = {}, {}
    for name, offset, channels in _JOINT.findall(text):
        place, turn = np.array(offset.split(), float), about([1, 0, 0], 0)
        for channel in channels.split():
            axis = np.eye(3)["XYZ".index(channel[0])]
            if channel.endswith("position"):
                place += axis * next(values)
            else:
                turn = multiply(turn, about(axis, np.radians(next(values))))
        offsets[name], rotations[name] = place / UNITS_PER_METER, turn
    return joint_places(offsets, rotations)
