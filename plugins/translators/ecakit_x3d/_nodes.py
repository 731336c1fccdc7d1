"""X3D's XML encoding of nodes and fields."""

from typing import Any

import numpy as np
from lxml import etree

from ecakit_core.rotation import Floats, unit
from ecakit_core.xmltext import legal_text

Node = etree._Element

# Decimals. Of a meter it is a hundredth of a millimeter, and of a radian less than that at arm's length.
_DECIMALS = 5


def node(parent: Node, kind: str, field: str | None = None, /, **fields: Any) -> Node:
    """A new child in the parent's usual field or in `field`. A value is text, a truth, or numbers in any shape."""
    child = etree.SubElement(parent, kind, {name: _encoded(value) for name, value in fields.items()})
    if field:
        child.set("containerField", field)
    return child


def numbers(values: Any, decimals: int = _DECIMALS) -> str:
    flat = np.ravel(values)
    if flat.dtype.kind == "f":
        flat = flat.astype(float).round(decimals) + 0.0  # Adding zero turns -0.0 into 0.0.
    return " ".join(map(str, flat.tolist()))


def axis_angles(turns: Floats) -> Floats:
    """Quaternions (..., 4) as X3D's rotations (..., 4)."""
    vectors = turns[..., :3].astype(float) * np.where(turns[..., 3:] < 0, -1, 1)
    sines = np.linalg.norm(vectors, axis=-1, keepdims=True)
    axes = np.where(sines > 1e-7, unit(vectors), [0, 0, 1])
    return np.concatenate([axes, 2 * np.arctan2(sines, np.abs(turns[..., 3:]))], -1)


def _encoded(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return legal_text(value) if isinstance(value, str) else numbers(value)
