"""glTF animations, sampled at even times."""

import math
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ecakit_avatar._files.geometry import compose, distinct
from ecakit_avatar._files.gltf_document import Document, Json
from ecakit_avatar._files.model import Take
from ecakit_core.rotation import Floats, unit

# Samples a second. Between the slowest a straight line is a good enough curve; no capture needs more than the fastest.
_SLOWEST, _FASTEST = 30, 120
# Seconds by which a sample may miss a key through rounding and still count as on it.
_ON_KEY = 1e-4


def read_takes(document: Document, numbers: Mapping[int, int], pose: Mapping[str, Floats]) -> tuple[Take, ...]:
    """`numbers` are the nodes' by their index, and `pose` has each one's translation, rotation and scale at rest."""
    animations = document.json.get("animations", ())
    names = distinct([str(each.get("name") or f"animation{index}") for index, each in enumerate(animations)])
    takes = (_take(document, each, name, numbers, pose) for each, name in zip(animations, names, strict=True))
    return tuple(take for take in takes if take)


def _take(
    document: Document, animation: Json, name: str, numbers: Mapping[int, int], pose: Mapping[str, Floats]
) -> Take | None:
    # Channels with the same keys are sampled together, which is many times quicker.
    groups: dict[tuple[str, str, bytes], dict[int, Floats]] = defaultdict(dict)
    samplers = dict(enumerate(animation.get("samplers", ())))
    for channel in animation.get("channels", ()):
        target = channel["target"]
        if target["path"] in pose and "node" in target:
            sampler = samplers[channel["sampler"]]
            kind = (target["path"], sampler.get("interpolation", "LINEAR"), document.floats(sampler["input"]).tobytes())
            groups[kind][numbers[document.index("nodes", target["node"])]] = document.floats(sampler["output"])
    if not groups:
        return None
    keys = {kind: np.frombuffer(kind[2], np.float32).astype(float) for kind in groups}
    if any(not len(each) or (np.diff(each) < 0).any() for each in keys.values()):
        raise document.reading.damaged(f'the times of the animation "{name}" are missing or run backward')
    nodes = sorted({node for group in groups.values() for node in group})
    start, end = min(each[0] for each in keys.values()), max(each[-1] for each in keys.values())
    count = _sample_count(end - start, max(keys.values(), key=len))
    document.reading.reserve(128 * count * len(nodes), f'the {end - start:.0f} s of the animation "{name}"')
    times = np.linspace(start, end, count)
    moved = {path: np.tile(values[nodes].astype(np.float32), (count, 1, 1)) for path, values in pose.items()}
    for kind, group in groups.items():
        path, interpolation, _ = kind
        shape = (len(keys[kind]) * (3 if interpolation == "CUBICSPLINE" else 1), pose[path].shape[1])
        if any(values.shape != shape for values in group.values()):
            raise document.reading.damaged(f'the animation "{name}" has not as many values as times')
        sampled = _sample(keys[kind], np.stack(list(group.values()), 1), interpolation, times)
        moved[path][:, np.searchsorted(nodes, list(group))] = sampled
    return Take(name, times - start, tuple(nodes), compose(**moved).astype(np.float32, copy=False))


def _sample_count(duration: float, keys: Floats) -> int:
    """Enough for a sample on each of the keys, if they are evenly spaced."""
    if duration <= 0:
        return 1
    gaps = np.diff(keys)
    usual = np.sort(gaps)[len(gaps) // 2] if len(gaps) else 0.0
    rate = min(_FASTEST, 1 / usual) if usual > 0 else _SLOWEST
    return max(1, round(duration * rate * math.ceil(0.99 * _SLOWEST / rate))) + 1


def _sample(keys: Floats, values: Floats, interpolation: str, times: Floats) -> Floats:
    """Values (times, nodes, width) from those at the `keys`. Four wide, they are quaternions."""
    before = np.maximum(np.searchsorted(keys, times + _ON_KEY) - 1, 0)
    if interpolation == "STEP":
        return values[before]
    after = np.minimum(before + 1, len(keys) - 1)
    gap = (keys[after] - keys[before])[:, None, None]
    t = np.clip((times - keys[before])[:, None, None] / np.where(gap > 0, gap, np.inf), 0, 1)
    sampled: Floats
    if interpolation == "CUBICSPLINE":
        arriving, points, leaving = values[0::3], values[1::3], values[2::3]
        sampled = points[before] + t * t * (3 - 2 * t) * (points[after] - points[before])
        sampled += gap * t * (1 - t) * ((1 - t) * leaving[before] - t * arriving[after])
    elif values.shape[-1] == 4:
        first, second = unit(values[before]), unit(values[after])
        cosine = (first * second).sum(-1, keepdims=True)
        angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1)), 1e-4)
        sampled = (np.sin((1 - t) * angle) * first + np.copysign(np.sin(t * angle), cosine) * second) / np.sin(angle)
    else:
        sampled = values[before] + t * (values[after] - values[before])
    return sampled
