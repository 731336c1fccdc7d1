"""Making a rough line into a path: a springy band, which the obstacles push away."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import Ground
from ecakit_motor._ways.lines import along, evenly

SPACING = 0.05  # Meters between a path's points.
_ROUNDS = 30
_SETTLED = 0.002  # Meters moved in a round.
_CURLED = 1.15  # Times its first length, and a meter: a band that grows longer has curled up, and is given up.
_BLUR = 0.07  # Meters: enough for the steps of a grid.
_STRIDE = 0.15  # Meters that a point may move in a round, so that it cannot jump an obstacle.
_SWING = 2.1  # Half of a stride in a bend, in lengths from the middle of the body to the toes.
# The forces, as multiples of the tension.
_STIFFNESS = 0.3  # Square meters: a bend spreads over about the root of this to each side.
_SHYNESS = 35.0  # For each square meter, within the comfortable distance.
_HARDNESS = 2e4  # The same, where the body would touch.
_WARINESS = 250.0  # The same, where a foot would.
_SUPPLE = 0.15  # Of the stiffness, in a line whose shape matters. It has no tension.


def relax(line: Floats, ground: Ground, rounding: float | None = None) -> Floats | None:
    """Points at `SPACING` between the same ends. With `rounding`, in meters, only its corners are changed.

    None if it does not settle.
    """
    first = evenly(np.hstack([line, line]), SPACING)
    band = first.copy()
    # Sideways moves cannot take out a kink, so it is blurred first.
    for _ in range(round(2 * ((rounding or _BLUR) / SPACING) ** 2)):
        band[1:-1, :2] += np.diff(band[:, :2], 2, axis=0) / 4
    band = evenly(band, SPACING)
    for _ in range(_ROUNDS if len(line) > 2 and len(band) > 4 else 0):
        moves = _moves(band[:, :2], band[:, 2:], ground, rounding)
        most = float(norm(moves).max())
        band[:, :2] += moves * _STRIDE / max(most, _STRIDE)
        band = evenly(band, SPACING)
        if len(band) > _CURLED * len(first) + 1 / SPACING:
            return None
        if most < _SETTLED or len(band) <= 4:
            break
    return band[:, :2]


def _moves(points: Floats, anchors: Floats, ground: Ground, rounding: float | None) -> Floats:
    """One step of Newton's method, in which each point moves only sideways."""
    count, step = len(points), along(points)[-1] / (len(points) - 1)
    tangents = np.gradient(points, axis=0)
    normals = tangents[:, ::-1] * [1, -1] / np.maximum(norm(tangents), 1e-9)[:, None]
    tension, stiffness = 1 / step**2, _STIFFNESS / step**4
    loyalty = _SUPPLE * _STIFFNESS / rounding**4 if rounding else 0.0
    if rounding:
        tension, stiffness = 0.0, stiffness * _SUPPLE
    bends = np.pad(np.diff(points, 2, axis=0), ((1, 1), (0, 0)))
    forces = tension * bends - stiffness * np.pad(np.diff(bends, 2, axis=0), ((1, 1), (0, 0)))
    own = np.full(count, 2 * tension + 6 * stiffness + loyalty)
    own[[1, -2]] -= stiffness
    pull = ((forces + loyalty * (anchors - points)) * normals).sum(1)
    # As if the band were straight: with the normals' turning in it, it would hardly shorten round a bend.
    coupling = -tension - 4 * stiffness, stiffness

    at, which = ground.near(points)
    room, ease = ground.margins(points[at], which)
    slope = (f.outward(ground.prints[which], points[at]) * normals[at]).sum(1)
    # Only the nearest on each side counts, or a table would push harder for each cup on it.
    side = 2 * at + (slope > 0)
    order = np.lexsort((ease, side))
    shy = np.zeros(len(at))
    shy[order[np.unique(side[order], return_index=True)[1]]] = _SHYNESS

    firm, nudge = _swings(points, normals, ground)
    own, pull = own + firm, pull + nudge

    shifts, pressed = np.zeros(count), room < 0
    for _ in range(4):
        soft, hard = shy * (ease + slope * shifts[at] < 0), _HARDNESS * pressed
        diagonal = own + np.bincount(at, (soft + hard) * slope**2, count)
        push = pull - np.bincount(at, (soft * ease + hard * room) * slope, count)
        shifts[1:-1] = _solve(diagonal[1:-1].tolist(), *coupling, push[1:-1].tolist())
        pressed, before = room + slope * shifts[at] < 0, pressed
        if (pressed == before).all():
            break
    return shifts[:, None] * normals


def _swings(points: Floats, normals: Floats, ground: Ground) -> tuple[Floats, Floats]:
    """A swinging foot cuts across a bend. Where it would hit, both ends of its stride are pushed away.

    Returns the stiffness and the force at each point.
    """
    count, half = len(points), round(_SWING * ground.girth.toes / SPACING)
    ends = np.clip(np.arange(count) + np.array([[-half], [half]]), 0, count - 1)
    middles = points[ends].mean(0)
    at, which = ground.near(middles)
    room = ground.margins(middles[at], which, ground.girth.feet)[0]
    hit = (room < 0) & (ground.prints[which, f.BOTTOM] < ground.girth.hands)
    at, which, room = at[hit], which[hit], room[hit]
    slopes = (f.outward(ground.prints[which], middles[at]) * normals[ends[:, at]]).sum(-1)
    firm, push = (np.bincount(ends[:, at].ravel(), each.ravel(), count) for each in (slopes**2, -room * slopes))
    return _WARINESS * firm, _WARINESS * push


def _solve(diagonal: list[float], first: float, second: float, right: list[float]) -> list[float]:
    """A symmetric system with five diagonals, of which the outer ones are constant."""
    rows = []
    a1 = b1 = y1 = a2 = b2 = y2 = 0.0  # Of the two rows above, once they read x[i] + a x[i+1] + b x[i+2] = y.
    for own, value in zip(diagonal, right, strict=True):
        left = first - second * a2
        pivot = own - second * b2 - left * a1
        row = (first - left * b1) / pivot, second / pivot, (value - second * y2 - left * y1) / pivot
        a2, b2, y2 = a1, b1, y1
        a1, b1, y1 = row
        rows.append(row)
    solution, x1, x2 = [], 0.0, 0.0
    for a, b, y in reversed(rows):
        x1, x2 = y - a * x1 - b * x2, x1
        solution.append(x1)
    return solution[::-1]
