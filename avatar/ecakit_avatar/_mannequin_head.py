"""The mannequin's skull, hair, ears, nose and eyeballs.

The unit here is half the distance between the eyes, and the origin is midway between their centers.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._mannequin_parts import (
    HAIR,
    IRIS,
    PUPIL,
    ROSE,
    SKIN,
    WHITE,
    Part,
    along,
    ball,
    loft,
    solid,
)
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats

HEAD = "skullbase"
CENTER = np.array([0.0, -0.1, -1.83])
EYE_RADIUS = 0.85

_RADII = np.array([2.6, 2.95, 2.55])
# Above 2 the skull is squarer than an ellipsoid, which leaves the face flat enough for both eyes to look ahead.
_SQUARENESS = 2.5
# How much narrower the head is at the chin, and how far the nape is drawn in toward the neck.
_CHIN_TAPER, _NAPE_TAPER = 0.16, 0.45
_ROWS, _SIDES = 41, 56

# The hairline's angle from the crown by the angle around the head from the nose toward the left ear, in degrees.
# It is highest at a parting on the left, from which a fringe sweeps to the right.
_HAIRLINE = (
    (-180, 128), (-130, 122), (-104, 100), (-94, 84), (-82, 84), (-76, 95), (-69, 93), (-60, 73), (-35, 62), (0, 55),
    (24, 47), (33, 43), (44, 54), (60, 70), (69, 93), (76, 95), (82, 84), (94, 84), (104, 100), (130, 122), (180, 128),
)  # fmt: skip
_HAIR_SIDES = 96
# Degrees from the line of sight to the edges of the pupil and the iris. Large ones look friendly.
_PUPIL, _IRIS = 14.0, 26.5


def _narrowing(y: Floats) -> Floats:
    return 1 - _CHIN_TAPER * smoothstep(0, -3.2, y)


def face_depth(x: Floats, y: Floats) -> Floats:
    """The z of the front of the skull."""
    used = np.abs(x / _narrowing(y) / _RADII[0]) ** _SQUARENESS + np.abs((y - CENTER[1]) / _RADII[1]) ** _SQUARENESS
    depth: Floats = CENTER[2] + _RADII[2] * np.maximum(1 - used, 0) ** (1 / _SQUARENESS)
    return depth


def _on_skull(down: Floats, around: Floats, lift: ArrayLike = 0.0) -> Floats:
    """Points by their angles from the crown and from the nose, `lift` above the skin."""
    down, around = np.broadcast_arrays(down, around)
    outward = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], -1)
    points: Floats = outward / (np.abs(outward) ** _SQUARENESS).sum(-1, keepdims=True) ** (1 / _SQUARENESS) * _RADII
    y = points[..., 1] + CENTER[1]
    points[..., 0] *= _narrowing(y)
    points[..., 2] *= np.where(points[..., 2] < 0, 1 - _NAPE_TAPER * smoothstep(-0.3, -3.2, y), 1)
    lifted: Floats = CENTER + points + outward * np.asarray(lift)[..., None]
    return lifted


def complexion(points: Floats) -> Floats:
    """The skin's color (v, 3), with rosy cheeks."""
    x, y, z = points.T
    cheek = np.exp(-(((np.abs(x) - 1.45) / 0.55) ** 2) - ((y + 1.05) / 0.42) ** 2) * (z > CENTER[2])
    colors: Floats = SKIN + 0.55 * cheek[:, None] * (ROSE - SKIN)
    return colors


def skull() -> Part:
    around = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
    # The face gets more of the points than the back of the head.
    rings = _on_skull(np.linspace(0, np.pi, _ROWS)[:, None], around - 0.35 * np.sin(around))
    smooth = solid(rings, complexion(rings.reshape(-1, 3)), HEAD)
    # The lids cover a hollow in which each eyeball lies clear of the skull.
    x, y, z = smooth.points.T
    hollow = smoothstep(0.8, 0.6, np.hypot(np.abs(x) - 1, y)) * (z > CENTER[2])
    return replace(smooth, points=smooth.points - np.outer(hollow, [0, 0, 0.4]), smoothed=smooth.points)


def ears_and_nose() -> list[Part]:
    ear = ball((0, 0, 0), (0.42, 0.6, 0.24))
    hollow = np.exp(-((ear[..., 0] - 0.05) ** 2) / 0.05 - ear[..., 1] ** 2 / 0.12) * (ear[..., 2] > 0)
    ear[..., 2] -= 0.24 * hollow + 0.6 * ear[..., 0]
    left = solid(ear, SKIN + 0.7 * hollow.reshape(-1, 1) * (ROSE - SKIN), HEAD).moved(1, (2.66, -0.35, CENTER[2]))
    nose = solid(ball((0, -0.76, 0.76), (0.36, 0.29, 0.4)), SKIN + 0.3 * (ROSE - SKIN), HEAD)
    return [left, left.moved((-1, 1, 1), 0), nose]


def hair() -> Part:
    """A cap that is fullest over the brow, with a rounded edge and a few locks."""
    around = np.linspace(-np.pi, np.pi, _HAIR_SIDES, endpoint=False)
    edge = np.radians(np.interp(np.degrees(around), *np.array(_HAIRLINE).T))
    edge = (np.roll(edge, 1) + 2 * edge + np.roll(edge, -1)) / 4
    steps = np.linspace(0, np.pi / 2, 18)[:, None]
    down = edge * np.sin(steps)
    front = np.sin(down) * np.cos(around + 0.3)
    full = 0.16 + 0.24 * smoothstep(1.7, 0.5, down) + 0.3 * smoothstep(0.2, 0.8, front) * smoothstep(1.35, 0.8, down)
    locks = 0.04 * np.cos(11 * (around + 0.5 * down * np.cos(around))) * smoothstep(0.15, 0.7, down)
    lift = (full + locks) * np.sqrt(np.maximum(1 - np.sin(steps) ** 14, 0)) - 0.03
    colors = np.vstack([HAIR * (1 + 3 * locks.reshape(-1, 1)), np.tile(HAIR, (_HAIR_SIDES, 1))])
    return solid(np.vstack([_on_skull(down, around, lift), np.tile(CENTER, (1, _HAIR_SIDES, 1))]), colors, HEAD)


def eyeball(joint: str) -> Part:
    """Centered on the origin, looking along +Z."""
    paint = [
        *((angle, PUPIL) for angle in (0, _PUPIL / 2, _PUPIL - 0.5)),
        (_PUPIL + 0.5, IRIS),
        (_IRIS - 5, 1.2 * IRIS),
        (_IRIS - 0.5, 0.3 * IRIS),
        *((angle, WHITE) for angle in (_IRIS + 0.5, 34, 42, 50, 60, 75, 90, 120, 150, 180)),
    ]
    sides = 28
    angles = np.radians([angle for angle, _ in paint])
    rings = loft(np.stack([0 * angles, np.cos(angles), 0 * angles, np.sin(angles), np.sin(angles)], -1), sides)
    colors = np.repeat([color for _, color in paint], sides, 0)
    return solid(EYE_RADIUS * along(rings, np.array([0.0, 0.0, -1.0])), colors, joint)
