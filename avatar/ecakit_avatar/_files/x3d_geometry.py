"""X3D's geometry nodes as triangles. Texture coordinates keep X3D's origin, at the bottom left."""

import numpy as np

from ecakit_avatar._files import geometry
from ecakit_avatar._files.geometry import Integers
from ecakit_avatar._files.polygons import Corners, creased_normals, triangulate
from ecakit_avatar._files.x3d_nodes import Node
from ecakit_avatar.color import linear
from ecakit_core.rotation import Floats

COORDINATES = ("Coordinate", "CoordinateDouble")
_SETS = ("TriangleSet", "QuadSet", "TriangleFanSet", "TriangleStripSet")
_ROUND = ("Sphere", "Cylinder", "Cone")
SURFACES = ("IndexedFaceSet", *_SETS, *(f"Indexed{kind}" for kind in _SETS), "Box", *_ROUND)

# Steps around a round shape, at which a head-sized one is within 1 mm of round.
_AROUND = 24
# Radians. Wider than one of those steps and narrower than a cylinder's rim.
_ROUND_CREASE = 0.8


def corners_of(shape: Node, points: Floats) -> Corners | None:
    """`points` are those of its Coordinate, if it is a kind that has one. None if it has no triangles."""
    if shape.kind == "Box":
        return _box(shape.vector("size", 2, 2, 2) / 2)
    if shape.kind in _ROUND:
        return _revolve(_profile(shape))
    index, starts, sizes = _runs(shape, len(points))
    if "Strip" in shape.kind or "Fan" in shape.kind:
        cut = geometry.strip if "Strip" in shape.kind else geometry.fan
        runs = [start + cut(size) for start, size in zip(starts, sizes, strict=True)]
        corners = np.vstack([geometry.fan(0), *runs])
        faces: Integers = np.arange(len(corners))
    else:
        corners, faces = triangulate(points[index] if len(points) else points, starts, sizes)
    if not len(corners):
        return None
    if not shape.flag("ccw"):
        corners = corners[:, ::-1]

    def attribute(field: str, values: Floats) -> Floats | None:
        if not len(values):
            return None
        own = shape.integers(f"{field}Index")
        if shape.flag(f"{field}PerVertex"):
            chosen = own[shape.checked(corners, len(own), f"{field}Index")] if len(own) else index[corners]
        else:
            chosen = own[shape.checked(faces, len(own), f"{field}Index")] if len(own) else faces
            chosen = np.repeat(chosen[:, None], 3, 1)
        return values[shape.checked(chosen, len(values), field)]

    normals = attribute("normal", _field(shape, "Normal", "vector", 3))
    if normals is None:
        smooth = np.pi if shape.flag("normalPerVertex") and shape.kind != "IndexedFaceSet" else 0.0
        normals = creased_normals(points, index[corners], shape.number("creaseAngle", smooth))
    uvs = attribute("texCoord", _field(shape.first("MultiTextureCoordinate") or shape, "TextureCoordinate", "point", 2))
    if uvs is None:
        # X3D then lays the picture along the two longest sides of the bounding box.
        extent = np.ptp(points, axis=0)
        uvs = (points - points.min(0))[index[corners]][..., np.argsort(-extent, kind="stable")[:2]] / (
            extent.max() or 1
        )
    palette = np.vstack([_field(shape, "Color", "color", 3), _field(shape, "ColorRGBA", "color", 4)[:, :3]])
    return Corners(points, index[corners], normals, uvs, attribute("color", linear(palette)))


def _field(owner: Node, kind: str, name: str, width: int) -> Floats:
    node = owner.first(kind)
    return node.numbers(name, width) if node else np.zeros((0, width))


def _runs(shape: Node, count: int) -> tuple[Integers, Integers, Integers]:
    """The points that the shape lists, and where in that list each polygon, strip or fan starts, and its length."""
    index = shape.integers("coordIndex" if shape.kind == "IndexedFaceSet" else "index")
    if not shape.kind.startswith("Indexed"):
        index = np.arange(count)
    shape.checked(index[index != -1], count, "point")
    if size := {"TriangleSet": 3, "QuadSet": 4}.get(shape.kind.removeprefix("Indexed")):
        index = index[index != -1]
        sizes = np.full(len(index) // size, size)
    elif shape.kind.startswith("Indexed"):
        ends = np.append(np.flatnonzero(index == -1), len(index))
        starts = np.append(0, ends[:-1] + 1)
        return index, starts, ends - starts
    else:
        sizes = shape.integers("stripCount" if "Strip" in shape.kind else "fanCount")
        shape.checked(np.append(sizes, sizes.sum()) - 1 if len(sizes) else sizes, count, "point")
    return index, np.cumsum(sizes) - sizes, sizes


def _box(half: Floats) -> Corners:
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    x, y, z = np.eye(3)
    sides = ((x, y), (-x, y), (-z, y), (z, y), (x, -z), (x, z))
    points = np.vstack([(2 * square - 1) @ (right, up) + np.cross(right, up) for right, up in sides]) * half
    triangles = np.vstack([4 * side + geometry.fan(4) for side in range(6)])
    return Corners(points, triangles, creased_normals(points, triangles, 0), np.tile(square, (6, 1))[triangles])


def _profile(shape: Node) -> Floats:
    """A round shape's radius, height and texture's height (n, 3), from the bottom up."""
    if shape.kind == "Sphere":
        rise = np.linspace(0, 1, _AROUND // 2 + 1)
        radius = shape.number("radius", 1)
        return np.stack([radius * np.sin(np.pi * rise).round(9), -radius * np.cos(np.pi * rise), rise], 1)
    half, cone = shape.number("height", 2) / 2, shape.kind == "Cone"
    radius = shape.number("bottomRadius" if cone else "radius", 1)
    bottom = [(0.0, -half, 0.0)] * shape.flag("bottom")
    top = [(0.0, half, 1.0)] * (shape.flag("top") and not cone)
    return np.array([*bottom, (radius, -half, 0), (0 if cone else radius, half, 1), *top])


def _revolve(profile: Floats) -> Corners | None:
    ring, step = np.divmod(np.arange(len(profile) * (_AROUND + 1)), _AROUND + 1)
    radius, height, rise = profile[ring].T
    angle = 2 * np.pi * step / _AROUND
    places = np.stack([-radius * np.sin(angle), height, -radius * np.cos(angle)], 1)
    low = np.flatnonzero((ring < len(profile) - 1) & (step < _AROUND))
    grid = (low[:, None] + (0, 1, _AROUND + 2, _AROUND + 1))[:, geometry.fan(4)].reshape(-1, 3)
    # The seam and the poles share their points, so that they are smooth.
    shared = np.arange(len(places)) - np.where((radius == 0) | (step == _AROUND), step, 0)
    grid = grid[geometry.facing(places, shared[grid]).any(1)]
    if not len(grid):
        return None
    normals = creased_normals(places, shared[grid], _ROUND_CREASE)
    return Corners(places, shared[grid], normals, np.stack([step / _AROUND, rise], 1)[grid])
