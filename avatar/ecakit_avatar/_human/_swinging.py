"""Spring bones for hair that hangs, and the colliders that keep it out of the head and the back."""

from dataclasses import dataclass, replace

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._part import Part, rigid
from ecakit_avatar._human._rigging import TWIST_BONES
from ecakit_avatar._human._scalp import Skull
from ecakit_avatar._model import Collider, SpringBone
from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats, inverse, rotate
from ecakit_core.stage import Point

_HEAD, _NECK, _CHEST = (JOINT_INDEX[joint] for joint in ("skullbase", "vc4", "vt6"))
_FIRST_SPRING = len(JOINTS) + len(TWIST_BONES)

# VRM's settings. Hair is damped enough to settle in about a second, and hangs a little when the head tilts.
_DRAG = 0.45
_GRAVITY = (0.0, -0.15, 0.0)


@dataclass(frozen=True, eq=False)
class Hairdo:
    """The parts' weights have a further column for each spring bone. The bones start at `roots` in the bind pose."""

    parts: list[Part]
    springs: tuple[SpringBone, ...] = ()
    colliders: tuple[Collider, ...] = ()
    roots: tuple[Floats, ...] = ()


def swinging(
    figure: Figure, skull: Skull, parts: list[Part], chains: Floats, *, radius: float, stiffness: float
) -> Hairdo:
    """The parts, hung from `chains` (chains, bones + 1, 3) that run downward from the head."""
    colliders = _colliders(figure, skull, chains[:, 1:].reshape(-1, 3), radius)
    springs: list[SpringBone] = []
    for number, chain in enumerate(chains):
        steps = np.diff(chain, axis=0, prepend=[figure.bind.places[_HEAD]])
        offsets = [_point(step) for step in rotate(inverse(figure.bind.turns[_HEAD]), steps)]
        for link in range(len(chain) - 1):
            name, parent = f"hair{number + 1}_{link + 1}", _FIRST_SPRING + len(springs) - 1 if link else _HEAD
            settings = stiffness, _DRAG, _GRAVITY, radius, tuple(range(len(colliders)))
            springs.append(SpringBone(name, parent, offsets[link], offsets[link + 1], *settings))
    hung = [replace(part, weights=_weights(part.positions, chains)) for part in parts]
    return Hairdo(hung, tuple(springs), colliders, tuple(chains[:, :-1].reshape(-1, 3)))


def _weights(points: Floats, chains: Floats) -> Floats:
    """Each point follows the chains that pass nearest, and in each the bones at its own height."""
    depth, links = -points[:, 1], chains.shape[1] - 1
    pulls, distances = [], []
    for chain in chains:
        levels = -chain[:, 1]
        stops = [levels[0], *(levels[:-1] + levels[1:]) / 2]
        pulls.append(np.stack([np.interp(depth, stops, peak) for peak in np.eye(links + 1)], -1))
        beside = np.stack([np.interp(depth, levels, column) for column in chain.T], -1)
        distances.append(np.linalg.norm((points - beside)[:, ::2], axis=-1))
    shares = 1 / (np.array(distances) + 0.01) ** 4
    shared = np.array(pulls) * (shares / shares.sum(0))[..., None]
    return np.hstack([rigid("skullbase", len(points)) * shared[..., :1].sum(0), *shared[..., 1:]])


def _colliders(figure: Figure, skull: Skull, tails: Floats, clearance: float) -> tuple[Collider, ...]:
    """The skull, the neck, and two bars across the shoulders and the back. None touches the hair at rest."""
    bind, size = figure.bind, figure.size
    shoulder = bind.place("l_shoulder")
    shapes = [
        (_HEAD, skull.center, skull.center, 0.085),
        (_NECK, bind.places[_NECK], bind.places[_HEAD], 0.06 * size),
        *(
            (_CHEST, bar, bar * [-1, 1, 1], thickness * size)
            for bar, thickness in (
                (shoulder * [0.8, 1, 1] + [0, 0, -0.012 * size], 0.07),
                (shoulder * [0.4, 1, 1] + [0, -0.08 * size, 0], 0.115),
            )
        ),
    ]
    colliders = []
    for bone, start, end, radius in shapes:
        gap = np.linalg.norm(tails[:, None] - np.linspace(start, end, 20), axis=-1).min() - clearance - 0.002
        ends = rotate(inverse(bind.turns[bone]), np.array([start, end]) - bind.places[bone])
        colliders.append(
            Collider(bone, _point(ends[0]), min(radius, float(gap)), None if start is end else _point(ends[1]))
        )
    return tuple(colliders)


def _point(vector: Floats) -> Point:
    x, y, z = vector.tolist()
    return x, y, z
