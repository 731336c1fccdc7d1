"""Bones by what they are called."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from ecakit_avatar._files.model import Model
from ecakit_avatar._retarget.tree import Tree

LIMBS = (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"))

_SIDES = {"l": "l", "left": "l", "lf": "l", "左": "l", "r": "r", "right": "r", "rt": "r", "右": "r"}
_NOISE = ("joint", "jnt", "bone", "bn", "bind", "def", "x")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[左右]|[^\x00-\x7f左右]+")
# Control rigs repeat a limb a few times; more matches than this are not limbs, and would only cost time.
_MOST_MATCHES = 8


@cache
def table(name: str) -> dict[str, Any]:
    """One of this package's data files."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def words(name: str) -> list[str]:
    """`mixamorig:LeftHandIndex01` is mixamorig, left, hand, index, 1."""
    spaced = re.sub("(?i)(left|right)", r" \1 ", unicodedata.normalize("NFKC", name))
    return [word.lstrip("0") or "0" if word.isdigit() else word.lower() for word in _WORD.findall(spaced)]


def vrm_bones(model: Model) -> dict[str, int]:
    names = dict(table("bone_names")["vrm"])
    for side in ("left", "right"):
        names |= {f"{side[0]}_{joint}": side + name for joint, name in table("bone_names")["vrm_sided"].items()}
    return {joint: model.humanoid[name] for joint, name in names.items() if name in model.humanoid}


def candidates(tree: Tree) -> dict[str, list[int]]:
    """For each joint that names can tell, the nodes that may be it, the likeliest first."""
    meanings = defaultdict(list)
    for joint, names in table("bone_names")["bones"].items():
        for rank, name in enumerate(names):
            meanings[name].append((joint, rank))
    ranked = defaultdict(list)
    for node, name in enumerate(tree.model.names):
        parts = words(re.split("[:|]", name)[-1])
        side = next((f"{_SIDES[word]}_" for word in reversed(parts) if word in _SIDES), "")
        noisy = any(word in _NOISE for word in parts)
        parts = [word for word in parts if word not in _SIDES and word not in _NOISE]
        # Exporters number the names to keep them apart.
        for stem in (parts, parts[:-1]) if parts and parts[-1].isdigit() else (parts,):
            if known := next((end for n in range(len(stem)) if (end := "".join(stem[n:])) in meanings), None):
                for joint, rank in meanings[known]:
                    ranked[side + joint].append((not tree.mass[node], rank, stem is not parts, noisy, node))
                break
    return {joint: [match[-1] for match in sorted(found)[:_MOST_MATCHES]] for joint, found in ranked.items()}


def named_limbs(tree: Tree, named: dict[str, list[int]]) -> dict[str, int]:
    """The limbs whose three names hang from one another. A hand or foot may hang elsewhere, as it does for IK."""
    found: dict[str, int] = {}
    for side, limb in product("lr", LIMBS):
        joints = [f"{side}_{joint}" for joint in limb]
        choices = [
            (top, middle, end)
            for top, middle, end in product(*(named.get(joint, []) for joint in joints))
            if top in tree.lineage(middle)[:-1] and tree.distance(top, middle) > 0 < tree.distance(middle, end)
        ]
        joined = [choice for choice in choices if choice[1] in tree.lineage(choice[2])]
        if choices:
            found.update(zip(joints, (joined or choices)[0], strict=True))
    return found
