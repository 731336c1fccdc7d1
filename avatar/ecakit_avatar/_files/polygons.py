"""Meshes from polygons that share points but have their own normals and colors at each corner, as in FBX and X3D."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files import geometry
from ecakit_avatar._files.geometry import Integers
from ecakit_avatar._files.model import Part
from ecakit_avatar._files.reading import Reading
from ecakit_avatar._model import Material, Mesh
from ecakit_core.rotation import Floats, cross

# Corners of a concave polygon that is still cut with care, in time that grows with their square or worse.
_MOST_CORNERS = 200
# Triangles around a point that are smoothed with each other. Only the poles of spheres have nearly as many.
_MOST_NEIGHBORS = 64


@dataclass(frozen=True, eq=False)
class Target:
    """A morph that `moves` (n, 3) some `points` (n,), and its `weight` at rest."""

    name: str
    points: Integers
    moves: Floats
    weight: float


@dataclass(frozen=True, eq=False)
class Binding:
    """What a `Part` follows, with the `bones` and `weights` (points, 4) of each point if it is skinned."""

    joints: tuple[int, ...]
    inverse_binds: Floats
    influences: tuple[NDArray[np.int32], NDArray[np.float32]] | None = None


@dataclass(frozen=True, eq=False)
class Corners:
    """`triangles` (t, 3) over `points` (p, 3), and what each of their corners has (t, 3, width)."""

    points: Floats
    triangles: Integers
    normals: Floats
    uvs: Floats | None = None
    colors: Floats | None = None


def triangulate(places: Floats, starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """Triangles (t, 3) of corners, and each one's polygon (t,). Polygons are runs of corners, at `places` (c, 3)."""
    triangles, owners = [np.zeros((0, 3), int)], [np.zeros(0, int)]
    for size in np.unique(sizes[sizes >= 3]).tolist():
        polygons = np.flatnonzero(sizes == size)
        cuts = np.tile(geometry.fan(size), (len(polygons), 1, 1))
        if 3 < size <= _MOST_CORNERS:
            rings = places[starts[polygons, None] + np.arange(size)]
            spokes = rings - rings[:, :1]
            faces = cross(spokes[:, 1:-1], spokes[:, 2:])
            normals = faces.sum(1)
            for folded in np.flatnonzero(((faces * normals[:, None]).sum(-1) < 0).any(1)):
                cuts[folded] = _clip_ears(rings[folded], normals[folded])
        triangles.append((starts[polygons, None, None] + cuts).reshape(-1, 3))
        owners.append(np.repeat(polygons, size - 2))
    return np.vstack(triangles), np.concatenate(owners)


def _clip_ears(ring: Floats, normal: Floats) -> list[list[int]]:
    left, cuts = list(range(len(ring))), []
    while len(left) > 3:
        # An outline that crosses itself may have no ear, and then loses its last corner.
        for place in range(len(left)):
            ear = [left[place - 2], left[place - 1], left[place]]
            corners, others = ring[ear], ring[[each for each in left if each not in ear]]
            edges = np.roll(corners, -1, 0) - corners
            inside = (cross(edges, others[:, None] - corners) @ normal >= 0).all(1)
            if cross(edges[0], edges[1]) @ normal > 0 and not inside.any():
                break
        cuts.append(ear)
        left.remove(ear[1])
    return [*cuts, left]


def creased_normals(points: Floats, triangles: Integers, crease: float) -> Floats:
    """Normals (t, 3, 3), smooth across triangles that meet at less than the angle `crease`."""
    if crease >= np.pi:
        return geometry.smooth_normals(points, triangles)[triangles]
    order = np.argsort(triangles.ravel(), kind="stable")
    at, faces = triangles.ravel()[order], geometry.directions(geometry.facing(points, triangles))[order // 3]
    sums = faces.copy()
    for gap in range(1, _MOST_NEIGHBORS):
        first = np.flatnonzero(at[:-gap] == at[gap:])
        if not len(first):
            break
        first = first[(faces[first] * faces[first + gap]).sum(1) >= np.cos(crease) - 1e-6]
        sums[first] += faces[first + gap]
        sums[first + gap] += faces[first]
    return geometry.directions(sums)[np.argsort(order)].reshape(-1, 3, 3)


def make_part(
    reading: Reading, name: str, corners: Corners, material: Material, binding: Binding, targets: Sequence[Target]
) -> Part:
    """Corners that agree in everything become one vertex."""
    reading.reserve(100 * corners.triangles.size, f'the mesh "{name}"')
    given = [each for each in (corners.normals, corners.uvs, corners.colors) if each is not None]
    table = np.concatenate([corners.triangles[..., None], *given], -1).reshape(corners.triangles.size, -1) + 0.0
    for values in (table, corners.points, binding.inverse_binds, *(target.moves for target in targets)):
        reading.check_finite(values, f'the mesh "{name}"')
    rows = np.ascontiguousarray(table).view(f"V{table[0].nbytes}").ravel()
    _, kept, numbers = np.unique(rows, return_index=True, return_inverse=True)
    points = corners.triangles.ravel()[kept]

    def of_vertices(values: Floats | None) -> NDArray[np.float32] | None:
        return None if values is None else values.reshape(len(rows), -1)[kept].astype(np.float32)

    positions = corners.points[points].astype(np.float32)
    size, used = float(np.ptp(positions, axis=0).max()), np.isin(np.arange(len(corners.points)), points)
    sums = geometry.summed_facing(corners.points, corners.triangles)
    morphs, at_rest = [], []
    for target, label in zip(targets, geometry.distinct([target.name for target in targets]), strict=True):
        if not used[target.points].any():
            continue
        moves = np.zeros_like(corners.points)
        np.add.at(moves, target.points, target.moves)
        # Neither format can be relied on for a morph's normals, so they turn as the surface does.
        touched = corners.triangles[moves.any(1)[corners.triangles].any(1)]
        change = geometry.summed_facing(corners.points + moves, touched) - geometry.summed_facing(
            corners.points, touched
        )
        turns = geometry.directions(sums + change) - geometry.directions(sums)
        if morph := geometry.sparse_morph(label, moves[points], turns[points], size):
            reading.reserve(28 * len(morph.vertices), f'the morphs of "{name}"')
            morphs.append(morph)
            at_rest.append(target.weight)
    reading.check_finite(at_rest, f'the mesh "{name}"')
    bones, weights = binding.influences or geometry.rigid(len(corners.points))
    mesh = Mesh(
        name,
        positions,
        geometry.directions(corners.normals.reshape(-1, 3)[kept]),
        numbers.reshape(-1, 3).astype(np.int32),
        material,
        of_vertices(corners.uvs),
        of_vertices(corners.colors),
        bones[points],
        weights[points],
        tuple(morphs),
    )
    return Part(mesh, binding.joints, binding.inverse_binds, binding.influences is not None, tuple(at_rest))
