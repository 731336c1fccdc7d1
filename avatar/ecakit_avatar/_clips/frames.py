"""A take's frames as poses of the whole model."""

from collections.abc import Collection

import numpy as np

from ecakit_avatar._files.model import Model, Take
from ecakit_core.rotation import Floats, from_matrix

_FASTEST = 65  # Frames a second. More only add a capture's jitter.
# A first frame is a calibration pose if some joint leaves it by this many radians, and this many times as far as any
# joint turns in the frames after.
_LEAP, _SUDDEN = np.radians(30), 4.0


def locals_of(model: Model, take: Take, frames: slice | list[int] | np.ndarray) -> Floats:
    """Local matrices (n, nodes, 4, 4)."""
    moved = take.matrices[frames]
    local = np.tile(model.rest.astype(np.float32), (len(moved), 1, 1, 1))
    local[:, list(take.nodes)] = moved
    return local


def rigid(local: Floats, rest: Floats, free: Collection[int]) -> Floats:
    """With every bone as long as at rest. Only the `free` nodes, which carry the whole body, keep their places."""
    bound = [node for node in range(len(rest)) if node not in free and rest[node, :3, 3].any()]
    local[..., :3, 3][:, bound] = rest[bound, :3, 3]
    return local


def starts_with_calibration(take: Take) -> bool:
    """Many captures have a T pose put before their first frame."""
    if len(take.times) < 6 or take.times[1] > 0.05:
        return False
    linear = take.matrices[:6, :, :3, :3].astype(float)
    turns = from_matrix(linear / np.maximum(np.linalg.norm(linear, axis=-2, keepdims=True), 1e-12))
    steps = 2 * np.arccos(np.minimum(np.abs((turns[1:] * turns[:-1]).sum(-1)), 1)).max(-1)
    return bool(steps[0] > max(_LEAP, _SUDDEN * np.median(steps[1:])))


def thinned(rotations: Floats, root: Floats, rate: float) -> tuple[Floats, Floats, float]:
    """A quick capture at a lower rate, each frame the mean of those round it."""
    stride = int(np.ceil(rate / _FASTEST))
    if stride == 1 or len(root) <= stride:
        return rotations, root, rate
    near = np.arange(0, len(root), stride)[:, None] + np.arange(-2 * stride, 2 * stride + 1)
    near, weights = np.clip(near, 0, len(root) - 1), np.hanning(4 * stride + 3)[1:-1]
    turns, middle = np.zeros_like(rotations[::stride]), rotations[::stride]
    for column, weight in zip(near.T, weights, strict=True):
        turns += rotations[column] * np.copysign(weight, (rotations[column] * middle).sum(-1, keepdims=True))
    turns /= np.linalg.norm(turns, axis=-1, keepdims=True)
    return turns, np.einsum("k,nkc->nc", weights / weights.sum(), root[near]), rate / stride
