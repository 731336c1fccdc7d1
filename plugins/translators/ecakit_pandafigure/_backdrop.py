"""The studio's wall and the spots of shadow on its floor, as nodes in ecakit's axes."""

import math

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.rotation import Floats
from ecakit_drawing import Shadow, shadow_texture, to_bytes
from ecakit_pandafigure._geometry import geom_node, make_texture


def make_wall(points: Floats, triangles: NDArray[np.int32], colors: Floats) -> p3d.NodePath:
    """A card from the arrays of `wall`."""
    rgba = np.column_stack([colors, np.ones(len(colors))])
    path = p3d.NodePath(geom_node("wall", np.hstack([points, -points]), triangles, to_bytes(rgba)))
    # After the opaque meshes, so that it is not painted where they hide it.
    path.set_bin("fixed", -2)
    path.set_depth_write(False)
    return path


def attach_spot(parent: p3d.NodePath) -> p3d.NodePath:
    # One triangle around the spot: the software renderer paints an edge between two triangles twice.
    corners = np.array([(0, 0, -2), (-(3**0.5), 0, 1), (3**0.5, 0, 1)])
    points = np.hstack([corners, np.tile([0, 1, 0], (3, 1))])
    white = np.full((3, 4), 255, np.uint8)
    node = geom_node("shadow", points, np.array([(0, 1, 2)], np.int32), white, corners[:, ::2] / 2 + 0.5)
    node.modify_geom(0).set_bounds(p3d.BoundingBox((-1, 0, -1), (1, 0, 1)))
    spot = parent.attach_new_node("spot")
    spot.attach_new_node(node)
    spot.set_texture(make_texture(shadow_texture(), mipmaps=False))
    spot.set_transparency(p3d.TransparencyAttrib.M_alpha)
    spot.set_bin("fixed", -1)
    spot.set_depth_write(False)
    return spot


def place_spot(spot: p3d.NodePath, shadow: Shadow) -> None:
    turn = p3d.Quat(math.cos(shadow.heading / 2), 0, math.sin(shadow.heading / 2), 0)
    spot.set_pos_quat_scale((shadow.x, shadow.y, shadow.z), turn, (shadow.scale_x, 1, shadow.scale_z))
    spot.set_alpha_scale(shadow.opacity)
