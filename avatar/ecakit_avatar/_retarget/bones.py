"""Which of a model's nodes are our joints: by its VRM map, by names, and otherwise by the skeleton's shape."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_avatar._retarget.fingers import find_fingers
from ecakit_avatar._retarget.limbs import body_axes, shaped_limbs, toes_ahead
from ecakit_avatar._retarget.names import LIMBS, candidates, named_limbs, vrm_bones
from ecakit_avatar._retarget.tree import Tree
from ecakit_avatar._retarget.trunk import SPINE, Trunk
from ecakit_core.errors import InputError, Location
from ecakit_core.rig import FINGERS, JOINTS
from ecakit_core.rotation import Floats

JAW = "jaw"
LIMB_JOINTS = tuple(f"{side}_{joint}" for side in "lr" for limb in LIMBS for joint in limb)
NEEDED = ("HumanoidRoot", "skullbase", *LIMB_JOINTS)

# Legs' lengths. Feet that point this far backward overrule the names of the sides; less is no evidence at all.
_BACKWARD, _NO_FEET = -0.05, 0.01

_Value = TypeVar("_Value")


@dataclass(slots=True)
class Match:
    """The `nodes` of our joints and of the jaw, and `how` each was found. A joint in `how` alone is to have none."""

    nodes: dict[str, int] = field(default_factory=dict)
    how: dict[str, str] = field(default_factory=dict)

    def add(self, found: Mapping[str, int | None], how: str) -> None:
        """What is known already stays."""
        for joint, node in found.items():
            if node is not None and joint not in self.how and node not in self.nodes.values():
                self.nodes[joint], self.how[joint] = node, how


def find_bones(model: Model, local: Floats | None = None) -> dict[str, int]:
    """The node of each of our joints that the model has. `local` is a standing pose to use instead of its rest."""
    return {joint: node for joint, node in match_bones(Tree(model, local)).nodes.items() if joint != JAW}


def match_bones(tree: Tree, given: Mapping[str, int | None] | None = None, facing: Floats | None = None) -> Match:
    """What is `given` overrides every guess. `facing`, a direction in the file, decides which side is the left."""
    match = Match()
    match.add(given or {}, "mapping file")
    match.how |= dict.fromkeys(given or {}, "mapping file")
    vrm = vrm_bones(tree.model)
    if "vt6" not in vrm and "vt10" in vrm:
        vrm["vt6"] = vrm.pop("vt10")
    match.add(vrm, "model's map")
    named = _add_limbs(tree, match, candidates(tree))
    ahead = 1.0 if facing is None else body_axes(tree, match.nodes)[2] @ facing
    if abs(ahead) < 0.5:
        cause = "the mapping file's facing is along the body or the shoulders; choose another axis"
        raise InputError(cause, Location(str(tree.model.path)))
    if ahead < 0:
        match = Match(_mirrored(match.nodes), _mirrored(match.how))
        named = _mirrored(named)
    trunk = Trunk(tree, dict(match.nodes))
    limbs = {above for joint in LIMB_JOINTS for above in tree.lineage(match.nodes[joint])}
    match.add({"skullbase": next((node for node in named.get("skullbase", []) if node not in limbs), None)}, "name")
    if "skullbase" not in match.how:
        match.add({"skullbase": trunk.head()}, "shape")
    _require(tree, match, ("skullbase",))
    head = match.nodes["skullbase"]
    spine = trunk.spine(head)
    match.add({joint: node for joint, node in spine.items() if not (vrm.keys() & SPINE and joint in SPINE)}, "shape")
    _require(tree, match, NEEDED)

    def under(parent: int, joint: str) -> int | None:
        return next((node for node in named.get(joint, []) if parent in tree.lineage(node)[:-1]), None)

    match.add({joint: under(head, joint) for joint in ("l_eyeball_joint", "r_eyeball_joint", JAW)}, "name")
    match.add({**trunk.eyes(head), JAW: trunk.jaw(head)}, "shape")
    for side in "lr":
        match.add({f"{side}_midtarsal": under(match.nodes[f"{side}_ankle"], f"{side}_midtarsal")}, "name")
        match.add({f"{side}_sternoclavicular": trunk.collarbone(side), f"{side}_midtarsal": trunk.toes(side)}, "shape")
        wrist = match.nodes[f"{side}_wrist"]
        firsts = {finger: f"{side}_{finger}1" for finger in FINGERS}
        match.add({joint: under(wrist, joint) for joint in firsts.values()}, "name")
        known = {finger: match.nodes[joint] for finger, joint in firsts.items() if joint in match.nodes}
        for joint, node in find_fingers(tree, wrist, known).items():
            first = firsts[joint[:-1]]
            if first in match.nodes or first not in match.how:
                match.add({f"{side}_{joint}": node}, "name" if match.how.get(first) == "name" else "shape")
    match.nodes = {joint: match.nodes[joint] for joint in (*JOINTS, JAW) if joint in match.nodes}
    return match


def _add_limbs(tree: Tree, match: Match, named: dict[str, list[int]]) -> dict[str, list[int]]:
    """Gives back the names, with their sides swapped if the model is a mirror image of what they say."""
    by_name = named_limbs(tree, named)
    if not match.nodes and len(by_name) == len(LIMB_JOINTS) and toes_ahead(tree, by_name) < _BACKWARD:
        by_name, named = _mirrored(by_name), _mirrored(named)
    match.add(by_name, "name")
    if not match.nodes.keys() >= set(LIMB_JOINTS) and (shaped := shaped_limbs(tree)):
        swapped = _mirrored(shaped)
        votes = sum((shaped.get(joint) == node) - (swapped.get(joint) == node) for joint, node in match.nodes.items())
        ahead = toes_ahead(tree, shaped)
        if abs(ahead) < _NO_FEET:
            ahead = body_axes(tree, shaped)[2] @ np.array([0.1, -0.5, 1.0])  # Most files face +Z, or -Y if Z is up.
        match.add(shaped if (votes or ahead) > 0 else swapped, "shape")
    _require(tree, match, LIMB_JOINTS)
    return named


def _mirrored(joints: Mapping[str, _Value]) -> dict[str, _Value]:
    return {{"l_": "r_", "r_": "l_"}.get(joint[:2], joint[:2]) + joint[2:]: value for joint, value in joints.items()}


def _require(tree: Tree, match: Match, joints: tuple[str, ...]) -> None:
    if missing := [joint for joint in joints if joint not in match.nodes]:
        limbless = len(missing) == len(LIMB_JOINTS)
        what = "no arms and legs on an upright trunk" if limbless else f"no bone for {', '.join(missing)}"
        cause = f"this is not a humanoid: its skeleton has {what}"
        raise InputError(cause, Location(str(tree.model.path)))
