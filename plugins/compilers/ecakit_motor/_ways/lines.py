"""Lines on the floor, as points (n, 2) of the world's x and z."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import norm


def along(points: Floats) -> Floats:
    """The length of the line up to each point."""
    return np.concatenate([[0.0], np.cumsum(norm(np.diff(points, axis=0)))])


def interpolated(values: Floats, known: Floats, wanted: Floats) -> Floats:
    """Rows (n, k), which are `known` at rising numbers, at others."""
    return np.stack([np.interp(wanted, known, column) for column in values.T], -1)


def evenly(points: Floats, spacing: float) -> Floats:
    """With the same ends, and at most `spacing` apart. Further columns are carried along."""
    lengths = along(points)
    return interpolated(points, lengths, np.linspace(0, lengths[-1], 1 + int(np.ceil(lengths[-1] / spacing - 1e-6))))
