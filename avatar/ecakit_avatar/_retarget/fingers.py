"""Which chain below a wrist is which finger."""

from collections.abc import Mapping

import numpy as np

from ecakit_avatar._retarget.tree import Tree
from ecakit_core.rig import FINGERS
from ecakit_core.rotation import unit

# The fingers that a hand with fewer than four has, from the thumb's side.
_FEWER = {1: ("index",), 2: ("index", "middle"), 3: ("index", "middle", "pinky"), 4: FINGERS[1:]}
# A thumb starts nearer to the wrist than this share of the way to the knuckles.
_THUMB_BASE = 0.75


def find_fingers(tree: Tree, wrist: int, named: Mapping[str, int]) -> dict[str, int]:
    """Joints such as `index2`. `named` holds the first joints that are known by name."""
    chains = _chains(tree, wrist)
    fingers = {name: tree.chain(node) for name, node in named.items()}
    if len(fingers) < min(len(chains), len(FINGERS)):
        guessed = _by_place(tree, wrist, chains)
        taken = {node for chain in fingers.values() for node in chain}
        fingers = {name: chain for name, chain in guessed.items() if taken.isdisjoint(chain)} | fingers
    found: dict[str, int] = {}
    for name, chain in fingers.items():
        joints = _apart(tree, chain)
        if name != "thumb" and len(joints) > 1 and tree.distance(wrist, joints[0]) < 1e-3 * tree.reach[wrist]:
            joints.pop(0)
        if len(joints) > 1 and not tree.children[joints[-1]] and not tree.mass[joints[-1]] and len(joints) != 3:
            joints.pop()  # It only marks the fingertip.
        found |= {f"{name}{number}": node for number, node in enumerate(joints[:3], 1)}
    return found


def _apart(tree: Tree, chain: list[int]) -> list[int]:
    """Without the nodes that lie on the one before."""
    least = 1e-3 * tree.reach[chain[0]]
    return [node for n, node in enumerate(chain) if not n or tree.distance(chain[n - 1], node) > least]


def _chains(tree: Tree, wrist: int) -> list[list[int]]:
    """The unbranched ends of what hangs from the wrist, without the sockets for things that are held."""

    def branches(node: int) -> list[int]:
        return [child for child in tree.children[node] if tree.children[child] or tree.mass[child]]

    chains, starts = [], branches(wrist)
    for start in starts:
        chain = [start]
        while len(branches(chain[-1])) == 1:
            chain += branches(chain[-1])
        if branches(chain[-1]):
            starts += branches(chain[-1])
        else:
            chains.append(_apart(tree, tree.chain(start)))
    if any(tree.mass[chain].any() for chain in chains):
        chains = [chain for chain in chains if tree.mass[chain].any()]
    longest = max(map(len, chains), default=0)
    chains = [chain for chain in chains if len(chain) > 1 or longest < 3]
    return sorted(chains, key=lambda chain: -len(chain))[: len(FINGERS)]


def _by_place(tree: Tree, wrist: int, chains: list[list[int]]) -> dict[str, list[int]]:
    def knuckle_first(chain: list[int]) -> list[int]:
        """Without the bones of the palm, which are longer than the way to them."""
        while len(chain) > 3 and tree.distance(chain[0], chain[1]) > 0.9 * tree.distance(wrist, chain[0]):
            chain = chain[1:]
        return chain

    if len(chains) < 2:
        return {"index": knuckle_first(chains[0])} if chains else {}
    trimmed = [knuckle_first(chain) for chain in chains]
    # The thumb is the one that leaves the line of the others, and starts before them.
    ways = unit(np.array([tree.places[chain[min(1, len(chain) - 1)]] for chain in trimmed]) - tree.places[wrist])
    starts = np.array([tree.distance(wrist, chain[0]) for chain in trimmed])
    early = starts / max(starts.max(), 1e-12)
    lengths = np.array([tree.distance(wrist, chain[-1]) for chain in chains])
    odd = int(np.argmin(early + ways @ unit(ways.sum(0)) + lengths / max(lengths.max(), 1e-12)))
    found = {}
    if len(chains) == len(FINGERS) or early[odd] < _THUMB_BASE or len(chains) == 2:
        found["thumb"] = chains[odd]
        trimmed.pop(odd)
    knuckles = tree.places[[chain[0] for chain in trimmed]]
    across = np.linalg.svd(knuckles - knuckles.mean(0))[2][0]
    thumb_side = (tree.places[chains[odd][min(1, len(chains[odd]) - 1)]] - knuckles.mean(0)) @ across
    # With no thumb, the odd one is the little finger.
    order = np.argsort(knuckles @ across * (-1 if (thumb_side > 0) == bool(found) else 1))
    return found | {name: trimmed[n] for name, n in zip(_FEWER[len(trimmed)], order, strict=True)}
