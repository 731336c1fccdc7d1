"""One person's unclothed body, which the skin, eyes, mouth, hair and clothes are all fitted to."""

from dataclasses import dataclass

import numpy as np

from ecakit_avatar._human._expressions import face_shapes, mix
from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._human._painting import blob, mirrored
from ecakit_avatar._human._physique import shaped
from ecakit_avatar._human._rigging import BindPose, find_bind_pose, joint_weights
from ecakit_avatar._human._topology import smoothed
from ecakit_avatar._looks import Looks
from ecakit_core.rig import FACE
from ecakit_core.rotation import Floats

# Meters from the floor to the bare foot.
_SOLE = 0.012

# A friendly face with closed lips.
_AT_REST = (
    ("mouthClose", 0.042),
    ("sealCorners", 0.08),
    ("mouthSmile", 0.24),
    ("cheekSquint", 0.1),
    ("browOuterUp", 0.1),
)

# The base mesh is meant to be subdivided. Without that its earlobes and chin have corners: (center, radii).
_SQUARE_SPOTS = (((0.075, 0.682, 0.056), (0.007, 0.007, 0.02)), ((0.016, 0.616, 0.138), (0.011, 0.012, 0.025)))


@dataclass(frozen=True, eq=False)
class Figure:
    """The base mesh's vertices (v, 3) in this person's shape, with their joint `weights` (v, 54) and face `shapes`.

    The body stands where its shoes will put it. Regions are best described in `data.positions`, which are the same
    for everyone.
    """

    looks: Looks
    data: MakeHuman
    positions: Floats
    weights: Floats
    shapes: dict[str, Floats]
    bind: BindPose


def shape_figure(looks: Looks, data: MakeHuman) -> Figure:
    shapes = face_shapes(data)
    positions = shaped(looks, data, data.positions + mix(shapes, _AT_REST))
    corners = sum(blob(mirrored(data.positions), *spot) for spot in _SQUARE_SPOTS)
    positions = smoothed(positions, data.quads["body"], 4, np.asarray(corners)[:, None])
    body = positions[data.vertices("body")]
    positions -= np.array([0, body[:, 1].min() - _SOLE, 0])
    shapes = {name: shapes[name] for name in FACE if name in shapes}
    return Figure(looks, data, positions, joint_weights(data), shapes, find_bind_pose(data, positions))
