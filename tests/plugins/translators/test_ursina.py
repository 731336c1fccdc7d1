"""The Ursina translator against the Panda3D one, which has tests of its own."""

import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar import load_avatar
from ecakit_core.errors import OutputError
from ecakit_core.frame import ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE
from ecakit_core.rotation import about, unit
from ecakit_core.stage import Camera, Character, SceneObject, Stage
from ecakit_drawing import starting_frame
from ecakit_registry import Registry

BOB = Character("bob", load_avatar("mannequin").skeleton, position=(0.2, 0, 0), facing=20)
STAGE = Stage((BOB,), (SceneObject("cone", (0, 0, 0), "cone", (0.2, 0.5, 0.2)),), Camera((1, 1.6, 4), (0, 0.9, 0)))


def crooked_frame():
    """Every joint is turned its own way, so that no mirrored or swapped axis can hide."""
    random = np.random.default_rng(1)
    return replace(
        starting_frame(BOB),
        rotations=about(unit(random.normal(size=(54, 3))), np.full(54, 0.25)).astype(np.float32),
        face=random.random(len(FACE), np.float32) / 4,
        objects=(ObjectPose("cone", (-0.7, 0.5, 0.3), tuple(about(unit(np.array([1, 0, 1.0])), 1))),),
    )


def drawn(name, transparent):
    try:
        engine = Registry().translator(name).factory(STAGE, Output(size=(321, 241), transparent=transparent))
    except OutputError as error:
        if os.environ.get("CI") or "cannot draw offscreen" not in str(error):
            raise
        pytest.skip("needs the system packages libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri and libx11-6")
    with closing(engine):
        engine.picture()
        engine.apply([crooked_frame()])
        return engine.picture().astype(int), engine.read_back()


@pytest.mark.parametrize(("renderer", "transparent"), [("", False), ("", True), ("p3tinydisplay", False)])
def test_it_draws_and_holds_what_panda3d_does_in_silence(renderer, transparent, monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("ECAKIT_PANDA3D_DISPLAY", renderer)
    # The folder of the user's own Ursina game.
    (tmp_path / "ursina_settings.py").write_text("import os; os._exit(1)")
    monkeypatch.chdir(tmp_path)
    (picture, state), (expected, truth) = (drawn(name, transparent) for name in ("ursina", "panda3d"))
    assert (np.abs(picture - expected).max(-1) > 8).mean() < 0.002
    np.testing.assert_allclose([*state.joints["bob"].values()], [*truth.joints["bob"].values()], atol=1e-4)
    assert state.face == truth.face and state.objects["cone"] == pytest.approx((-0.7, 0.5, 0.3))
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_window_without_a_display_is_refused_with_a_remedy(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(OutputError, match=r"cannot open a window.*out\.mp4"):
        Registry().translator("ursina").factory(STAGE, Output(window=True))


def test_listing_the_plugin_imports_neither_ursina_nor_panda3d():
    code = "import sys, ecakit_ursina; ecakit_ursina.ecakit_translator(); print({'ursina', 'panda3d'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
