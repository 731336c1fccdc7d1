"""Rotation maths for the kernels, in as few calls into numpy as can be.

Each operation is linear in every one of its arguments, so it is one table times the products of their components. The
tables are made with the core's plain formulas. Shapes are as in the core, but results are in Fortran order: the rows
of one component lie side by side in memory, where numpy works through them fastest.
"""

import numpy as np

from ecakit_core import rotation
from ecakit_core.rotation import Floats
from ecakit_motor._kernels.blocks import product

_UNITS = np.eye(4)
_PRODUCT = rotation.multiply(_UNITS, _UNITS[:, None]).reshape(16, 4).T
_RELATIVE = rotation.multiply(rotation.inverse(_UNITS), _UNITS[:, None]).reshape(16, 4).T
# q v q*, with the components of the two q's apart, for v along each axis.
_SANDWICH = rotation.multiply(_UNITS[:, None, None], _UNITS[:3], rotation.inverse(_UNITS)[:, None])[..., :3]
_MATRIX = _SANDWICH.reshape(16, 9).T


def multiply(first: Floats, second: Floats) -> Floats:
    return _paired(_PRODUCT, first, second)


def relative(parent: Floats, turn: Floats) -> Floats:
    """What takes `parent` on to `turn`."""
    return _paired(_RELATIVE, parent, turn)


def rotate(turn: Floats, vectors: Floats) -> Floats:
    """The vectors (..., 3), turned by unit quaternions."""
    matrix = _paired(_MATRIX, turn, turn).reshape((*turn.shape[:-1], 3, 3), order="F")
    turned: Floats = np.add.reduce(np.multiply(matrix, vectors[..., None, :], order="F"), -1)
    return turned


def mapped(table: Floats, vectors: Floats) -> Floats:
    """`table` (m, k) times each of the vectors (..., k)."""
    return product(table, vectors.T.reshape(table.shape[1], -1)).reshape(len(table), *vectors.shape[-2::-1]).T


def shared(values: Floats, shares: Floats) -> Floats:
    """Each of the values (...) times each of the shares (k,), as (..., k)."""
    return np.multiply(values[..., None], shares, order="F")


def stacked(*parts: Floats) -> Floats:
    """Arrays of one shape, along a new last axis."""
    return np.array([part.T for part in parts]).T


def joined(*joints: Floats) -> Floats:
    """The rotations (..., 4) of k joints, as (..., k, 4)."""
    return stacked(*joints).swapaxes(-1, -2)


class Gimbal:
    """Turns about fixed axes, multiplied in the order given, after the fixed rotation `mount`."""

    def __init__(self, *axes: Floats, mount: Floats = _UNITS[3]) -> None:
        terms = mount[None]
        for axis in axes:
            terms = rotation.multiply(terms[:, None], np.array([_UNITS[3], [*axis, 0]])).reshape(-1, 4)
        self._table = terms.T

    def __call__(self, *angles: Floats) -> Floats:
        """The rotations (..., 4), as precise as the angles. There is an array for each axis, all of one shape."""
        halves = np.array([angle.T for angle in angles]).reshape(len(angles), -1) / 2
        pairs = np.empty((2, *halves.shape), halves.dtype)
        np.cos(halves, out=pairs[0])
        np.sin(halves, out=pairs[1])
        terms = pairs[:, 0]
        for axis in range(1, len(angles)):
            terms = (terms[:, None] * pairs[:, axis]).reshape(2 * len(terms), -1)
        return product(self._table.astype(terms.dtype, copy=False), terms).reshape(4, *angles[0].shape[::-1]).T


def _paired(table: Floats, first: Floats, second: Floats) -> Floats:
    terms = np.multiply(first[..., None], second[..., None, :], order="F").T
    return product(table, terms.reshape(16, -1)).reshape(len(table), *terms.shape[2:]).T
