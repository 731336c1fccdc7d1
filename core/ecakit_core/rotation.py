"""Rotation maths over arrays.

Quaternions are (..., 4) in the order x y z w. Matrices are (..., 3, 3) and multiply column vectors.
Angles are radians. Leading axes broadcast.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Floats", "about", "between", "cross", "from_matrix", "inverse", "multiply", "rotate", "to_matrix", "unit"]

Floats = NDArray[np.floating[Any]]

_TINY = 1e-12
# Numbers in an array below which a call into numpy costs more than its arithmetic. Fewer, wider calls are then
# quicker, and give the same bits.
_FEW = 640
_NEXT, _LAST, _W_FIRST = np.array([1, 2, 0]), np.array([2, 0, 1]), np.array([3, 0, 1, 2])
# What the w, x, y and z of one quaternion multiply in the other, for each part of their product.
_PARTNERS = np.array([[0, 1, 2, 3], [3, 2, 1, 0], [2, 3, 0, 1], [1, 0, 3, 2]])
_SIGNS = np.array([[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [-1, 1, 1, -1]], np.float32)


def unit(vectors: Floats) -> Floats:
    """The same directions with length 1. A zero vector stays zero."""
    length = np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    scaled: Floats = vectors / np.maximum(length, _TINY)
    return scaled


def cross(a: Floats, b: Floats) -> Floats:
    """The cross product, several times cheaper than numpy's for the small arrays of a pose."""
    if a.size < _FEW > b.size:
        few: Floats = a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
        return few
    x = a[..., 1] * b[..., 2] - a[..., 2] * b[..., 1]
    product = np.empty((*x.shape, 3), x.dtype)
    product[..., 0] = x
    product[..., 1] = a[..., 2] * b[..., 0] - a[..., 0] * b[..., 2]
    product[..., 2] = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def about(axis: ArrayLike, angle: ArrayLike) -> Floats:
    """A right-handed turn by `angle` (...) about the unit `axis` (..., 3)."""
    half = np.asarray(angle, float) / 2
    vector = np.asarray(axis, float) * np.sin(half)[..., None]
    turn = np.empty((*vector.shape[:-1], 4))
    turn[..., :3] = vector
    turn[..., 3] = np.cos(half)
    return turn


def multiply(first: Floats, *others: Floats) -> Floats:
    """The product, as for matrices: the last factor is applied first."""
    for other in others:
        if first.size < _FEW > other.size:
            first = np.add.reduce(first.take(_W_FIRST, -1)[..., None] * (other.take(_PARTNERS, -1) * _SIGNS), -2)
            continue
        ax, ay, az, aw = first[..., 0], first[..., 1], first[..., 2], first[..., 3]
        bx, by, bz, bw = other[..., 0], other[..., 1], other[..., 2], other[..., 3]
        w = aw * bw - ax * bx - ay * by - az * bz
        first = np.empty((*w.shape, 4), w.dtype)
        first[..., 0] = aw * bx + ax * bw + ay * bz - az * by
        first[..., 1] = aw * by - ax * bz + ay * bw + az * bx
        first[..., 2] = aw * bz + ax * by - ay * bx + az * bw
        first[..., 3] = w
    return first


def inverse(turn: Floats) -> Floats:
    """The opposite of a unit quaternion."""
    return turn * np.array([-1, -1, -1, 1], turn.dtype)


def rotate(turn: Floats, vectors: Floats) -> Floats:
    """The vectors (..., 3), turned."""
    twice = 2 * cross(turn[..., :3], vectors)
    turned: Floats = vectors + turn[..., 3:] * twice + cross(turn[..., :3], twice)
    return turned


def between(source: Floats, target: Floats) -> Floats:
    """The shortest turn that takes one direction (..., 3) to another."""
    a, b = np.broadcast_arrays(unit(source), unit(target))
    turn = np.concatenate([cross(a, b), 1 + (a * b).sum(-1, keepdims=True)], -1)
    opposite = turn[..., 3] < 1e-9
    if opposite.any():
        # Any axis at right angles will do for a half turn.
        least = np.eye(3)[np.abs(a).argmin(-1)]
        half_turn = np.concatenate([cross(a, least), np.zeros_like(turn[..., 3:])], -1)
        turn = np.where(opposite[..., None], half_turn, turn)
    return unit(turn)


def to_matrix(turn: Floats) -> Floats:
    """The matrices of unit quaternions."""
    return np.swapaxes(rotate(turn[..., None, :], np.eye(3, dtype=turn.dtype)), -1, -2)


def from_matrix(matrix: Floats) -> Floats:
    """The quaternions of rotation matrices, with w >= 0."""
    # Each row of this table is the quaternion times one of its components; the longest row is the most exact.
    table = np.empty((*matrix.shape[:-2], 4, 4), matrix.dtype)
    transposed = np.swapaxes(matrix, -1, -2)
    trace = matrix[..., 0, 0] + matrix[..., 1, 1] + matrix[..., 2, 2]
    table[..., :3, :3] = matrix + transposed + (1 - trace)[..., None, None] * np.eye(3)
    table[..., 3, :3] = table[..., :3, 3] = (matrix - transposed)[..., [2, 0, 1], [1, 2, 0]]
    table[..., 3, 3] = 1 + trace
    best = np.diagonal(table, axis1=-2, axis2=-1).argmax(-1)
    turn = unit(np.take_along_axis(table, best[..., None, None], -2)[..., 0, :])
    return np.where(turn[..., 3:] < 0, -turn, turn)
