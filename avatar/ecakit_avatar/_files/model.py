"""What a model or motion file holds, in its own axes, units and names: from every reader, for retargeting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._model import Collider, Mesh
from ecakit_core.rotation import Floats
from ecakit_core.stage import Point


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh whose `bones` count along `joints`, which are nodes, and whose morphs have the file's names.

    A node's world matrix times its row of `inverse_binds` (joints, 4, 4) takes a vertex into the world. A mesh that is
    not `skinned` has the one node that it hangs from. `weights` are its morphs' weights at rest.
    """

    mesh: Mesh
    joints: tuple[int, ...]
    inverse_binds: Floats = field(repr=False)
    skinned: bool = True
    weights: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Take:
    """An animation, sampled at `times` (t,): the local matrices (t, len(nodes), 4, 4) of the `nodes` that it moves."""

    name: str
    times: Floats = field(repr=False)
    nodes: tuple[int, ...] = field(repr=False)
    matrices: NDArray[np.float32] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Spring:
    """A `node` that swings, with the settings of a `SpringBone`. `tail` is in the node's own frame."""

    node: int
    tail: Point
    stiffness: float
    drag: float
    gravity: Point
    radius: float
    colliders: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Model:
    """Nodes come parents first, with -1 as a root's parent. `rest` (nodes, 4, 4) are local, for column vectors.

    `meters` is the length of a unit, where the format says. From a VRM file come `humanoid`, the nodes by VRM 1.0's
    bone names, and `expressions`, by VRM 1.0's preset names or the file's own: each a part's number, a morph's name
    and a weight. A collider's `bone` is a node here. `files` are all that were read, and `warnings` what was left out.
    """

    path: Path
    names: tuple[str, ...]
    parents: tuple[int, ...]
    rest: Floats = field(repr=False)
    parts: tuple[Part, ...] = ()
    takes: tuple[Take, ...] = ()
    meters: float | None = None
    humanoid: Mapping[str, int] = field(default_factory=dict)
    expressions: Mapping[str, tuple[tuple[int, str, float], ...]] = field(default_factory=dict)
    springs: tuple[Spring, ...] = ()
    colliders: tuple[Collider, ...] = ()
    files: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()

    def world(self, local: Floats | None = None) -> Floats:
        """World matrices (..., nodes, 4, 4) from local ones; by default those at rest."""
        world = np.array(self.rest if local is None else local, float)
        for node, parent in enumerate(self.parents):
            if parent >= 0:
                world[..., node, :, :] = world[..., parent, :, :] @ world[..., node, :, :]
        return world
