"""Pictures for the report."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ecakit_conformance._report import Comparison

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# In neither, only expected, only actual, in both. Blue and orange, which color-blind readers can tell apart.
_KEY = np.array([(0, 0, 0, 0), (30, 110, 220, 255), (240, 120, 20, 255), (176, 183, 195, 255)], np.uint8)


def compare(caption: str, expected: Picture, actual: Picture, wanted: Mask, found: Mask) -> Comparison:
    """The two RGBA pictures, and a third of where the masks differ."""
    return Comparison(caption, _png(expected), _png(actual), _png(_KEY[wanted + 2 * found]))


def compare_masks(caption: str, wanted: Mask, found: Mask) -> Comparison:
    return compare(caption, _KEY[1 * wanted], _KEY[2 * found], wanted, found)


def difference(one: Picture, other: Picture) -> Picture:
    """For each pixel, by how many levels the color channel that differs most does."""
    apart = np.maximum(one, other) - np.minimum(one, other)
    most: Picture = np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])
    return most


def _png(picture: Picture) -> bytes:
    file = io.BytesIO()
    Image.fromarray(np.ascontiguousarray(picture)).save(file, "PNG", compress_level=1)
    return file.getvalue()
