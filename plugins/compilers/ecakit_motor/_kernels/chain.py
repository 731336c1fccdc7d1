"""What arms and legs have in common: axes, and the triangle of two bones."""

import numpy as np

from ecakit_core.rotation import Floats

X, Y, Z = np.eye(3)


def triangle(first: Floats, second: Floats, span: Floats) -> tuple[Floats, Floats]:
    """For two bones whose ends are `span` apart: the first one's angle to that line, and the bend between them."""
    bend = np.arccos(np.clip((span**2 - first**2 - second**2) / (2 * first * second), -1, 1))
    return np.arctan2(second * np.sin(bend), first + second * np.cos(bend)), bend


def soft_limit(values: Floats, low: float, high: float, margin: float) -> Floats:
    """The values, untouched up to `margin` from a limit and then slowing toward it, so that nothing hits a stop."""
    inside = np.clip(values, low + margin, high - margin)
    limited: Floats = inside + margin * np.tanh((values - inside) / margin)
    return limited


def beyond(values: Floats, rounding: float) -> Floats:
    """The values that are above 0, with the corner rounded this far to each side."""
    rounded = np.minimum(np.maximum(values + rounding, 0), 2 * rounding)
    above: Floats = rounded * rounded / (4 * rounding) + np.maximum(values - rounding, 0)
    return above


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(-1))
    return lengths
