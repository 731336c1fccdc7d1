"""One person's unclothed body, which the skin, eyes, mouth, hair and clothes are all fitted to."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._expressions import face_shapes, mix
from ecakit_avatar._human._fitting import nearest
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

_USUAL_HEIGHT = 1.67

# The lids are shut when a blink has brought the lashes together by one part in this of their distance.
_SHUT = 1.05
# Narrow eyes shut last at their corners, so no blink is less than this multiple of the shape.
_OVERLAP = 1.04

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

    @property
    def size(self) -> float:
        """The person's height, as a multiple of the height that lengths in this package are given for."""
        return self.looks.height / _USUAL_HEIGHT

    def moved(self, base: ArrayLike) -> Floats:
        """Where places (..., 3) near the base mesh's skin are on this person."""
        points, body = np.asarray(base, float), self.data.vertices("body")
        near = body[nearest(points.reshape(-1, 3), self.data.positions[body], 8)]
        return np.asarray(points + (self.positions - self.data.positions)[near].mean(1).reshape(points.shape))

    def at_usual_height(self) -> "Figure":
        """The same figure at a `size` of 1, for fitting clothes to."""
        bind = replace(self.bind, places=self.bind.places / self.size)
        return replace(
            self, looks=replace(self.looks, height=_USUAL_HEIGHT), positions=self.positions / self.size, bind=bind
        )


def shape_figure(looks: Looks, data: MakeHuman) -> Figure:
    shapes = face_shapes(data)
    positions = shaped(looks, data, data.positions + mix(shapes, _AT_REST))
    corners = sum(blob(mirrored(data.positions), *spot) for spot in _SQUARE_SPOTS)
    positions = smoothed(positions, data.quads["body"], 4, np.asarray(corners)[:, None])
    body = positions[data.vertices("body")]
    positions -= np.array([0, body[:, 1].min() - _SOLE, 0])
    shapes = {name: shapes[name] for name in FACE if name in shapes}
    shapes |= _fitted(looks, data, positions, shapes)
    return Figure(looks, data, positions, joint_weights(data), shapes, find_bind_pose(data, positions))


def _fitted(looks: Looks, data: MakeHuman, positions: Floats, shapes: dict[str, Floats]) -> dict[str, Floats]:
    """The shapes that must differ by face: wide eyes blink further, and a child's F would else hide its teeth."""
    upper, lower = (data.vertices(f"helper-l-eyelashes-{strip}") for strip in (2, 1))
    gap, travel = (points[upper, 1].mean() - points[lower, 1].mean() for points in (positions, shapes["eyeBlinkLeft"]))
    fitted = {name: shapes[name] * max(_OVERLAP, -gap / travel / _SHUT) for name in ("eyeBlinkLeft", "eyeBlinkRight")}
    parted = mix(shapes, (("jawOpen", 0.035), ("mouthUpperUp", 0.1)))
    return fitted | {"viseme_FF": shapes["viseme_FF"] + np.interp(looks.age, [10, 18], [1, 0]) * parted}
