"""Which of an avatar's bones take over each of a model's nodes, twist and spring bones included."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files.model import Part
from ecakit_avatar._model import Avatar, Collider, SpringBone, TwistBone, inverse_binds
from ecakit_avatar._retarget.fit import Fit
from ecakit_avatar._retarget.tree import Tree, moved, pulls
from ecakit_avatar._twist import TWISTS, twisted_pose
from ecakit_core.rig import JOINT_INDEX, JOINTS, PARENTS
from ecakit_core.rotation import Floats, inverse, rotate, unit
from ecakit_core.stage import Point

# Parts of a bone's length. Twist bones lie nearer to its line than the first, and their skins span the second.
_IN_LINE, _TWIST_SPAN = 0.1, 0.25
_BACK = ("HumanoidRoot", "vl5", "vt10", "vt6")


@dataclass(frozen=True, eq=False)
class _Ramp:
    """The skin of one bone, shared among several `bones`, each of which has all of it at its stop along `way`."""

    bones: np.ndarray
    way: Floats
    stops: Floats


class Binding:
    """`owners` has each node's bone. `own_twists` are the nodes that were the model's twist bones."""

    def __init__(self, tree: Tree, fit: Fit) -> None:
        self._tree, self._fit = tree, fit
        self._world = fit.matrix @ tree.world
        self._ramps: dict[int, _Ramp] = {}
        self.owners = self._folded()
        self.own_twists: list[int] = []
        self._twists: list[TwistBone] = []
        self._share_back()
        for side in "lr":
            for joint in TWISTS:
                self._add_twists(side, joint)
        turns, places = twisted_pose(fit.skeleton, tuple(self._twists), fit.turns, fit.places)
        self._turns, self._places = list(turns), list(places)
        self._springs: list[SpringBone] = []
        self._add_springs()

    def avatar(self, name: str) -> Avatar:
        """The bones, without meshes."""
        colliders = tuple(self._collider(collider) for collider in self._tree.model.colliders)
        binds = inverse_binds(np.array(self._turns), np.array(self._places))
        return Avatar(name, self._fit.skeleton, (), binds, tuple(self._twists), tuple(self._springs), colliders)

    def weights(self, part: Part, positions: Floats) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """Each vertex's four bones and their weights, from its place in our space."""
        rows, shares = pulls(part)
        owners = self.owners[list(part.joints)][rows]
        bones, weights = np.hstack([owners, owners]), np.hstack([shares, 0 * shares])
        for bone, ramp in self._ramps.items() if part.skinned else ():
            vertex, slot = np.nonzero(owners == bone)
            step = np.interp(positions[vertex] @ ramp.way, ramp.stops, np.arange(len(ramp.stops)))
            low = np.minimum(step.astype(int), len(ramp.stops) - 2)
            bones[vertex, slot], bones[vertex, slot + 4] = ramp.bones[low], ramp.bones[low + 1]
            weights[vertex, slot + 4] = shares[vertex, slot] * (step - low)
            weights[vertex, slot] = shares[vertex, slot] * (1 - step + low)
        same = bones[:, :, None] == bones[:, None, :]
        weights = np.einsum("vij,vj->vi", same, weights) * (same.argmax(-1) == np.arange(8))
        ranked = np.argsort(-weights, -1, kind="stable")[:, :5]
        strongest = np.take_along_axis(weights, ranked, -1)
        # Taking the fifth pull off the others lets a bone fade out, where dropping it would leave a step in the skin.
        kept = strongest[:, :4] - strongest[:, 4:] * 0.999
        kept /= np.maximum(kept.sum(-1, keepdims=True), 1e-12)
        return np.take_along_axis(bones, ranked[:, :4], -1).astype(np.int32), kept.astype(np.float32)

    def _folded(self) -> np.ndarray:
        """A node goes with the joint above it; one with none, as in a rig with a loose hierarchy, with the nearest."""
        tree, fit = self._tree, self._fit
        mapped = {node: JOINT_INDEX[joint] for joint, node in fit.bones.items()}
        above_root = tree.lineage(fit.bones["HumanoidRoot"])
        joints = list(mapped.values())
        children = [[child for child, parent in enumerate(PARENTS) if parent == joint] or [joint] for joint in joints]
        middles = np.array([fit.places[each].mean(0) for each in children]) / 2 + fit.places[joints] / 2
        owners = np.full(len(tree.places), -1)
        for node, parent in enumerate(tree.model.parents):
            owners[node] = mapped.get(node, owners[parent] if parent >= 0 else -1)
            if owners[node] < 0 and tree.mass[node] and node not in above_root:
                skin = moved(fit.matrix, np.average(tree.skin[0], 0, tree.hold([node])))
                owners[node] = joints[int(np.linalg.norm(middles - skin, axis=-1).argmin())]
        return np.asarray(np.maximum(owners, 0))

    def _share_back(self) -> None:
        """A spine joint that was made up takes the skin above it, or the arms would bend away from the chest."""
        runs: list[list[int]] = []
        for joint in _BACK:
            if joint in self._fit.bones:
                runs.append([])
            runs[-1].append(JOINT_INDEX[joint])
        for run in (run for run in runs if len(run) > 1):
            heights = np.maximum.accumulate(self._fit.places[[*run, run[-1] + 1], 1])
            self._ramps[run[0]] = _Ramp(np.array(run), np.array([0.0, 1.0, 0.0]), (heights[:-1] + heights[1:]) / 2)

    def _add_twists(self, side: str, name: str) -> None:
        tree, fit = self._tree, self._fit
        child, first, last, shares = TWISTS[name]
        joint = JOINT_INDEX[f"{side}_{name}"]
        start, bone = fit.places[joint], fit.places[JOINT_INDEX[f"{side}_{child}"]] - fit.places[joint]
        way = bone / max(bone @ bone, 1e-12)

        def add(share: float) -> int:
            number = sum(twist.joint == joint for twist in self._twists) + 1
            self._twists.append(TwistBone(f"{JOINTS[joint]}_twist{number}", joint, share))
            return len(JOINTS) + len(self._twists) - 1

        along = {}
        for node in np.flatnonzero((self.owners == joint) & (tree.mass > 0)).tolist():
            arm = self._world[node, :3, 3] - start
            if np.linalg.norm(arm - bone * (arm @ way)) < _IN_LINE * np.linalg.norm(bone):
                along[node] = float((moved(fit.matrix, np.average(tree.skin[0], 0, tree.hold([node]))) - start) @ way)
        if along and (span := max(along.values()) - min(along.values())) > _TWIST_SPAN:
            for node, place in along.items():
                share = 1 - (place - min(along.values())) / max(span, last - 0.1 - min(along.values()))
                self.owners[node] = add(round(share, 3)) if share > 0.02 else joint
            self.own_twists += [node for node in along if node not in fit.bones.values()]
        else:
            stops = np.linspace(first, last, len(shares) + 1) + start @ way
            self._ramps[joint] = _Ramp(np.array([*map(add, shares), joint]), way, stops)

    def _add_springs(self) -> None:
        model, fit = self._tree.model, self._fit
        body = {above for node in fit.bones.values() for above in self._tree.lineage(node)}
        for spring in sorted({each.node: each for each in model.springs}.values(), key=lambda each: each.node):
            if spring.node in body:
                continue
            parent, bone = int(self.owners[spring.node]), len(self._turns)
            family = self._tree.family(spring.node)
            self.owners[family] = bone
            offset = self._local(parent, spring.node, (0.0, 0.0, 0.0))
            self._turns.append(self._turns[parent])
            self._places.append(self._world[spring.node, :3, 3])
            gravity = _point(unit(fit.matrix[:3, :3]) @ spring.gravity)
            settings = spring.stiffness, spring.drag, gravity, self._length(spring.node, spring.radius)
            tail, name = self._local(bone, spring.node, spring.tail), f"spring{len(self._springs) + 1}"
            self._springs.append(SpringBone(name, parent, offset, tail, *settings, spring.colliders))

    def _collider(self, collider: Collider) -> Collider:
        node, bone = collider.bone, int(self.owners[collider.bone])
        tail = collider.tail and self._local(bone, node, collider.tail)
        offset = self._local(bone, node, collider.offset)
        return replace(collider, bone=bone, offset=offset, radius=self._length(node, collider.radius), tail=tail)

    def _local(self, bone: int, node: int, point: Point) -> Point:
        """From a node's frame to a bone's."""
        place = moved(self._world[node], np.array(point))
        return _point(rotate(inverse(self._turns[bone]), place - self._places[bone]))

    def _length(self, node: int, length: float) -> float:
        return length * float(np.linalg.norm(self._world[node, :3, 0]))


def _point(vector: Floats) -> Point:
    x, y, z = map(float, vector)
    return x, y, z
