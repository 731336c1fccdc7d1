"""The sRGB curve."""

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats


def to_srgb(linear: Floats) -> Floats:
    """Linear light as it is stored in a picture. Values outside 0 to 1 are clipped."""
    clipped = np.clip(linear, 0, 1)
    return np.where(clipped <= 0.0031308, 12.92 * clipped, 1.055 * clipped ** (1 / 2.4) - 0.055)


def to_bytes(values: Floats) -> NDArray[np.uint8]:
    """0 to 1 as 0 to 255."""
    return np.round(255 * np.clip(values, 0, 1)).astype(np.uint8)
