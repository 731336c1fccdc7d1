"""Matrix products that stay on one core."""

import numpy as np

from ecakit_core.rotation import Floats

# Multiplications. OpenBLAS shares a product of more among its threads, which then spin on the other cores.
_MOST = 4 * 65536


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right` for two matrices, a block of columns at a time."""
    if left.size * right.shape[1] <= _MOST:
        whole: Floats = left.dot(right)
        return whole
    whole = np.empty((len(left), right.shape[1]), np.result_type(left, right))
    width = max(_MOST // left.size, 1)
    for first in range(0, right.shape[1], width):
        np.matmul(left, right[:, first : first + width], out=whole[:, first : first + width])
    return whole
