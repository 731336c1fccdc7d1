"""Evenly spaced samples along the first axis: reading between them, and smoothing them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecakit_core.rotation import Floats

_CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def sample(values: Floats, positions: Floats) -> Floats:
    """The values at fractional indexes (n,), along a curve with no corners."""
    whole, part = np.divmod(np.clip(positions, 0, len(values) - 1), 1)
    near = np.clip(whole.astype(int)[:, None] + np.arange(-1, 3), 0, len(values) - 1)
    found: Floats = np.einsum("nk,nk...->n...", part[:, None] ** np.arange(4) @ _CATMULL_ROM, values[near])
    return found


def blur(values: Floats, samples: float) -> Floats:
    """Each value averaged with those up to this many samples to either side."""
    reach = max(round(samples), 1)
    weights = np.hanning(2 * reach + 3)[1:-1]
    padded = np.pad(values, [(reach, reach)] + [(0, 0)] * (values.ndim - 1), "edge")
    blurred: Floats = sliding_window_view(padded, len(weights), 0) @ (weights / weights.sum())
    return blurred


def valleys(values: Floats, samples: int) -> Floats:
    """The values (n,) without any hump that is narrower than this many samples, even at their ends."""
    width = max(min(samples, len(values)), 1)
    lows = np.pad(sliding_window_view(values, width).min(-1), width - 1, constant_values=-np.inf)
    kept: Floats = sliding_window_view(lows, width).max(-1)
    return kept


def unflipped(turns: Floats) -> Floats:
    """The same rotations, each quaternion with the sign that is nearer to the one before."""
    signs = np.where((turns[1:] * turns[:-1]).sum(-1, keepdims=True) < 0, -1, 1)
    return np.concatenate([turns[:1], turns[1:] * np.cumprod(signs, 0)])
