"""From a model to an avatar."""

from dataclasses import dataclass, replace

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_avatar._mannequin import build_mannequin
from ecakit_avatar._model import Avatar
from ecakit_avatar._retarget.binding import Binding
from ecakit_avatar._retarget.bones import JAW, LIMB_JOINTS, Match, match_bones
from ecakit_avatar._retarget.face import FaceMap, map_face
from ecakit_avatar._retarget.fit import Fit, fit_tree
from ecakit_avatar._retarget.limbs import body_axes, uprightness
from ecakit_avatar._retarget.mapping import Overrides, mapping_beside
from ecakit_avatar._retarget.morphs import Shaper, blinking_eyes
from ecakit_avatar._retarget.tree import Tree
from ecakit_core.errors import InputError, Location
from ecakit_core.rotation import Floats

# Meshes that follow fewer joints than this cannot be a body that moves.
_FEWEST_MOVING = 5
# Parts of a leg's length by which the two sides may differ in a pose that is meant to be symmetrical.
_LOPSIDED = 0.04
# The cosine of the widest angle between legs and trunk. Animals have bones called arms and hands too.
_ON_TWO_LEGS = 0.5
_NO_SKIN = (
    "the model has no skin: its meshes do not follow a skeleton, so it cannot move. "
    "Rig it (in Blender or Mixamo, for example) and export it with its bones and weights"
)


@dataclass(frozen=True, eq=False)
class Rigging:
    """An avatar, and all that was found out on the way to it."""

    avatar: Avatar
    model: Model
    match: Match
    fit: Fit
    face: FaceMap
    own_twists: tuple[int, ...] = ()


def rig_model(model: Model, name: str, overrides: Overrides | None = None) -> Rigging:
    """A model that is only a skeleton gets the mannequin's body."""
    overrides = overrides or Overrides()
    tree, match = _standing(model, overrides)
    face = map_face(model, overrides.face, jaw=JAW in match.nodes)
    eyes = blinking_eyes(tree, face, body_axes(tree, match.nodes)[0])
    fit = fit_tree(tree, match.nodes, overrides.height, eyes)
    if not model.parts:
        return Rigging(replace(build_mannequin(fit.skeleton), name=name), model, match, fit, face)
    binding, shaper = Binding(tree, fit), Shaper(tree, fit, face, match.nodes.get(JAW))
    if len(set(binding.owners[tree.mass > 0])) < _FEWEST_MOVING:
        raise InputError(_NO_SKIN, Location(str(model.path)))
    meshes = []
    for index, part in enumerate(model.parts):
        mesh = shaper.mesh(index)
        bones, weights = binding.weights(part, mesh.positions)
        meshes.append(replace(mesh, positions=mesh.positions.astype(np.float32), bones=bones, weights=weights))
    avatar = replace(binding.avatar(name), meshes=tuple(meshes))
    return Rigging(avatar, model, match, fit, face, tuple(binding.own_twists))


def _standing(model: Model, overrides: Overrides) -> tuple[Tree, Match]:
    """The rest pose, or the pose that the skin was bound in if the file was saved in the middle of a motion."""
    given, tree = overrides.nodes(model), Tree(model)
    rigid = bool(model.parts) and not any(part.skinned for part in model.parts)
    found: list[tuple[Tree, Match]] = []
    faults = []
    for bound in (False, True):
        each = Tree(model, _bind_pose(tree)) if bound else tree
        try:
            match = match_bones(each, given, overrides.facing)
            if uprightness(each, match.nodes) < _ON_TWO_LEGS:
                raise InputError("this is not a humanoid: its trunk does not stand upright on its legs")
            found.append((each, match))
        except InputError as fault:
            faults.append(fault.cause)
        if found and _lopsidedness(*found[0]) < _LOPSIDED:
            break
    if rigid and (not found or not all(tree.mass[tree.family(found[0][1].nodes[j])].any() for j in LIMB_JOINTS[:2])):
        raise InputError(_NO_SKIN, Location(str(model.path)))
    if not found:
        remedy = f". If it is one, name its bones under [bones] in {mapping_beside(model.path).name} beside it"
        raise InputError(faults[0] + ("" if given else remedy), Location(str(model.path)))
    return min(found, key=lambda pair: max(_lopsidedness(*pair), _LOPSIDED))


def _lopsidedness(tree: Tree, match: Match) -> float:
    left, right = tree.places[[match.nodes[joint] for joint in LIMB_JOINTS]].reshape(2, -1, 3)
    axes, middle = body_axes(tree, match.nodes), (left[0] + right[0]) / 2
    apart = (left - middle) @ axes.T * [-1, 1, 1] - (right - middle) @ axes.T
    return float(np.abs(apart).max() / max(tree.distance(match.nodes["l_hip"], match.nodes["l_ankle"]), 1e-12))


def _bind_pose(tree: Tree) -> Floats:
    """Local matrices that put the joints of the widest skin where it was bound to them, squarely on the file's axes."""
    model = tree.model
    local, world = model.rest.copy(), tree.world.copy()
    part = max(model.parts, key=lambda part: len(part.joints), default=None)
    if part is None or not part.skinned:
        return local
    top = int(np.argmin(part.joints))
    placing = world[part.joints[top]] @ part.inverse_binds[top]
    size = np.linalg.norm(placing[:3, 0])
    if size and abs(np.linalg.det(square := np.round(placing[:3, :3] / size))) == 1:
        placing[:3, :3] = square * size
    bound = dict(zip(part.joints, placing @ np.linalg.pinv(part.inverse_binds), strict=True))
    for node, parent in enumerate(model.parents):
        above = world[parent] if parent >= 0 else np.eye(4)
        world[node] = bound.get(node, above @ local[node])
        local[node] = np.linalg.pinv(above) @ world[node]
    return local
