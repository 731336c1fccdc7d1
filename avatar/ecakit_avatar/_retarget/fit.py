"""Our skeleton inside a model: its way up, its size, and the turns that undo the pose that it stands in."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_avatar._retarget.limbs import body_axes
from ecakit_avatar._retarget.missing import MIRROR, fill_in
from ecakit_avatar._retarget.tree import Tree, moved
from ecakit_avatar._retarget.turns import limb_turns
from ecakit_core.errors import InputError, Location
from ecakit_core.rig import FINGERS, JOINT_INDEX, JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats, cross, from_matrix, inverse, multiply, rotate, unit

# Meters. A model keeps the size that its file states if it is within the first range. Otherwise it is taken to be in
# the usual unit that brings it within the second, and failing that it is made an adult.
_BELIEVED, _GUESSED, _ADULT = (0.5, 2.6), (1.0, 2.3), 1.7
_UNITS = (1.0, 0.1, 0.01, 0.001, 0.0001, 0.0254, 0.3048, 10.0, 100.0, 1000.0, 1 / 0.0254)

# A body this near to one of the file's axes was meant to be on it: cosines of 25 and 12 degrees.
_UPRIGHT, _SQUARE = 0.906, 0.978
# Where there is no skin to measure: the ankle's height and the head's above its joint, over the way between the two.
_ANKLE, _SKULL = 0.055, 0.11


@dataclass(frozen=True, eq=False)
class Fit:
    """`matrix` (4, 4) takes the file's world to ours, where the reference pose stands on the floor at the origin.

    In that pose our joints have the world rotations `turns` (54, 4) and the `places` (54, 3), and the nodes have the
    world matrices `reference`. `height` is in meters.
    """

    skeleton: Skeleton
    bones: Mapping[str, int]
    matrix: Floats = field(repr=False)
    turns: Floats = field(repr=False)
    places: Floats = field(repr=False)
    reference: Floats = field(repr=False)
    height: float

    @property
    def scale(self) -> float:
        """Meters in one of the file's units."""
        return float(np.linalg.norm(self.matrix[0, :3]))

    def pose(self, world: Floats) -> tuple[Floats, Floats]:
        """Our local rotations (..., 54, 4) and root's place (..., 3) from the nodes' matrices (..., nodes, 4, 4).

        A joint that the model lacks is not turned against its parent.
        """
        nodes = list(self.bones.values())
        change = self.matrix @ world[..., nodes, :, :] @ np.linalg.inv(self.matrix @ self.reference[nodes])
        linear = change[..., :3, :3] / np.maximum(np.linalg.norm(change[..., :3, :3], axis=-2, keepdims=True), 1e-12)
        changes = dict(zip(self.bones, np.moveaxis(from_matrix(linear), -2, 0), strict=True))
        turns = np.empty((*world.shape[:-3], len(JOINTS), 4))
        for index, joint in enumerate(JOINTS):
            own = joint in changes
            turns[..., index, :] = multiply(changes[joint], self.turns[index]) if own else turns[..., PARENTS[index], :]
        local = turns.copy()
        local[..., 1:, :] = multiply(inverse(turns[..., list(PARENTS[1:]), :]), turns[..., 1:, :])
        root = moved(change[..., list(self.bones).index("HumanoidRoot"), :, :], self.places[0])
        return np.where(local[..., 3:] < 0, -local, local), root


def fit_rig(model: Model, bones: Mapping[str, int], local: Floats | None = None) -> Fit:
    """`local` (nodes, 4, 4) is a standing pose to use instead of the model's rest."""
    return fit_tree(Tree(model, local), bones)


def fit_tree(tree: Tree, bones: Mapping[str, int], height: float | None = None, eyes: Floats | None = None) -> Fit:
    """`height` overrides the size. `eyes` (2, 3), left first in the file's world, serve if it has no bones for them."""
    bones = {joint: bones[joint] for joint in JOINTS if joint in bones}
    matrix, height = _placement(tree, bones, height)
    at = {joint: moved(matrix, tree.places[node]) for joint, node in bones.items()}
    turns: dict[str, Floats] = {}
    hands = {}
    for side, mirror in (("l", np.ones(3)), ("r", MIRROR)):
        limb = {joint[2:]: place for joint, place in at.items() if joint.startswith(f"{side}_")}
        limb |= {name: moved(matrix, place) for name, place in _tips(tree, bones, side).items()}
        hands[side] = moved(matrix, tree.cloud(bones[f"{side}_wrist"]))
        left = limb_turns({name: place * mirror for name, place in limb.items()}, hands[side] * mirror)
        turns |= {f"{side}_{name}": turn * np.append(mirror * mirror[0], 1) for name, turn in left.items()}
    rotations = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    for index, joint in enumerate(JOINTS[1:], 1):
        rotations[index] = turns.get(joint, rotations[PARENTS[index]])
    if eyes is not None:
        at = dict(zip(("l_eyeball_joint", "r_eyeball_joint"), moved(matrix, eyes), strict=True)) | at
    places = fill_in(at, rotations, moved(matrix, tree.cloud(bones["skullbase"])), hands)
    parents = list(PARENTS[1:])
    offsets = np.vstack([places[0], rotate(inverse(rotations[parents]), places[1:] - places[parents])])
    # Straightening the legs lengthens them, and the soles must stay on the floor.
    legs = [[JOINT_INDEX[f"{side}_{joint}"] for joint in ("hip", "knee", "ankle")] for side in "lr"]
    offsets[0] = np.mean([places[leg[-1]] * [0, 1, 0] - offsets[leg].sum(0) for leg in legs], 0)
    return Fit(Skeleton(offsets.round(6)), bones, matrix, rotations, places, tree.world, height)


def _placement(tree: Tree, bones: Mapping[str, int], height: float | None) -> tuple[Floats, float]:
    left, up, _ = body_axes(tree, bones)
    up = _snapped(up, _UPRIGHT)
    forward = _snapped(unit(cross(left, up)), _SQUARE)
    forward = unit(forward - up * (forward @ up))
    axes = np.array([cross(up, forward), up, forward])
    ankles = [bones["l_ankle"], bones["r_ankle"]]
    middle = tree.places[ankles].mean(0)
    head = float(tree.places[bones["skullbase"]] @ up)
    span = head - middle @ up
    if not span > 0 or not forward.any():
        cause = "this is not a humanoid: its head, shoulders and feet are not where a standing body has them"
        raise InputError(cause, Location(str(tree.model.path)))
    soles = np.vstack([tree.cloud(node) for node in (*ankles, bones["l_knee"], bones["r_knee"])]) @ up
    if len(soles):
        floor = float(soles.min())
    else:
        lowest = (tree.places[tree.below(ankles[0]) + tree.below(ankles[1])] @ up).min()
        floor = min(float(lowest), float(middle @ up - _ANKLE * span))
    skull = tree.cloud(bones["skullbase"]) @ up
    tall = float((skull.max() if len(skull) else head + _SKULL * span) - floor)
    scale = height / tall if height else _unit(tall, tree.model.meters)
    matrix = np.eye(4)
    matrix[:3, :3] = axes * scale
    matrix[:3, 3] = -scale * np.array([axes[0] @ middle, floor, forward @ middle])
    return matrix, tall * scale


def _snapped(direction: Floats, near: float) -> Floats:
    axis = int(np.abs(direction).argmax())
    return np.eye(3)[axis] * np.sign(direction[axis]) if abs(direction[axis]) > near else direction


def _unit(tall: float, stated: float | None) -> float:
    if stated and _BELIEVED[0] <= tall * stated <= _BELIEVED[1]:
        return stated
    nearest = min(_UNITS, key=lambda meters: abs(np.log(tall * meters / _ADULT)))
    return nearest if _GUESSED[0] <= tall * nearest <= _GUESSED[1] else _ADULT / tall


def _tips(tree: Tree, bones: Mapping[str, int], side: str) -> dict[str, Floats]:
    """A place further along the hand and along the last bone of each finger: an end node, or the middle of its skin."""
    lasts = {"hand": bones[f"{side}_wrist"]}
    lasts |= {f: bones[joint] for f in FINGERS for n in (1, 2, 3) if (joint := f"{side}_{f}{n}") in bones}
    tips = {}
    for name, node in lasts.items():
        skin, chain = tree.cloud(node), tree.chain(node)
        if tree.reach[node] > 1e-3 * tree.distance(lasts["hand"], bones[f"{side}_elbow"]) and not (
            name == "hand" and len(skin)
        ):
            tips[f"{name}_tip"] = tree.places[next(n for n in chain if tree.reach[n] < 0.7 * tree.reach[node])]
        elif len(skin):
            tips[f"{name}_tip"] = skin.mean(0)
    return tips
