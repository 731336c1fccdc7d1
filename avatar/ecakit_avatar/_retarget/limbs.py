"""Arms and legs by the skeleton's shape: two pairs of chains that mirror each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from ecakit_avatar._retarget.tree import Tree
from ecakit_core.rotation import Floats, cross, unit

# Twin limbs differ in length by less than this share.
_ALIKE = 0.15
# Hair and skirts bring dozens of pairs, all shorter than these.
_MOST_PAIRS = 24
# A limb's joints are among the first nodes of its chain; this bounds the search on ropes and tails.
_MOST_NODES = 16
# Of an adult: the upper bone over the lower, and half the shoulders' width over the arm's length.
_UPPER_TO_LOWER, _SHOULDER_TO_ARM = 1.08, 0.33
# An arm's length over a leg's, from a cartoon's to an ape's.
_ARM_TO_LEG = (0.3, 2.5)
# The cosine of the widest angle between a standing leg and the trunk's line.
_UPRIGHT = 0.75
# A leg's length as a share of the whole rig's. Less than this is a finger or the like.
_LEAST_LEG = 0.1


@dataclass(frozen=True, slots=True)
class _Pair:
    fork: int
    chains: tuple[list[int], list[int]]
    length: float


def shaped_limbs(tree: Tree) -> dict[str, int]:
    """The twelve joints of the limbs, or nothing if the skeleton is not a biped's. Left and right may be swapped."""
    pairs = sorted(_pairs(tree), key=lambda pair: -pair.length)[:_MOST_PAIRS]
    scored = [(_score(tree, legs, arms), legs, arms) for legs, arms in product(pairs, pairs) if legs is not arms]
    score, legs, arms = max(scored, key=lambda entry: entry[0], default=(0.0, None, None))
    if not score or legs is None or arms is None:
        return {}
    spans = [tree.places[pair.chains[0][1]] - tree.places[pair.chains[1][1]] for pair in (legs, arms)]
    found: dict[str, int] = {}
    for side, leg, arm in zip("lr", legs.chains, arms.chains[:: 1 if spans[0] @ spans[1] > 0 else -1], strict=True):
        nodes = (*_joints(tree, leg), *_joints(tree, arm, (tree.places[arms.fork], unit(spans[1]))))
        joints = ("hip", "knee", "ankle", "shoulder", "elbow", "wrist")
        found |= {f"{side}_{joint}": node for joint, node in zip(joints, nodes, strict=True)}
    return found


def body_axes(tree: Tree, bones: Mapping[str, int]) -> Floats:
    """Rows for left, up and forward, from the hips and shoulders."""
    left, right = (tree.places[[bones[f"{side}_hip"], bones[f"{side}_shoulder"]]] for side in "lr")
    ankles = tree.places[[bones["l_ankle"], bones["r_ankle"]]].mean(0)
    up = unit((left[1] + right[1]) / 2 - ankles)
    forward = unit(cross((left - right).sum(0), up))
    return np.array([cross(up, forward), up, forward])


def uprightness(tree: Tree, bones: Mapping[str, int]) -> float:
    """The cosine of the angle between the legs and the trunk."""
    ankles, hips, shoulders = (
        tree.places[[bones[f"l_{joint}"], bones[f"r_{joint}"]]].mean(0) for joint in ("ankle", "hip", "shoulder")
    )
    return float(unit(hips - ankles) @ unit(shoulders - hips))


def toes_ahead(tree: Tree, bones: Mapping[str, int]) -> float:
    """How far the feet reach forward from the ankles, in legs' lengths. Below zero, left and right are swapped."""
    forward = body_axes(tree, bones)[2]
    ahead = 0.0
    for side in "lr":
        ankle = bones[f"{side}_ankle"]
        foot = np.vstack([tree.cloud(ankle), tree.places[tree.below(ankle)]])
        along = (foot - tree.places[ankle]) @ forward
        ahead += (along.max() + along.min()) / 2 / max(tree.distance(bones[f"{side}_hip"], ankle), 1e-12)
    return float(ahead)


def _pairs(tree: Tree) -> Iterator[_Pair]:
    for fork, children in enumerate(tree.children):
        chains = [chain for chain in map(tree.chain, children) if len(chain) >= 3] if len(children) > 1 else []
        for first, second in combinations(chains, 2):
            lengths = tree.reach[first[0]], tree.reach[second[0]]
            spans = [tree.distance(fork, chain[-1]) for chain in (first, second)]
            apart = tree.distance(first[1], second[1]) > 0.02 * max(lengths)
            if apart and min(lengths) > (1 - _ALIKE) * max(lengths) and min(spans) > 0.5 * max(spans):
                yield _Pair(fork, (first, second), float(min(lengths)))


def _score(tree: Tree, legs: _Pair, arms: _Pair) -> float:
    """Zero unless the arms branch from a trunk that stands on the legs."""
    above_arms, above_legs = tree.lineage(arms.fork), tree.lineage(legs.fork)
    if any(chain[0] in above_arms for chain in legs.chains) or arms.fork in above_legs[:-1]:
        return 0.0
    if above_arms[0] != above_legs[0] or {chain[0] for chain in legs.chains} & {chain[0] for chain in arms.chains}:
        return 0.0
    hips, feet, shoulders = (
        tree.places[[chain[n] for chain in pair.chains]].mean(0) for pair, n in ((legs, 0), (legs, -1), (arms, 0))
    )
    upright = float(unit(shoulders - hips) @ unit(hips - feet))
    if upright < _UPRIGHT or not _ARM_TO_LEG[0] < arms.length / legs.length < _ARM_TO_LEG[1]:
        return 0.0
    moving = tree.places[tree.mass > 0] if tree.mass.any() else tree.places[tree.below(above_legs[0])]
    if legs.length < _LEAST_LEG * np.ptp(moving, axis=0).max():
        return 0.0
    # Wings start behind the back, and arms beside it.
    left, right = tree.places[[chain[1] for chain in arms.chains]]
    behind = ((left + right) / 2 - hips) @ unit(cross(left - right, hips - feet)) / legs.length
    upright /= 1 + (behind / 0.15) ** 2
    # Hands tell arms from wings and pigtails, and so does a head that stands above them.
    hands = all(_palm(tree, chain) is not None for chain in arms.chains)
    others = set(tree.children[arms.fork]) - {chain[0] for chain in (*arms.chains, *legs.chains)}
    rise = max(((tree.places[tree.below(n)] - shoulders) @ unit(hips - feet)).max() for n in others) if others else 0
    few = 1 / max(len(arms.chains[0]), 4) ** 0.5
    likeness = upright * (2 if hands else few) * (3 if rise > 0.05 * legs.length else 1)
    return float(legs.length**2 * arms.length * likeness)


def _palm(tree: Tree, chain: list[int]) -> int | None:
    """Where along the chain the fingers branch off."""
    for index, node in enumerate(chain[2:], 2):
        fingers = sum(tree.reach[child] > 0 for child in tree.children[node])
        if fingers >= 2 and tree.reach[node] < (0.38 if fingers < 4 else 0.5) * tree.reach[chain[0]]:
            # Some rigs put a node for the palm just past the wrist.
            while index > 2 and tree.distance(chain[index - 1], node) < 0.4 * tree.reach[node]:
                index -= 1
            return index
    return None


def _joints(tree: Tree, chain: list[int], middle: tuple[Floats, Floats] | None = None) -> tuple[int, int, int]:
    """The three nodes that make the likeliest limb. An arm has the body's `middle`: a point and a normal."""
    palm = _palm(tree, chain) if middle else None
    places = tree.places[chain]

    def cost(choice: tuple[int, int, int]) -> float:
        top, bend, end = choice
        upper, lower = tree.distance(chain[top], chain[bend]), tree.distance(chain[bend], chain[end])
        if min(upper, lower) <= 1e-4 * tree.reach[chain[0]]:
            return np.inf
        total = (np.log(upper / lower / _UPPER_TO_LOWER) / 0.25) ** 2
        total -= 8 * np.log((upper + lower) / tree.reach[chain[0]]) * (0.4 if middle else 1)
        for first, last in ((top, bend), (bend, end)):  # Only twist bones lie between joints, and they lie in line.
            astray = cross(places[first + 1 : last] - places[first], unit(places[last] - places[first]))
            total += (astray**2).sum() / (0.025 * (upper + lower)) ** 2 + 0.3 * len(astray)
        if middle:
            out = abs((places[top] - middle[0]) @ middle[1]) / (upper + lower)
            total += (np.log(max(out, 1e-3) / _SHOULDER_TO_ARM) / 0.4) ** 2
        return float(total + 1e-3 * end)

    choices = [c for c in combinations(range(min(len(chain), _MOST_NODES)), 3) if palm in (None, c[2])]
    top, bend, end = min(choices or [(0, 1, 2)], key=cost)
    return chain[top], chain[bend], chain[end]
