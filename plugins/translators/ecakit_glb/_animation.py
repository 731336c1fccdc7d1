"""The tracks that move a document's nodes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_glb._document import Document, Json


class Track(NamedTuple):
    """`path` is glTF's name for what changes, and `values` has a row for each time."""

    node: int
    path: str
    values: Floats


def add_animation(document: Document, times: Sequence[float], tracks: Iterable[Track]) -> None:
    """It holds one track at a time. One that stands still gets two keys."""
    keys = np.array(times)
    every, ends = document.accessor(keys), document.accessor(np.unique(keys[[0, -1]]))
    samplers: list[Json] = []
    channels: list[Json] = []
    for node, path, values in tracks:
        still = (values == values[0]).all()
        rows = values[:2] if still else values
        output = _continuous(rows) if path == "rotation" else rows.ravel() if path == "weights" else rows
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": ends if still else every, "output": document.accessor(output)})
        samplers[-1] |= {"interpolation": "STEP"} if path == "scale" else {}
    document.add("animations", {"name": "performance", "samplers": samplers, "channels": channels})


def _continuous(turns: Floats) -> Floats:
    """Each with the sign nearer to the one before, for players that do not take the short way by themselves."""
    flips = np.where((turns[1:] * turns[:-1]).sum(-1) < 0, -1.0, 1.0)
    return unit(turns * np.cumprod(np.append(1.0, flips))[:, None])
