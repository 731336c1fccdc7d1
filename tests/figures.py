"""Rigged models made by code, in any naming, pose and axes, and ways to watch an avatar."""

import base64
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from ecakit_avatar import Material, Mesh, Morph
from ecakit_avatar._files.model import Model, Part
from ecakit_avatar._mannequin import MANNEQUIN_SKELETON
from ecakit_core.rig import FINGERS, JOINT_INDEX, JOINTS, PARENTS
from ecakit_core.rotation import about, to_matrix, unit

SHARED = Path(__file__).parents[2] / "shared" / "data" / "avatars"
STILL = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
FINGER_JOINTS = tuple(f"{finger}{n}" for finger in FINGERS for n in (1, 2, 3))
AT = dict(zip(JOINTS, MANNEQUIN_SKELETON.rest_positions(), strict=True))

_CORNERS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
_SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
_TRIANGLES = np.array([[quad[0], quad[n], quad[n + 1]] for quad in _SIDES for n in (1, 2)])


def _box(joint):
    """The middle and half size of the box that is a joint's skin, in the T pose."""
    place, index = AT[joint], JOINT_INDEX[joint]
    if joint == "skullbase":
        return place + np.array([0, 0.08, 0]), np.array([0.08, 0.11, 0.09])
    if "eyeball" in joint:
        return place, np.full(3, 0.012)
    children = [JOINTS[child] for child, parent in enumerate(PARENTS) if parent == index]
    end = AT[f"{joint[:2]}middle1" if "wrist" in joint else children[0]] if children else None
    end = place + MANNEQUIN_SKELETON.offsets[index] * [1, 0, 1] / 2 if end is None else end
    girth = 0.008 if joint[2:] in FINGER_JOINTS else np.array([0.01, 0.012, 0.04]) if "wrist" in joint else 0.02
    return (place + end) / 2, np.abs(end - place) / 2 + girth


def figure(names=None, without=(), pose=STILL, extra=(), shapes=()):
    """A box on each joint. `extra` bones are (name, parent, place, middle of their box); `shapes` lift the head."""
    turns, places = MANNEQUIN_SKELETON.pose(pose, MANNEQUIN_SKELETON.offsets[0])
    kept = [joint for joint in JOINTS if joint not in without and joint[2:] not in without]

    def node_of(index):
        return -1 if index < 0 else kept.index(JOINTS[index]) if JOINTS[index] in kept else node_of(PARENTS[index])

    def posed(joint, points):
        index = JOINT_INDEX[joint]
        return (points - AT[joint]) @ to_matrix(turns[index]).T + places[index]

    parents = [node_of(PARENTS[JOINT_INDEX[joint]]) for joint in kept]
    spots = [places[JOINT_INDEX[joint]] for joint in kept]
    boxes = [posed(joint, _box(joint)[0] + _CORNERS * _box(joint)[1]) for joint in JOINTS]
    owners = [node_of(index) for index in range(len(JOINTS))]
    for name, parent, place, middle in extra:
        parents.append(kept.index(parent))
        owners.append(len(kept))
        kept.append(name)
        spots.append(np.array(place, float))
        boxes.append(middle + _CORNERS * 0.02)
    rest, binds = np.tile(np.eye(4), (2, len(kept), 1, 1))
    rest[:, :3, 3] = [spot - (spots[parent] if parent >= 0 else 0) for spot, parent in zip(spots, parents, strict=True)]
    binds[:, :3, 3] = -np.array(spots)
    head = np.arange(8, dtype=np.int32) + 8 * JOINT_INDEX["skullbase"]
    lifts = [np.tile(np.float32([0, 0.001 * n, 0]), (8, 1)) for n in range(1, len(shapes) + 1)]
    mesh = Mesh(
        "boxes",
        np.vstack(boxes).astype(np.float32),
        np.tile(unit(_CORNERS), (len(boxes), 1)).astype(np.float32),
        np.vstack([_TRIANGLES + 8 * n for n in range(len(boxes))]).astype(np.int32),
        Material(),
        bones=(np.repeat(owners, 8)[:, None] * [1, 0, 0, 0]).astype(np.int32),
        weights=np.tile(np.float32([1, 0, 0, 0]), (8 * len(boxes), 1)),
        morphs=tuple(Morph(name, head, lift, 0 * lift) for name, lift in zip(shapes, lifts, strict=True)),
    )
    called = tuple((names or {}).get(joint, joint) for joint in kept)
    return Model(
        Path("figure.gltf"), called, tuple(parents), rest, (Part(mesh, tuple(range(len(kept))), binds),), meters=1
    )


def disguised(model, seed=0, scale=100.0):
    """The same body with nonsense for names, random local axes, another unit, and another way up and forward."""
    random = np.random.default_rng(seed)
    axes, placing = np.tile(np.eye(4), (len(model.names), 1, 1)), np.eye(4)
    axes[:, :3, :3] = to_matrix(unit(random.normal(size=(len(axes), 4))))
    placing[:3, :3] = scale * to_matrix(about([1, 0, 0], np.pi / 2)) @ to_matrix(about([0, 1, 0], seed * np.pi / 2))
    world = placing @ model.world() @ axes
    local = [world[n] if up < 0 else np.linalg.inv(world[up]) @ world[n] for n, up in enumerate(model.parents)]
    parts = tuple(replace(p, inverse_binds=np.linalg.inv(axes[list(p.joints)]) @ p.inverse_binds) for p in model.parts)
    names = tuple(f"q{number}" for number in random.permutation(len(axes)))
    return replace(model, names=names, rest=np.array(local), parts=parts, humanoid={}, springs=(), colliders=())


def write_gltf(model, path, *, skin=True, image=None):
    """The buffer goes in a file beside it if the path ends in .apart.gltf."""
    part, data, views, accessors = model.parts[0], bytearray(), [], []

    def add(array, kind, dtype="<f4"):
        raw = np.ascontiguousarray(array, dtype).tobytes()
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(raw)})
        code = {"<f4": 5126, "<u2": 5123, "<u4": 5125}[dtype]
        accessors.append({"bufferView": len(views) - 1, "componentType": code, "count": len(array), "type": kind})
        data.extend(raw)
        return len(accessors) - 1

    mesh = part.mesh
    attributes = {"POSITION": add(mesh.positions, "VEC3"), "TEXCOORD_0": add(mesh.positions[:, :2], "VEC2")}
    primitive = {"attributes": attributes, "indices": add(mesh.triangles.ravel(), "SCALAR", "<u4"), "material": 0}
    nodes = [{"name": name, "matrix": m.T.ravel().tolist()} for name, m in zip(model.names, model.rest, strict=True)]
    for node, parent in enumerate(model.parents):
        if parent >= 0:
            nodes[parent].setdefault("children", []).append(node)
    document = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, len(nodes)]}], "materials": [{}]}
    if skin:
        attributes |= {"JOINTS_0": add(mesh.bones, "VEC4", "<u2"), "WEIGHTS_0": add(mesh.weights, "VEC4")}
        binds = add(part.inverse_binds.swapaxes(1, 2), "MAT4")
        document["skins"] = [{"joints": list(part.joints), "inverseBindMatrices": binds}]
    if image:
        document |= {"images": [{"uri": image}], "textures": [{"source": 0}]}
        document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
    for morph in mesh.morphs:
        dense = np.zeros_like(mesh.positions)
        dense[morph.vertices] = morph.positions
        primitive.setdefault("targets", []).append({"POSITION": add(dense, "VEC3")})
    document["meshes"] = [{"primitives": [primitive], "extras": {"targetNames": [m.name for m in mesh.morphs]}}]
    document["nodes"] = [*nodes, {"name": "body", "mesh": 0} | ({"skin": 0} if skin else {})]
    uri = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
    if path.name.endswith(".apart.gltf"):
        path.with_name(uri := "body.bin").write_bytes(data)
    document |= {"buffers": [{"uri": uri, "byteLength": len(data)}], "bufferViews": views, "accessors": accessors}
    path.write_text(json.dumps(document))
    return path


def skinned(avatar, rotations=STILL, root=None):
    """Where every vertex (v, 3) is."""
    matrices = avatar.skin_matrices(rotations, avatar.skeleton.offsets[0] if root is None else root)
    places = []
    for mesh in avatar.meshes:
        blended = np.einsum("vk,vkij->vij", mesh.weights, matrices[mesh.bones])
        places.append(np.einsum("vij,vj->vi", blended[:, :3, :3], mesh.positions) + blended[:, :3, 3])
    return np.vstack(places)


def any_pose(seed=0):
    return unit(np.random.default_rng(seed).normal(size=(len(JOINTS), 4)) * 0.25 + [0, 0, 0, 1])
