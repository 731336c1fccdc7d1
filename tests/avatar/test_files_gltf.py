import base64
import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ecakit_avatar._files import meshopt
from ecakit_avatar._files.model import Spring
from ecakit_avatar._model import Collider
from ecakit_core.errors import InputError
from model_files import RED, SQUARE, Gltf, areas, data_uri, picture, read, skinned

# Packed, and unpacked again, by meshoptimizer 1.3 from numbers of our own.
MESHOPT = json.loads((Path(__file__).parents[1] / "fixtures/meshopt.json").read_text())
FRONT = [[0, 0, 0.5]] * 2


def test_text_and_binary_and_a_data_file_give_the_same_square(tmp_path):
    gltf = Gltf()
    gltf.json["nodes"][0]["mesh"] = 0.0
    (tmp_path / "my data.bin").write_bytes(gltf.data)
    for content in (gltf, b"\xef\xbb\xbf" + gltf.text(), gltf.text("my%20data.bin")):
        model = read(tmp_path, content)
        assert_allclose(skinned(model), SQUARE)
        assert_allclose(model.parts[0].mesh.normals, [[0, 0, 1]] * 4)
    assert [file.name for file in model.files] == ["model", "my data.bin"]


def test_interleaved_quantized_positions(tmp_path):
    gltf = Gltf()
    rows = np.c_[np.full(4, 7), np.array(SQUARE) * -32767].astype("i2")
    view = gltf.view(rows.tobytes(), byteStride=8)
    gltf.json["accessors"][0] |= {"bufferView": view, "byteOffset": 2, "componentType": 5122, "normalized": True}
    assert_allclose(skinned(read(tmp_path, gltf)), -np.array(SQUARE))


@pytest.mark.parametrize(("mode", "order"), [(4, [0, 1, 2, 0, 2, 3]), (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_lists_strips_and_fans_without_indices_face_the_front(tmp_path, mode, order):
    gltf = Gltf()
    gltf.json["meshes"][0]["primitives"] = [
        {"mode": mode, "attributes": {"POSITION": gltf.accessor(np.array(SQUARE)[order])}}
    ]
    assert_allclose(areas(read(tmp_path, gltf)), FRONT)


def test_a_mirrored_mesh_on_a_bone_still_faces_the_front(tmp_path):
    gltf = Gltf()
    gltf.json["nodes"] = [{"mesh": 0, "scale": [-1, 1, 1]}, {"name": "hand", "children": [0], "translation": [0, 0, 2]}]
    model = read(tmp_path, gltf)
    assert (model.names[0], model.parents, model.parts[0].skinned) == ("hand", (-1, 0), False)
    assert_allclose(skinned(model), np.array(SQUARE) * (-1, 1, 1) + (0, 0, 2))
    assert_allclose(areas(model), FRONT)


def test_the_four_largest_of_eight_weights_are_kept(tmp_path):
    gltf = Gltf()
    gltf.json["nodes"] = [{"mesh": 0, "skin": 0}] + [{"translation": [0, 0, joint]} for joint in range(8)]
    gltf.json["skins"] = [{"joints": list(range(1, 9))}]
    for each, weights in enumerate(([0.2, 0.05, 0.05, 0.2], [0.05, 0.2, 0.05, 0.2])):
        gltf.attributes[f"JOINTS_{each}"] = gltf.accessor([np.arange(4) + 4 * each] * 4, "u1")
        gltf.attributes[f"WEIGHTS_{each}"] = gltf.accessor([weights] * 4)
    assert_allclose(skinned(read(tmp_path, gltf))[:, 2], (0 + 3 + 5 + 7) / 4)


def smiling():
    gltf = Gltf()
    indices = {"bufferView": gltf.view(b"\2"), "componentType": 5121}
    sparse = {"count": 1, "indices": indices, "values": {"bufferView": gltf.view(np.float32([0, 0, 1]).tobytes())}}
    smile = gltf.accessor(SQUARE, sparse=sparse)
    del gltf.json["accessors"][smile]["bufferView"]
    gltf.primitive["targets"] = [{"POSITION": gltf.accessor(np.zeros((4, 3)))}, {"POSITION": smile}]
    gltf.json["meshes"][0] |= {"extras": {"targetNames": ["idle", "smile"]}, "weights": [1, 0.25]}
    return gltf


def test_morphs_are_named_and_hold_only_what_moves(tmp_path):
    part = read(tmp_path, smiling()).parts[0]
    [morph] = part.mesh.morphs
    assert (morph.name, morph.vertices.tolist(), morph.positions.tolist()) == ("smile", [2], [[0, 0, 1]])
    assert part.weights == (0.25,)


def test_a_webp_texture_is_placed_by_its_transform_and_shared(tmp_path):
    gltf = Gltf()
    link = gltf.paint(data_uri(picture(kind="WEBP")))
    gltf.json["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
    gltf.attributes["TEXCOORD_1"] = gltf.accessor([[1, 0]] * 4)
    link["extensions"] = {
        "KHR_texture_transform": {"texCoord": 1, "scale": [2, 3], "rotation": np.pi / 2, "offset": [5, 5]}
    }
    glossy = {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}, "diffuseFactor": [0, 1, 0, 1]}}
    gltf.json["materials"].append({"extensions": glossy})
    gltf.json["meshes"][0]["primitives"].append({**gltf.primitive, "material": 1})
    first, second = (part.mesh for part in read(tmp_path, gltf).parts)
    assert_allclose(first.uvs, [[5, 3]] * 4, atol=1e-6)
    assert tuple(first.material.texture[0, 0]) == RED
    assert second.material.texture is first.material.texture
    assert second.material.color == (0, 1, 0, 1)


@pytest.mark.parametrize(
    ("mode", "alpha", "blend", "cutoff"),
    [("OPAQUE", 0, False, 0), ("MASK", 0, False, 0.5), ("BLEND", 0, True, 0), ("BLEND", 255, False, 0)],
)
def test_alpha_modes_and_a_wide_texture_scaled_down(tmp_path, mode, alpha, blend, cutoff):
    gltf = Gltf()
    gltf.paint(data_uri(picture((255, 0, 0, alpha), (4096, 4))), alphaMode=mode)
    gltf.attributes["COLOR_0"] = gltf.accessor([[255, 0, 51, 255]] * 4, "u1", normalized=True)
    mesh = read(tmp_path, gltf).parts[0].mesh
    assert (mesh.material.blend, mesh.material.cutoff) == (blend, cutoff)
    assert (mesh.material.texture.shape, tuple(mesh.material.texture[0, 0])) == ((2, 2048, 4), (255, 0, 0, alpha))
    assert_allclose(mesh.colors[0, :3], (1, 0, 0.2))


@pytest.mark.parametrize(
    ("interpolation", "values", "midway"),
    [("STEP", [0, 1], 0), ("LINEAR", [0, 1], 0.5), ("CUBICSPLINE", [9, 0, 1, 0, 1, 9], 0.75)],
)
def test_interpolation(tmp_path, interpolation, values, midway):
    gltf = Gltf()
    gltf.animate("translation", [1, 3], [[value, 0, 0] for value in values], interpolation)
    model = read(tmp_path, gltf, meshes=False)
    [take] = model.takes
    assert (model.parts, take.name, take.nodes) == ((), "move", (0,))
    assert_allclose(take.times[[0, 30, -1]], (0, 1, 2))
    assert_allclose(take.matrices[[0, 30, -1], 0, 0, 3], (0, midway, 1))


def test_rotations_take_the_short_way_at_an_even_speed(tmp_path):
    gltf = Gltf()
    gltf.animate("rotation", [0, 1], [[0, 0, 0, 1], [0, 0, -np.sin(1), -np.cos(1)]])
    [take] = read(tmp_path, gltf).takes
    assert_allclose(np.arctan2(take.matrices[:, 0, 1, 0], take.matrices[:, 0, 0, 0]), 2 * take.times, atol=1e-5)


@pytest.mark.parametrize("name", MESHOPT)
def test_meshopt_streams_unpack_as_their_makers_do(name):
    case = MESHOPT[name]
    packed, layout = base64.b64decode(case["packed"]), (case["count"], case["stride"], case["mode"], case.get("filter"))
    unpacked = meshopt.decode(packed, *layout)
    if "sha256" in case:
        assert hashlib.sha256(unpacked).hexdigest() == case["sha256"]
    else:
        kind = {4: "i1", 8: "i2", 16: "i4"}[case["stride"]]
        assert_allclose(np.frombuffer(unpacked, kind), np.frombuffer(base64.b64decode(case["unpacked"]), kind), 0, 1)
    with pytest.raises((ValueError, IndexError)):
        meshopt.decode(packed[: len(packed) // 2], *layout)


def test_draco(tmp_path):
    import DracoPy

    packed = DracoPy.encode(np.float32(SQUARE), np.array([[0, 1, 2], [0, 2, 3]]))
    number = DracoPy.decode(packed).attributes[0]["unique_id"]
    gltf = Gltf()
    for accessor in gltf.json["accessors"]:
        del accessor["bufferView"]
    link = {"bufferView": gltf.view(packed), "attributes": {"POSITION": number}}
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": link}
    assert_allclose(areas(read(tmp_path, gltf)), FRONT, atol=1e-3)
    link["bufferView"] = gltf.view(packed[:20])
    with pytest.raises(InputError, match="a Draco mesh cannot be read"):
        read(tmp_path, gltf)


def with_hair(extensions):
    gltf = smiling()
    gltf.json["nodes"] += [{"children": [2]}, {"translation": [0, -0.1, 0]}]
    gltf.json["extensions"] = extensions
    return gltf


def test_vrm_0(tmp_path):
    bones = [
        {"bone": "leftThumbProximal", "node": 1},
        {"bone": "leftThumbIntermediate", "node": 2},
        {"bone": "jaw", "node": -1},
    ]
    binds = [{"mesh": 0, "index": 1, "weight": 50}]
    groups = [
        {"name": "x", "presetName": "joy", "binds": binds},
        {"name": "Smug", "presetName": "unknown", "binds": binds},
    ]
    chain = {"bones": [1], "stiffiness": 2, "gravityPower": 3, "dragForce": 0.25, "colliderGroups": [0]}
    spheres = {"node": 0, "colliders": [{"offset": {"x": 1, "y": 2, "z": 3}, "radius": 0.5}]}
    vrm = {"humanoid": {"humanBones": bones}, "blendShapeMaster": {"blendShapeGroups": groups}}
    model = read(
        tmp_path, with_hair({"VRM": vrm | {"secondaryAnimation": {"boneGroups": [chain], "colliderGroups": [spheres]}}})
    )
    assert model.humanoid == {"leftThumbMetacarpal": 1, "leftThumbProximal": 2}
    assert model.expressions == dict.fromkeys(("happy", "Smug"), ((0, "smile", 0.5),))
    assert model.colliders == (Collider(0, (1, 2, -3), 0.5),)
    assert model.springs[0] == Spring(1, (0, -0.1, 0), 2, 0.25, (0, -3, 0), 0, (0,))
    assert_allclose(model.springs[1].tail, (0, -0.07, 0))


def test_vrm_1(tmp_path):
    expression = {"morphTargetBinds": [{"node": 0, "index": 1, "weight": 0.5}]}
    vrm = {
        "humanoid": {"humanBones": {"leftThumbProximal": {"node": 2}}},
        "expressions": {"preset": {"happy": expression}, "custom": {"Smug": expression}},
    }
    springs = {
        "colliders": [{"node": 0, "shape": {"capsule": {"radius": 0.5, "tail": [0, 0, 1]}}}],
        "colliderGroups": [{"colliders": [0]}],
        "springs": [{"joints": [{"node": 1, "stiffness": 2, "hitRadius": 0.1}, {"node": 2}], "colliderGroups": [0]}],
    }
    model = read(tmp_path, with_hair({"VRMC_vrm": vrm, "VRMC_springBone": springs}))
    assert model.humanoid == {"leftThumbProximal": 2}
    assert model.expressions == dict.fromkeys(("happy", "Smug"), ((0, "smile", 0.5),))
    assert model.colliders == (Collider(0, (0, 0, 0), 0.5, (0, 0, 1)),)
    assert model.springs == (Spring(1, (0, -0.1, 0), 2, 0.5, (0, 0, 0), 0.1, (0,)),)
