"""The joints between and beyond the limbs, by their places: pelvis, spine, head, eyes, jaw, collarbones and toes."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from ecakit_avatar._retarget.limbs import body_axes
from ecakit_avatar._retarget.tree import Tree

SPINE = {"vl5": 0.18, "vt10": 0.4, "vt6": 0.64}
"""How far up each joint is on the way from the pelvis to the neck."""

# An eyeball is rigid: nearly all the skin that its bone pulls hard follows nothing else.
_RIGID = 0.9
# The front part of a head's depth, which has the eyes and not the ears.
_FACE = 0.38


class Trunk:
    """Needs the limbs' joints. Lengths are in units of the way from the hips to the shoulders."""

    def __init__(self, tree: Tree, bones: Mapping[str, int]) -> None:
        self._tree, self._bones = tree, bones
        hips, shoulders = (tree.places[[bones[f"l_{j}"], bones[f"r_{j}"]]].mean(0) for j in ("hip", "shoulder"))
        self._origin = hips
        self._axes = body_axes(tree, bones) / max(float(np.linalg.norm(shoulders - hips)), 1e-12)
        self._at = (tree.places - hips) @ self._axes.T
        self._chest = tree.fork(bones["l_shoulder"], bones["r_shoulder"])

    def head(self) -> int | None:
        """On the chain that rises between the shoulders, the last node that carries much."""
        tree, at, node = self._tree, self._at, self._chest
        limbs = {above for node in self._bones.values() for above in tree.lineage(node)}
        line: list[int] = []
        while node is not None:
            rising = [
                child
                for child in tree.children[node]
                if child not in limbs and abs(at[child, 0]) < 0.1 and at[child, 1] > at[node, 1] - 0.02
            ]
            node = max(rising, key=lambda child: (tree.mass[tree.below(child)].sum(), tree.reach[child]), default=None)
            if node is not None:
                line.append(node)
                if sum(abs(at[n, 0]) > 0.02 and at[n, 1] > at[node, 1] + 0.04 for n in tree.children[node]) >= 2:
                    break  # Eyes, ears or hair start here.
        if not line:
            return None
        sizes = np.array([_size(tree.cloud(node, alone=True)) for node in line])
        if sizes.any():
            head = int(np.flatnonzero(sizes > 0.7 * sizes.max())[-1])
            # Automatic weights give the skull to the node that marks its top, above a head that has only the chin.
            chin = tree.cloud(line[head - 1], alone=True) if head > 1 and not tree.children[line[head]] else None
            if chin is not None and len(chin):
                skull, chin = ((each - self._origin) @ self._axes[2] for each in (tree.cloud(line[head]), chin))
                head -= bool(chin.max() > skull.max() - 0.15 * np.ptp(skull))
            return line[head]
        return line[-2] if len(line) > 1 and not tree.children[line[-1]] and not self._tree.model.parts else line[-1]

    def spine(self, head: int) -> dict[str, int]:
        """The root, and what there is of the spine and the neck."""
        tree, at = self._tree, self._at
        root = tree.fork(self._bones["l_hip"], self._bones["r_hip"], head)
        if root is None:
            root = tree.fork(self._bones["l_hip"], self._bones["r_hip"])
        if root is None:
            return {}
        # In a Biped the thighs hang from the first spine bone, and the collarbones from the neck.
        parent = tree.model.parents[root]
        if parent >= 0 and np.linalg.norm(at[parent]) < 0.5 * np.linalg.norm(at[root]) - 0.02:
            root = parent
        root = self._bones.get("HumanoidRoot", root)
        line = [node for node in tree.between(root, head) if at[node, 1] > -0.1]
        chest = line.index(self._chest) if self._chest in line else len(line) - 2
        necks = line[chest + 1 :] or [node for node in line[2:][-1:] if at[node, 1] > 0.98]
        found = {"HumanoidRoot": root}
        if necks:
            found["vc4"] = next((node for node in necks if at[node, 1] > 0.9), necks[-1])
        back = [node for node in line[: chest + 1] if node != found.get("vc4")]
        if len(back) <= len(SPINE):
            return found | dict(zip(("vl5", "vt6") if len(back) == 2 else SPINE, back, strict=False))
        low, high = at[root, 1], at[found.get("vc4", head), 1]
        wanted = low + (high - low) * np.array(list(SPINE.values()))
        best = min(combinations(back[:30], 3), key=lambda nodes: ((at[list(nodes), 1] - wanted) ** 2).sum().round(5))
        return found | dict(zip(SPINE, best, strict=True))

    def collarbone(self, side: str) -> int | None:
        shoulder = self._bones[f"{side}_shoulder"]
        line = [] if self._chest is None else self._tree.between(self._chest, shoulder)
        apart = [node for node in line if np.linalg.norm(self._at[node] - self._at[shoulder]) > 0.02]
        return next((node for node in apart if self._tree.mass[node]), apart[0] if apart else None)

    def toes(self, side: str) -> int | None:
        """The node nearest to the ball of the foot."""
        tree, ankle = self._tree, self._bones[f"{side}_ankle"]
        ahead = [
            node
            for node in tree.chain(ankle)[1:]
            if self._at[node, 2] > self._at[ankle, 2] + 0.03 and (tree.children[node] or tree.mass[node])
        ]
        return next((node for node in ahead if tree.distance(ankle, node) > 0.4 * tree.reach[ankle]), None)

    def eyes(self, head: int) -> dict[str, int]:
        """The mirrored pair of nodes in the head that each turn a rigid ball about its middle."""
        tree, at = self._tree, self._at
        skull = (tree.cloud(head) - self._origin) @ self._axes[2]
        front = skull.max() - _FACE * np.ptp(skull) if len(skull) else np.inf
        balls = {}
        for node in tree.below(head)[1:]:
            in_face = at[node, 2] > front and at[node, 1] > at[head, 1] - 0.05
            # An ear or a lock of hair is a chain of bones with skin, and an eyeball is one.
            if in_face and np.count_nonzero(tree.mass[tree.between(head, node) + tree.below(node)]) <= 1:
                hold = tree.hold(tree.family(node))
                skin = (tree.skin[0][hold > _RIGID] - tree.places[node]) @ self._axes.T
                if len(skin) > 0.8 * (hold > 0.25).sum():
                    low, high = skin.min(0), skin.max(0)
                    off_center = abs(low[1] + high[1]) / 2 / max(high[1] - low[1], 1e-9)
                    if off_center < 0.5 and high[2] > -low[2] * 0.5:
                        balls[node] = off_center
        pairs = [
            (balls[left] + balls[right], left, right)
            for left in balls
            for right in balls
            if at[left, 0] - at[right, 0] > 0.02
            and np.linalg.norm((at[left] - at[head]) * [-1, 1, 1] - (at[right] - at[head])) < 0.02
        ]
        return dict(zip(("l_eyeball_joint", "r_eyeball_joint"), min(pairs)[1:], strict=True)) if pairs else {}

    def jaw(self, head: int) -> int | None:
        """The node in the middle of the head that carries the chin."""
        tree = self._tree
        skull = (tree.cloud(head) - self._origin) @ self._axes.T
        found = []
        for node in tree.below(head)[1:]:
            if abs(self._at[node, 0] - self._at[head, 0]) < 0.02 and len(skin := tree.cloud(node)):
                chin = ((skin - self._origin) @ self._axes.T).mean(0)
                low = chin[1] < min(self._at[node, 1], skull[:, 1].mean())
                if low and chin[2] > max(self._at[node, 2], skull[:, 2].mean() - 0.05) and len(skin) < 0.6 * len(skull):
                    found.append((-len(skin), node))
        return min(found)[1] if found else None


def _size(cloud: np.ndarray) -> float:
    return float(np.sqrt(cloud.var(0).sum())) if len(cloud) else 0.0
