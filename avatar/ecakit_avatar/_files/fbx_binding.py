"""Values out of ufbx, whose Python binding (0.0.5) hands out elements and buffers without counting the reference.

Python would free them while they are in use, so they are counted here. Too high a count does no harm, because the
process ends after one file.
"""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import Floats

# More references than reading any file gives up.
_SPARE_REFERENCES = 1 << 28


def keep_alive(scene: Any) -> None:
    """To be called once, before any element of the scene is touched."""
    for element in (scene, *scene.elements):
        ctypes.c_ssize_t.from_address(id(element)).value += _SPARE_REFERENCES


def as_array(values: Any, kind: type = float) -> NDArray[Any]:
    """A copy of one of ufbx's lists. No other code may give such a list to numpy."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(values))
    return np.array(values, kind)


def affine(matrix: Any) -> Floats:
    """A matrix (4, 4) from ufbx's four columns."""
    return np.vstack([np.array(matrix, float).T, (0, 0, 0, 1)])
