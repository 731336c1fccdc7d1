"""Which part of a picture has to be drawn again. Most of a frame is backdrop, which a CPU renderer pays for in full."""

from itertools import product

import numpy as np
from panda3d import core as p3d

from ecakit_core.rotation import Floats

Area = tuple[float, float, float, float]
"""Left, right, bottom and top, as shares of the picture's width and height."""

WHOLE: Area = (0.0, 1.0, 0.0, 1.0)

_CORNERS = np.array(list(product((0, 1), repeat=3)))


def boxes_under(path: p3d.NodePath) -> list[Floats]:
    """The lowest and highest corner (2, 3) of each mesh below `path`, in the world."""
    boxes = []
    for mesh in path.find_all_matches("**/+GeomNode"):
        bounds = mesh.node().get_geom(0).get_bounds().make_copy()
        bounds.xform(mesh.get_net_transform().get_mat())
        low, high = bounds.min, bounds.max
        boxes.append(np.array([(low.x, low.y, low.z), (high.x, high.y, high.z)]))
    return boxes


def area_of(boxes: list[Floats], camera: p3d.NodePath) -> Area | None:
    """What the camera sees of these boxes lies within this area; None if it sees none of them."""
    if not boxes:
        return None
    corners = np.array(boxes)[:, _CORNERS, [0, 1, 2]]
    matrix = np.array(camera.get_top().get_mat(camera) * camera.node().get_lens().get_projection_mat())
    clip = corners @ matrix[:3] + matrix[3]
    if not (clip[..., 3] > 0).all():
        # A box that reaches behind the camera has no outline in the picture.
        return WHOLE
    shares = np.clip(clip[..., :2] / clip[..., 3:] / 2 + 0.5, 0, 1)
    low, high = shares.min(1), shares.max(1)
    seen = (high > low).all(1)
    if not seen.any():
        return None
    (left, bottom), (right, top) = low[seen].min(0).tolist(), high[seen].max(0).tolist()
    return left, right, bottom, top
