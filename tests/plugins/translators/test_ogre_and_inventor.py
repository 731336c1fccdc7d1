"""Color, texture, windows and failures. Joints, silhouettes, faces and objects are the conformance suite's."""

import os
import pickle
import subprocess
import sys
import venv
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageGrab

from ecakit_avatar import Material, Mesh, load_avatar
from ecakit_core.errors import InputError, OutputError, PluginError
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE_INDEX
from ecakit_core.stage import Camera, Character, SceneObject, Stage
from ecakit_drawing import starting_frame
from ecakit_inventor import _python
from ecakit_registry import Registry
from plugins.translators import test_panda3d_window as windows

desktop = windows.desktop

ENGINES = ("ogre", "inventor")
BOB = Character("bob", load_avatar("mannequin").skeleton)
AHEAD = Camera((0, 1, 4), (0, 1, 0))
BALL = SceneObject("ball", (0, 1, 0), "sphere", (1, 1, 1), (0.8, 0.49, 0.25))


def plugin_for(name):
    try:
        return Registry().translator(name)
    except PluginError as error:
        # ogre-python has no build for Python 3.11, so not even CI can have it there.
        if os.environ.get("CI") and not (name == "ogre" and sys.version_info[:2] not in ((3, 12), (3, 14))):
            raise
        pytest.skip(str(error))


@pytest.fixture(params=ENGINES)
def plugin(request):
    return plugin_for(request.param)


def still(plugin, stage, **output):
    with closing(plugin.factory(stage, Output(**{"size": (160, 120)} | output))) as engine:
        return engine.picture().astype(int)


def test_colors_light_backdrop_and_shadow_are_those_of_panda3d(plugin, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    # Offscreen drawing must not depend on an X server that has gone.
    monkeypatch.setenv("DISPLAY", "gone")
    crate = SceneObject("crate", (0.9, 0.3, -1), "box", (0.5, 0.6, 0.5), (0.1, 0.3, 0.8))
    stage = Stage((), (BALL, crate), replace(AHEAD, fov=40))
    picture = still(plugin, stage, size=(161, 119))
    assert capfd.readouterr() == ("", "") and not list(tmp_path.iterdir())
    monkeypatch.delenv("DISPLAY")
    assert picture.shape == (119, 161, 4) and (picture[..., 3] == 255).all()
    assert np.abs(picture[59, 80, :3] - 255 * np.array(BALL.color)).max() < 20
    difference = np.abs(picture - still(plugin_for("panda3d"), stage, size=(161, 119))).max(-1)
    assert np.percentile(difference, 98) <= 6


def test_a_transparent_picture_has_a_smooth_edge_with_no_dark_fringe(plugin):
    picture = still(plugin, Stage((), (replace(BALL, color=(1, 1, 1)),), replace(AHEAD, fov=40)), transparent=True)
    alpha = picture[..., 3]
    edge = (alpha > 0) & (alpha < 255)
    assert alpha[60, 80] == 255 and not alpha[90:].any() and edge.sum() > 30
    assert picture[edge][:, :3].min() > 90


# No avatar has a texture that is simple enough, so the engine runs in a process where one can be put in its place.
CARDS = """
import pickle, sys
import ecakit_avatar
from ecakit_core.plugin import Output

stage, avatar = pickle.load(sys.stdin.buffer)
ecakit_avatar.avatar_for = lambda character: avatar
if sys.argv[1] == "ogre":
    from ecakit_ogre._child import start
else:
    from ecakit_inventor import _open as start
pickle.dump(start(stage, Output(size=(80, 80), transparent=True)).picture(), sys.stdout.buffer)
sys.stdout.flush()
"""


def card(left, z, material):
    """A square meter that faces +Z."""
    uvs = np.float32([(0, 0), (0, 1), (1, 1), (1, 0)])
    points = np.float32([(left + u, 1.5 - v, z) for u, v in uvs])
    triangles, bones = np.int32([(0, 1, 2), (0, 2, 3)]), np.zeros((4, 4), np.int32)
    weights = np.float32([(1, 0, 0, 0)] * 4)
    return Mesh("card", points, np.float32([(0, 0, 1)] * 4), triangles, material, uvs, None, bones, weights)


@pytest.mark.parametrize("name", ENGINES)
def test_textures_are_upright_and_blend_over_what_is_behind(name):
    plugin_for(name)
    texels = np.uint8([[(255, 0, 0, 255), (0, 255, 0, 128)], [(0, 0, 255, 128), (0, 0, 0, 0)]])
    veil = Material(texture=texels.repeat(12, 0).repeat(20, 1), roughness=1, blend=True)
    # The veil comes first, and a white card is behind its left half.
    meshes = (card(-0.5, 0, veil), card(-1, -0.01, Material(roughness=1)))
    given = pickle.dumps((Stage((BOB,), (), replace(AHEAD, fov=14)), replace(load_avatar("mannequin"), meshes=meshes)))
    drawn = subprocess.run([sys.executable, "-c", CARDS, name], input=given, capture_output=True, check=True)
    seen = pickle.loads(drawn.stdout)[20::40, 20::40]
    # Even matte paint has a faint white highlight.
    expected = [[(245, 15, 15, 255), (15, 245, 15, 128)], [(130, 130, 245, 255), (0, 0, 0, 0)]]
    assert np.abs(seen - np.array(expected)).max() < 15


def test_the_face_is_never_late_and_a_strange_character_does_no_harm(plugin):
    rest = starting_frame(BOB)
    gape = replace(rest, face=np.eye(len(rest.face), dtype=np.float32)[FACE_INDEX["jawOpen"]])
    stage = Stage((BOB,), (), Camera((0, 1.56, 0.7), (0, 1.56, 0)))
    with closing(plugin.factory(stage, Output(size=(96, 96)))) as engine:
        shut = engine.picture()
        with pytest.raises(InputError, match='did you mean "bob"'):
            engine.apply([replace(rest, character="bobb")])
        engine.apply([gape])
        assert engine.read_back().face["bob"]["jawOpen"] == 1
        opened = engine.picture()
        assert (opened != shut).any(-1).sum() > 100 and (engine.picture() == opened).all()
        engine.apply([rest])
        assert (engine.picture() == shut).all()
        with pytest.raises(OutputError, match="no window to present"):
            engine.present()
    with pytest.raises(OutputError, match="has been closed"):
        engine.picture()


in_each_window = pytest.mark.parametrize(
    ("plugin", "desktop"), [(name, (name, "")) for name in ENGINES], indirect=True, ids=ENGINES
)


@in_each_window
def test_the_window_is_worked_as_panda3ds_is(plugin, desktop):
    windows.test_a_user_orbits_zooms_pans_resets_resizes_and_closes(desktop)


@in_each_window
def test_the_window_is_upright_and_ends_quietly_if_destroyed(plugin, desktop):
    x, y, _, height = desktop.wait_for_ball(lambda x, y, width, height: width > 40 and abs(width - height) <= 2)
    screen = ImageGrab.grab(xdisplay=desktop.display)
    above, below = (screen.getpixel((x, y + side * height / 3))[0] for side in (-1, 1))
    assert above > below + 20, "the key light is high"
    desktop.xdotool("search --name ecakit windowclose")
    assert (desktop.viewer.communicate(timeout=windows.PATIENCE)[0], desktop.viewer.returncode) == (b"", 0)


def test_a_window_without_a_display_says_what_to_do(plugin, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(OutputError, match=r"DISPLAY.*write a file"):
        plugin.factory(Stage(()), Output(window=True))


def test_a_machine_without_a_driver_is_told_the_packages(plugin, monkeypatch, tmp_path):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_DIRS", str(tmp_path))
    with pytest.raises(OutputError, match=r"cannot start OpenGL.*libegl-mesa0"):
        plugin.factory(Stage(()), Output())


def test_a_picture_too_large_for_the_driver_is_refused(plugin):
    with pytest.raises(OutputError, match="smaller picture"):
        still(plugin, Stage(()), size=(70000, 2))


@pytest.fixture
def system(tmp_path, monkeypatch):
    """An empty /usr, on a machine where our own Python lacks pivy."""
    monkeypatch.setattr(_python, "_SYSTEM", tmp_path)
    monkeypatch.setattr(_python, "find_spec", lambda name: None)
    monkeypatch.delenv(_python.SETTING, raising=False)
    return tmp_path


def test_inventor_is_listed_with_its_hint_until_the_system_has_pivy(system):
    with pytest.raises(PluginError, match="apt install python3-pivy"):
        Registry().translator("inventor")
    (system / "lib/python3/dist-packages/pivy").mkdir(parents=True)
    (system / "bin").mkdir()
    (system / "bin/python3").touch()
    assert Registry().translator("inventor").available()


@pytest.mark.parametrize(("python", "cause"), [("bin/python", "cannot import pivy"), ("absent", _python.SETTING)])
def test_a_wrong_choice_of_python_is_named(system, monkeypatch, python, cause):
    venv.create(system, symlinks=True)
    monkeypatch.setenv(_python.SETTING, str(system / python))
    with pytest.raises(OutputError, match=cause) as raised:
        Registry().translator("inventor").factory(Stage(()), Output())
    assert str(system / python) in str(raised.value)
