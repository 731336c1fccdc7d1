"""Ambient occlusion, baked into vertex colors so that every engine shows it at no cost."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ecakit_avatar._human._part import Part
from ecakit_avatar._human._topology import smoothed
from ecakit_avatar._surface import vertex_normals
from ecakit_core.rig import JOINTS
from ecakit_core.rotation import Floats, cross, unit

_DIRECTIONS = 56

# Meters: the side of a depth map's cell, and how far above the surface a vertex looks out, so as not to shade itself.
_CELL = 0.003
_LIFT = 0.003

# Samples of the surface for each cell's area. With fewer, light leaks through.
_DENSITY = 2.2

# What the darkest crease keeps of its light, as if reflected from nearby.
_BOUNCE = 0.12


def occluded(parts: Sequence[Part], jaw: float) -> list[Part]:
    """The parts, each darkened by its `shade` where the opaque ones hide the sky.

    Hair that swings below the height of the `jaw` casts no shadow, which would stay behind when it moved.
    """
    blockers = _samples(np.vstack([_steady(part, jaw) for part in parts if not part.material.blend]))
    used = [np.unique(part.triangles) for part in parts]
    points = np.vstack([part.positions[index] for part, index in zip(parts, used, strict=True)])
    normals = np.vstack(
        [vertex_normals(part.positions, part.triangles)[index] for part, index in zip(parts, used, strict=True)]
    )
    openness = np.split(_openness(points, normals, blockers), np.cumsum([len(index) for index in used])[:-1])
    shaded = []
    for part, index, seen in zip(parts, used, openness, strict=True):
        light = np.ones((len(part.positions), 1))
        light[index, 0] = _BOUNCE + (1 - _BOUNCE) * seen
        light = smoothed(light, part.triangles, 2) ** np.array(part.shade)
        shaded.append(
            replace(part, colors=light if part.colors is None else part.colors * light) if any(part.shade) else part
        )
    return shaded


def _steady(part: Part, jaw: float) -> Floats:
    swings = part.weights[:, len(JOINTS) :].any(-1) & (part.positions[:, 1] < jaw)
    return np.asarray(part.positions[part.triangles[~swings[part.triangles].any(-1)]])


def _samples(corners: Floats) -> Floats:
    """Points spread evenly over the triangles (t, 3, 3)."""
    areas = np.linalg.norm(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=-1) / 2
    owners = np.repeat(np.arange(len(corners)), np.ceil(areas * _DENSITY / _CELL**2).astype(int))
    # Multiples of the plastic number's reciprocal powers fill a square more evenly than chance does.
    spots = np.arange(len(owners))[:, None] * np.array([0.7548776662, 0.5698402910]) % 1
    spots = np.where(spots.sum(-1, keepdims=True) > 1, 1 - spots, spots).astype(np.float32)
    origins, spans = corners[:, 0].astype(np.float32), (corners[:, 1:] - corners[:, :1]).astype(np.float32)
    return np.asarray(origins[owners] + spans[owners, 0] * spots[:, :1] + spans[owners, 1] * spots[:, 1:])


def _openness(points: Floats, normals: Floats, blockers: Floats) -> Floats:
    """The part of the sky's light that reaches each point."""
    everything = (np.vstack([points + _LIFT * normals, blockers]).T / _CELL).astype(np.float32, order="C")
    count = len(points)
    seen, total = np.zeros(count), np.zeros(count)
    for direction in _sphere(_DIRECTIONS):
        across = unit(cross(direction, np.array([0.0, 1.0, 0.0])))
        x, y, depth = np.array([across, cross(direction, across), direction], np.float32) @ everything
        columns, rows = (x - x.min()).astype(np.int32), (y - y.min()).astype(np.int32)
        cells = rows * (columns.max() + 1) + columns
        front = np.full(cells.max() + 1, -np.inf, np.float32)
        np.maximum.at(front, cells[count:], depth[count:])
        # The sky is brighter than the floor, which puts soft shadows under the chin, nose and brows.
        light = np.maximum(normals @ direction, 0) * (1 + 0.6 * direction[1])
        seen += light * (depth[:count] + 0.5 > front[cells[:count]])
        total += light
    return seen / total


def _sphere(count: int) -> Floats:
    """Evenly spread directions, on a Fibonacci spiral."""
    y = 1 - (2 * np.arange(count) + 1) / count
    angles = np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.stack([np.sqrt(1 - y * y) * np.cos(angles), y, np.sqrt(1 - y * y) * np.sin(angles)], -1)
