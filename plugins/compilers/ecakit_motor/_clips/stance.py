"""Where a character stands: rows of x, z and a turn about +Y in radians, from some earlier stance."""

import numpy as np

from ecakit_core.rotation import Floats, about, inverse, multiply, rotate
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure
from ecakit_motor._kernels.chain import X, Y, Z


def frame_of(stance: Floats) -> tuple[Floats, Floats]:
    """Its rotation (..., 4) and place (..., 3)."""
    return about(Y, stance[..., 2]), stance[..., :1] * X + stance[..., 1:2] * Z


def onward(stance: Floats, move: Floats) -> Floats:
    """The stance after a move that is measured from it."""
    turn, place = frame_of(stance)
    reached = place + rotate(turn, frame_of(move)[1])
    return np.stack([reached[..., 0], reached[..., 2], stance[..., 2] + move[..., 2]], -1)


def between_stances(first: Floats, second: Floats) -> Floats:
    """The move from one to the other."""
    return onward(np.array([0, 0, -1]) * first, (second - first) * [1, 1, 0] + second * [0, 0, 1])


def seen_from(stance: Floats, figure: Figure) -> Figure:
    """The figure in the frames of stances (n, 3)."""
    turn, place = frame_of(stance[:, None])
    turns, free = figure.turns.copy(), [0, *f.HIPS, *f.ANKLES]
    turns[:, free] = multiply(inverse(turn), turns[:, free])
    return Figure(turns, figure.elbows, rotate(inverse(turn), figure.places - place))
