import json
import pickle
import struct
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from lxml import etree
from PIL import Image

import ecakit
from browsing import needs, node
from bustle import EMITTED, RED, bustle, patches, standing
from ecakit_core.errors import PluginError
from ecakit_core.plugin import Output
from ecakit_registry import Registry

SIZE = (240, 136)
GAME = """
import pickle, sys
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data
from ecakit_panda3d import Cast

load_prc_file_data("", "audio-library-name null")
stage, moments = pickle.load(sys.stdin.buffer)
game, heard = ShowBase(windowType="none"), []
cast, bare = Cast(stage, game.render), Cast(stage, game.render, objects=False)
cast.on_event = lambda *told: heard.append(told)
for frames in moments:
    cast.apply(frames)
    bare.apply(frames)
pickle.dump((heard, set(cast.read_back().objects), set(bare.read_back().objects)), sys.stdout.buffer)
"""


def opened(name, stage, **output):
    try:
        return closing(Registry().translator(name).factory(stage, Output(fps=1, size=SIZE, **output)))
    except PluginError as error:
        return needs(None, str(error))


def written(name, path, stage, moments):
    with opened(name, stage, path=path) as translator:
        for frames in moments:
            translator.apply(frames)
    return path


@pytest.mark.parametrize("name", ["panda3d", "ursina", "ogre", "inventor"])
def test_engines_draw_what_is_added_replaced_shown_and_hidden(name, tmp_path):
    # Under llvmpipe Panda3D once lost a model's texture after drawing ada.
    stage, moments, seen = bustle(tmp_path, "ada" if name == "panda3d" else "mannequin")
    with opened(name, stage) as engine:
        for frames, wanted in zip(moments, seen, strict=True):
            engine.apply(frames)
            found = patches(engine.picture())
            assert set(found) == set(wanted.values())
            assert set(engine.read_back().objects) == set(wanted)
            if RED in found:
                assert found[RED][0] > 4 * found[RED][1], "its facing turns the stick across the picture"
        assert engine.read_back().objects["ball"] == pytest.approx((0.3, 1.2, 0.5), abs=1e-4)


def test_a_picture_drawn_in_parts_under_a_following_camera_is_the_whole_picture(tmp_path):
    stage, moments, _ = bustle(tmp_path)
    stage = replace(stage, camera=replace(stage.camera, follows="everyone"))
    moments += [[standing(each, 3 + n / 4, (n, 0, 0)) for each in stage.characters] for n in range(1, 30)]
    with opened("panda3d", stage) as often, opened("panda3d", stage) as once:
        for frames in moments:
            often.apply(frames)
            once.apply(frames)
            often.picture()
        last = often.picture().astype(int)
        assert np.abs(last - once.picture()).max() <= 8
        assert np.ptp(last[..., 0]) > 100, "people 30 m away are still in the picture"


@pytest.mark.parametrize(("name", "file"), [("gltf", "a.glb"), ("x3d", "a.x3d"), ("text", "a.txt"), ("col", "a.col")])
def test_files_hold_only_what_is_visible(name, file, tmp_path):
    stage, moments, seen = bustle(tmp_path)
    with opened(name, stage, path=tmp_path / file) as translator:
        for frames, wanted in zip(moments, seen, strict=True):
            translator.apply(frames)
            objects = translator.read_back().objects
            assert set(objects) - {"nothing"} == set(wanted)
    assert objects["ball"] == pytest.approx((0.3, 1.2, 0.5), abs=1e-3)


def test_a_glb_is_valid_steps_its_objects_and_keeps_emits(tmp_path):
    stage, moments, seen = bustle(tmp_path)
    data = written("gltf", tmp_path / "a.glb", stage, moments).read_bytes()
    document = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    assert document["scenes"][0]["extras"]["events"] == [
        {"time": 2, "character": "ben", "name": "emit", "data": EMITTED.data}
    ]
    found = node("glb.js", tmp_path / "a.glb", 0.9, 1.9, 2.9, 3)
    assert {message["code"] for message in found["messages"]} <= {"NODE_SKINNED_MESH_NON_ROOT"}
    assert [pose["shown"] for pose in found["poses"]] == [{name: [1] for name in wanted} for wanted in seen]


def test_an_x3d_file_keeps_emits_as_text(tmp_path):
    stage, moments, _ = bustle(tmp_path)
    root = etree.parse(written("x3d", tmp_path / "a.x3d", stage, moments), etree.XMLParser(huge_tree=True))
    time, character, data = (each.get("value") for each in root.find(".//MetadataSet[@name='emit']"))
    assert (float(time), json.loads(character), json.loads(data)) == (2, "ben", EMITTED.data)


def test_a_game_hears_emits_and_gets_added_objects_if_it_wants_any(tmp_path):
    pytest.importorskip("panda3d")
    stage, moments, seen = bustle(tmp_path)
    done = subprocess.run([sys.executable, "-c", GAME], input=pickle.dumps((stage, moments)), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert pickle.loads(done.stdout) == ([("ben", EMITTED)], set(seen[-1]), set())


@pytest.mark.parametrize("file", ["a.col", "a.colb"])
def test_a_recording_replays_to_the_same_picture_without_the_original_model(file, tmp_path):
    stage, moments, _ = bustle(tmp_path)
    written("col", tmp_path / file, stage, moments)
    with opened("panda3d", stage) as engine:
        for frames in moments[:3]:
            engine.apply(frames)
        live = engine.picture()[..., :3].astype(int)
    (tmp_path / "poster.glb").unlink()
    ecakit.render(tmp_path / file, tmp_path / "a.png", at=2, size=SIZE, translator="panda3d")
    assert np.abs(np.array(Image.open(tmp_path / "a.png")) - live).max() <= 2
