"""What retargeting found in a model, for its user to read and to correct."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ecakit_avatar._retarget.bones import JAW
from ecakit_avatar._retarget.face import JAW_SHAPE, Term
from ecakit_avatar._retarget.mapping import FACINGS, VERSION, quoted
from ecakit_avatar._retarget.rigging import Rigging
from ecakit_core.rig import FACE, FINGERS, JOINTS, VISEMES

# What is lost with each group of joints or weights, if the model has none of the group.
_BONE_COSTS = (
    (
        "fingers",
        tuple(f"{f}1" for f in FINGERS),
        "hands keep one shape, so counts and signs are lost; pointing is by hand",
    ),
    ("spine", ("vl5", "vt10", "vt6"), "the back bends by its height, with made-up joints"),
    ("neck", ("vc4",), "the head turns on a made-up neck"),
    ("collarbones", ("sternoclavicular",), "a shrug moves the arms and not the shoulders' skin"),
    ("toes", ("midtarsal",), "the feet do not bend"),
)
_FACE_COSTS = (
    ("mouth shapes", (*VISEMES, "jawOpen"), "the mouth does not move in speech"),
    ("blink", ("eyeBlinkLeft", "eyeBlinkRight"), "the eyes never close"),
    ("brow shapes", ("browInnerUp", "browOuterUpLeft", "browDownLeft"), "no raised brows or frowns"),
    ("smile", ("mouthSmileLeft", "mouthSmileRight"), "joy does not show"),
)


def findings(rigging: Rigging) -> dict[str, Any]:
    """Plain values, as `ecakit avatar inspect --json` prints them."""
    model, match, avatar = rigging.model, rigging.match, rigging.avatar
    shapes = dict.fromkeys(morph.name for part in model.parts for morph in part.mesh.morphs)
    used = {term.shape for terms in rigging.face.terms.values() for term in terms}
    drawn = {morph.name for mesh in avatar.meshes for morph in mesh.morphs}
    return {
        "model": str(model.path),
        "height": round(rigging.fit.height, 3),
        "meters_per_unit": float(f"{rigging.fit.scale:.5g}"),
        "up": _axis(rigging, 1),
        "facing": _axis(rigging, 2),
        "triangles": sum(len(mesh.triangles) for mesh in avatar.meshes),
        "bones": {joint: {"bone": model.names[node], "how": match.how[joint]} for joint, node in match.nodes.items()},
        "missing_joints": [joint for joint in JOINTS if joint not in match.nodes],
        "twist_bones": [model.names[node] for node in rigging.own_twists],
        "spring_bones": len(avatar.spring_bones),
        "face": {
            name: {"shapes": _shapes(terms), "how": rigging.face.how[name]}
            for name, terms in rigging.face.terms.items()
        },
        "missing_weights": [name for name in FACE if name not in drawn and name not in rigging.face.terms],
        "unused_shapes": [shape for shape in shapes if shape not in used],
        "costs": [{"missing": missing, "cost": cost} for missing, cost in _costs(rigging, drawn)],
        "warnings": list(model.warnings),
    }


def mapping_text(rigging: Rigging, model_name: str) -> str:
    """A mapping file that changes nothing until it is edited."""
    names, nodes = rigging.model.names, rigging.match.nodes
    lines = [
        "# How ecakit drives this model. Whatever is left out, or behind a #, is guessed.",
        f"version = {VERSION}",
        f"model = {quoted(model_name)}",
        f"# height = {rigging.fit.height:.2f}  # In meters.",
        f'# facing = "{_axis(rigging, 2)}"  # The opposite swaps left and right.',
        "",
        '[bones]  # Our joint = its bone, or "" for none. l_ is the left of the character itself.',
    ]
    for joint in (*JOINTS, JAW):
        if (node := nodes.get(joint)) is None:
            lines.append(f'# {joint} = ""')
        else:
            lines.append(f"{joint} = {quoted(names[node]) if names[node] and names.count(names[node]) == 1 else node}")
    lines += ["", '[face]  # Our weight = a shape, shapes with weights as { "A" = 1, "B" = 0.5 }, or "" for none.']
    for name in FACE:
        shapes = _shapes(rigging.face.terms.get(name, []))
        mix = ", ".join(f"{quoted(shape)} = {weight:g}" for shape, weight in shapes.items() if shape != JAW_SHAPE)
        lines.append(f"# {name} = {f'{{ {mix} }}' if mix else quoted('')}")
    return "\n".join(lines) + "\n"


def _axis(rigging: Rigging, row: int) -> str:
    return max(FACINGS, key=lambda name: float(np.dot(FACINGS[name], rigging.fit.matrix[row, :3])))


def _shapes(terms: list[Term]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for term in terms:
        weights[term.shape] = max(weights.get(term.shape, -np.inf), round(term.weight, 3))
    return weights


def _costs(rigging: Rigging, drawn: set[str]) -> Iterator[tuple[str, str]]:
    joints = {joint.removeprefix("l_").removeprefix("r_") for joint in rigging.match.nodes}
    for group, members, cost in _BONE_COSTS:
        if joints.isdisjoint(members):
            yield group, cost
    if 0 < len(lacking := [finger for finger in FINGERS if f"{finger}1" not in joints]) < len(FINGERS):
        yield f"fingers ({', '.join(lacking)})", "counts and signs that need them are lost"
    if "eyeball_joint" not in joints and "eyeLookOutLeft" not in drawn:
        yield "eye bones or shapes", "gaze shows only by the turn of the head and body"
    for group, members, cost in _FACE_COSTS:
        if drawn.isdisjoint(members):
            yield group, cost
    if rigging.face.how.get("viseme_O") == "jaw bone" or (drawn & set(VISEMES) and "mouthPucker" not in drawn):
        yield "lip shapes", "the mouth only opens and closes in speech"
