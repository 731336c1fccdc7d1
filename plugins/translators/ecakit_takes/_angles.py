"""Quaternions as three turns about the axes."""

import numpy as np

from ecakit_core.rotation import Floats, about, inverse, multiply, to_matrix, unit


def euler_angles(turns: Floats, order: str) -> Floats:
    """Radians (..., 3) about the axes of an `order` such as "ZXY", whose product in that order is each turn."""
    i, j, k = map("XYZ".index, order)
    sign = 1 if (j - i) % 3 == 1 else -1
    exact = unit(turns.astype(float))
    matrix = to_matrix(exact)
    first = np.arctan2(-sign * matrix[..., j, k], matrix[..., k, k])
    second = np.arctan2(sign * matrix[..., i, k], np.hypot(matrix[..., j, k], matrix[..., k, k]))
    # Taking what the others leave keeps the product right in gimbal lock, where the first angle is arbitrary.
    rest = multiply(inverse(multiply(about(np.eye(3)[i], first), about(np.eye(3)[j], second))), exact)
    third = 2 * np.arctan2(rest[..., k] * np.where(rest[..., 3] < 0, -1, 1), np.abs(rest[..., 3]))
    return np.stack([first, second, third], -1)
