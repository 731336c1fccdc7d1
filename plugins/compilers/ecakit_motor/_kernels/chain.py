"""What arms and legs have in common: axes, and the triangle of two bones."""

import numpy as np

from ecakit_core.rotation import Floats

X, Y, Z = np.eye(3)
IDENTITY = np.array([0.0, 0, 0, 1])  # The rotation that turns nothing.


def within(values: Floats, low: float | Floats, high: float | Floats) -> Floats:
    """For a few values this is several times as quick as `np.clip`."""
    limited: Floats = np.minimum(np.maximum(values, low), high)
    return limited


def triangle(first: Floats, second: Floats, span: Floats) -> tuple[Floats, Floats]:
    """For two bones whose ends are `span` apart: the first one's angle to that line, and the bend between them."""
    cosine = within((span * span - (first * first + second * second)) / (2 * first * second), -1.0, 1.0)
    return np.arctan2(second * np.sqrt(1 - cosine * cosine), first + second * cosine), np.arccos(cosine)


def soft_limit(values: Floats, low: float, high: float, margin: float) -> Floats:
    """The values, untouched up to `margin` from a limit and then slowing toward it, so that nothing hits a stop."""
    inside = within(values, low + margin, high - margin)
    limited: Floats = inside + margin * np.tanh((values - inside) / margin)
    return limited


def beyond(values: Floats, rounding: float) -> Floats:
    """The values that are above 0, with the corner rounded this far to each side."""
    rounded = within(values + rounding, 0.0, 2 * rounding)
    above: Floats = rounded * rounded / (4 * rounding) + np.maximum(values - rounding, 0)
    return above


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.add.reduce(vectors * vectors, -1))
    return lengths
