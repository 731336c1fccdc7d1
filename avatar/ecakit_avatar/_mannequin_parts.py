"""The rounded solids that the mannequin is made of, and how they become a mesh."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecakit_avatar._model import Material, Mesh
from ecakit_avatar._surface import grid_triangles, vertex_normals
from ecakit_avatar.color import linear
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, between, rotate


def _linear(red: int, green: int, blue: int) -> Floats:
    return linear(np.array([red, green, blue]) / 255)


SKIN, ROSE, LIPS = _linear(232, 178, 142), _linear(232, 140, 122), _linear(196, 104, 94)
HAIR, LASHES = _linear(92, 56, 38), _linear(44, 28, 24)
MOUTH, TEETH, TONGUE = _linear(72, 22, 28), _linear(252, 250, 244), _linear(214, 96, 104)
WHITE, IRIS, PUPIL = _linear(250, 250, 250), _linear(120, 76, 40), _linear(14, 12, 12)
SHIRT, TRIM = _linear(62, 128, 196), _linear(238, 240, 244)
TROUSERS, SHOES = _linear(58, 62, 80), _linear(196, 84, 56)


@dataclass(frozen=True, eq=False)
class Part:
    """A surface with linear `colors` (3,) or (v, 3). `shares` says how far it follows each joint, by name.

    With `smoothed` points it takes its normals from those, so a bump or a dent in `points` casts no shade.
    """

    points: Floats
    triangles: NDArray[np.int32]
    colors: Floats
    shares: dict[str, float | Floats]
    smoothed: Floats | None = None

    def moved(self, scale: ArrayLike, shift: ArrayLike) -> "Part":
        """Scaled and then shifted. A mirrored part still faces out."""
        mirrored = np.prod(np.broadcast_to(scale, 3)) < 0
        part = self.bent(lambda points: points * np.asarray(scale) + np.asarray(shift))
        return replace(part, triangles=self.triangles[:, ::-1]) if mirrored else part

    def bent(self, bend: Callable[[Floats], Floats]) -> "Part":
        """With every point put through `bend`."""
        return replace(self, points=bend(self.points), smoothed=None if self.smoothed is None else bend(self.smoothed))

    def normals(self) -> NDArray[np.float32]:
        return vertex_normals(self.points if self.smoothed is None else self.smoothed, self.triangles)


def solid(rings: Floats, colors: Floats, joint: str) -> Part:
    """A closed surface over rings (rows, sides, 3), the first and last of which are single points."""
    return Part(rings.reshape(-1, 3), _solid_triangles(*rings.shape[:2]), colors, {joint: 1.0})


def sheet(grid: Floats, colors: Floats, joint: str, *, closed: bool = False) -> Part:
    """An open surface over points (rows, columns, 3). It faces +Z if rows run down and columns along +X."""
    return Part(grid.reshape(-1, 3), _sheet_triangles(len(grid), grid.shape[1], closed=closed), colors, {joint: 1.0})


_sheet_triangles = cache(grid_triangles)


@cache
def _solid_triangles(rows: int, sides: int) -> NDArray[np.int32]:
    # Each end uses one of its points, so that it has one normal.
    index = np.arange(rows * sides, dtype=np.int32)
    index[:sides], index[-sides:] = 0, index[-1]
    triangles = index[grid_triangles(rows, sides, closed=True)]
    return triangles.compress((triangles != np.roll(triangles, 1, 1)).all(1), 0)


def loft(sections: ArrayLike, sides: int, squareness: float = 2.0) -> Floats:
    """Rings about Y, top first, from `sections` (rows, 5): center x, y and z, half width and half depth.

    `squareness` is 2 for ellipses, and more for rounded squares.
    """
    rows = np.asarray(sections, float)
    around = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    ring = np.stack([np.sin(around), np.zeros(sides), np.cos(around)], -1)
    ring /= (np.abs(ring) ** squareness).sum(-1, keepdims=True) ** (1 / squareness)
    rings: Floats = rows[:, None, :3] + ring * rows[:, None, [3, 3, 4]]
    return rings


def rounded(rows: ArrayLike, passes: int = 1) -> Floats:
    """More rows, along a smooth curve that cuts the given rows' corners and keeps their ends. A pass doubles them."""
    curve = np.asarray(rows, float)
    for _ in range(passes):
        cuts = np.stack([0.75 * curve[:-1] + 0.25 * curve[1:], 0.25 * curve[:-1] + 0.75 * curve[1:]], 1)
        curve = np.vstack([curve[:1], cuts.reshape(-1, curve.shape[1]), curve[-1:]])
    return curve


def capsule(start: Floats, end: Floats, radii: tuple[float, float], sides: int) -> Floats:
    """Rings of two balls and the cone between them. Capsules that share a ball bend without a gap or a pinch."""
    length = float(np.linalg.norm(end - start))
    slope = np.arcsin(np.clip((radii[1] - radii[0]) / max(length, 1e-9), -0.9, 0.9))
    steps = sides // 4 + 1
    angles = np.concatenate([np.linspace(np.pi / 2, slope, steps), np.linspace(slope, -np.pi / 2, steps)])
    radius, center = np.repeat(radii, steps), np.repeat([0, -length], steps)
    girth = radius * np.cos(angles)
    rings = loft(np.stack([0 * girth, center + radius * np.sin(angles), 0 * girth, girth, girth], -1), sides)
    return start + along(rings, end - start)


def along(rings: Floats, direction: Floats) -> Floats:
    """Rings that run down from the origin, turned to run in `direction`."""
    return rotate(between(np.array([0.0, -1.0, 0.0]), direction), rings)


def ball(center: ArrayLike, radii: ArrayLike, sides: int = 20) -> Floats:
    """Rings of an ellipsoid."""
    angles = np.linspace(0, np.pi, sides // 2 + 1)
    rings = loft(np.stack([0 * angles, np.cos(angles), 0 * angles, np.sin(angles), np.sin(angles)], -1), sides)
    placed: Floats = rings * np.asarray(radii) + np.asarray(center)
    return placed


def to_mesh(name: str, parts: Sequence[Part], roughness: float) -> Mesh:
    starts = np.cumsum([0, *(len(part.points) for part in parts)], dtype=np.int32)
    bones, weights = (np.vstack(columns) for columns in zip(*map(_strongest, parts), strict=True))
    return Mesh(
        name,
        np.vstack([part.points for part in parts]).astype(np.float32),
        np.vstack([part.normals() for part in parts]),
        np.vstack([part.triangles + start for part, start in zip(parts, starts, strict=False)]),
        Material(roughness=roughness),
        colors=np.vstack([np.broadcast_to(part.colors, part.points.shape) for part in parts]).astype(np.float32),
        bones=bones.astype(np.int32),
        weights=weights.astype(np.float32),
    )


def _strongest(part: Part) -> tuple[NDArray[np.intp], Floats]:
    """The four joints (v, 4) with the greatest share of each point, and their weights."""
    shares = np.zeros((len(part.points), max(len(part.shares), 4)))
    joints = np.zeros(shares.shape[1], np.intp)
    for column, (joint, share) in enumerate(part.shares.items()):
        joints[column], shares[:, column] = JOINT_INDEX[joint], share
    order = np.argsort(-shares, 1, kind="stable")[:, :4]
    weights = np.take_along_axis(shares, order, 1)
    return joints[order], weights / weights.sum(1, keepdims=True)
