"""A stance as a frame in space, and a figure as seen from it."""

from ecakit_core.rotation import Floats, about, inverse, multiply, rotate
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure
from ecakit_motor._kernels.chain import X, Y, Z


def frame_of(stance: Floats) -> tuple[Floats, Floats]:
    """Its rotation (..., 4) and place (..., 3)."""
    return about(Y, stance[..., 2]), stance[..., :1] * X + stance[..., 1:2] * Z


def seen_from(stance: Floats, figure: Figure) -> Figure:
    """The figure in the frames of stances (n, 3)."""
    turn, place = frame_of(stance[:, None])
    turns, free = figure.turns.copy(), [0, *f.HIPS, *f.ANKLES]
    turns[:, free] = multiply(inverse(turn), turns[:, free])
    return Figure(turns, figure.elbows, rotate(inverse(turn), figure.places - place))
