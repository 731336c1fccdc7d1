"""Bad files, the folder rule, and real characters."""

import contextlib
import json
import random
import socket
import struct
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest

from ecakit_avatar._files import read_model
from ecakit_core.errors import InputError
from model_files import RED, Gltf, data_uri, picture, read, skinned

AVATARS = Path(__file__).parents[3] / "shared/data/avatars"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\x89\x01\xfe junk", "not a glTF, VRM, X3D or FBX model"),
        (b"<html><body/></html>", "this is <html>"),
        (b"version https://git-lfs.example/spec", "git lfs pull"),
        (b"PK\x03\x04", "unpack it"),
        (b'{"name": 1}', "not a glTF model"),
        (b'{"asset": {"version": "1.0"}}', "export it as glTF 2.0"),
        (b'{"asset":\n oops}', "model:2: .*JSON"),
    ],
)
def test_what_is_no_model_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_missing_file_and_a_folder(tmp_path):
    for path, message in ((tmp_path / "gone.glb", "is missing"), (tmp_path, "this is a folder")):
        with pytest.raises(InputError, match=message):
            read_model(path)


@pytest.mark.parametrize("encode", [Gltf.binary, Gltf.text])
def test_a_file_cut_anywhere_says_so(tmp_path, encode):
    content = encode(Gltf())
    for length in range(4, len(content), 3):
        with pytest.raises(InputError, match="cut short"):
            read(tmp_path, content[:length])


def claimed_picture(side):
    data = picture()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data_uri(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


FAULTS = {
    "needs the extension ACME_fur": lambda g: g.json.update(extensionsRequired=["ACME_fur"]),
    "uses vertex 9, and has 4": lambda g: g.primitive.update(indices=g.accessor([0, 1, 9], "u1")),
    "number -1 of its meshes": lambda g: g.json["nodes"][0].update(mesh=-1),
    "cycle": lambda g: g.json.update(nodes=[{"children": [1]}, {"children": [0]}]),
    "two parents": lambda g: g.json["nodes"].extend([{"children": [0]}] * 2),
    "accessor 2 has a number that is NaN": lambda g: g.attributes.update(POSITION=g.accessor([[np.nan] * 3] * 4)),
    '"node0" has a number that is NaN': lambda g: g.json["nodes"][0].update(scale=[1, np.inf, 1]),
    "claims 1000000000000 elements": lambda g: g.json["accessors"][0].update(count=10**12),
    "reaches beyond its data": lambda g: g.json["accessors"][0].update(count=10**7),
    "more than 1 GB": lambda g: g.animate("scale", [0, 1e9], [[1, 1, 1]] * 2),
    "run backward": lambda g: g.animate("scale", [1, 0], [[1, 1, 1]] * 2),
    "larger than 8192": lambda g: g.paint(claimed_picture(9000)),
    "scale it down": lambda g: g.paint(claimed_picture(10**6)),
}


@pytest.mark.parametrize("message", FAULTS)
def test_faults_are_named_before_memory_is_spent(tmp_path, message):
    gltf = Gltf()
    read(tmp_path, gltf)
    FAULTS[message](gltf)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"model: .*{message}"):
            read(tmp_path, gltf)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_no_wrong_field_gives_a_traceback_or_nan(tmp_path):
    gltf, chance = Gltf(), random.Random(6)
    gltf.paint(data_uri(picture()))
    gltf.animate("scale", [0, 1], [[1, 1, 1]] * 2)
    gltf.json |= {"nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"scale": [1, 1, 1]}], "skins": [{"joints": [1]}]}
    gltf.attributes |= {"JOINTS_0": gltf.accessor(np.zeros((4, 4)), "u1"), "WEIGHTS_0": gltf.accessor(np.ones((4, 4)))}
    gltf.primitive["targets"] = [{"POSITION": 0}]

    def slots(owner):
        for key in owner if isinstance(owner, dict) else range(len(owner)):
            yield owner, key
            if isinstance(owner[key], dict | list):
                yield from slots(owner[key])

    usable = 0
    for _ in range(300):
        document = json.loads(gltf.text())
        owner, key = chance.choice(list(slots(document)))
        owner[key] = chance.choice([None, -1, 0, 1, 2.5, 10**30, float("nan"), "x", [], {}, [[1]], True])
        with contextlib.suppress(InputError):
            model = read(tmp_path, json.dumps(document))
            assert all(np.isfinite(skinned(model, part)).all() for part in range(len(model.parts)))
            usable += 1
    assert 0 < usable < 300


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "is missing"), (b"junk", "is damaged"), (picture()[:50], "is damaged")]
)
def test_a_bad_texture_is_a_warning_and_a_plain_color(tmp_path, content, cause):
    gltf = Gltf()
    gltf.paint("skin.png")
    if content:
        (tmp_path / "skin.png").write_bytes(content)
    model = read(tmp_path, gltf)
    assert (model.parts[0].mesh.material.texture, model.parts[0].mesh.material.color) == (None, (0.5, 0.5, 0.5, 1))
    assert f'"skin.png" {cause}' in model.warnings[0]


def test_a_converters_stand_in_for_a_texture_counts_as_missing(tmp_path):
    gltf = Gltf()
    gltf.paint(data_uri(picture(size=(1, 1))))
    assert tuple(read(tmp_path, gltf).parts[0].mesh.material.texture[0, 0]) == RED
    gltf.json["asset"]["generator"] = "FBX2glTF v0.9.7"
    model = read(tmp_path, gltf)
    assert model.parts[0].mesh.material.texture is None
    assert "was missing when the model was converted" in model.warnings[0]


@pytest.mark.parametrize(
    "way",
    ["../{}", "%2e%2e/{}", "..\\{}", "../in-too/{}", "ROOT/{}", "file://ROOT/{}", "{}", "textures/{}", "SERVER/{}"],
)
def test_nothing_outside_the_folder_is_read(tmp_path, way):
    folder, gltf = tmp_path / "in", Gltf()
    for each in (folder, tmp_path / "in-too"):
        each.mkdir()
    (folder / "textures").symlink_to(tmp_path)
    for name, data in {
        "a.png": picture(),
        "a.bin": gltf.data,
        "a.x3d": b"<X3D><Scene><Shape><Box/></Shape></Scene></X3D>",
    }.items():
        (tmp_path / name).write_bytes(data)
        (tmp_path / "in-too" / name).write_bytes(data)
        (folder / name).symlink_to(tmp_path / name)
    with socket.create_server(("127.0.0.1", 0)) as server:
        way = way.replace("ROOT", str(tmp_path)).replace("SERVER", f"http://127.0.0.1:{server.getsockname()[1]}")
        with pytest.raises(InputError, match="not in the model's folder"):
            read(folder, gltf.text(way.format("a.bin")))
        gltf.paint(way.format("a.png"))
        shape = f"<Shape><Appearance><ImageTexture url='{way.format('a.png')}'/></Appearance><Box/></Shape>"
        for content in (gltf, f"<X3D><Scene>{shape}<Inline url='{way.format('a.x3d')}'/></Scene></X3D>"):
            model = read(folder, content)
            assert [part.mesh.material.texture for part in model.parts] == [None]
            assert model.files == (folder / "model",)
            assert "not in the model's folder" in model.warnings[0]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.skipif(not AVATARS.is_dir(), reason="the sample characters are absent")
@pytest.mark.parametrize("path", sorted(AVATARS.glob("*")) or [AVATARS], ids=lambda path: path.name)
def test_real_characters_stand_on_the_floor_at_a_human_height(path):
    model = read_model(path)
    heights = np.vstack([skinned(model, part) for part in range(len(model.parts))])[:, 1] * model.meters
    assert abs(heights.min()) < 0.02
    assert 1.5 < heights.max() < 1.85
