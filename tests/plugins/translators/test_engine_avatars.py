"""What users' avatars bring, in every engine: springs, color morphs, cut-outs, unsorted hair and many bones."""

import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar import Material, Morph, load_avatar
from ecakit_avatar._model import SpringBone
from ecakit_avatar._swing import Swing
from ecakit_conformance._translator import raster
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.stage import Camera, Stage
from ecakit_drawing import starting_frame
from plugins.translators.test_ogre_and_inventor import BOB, card, plugin_for

FILM = """
import pickle, sys
from importlib import import_module
import ecakit_avatar
from ecakit_core.plugin import Output

stage, avatar, frames = pickle.load(sys.stdin.buffer)
ecakit_avatar.avatar_for = lambda character: avatar
engine = getattr(import_module(sys.argv[1]), sys.argv[2])(stage, Output(size=(200, 80), transparent=True))
pictures = [engine.apply([frame]) or engine.picture() for frame in frames]
with open(sys.argv[3], "wb") as file:
    pickle.dump(pictures, file)
"""
STARTS = {
    "panda3d": ("ecakit_panda3d", "_open"),
    "ursina": ("ecakit_ursina._launch", "launch"),
    "ogre": ("ecakit_ogre._child", "start"),
    "inventor": ("ecakit_inventor", "_open"),
}
# Five cards side by side fill the picture's width, at 40 pixels a meter.
STAGE = Stage((BOB,), (), Camera((0, 1, 20), (0, 1, 0), 5.725))
MATTE = Material(roughness=1)
REST = replace(starting_frame(BOB), time=0.0)
FLUSHED = replace(REST, face=np.float32([name in ("blush", "tears") for name in FACE]))
STEP = [replace(REST, time=n / 30, root=REST.root + np.float32([0, n / 60, 0])) for n in (1, 2, 3)]


def tinted(mesh, name, change):
    still = np.zeros((4, 3), np.float32)
    return replace(mesh, morphs=(Morph(name, np.arange(4, dtype=np.int32), still, still, np.float32([change] * 4)),))


def avatar_with(spare_bones):
    """From the left: a blush, tears, a cut-out, blended red before blue, and a flap that is hinged at its left."""
    mannequin = load_avatar("mannequin")
    hinge = np.array([1.5, 1, 0])
    spring = SpringBone("same name", 0, tuple(hinge - REST.root), (0.2, 0, 0), stiffness=0.2)
    binds = np.tile(np.eye(4, dtype=np.float32), (len(JOINTS) + spare_bones + 1, 1, 1))
    binds[0, :3, 3], binds[-1, :3, 3] = -REST.root, -hinge
    holes = np.uint8([[(0, 255, 0, 60)], [(0, 255, 0, 100)]]).repeat(15, 0).repeat(7, 1)
    cut_out = replace(MATTE, texture=holes, cutoff=0.3)
    tears = replace(card(-1.5, 0, replace(MATTE, blend=True)), colors=np.float32([(0, 0, 1, 0)] * 4))
    meshes = (
        tinted(card(-2.5, 0, MATTE), "blush", (0, -2, -2, 0)),
        tinted(tears, "tears", (0, 0, 0, 0.6)),
        card(-0.5, 0, cut_out),
        card(0.5, 0.05, replace(MATTE, color=(1, 0, 0, 1), blend=True)),
        card(0.5, 0, replace(MATTE, color=(0, 0, 1, 1), blend=True)),
        replace(card(1.5, 0, MATTE), bones=np.full((4, 4), len(binds) - 1, np.int32)),
    )
    return replace(mannequin, meshes=meshes, inverse_binds=binds, spring_bones=(spring,) * (spare_bones + 1))


@pytest.mark.parametrize(
    ("name", "spare_bones"), [("panda3d", 300), ("ursina", 0), ("ogre", 0), ("ogre", 300), ("inventor", 300)]
)
def test_every_engine_draws_it_alike(name, spare_bones, tmp_path):
    plugin_for(name)
    avatar, frames = avatar_with(spare_bones), [REST, FLUSHED, *STEP]
    command = [sys.executable, "-c", FILM, *STARTS[name], tmp_path / "film"]
    subprocess.run(command, input=pickle.dumps((STAGE, avatar, frames)), check=True)
    rest, flushed, *_, swung = pickle.loads((tmp_path / "film").read_bytes())

    white, red, green, clear = (245, 245, 245, 255), (245, 15, 15, 255), (15, 245, 15, 255), (0, 0, 0, 0)
    np.testing.assert_allclose(rest[50, 20::40], [white, clear, green, red, white], atol=15)
    np.testing.assert_allclose(flushed[50, 20::40], [red, (15, 15, 245, 153), green, red, white], atol=15)
    np.testing.assert_allclose(swung[50, 20:61:40], [white, clear], atol=15)
    assert rest[28, 100, 3] == 0

    swing = Swing(avatar)
    turns = [swing.bone_rotations(frame) for frame in frames][-1]
    x, y, _, _ = avatar.skin_matrices(turns, STEP[-1].root)[-1] @ (2, 1, 0, 1)
    rows, columns = np.nonzero(swung[:, 150:, :].min(-1) > 200)
    assert y < 0.98, "the flap lags behind the rising body"
    assert (rows.mean(), 150 + columns.mean()) == pytest.approx((79.5 - 40 * y, 99.5 + 40 * x), abs=1.5)


def test_the_conformance_reference_draws_it_too(monkeypatch):
    monkeypatch.setattr(raster, "avatar_for", lambda character: avatar_with(0))
    rest, flushed = (raster.draw(STAGE, [frame], (200, 80)) for frame in (REST, FLUSHED))
    assert rest[50, 20, 1] > 200 > flushed[50, 20, 1]
    assert rest[50, 60, 3] == 0 < flushed[50, 60, 3]
    assert rest[22, 115, 3] == 0 < rest[58, 85, 3]
