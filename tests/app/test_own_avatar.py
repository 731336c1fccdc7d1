import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import ecakit
from ecakit._cli import app
from ecakit._scene import sighted
from ecakit_avatar import avatar_for, avatar_status, load_avatar, load_skeleton
from ecakit_avatar._library import _loaded
from ecakit_avatar._retarget.imported import AvatarFile
from ecakit_core.col import Decoder
from ecakit_core.errors import InputError
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import unit
from figures import FINGER_JOINTS, figure, skinned, write_gltf

FIXTURES = Path(__file__).parents[1] / "fixtures"
WAIT = '<bml id="b"><wait id="w" duration="0.1"/></bml>'
BALL = [-0.6, 1.2, 0.8]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ECAKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def model():
    return write_gltf(figure(shapes=["Gape", "Grin", "eyeBlinkLeft"]), Path("figure.gltf"))


def decoded(path):
    return Decoder().feed(Path(path).read_bytes())


def inspect(*arguments):
    return CliRunner().invoke(app, ["avatar", "inspect", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("without", "base", "tip"), [((), "r_index1", "r_index3"), (FINGER_JOINTS, "r_wrist", "r_middle3")]
)
def test_a_scenes_own_avatar_points_with_its_own_skin(folder, without, base, tip):
    (folder / "set").mkdir()
    write_gltf(figure(without=without), folder / "set" / "me.gltf")
    scene = folder / "set" / "scene.toml"
    scene.write_text(f'[characters.me]\navatar = "me.gltf"\n[objects.ball]\nposition = {BALL}')
    with ecakit.Realizer(scene=scene) as realizer:
        realizer.submit('<bml id="b"><pointing id="p" target="ball" stroke="1" relax="2"/></bml>')
        frame = realizer.step(1.1).frames[0]
    boxes = skinned(load_avatar("set/me.gltf"), frame.rotations, frame.root).reshape(-1, 8, 3).mean(1)
    start, end = boxes[JOINT_INDEX[base]], boxes[JOINT_INDEX[tip]]
    assert unit(end - start) @ unit(BALL - start) > np.cos(np.radians(5))


def test_a_recording_replays_with_its_avatar_even_when_both_have_moved(folder, model, caplog):
    ecakit.render(WAIT, "take.col", avatar=model)
    character = decoded("take.col")[0].stage.characters[0]
    assert (character.id, avatar_for(character).meshes[0].triangles.shape) == ("ada", (12 * 54, 3))
    (folder / "away").mkdir()
    for name in ("take.col", model):
        shutil.move(name, "away")
    ecakit.render(Path("away/take.col"), "again.col")
    assert decoded("again.col")[0].stage.characters[0].avatar == str(folder / "away" / model)
    notices = []
    assert avatar_for(character, notify=notices.append).name == "mannequin"
    assert "figure.gltf: there is no such file" in notices[0]


def test_the_cache_follows_every_file_and_repeats_the_warnings(monkeypatch):
    path = write_gltf(figure(), Path("me.apart.gltf"), image="skin.png")
    first, again = [], []
    assert avatar_status(str(path)).startswith("will be read")
    before = load_avatar(path, notify=first.append)
    _loaded.clear()
    with monkeypatch.context() as patch:
        patch.delattr(AvatarFile, "rigged")
        assert load_skeleton(path, notify=again.append)[1] == load_avatar(path).skeleton == before.skeleton
    assert first == again
    assert "skin.png" in first[0]
    for color in (10, 200):
        Image.new("RGB", (2, 2), (color, 0, 0)).save("skin.png")
        assert load_avatar(path, notify=pytest.fail).meshes[0].material.texture[0, 0, 0] == color
    Path("me.apart.gltf.toml").write_text("height = 1.0")
    assert np.ptp(skinned(load_avatar(path))[:, 1]) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("named", ["figure.gltf", "other.toml"])
def test_the_frozen_mapping_file_overrides_the_guesses(model, named):
    shutil.copy(FIXTURES / "figure.gltf.toml", "figure.gltf.toml" if named == model.name else named)
    found = json.loads(inspect(named, "--json"))
    assert (found["height"], found["missing_joints"]) == (1.2, ["l_eyeball_joint", "r_eyeball_joint"])
    assert found["face"]["viseme_PP"] == {"shapes": {"Gape": -0.5, "Grin": 1}, "how": "mapping file"}
    assert found["face"]["viseme_aa"]["shapes"] == {"Gape": 0.55}
    assert "eyeBlinkLeft" not in {morph.name for morph in load_avatar(named).meshes[0].morphs}


def test_the_written_mapping_changes_nothing_until_it_is_edited(model):
    before = skinned(load_avatar(model))
    assert "the mouth does not move in speech" in inspect(model, "--write-mapping")
    assert np.array_equal(skinned(load_avatar(model)), before)
    mapping = Path("figure.gltf.toml")
    mapping.write_text(mapping.read_text().replace('# facing = "+z"', 'facing = "-z"'))
    assert json.loads(inspect(model, "--json"))["bones"]["l_wrist"]["bone"] == "r_wrist"
    with pytest.raises(ecakit.EcakitError, match="already exists"):
        inspect(model, "--write-mapping")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", ":1: this mapping is version 2"),
        ("\nhieght = 2", ':2: no setting "hieght"; did you mean "height"'),
        ("height = 175", ":1: height must be a number of meters"),
        ("facing = [1]", ":1: facing must be one of"),
        ("facing = []", ":1: facing must be one of"),
        ('facing = "+y"', "facing is along the body"),
        ("[bones]\nheight = 2", ":2: height must be at the top"),
        ('[bones]\nl_wirst = "x"', ':2: no joint "l_wirst"; did you mean "l_wrist"'),
        ('[bones]\nl_wrist = "l_wirst"', ':2: figure.gltf has no bone "l_wirst"; did you mean'),
        ('[bones]\nl_wrist = ""', "no bone for l_wrist"),
        ("[bones]\nvl5 = 1\nvt6 = 1", ":3: .* given for both"),
        ('[face]\njawOpen = "Gap"', ':2: figure.gltf has no shape "Gap"; did you mean "Gape"'),
        ("[face]\njawOpen = { Gape = nan }", ":2: jawOpen must be a shape"),
        ("[face]\njawOpen = Gape", ":2: not valid TOML"),
    ],
)
def test_a_fault_in_the_mapping_file_is_placed(model, text, message):
    Path("figure.gltf.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_avatar(model)


def test_what_cannot_be_an_avatar_says_why():
    with pytest.raises(InputError, match=r"statue\.gltf: the model has no skin"):
        load_avatar(write_gltf(figure(), Path("statue.gltf"), skin=False))
    legless = figure(without=("hip", "knee", "ankle", "midtarsal"), names=dict.fromkeys(JOINT_INDEX, "bone"))
    with pytest.raises(InputError, match=r"ghost\.gltf: this is not a humanoid.*ghost\.gltf\.toml"):
        load_avatar(write_gltf(legless, Path("ghost.gltf")))
    with pytest.raises(InputError, match=r"nobody\.glb: there is no such file"):
        load_avatar("nobody.glb")


def test_the_test_sheet_shows_the_model(model):
    inspect(model, "-o", "sheet.png")
    sheet = np.asarray(Image.open("sheet.png"), int)
    tee, side = sheet[8:308, 8:308], sheet[8:308, 316:616]
    assert sheet.shape[:2] == (1360, 1856)
    assert 0.01 < (np.abs(tee - side).max(-1) > 8).mean() < 0.3


def test_both_forms_of_an_ace_skeleton_give_the_same_mannequin():
    text, xml = (load_avatar(FIXTURES / f"ace_figure.{kind}") for kind in ("txt", "xml"))
    assert text.skeleton == xml.skeleton
    assert text.skeleton.offsets[JOINT_INDEX["r_elbow"]] == pytest.approx([-0.29, 0, 0], abs=1e-5)
    assert {mesh.name for mesh in text.meshes} == {mesh.name for mesh in load_avatar("mannequin").meshes}


def test_the_original_col_drives_an_ace_skeleton(caplog):
    Path("old.col").write_text(
        '<ecat><audio name="chunk0.aiff"/></ecat>\n<ecat><joints>\n'
        '<joint name="r_elbow">\n m00="0" m02="-1" m20="1" m22="0" />\n ...\n'
        '<joint name="rh_p_joint1" m11="0" m12="1" m21="-1" m22="0"/></joints></ecat>'
    )
    ecakit.render(Path("old.col"), "new.col", avatar=FIXTURES / "ace_figure.txt")
    header, *frames = decoded("new.col")
    first, last = (header.stage.characters[0].skeleton.pose(f.rotations, f.root)[1] for f in (frames[0], frames[-1]))
    elbow, wrist, knuckle, middle = (JOINT_INDEX[f"r_{joint}"] for joint in ("elbow", "wrist", "index1", "index2"))
    assert first[wrist] - first[elbow] == pytest.approx([0, -0.24, 0], abs=1e-4)
    assert last[wrist] - last[elbow] == pytest.approx([0, 0, 0.24], abs=1e-4)
    assert last[middle] - last[knuckle] == pytest.approx([0.036, 0, 0], abs=1e-4)
    assert "chunk0.wav" in caplog.text
    with pytest.raises(InputError, match="add --avatar"):
        ecakit.render(Path("old.col"), "new.col")
    Path("old.col").write_text('<ecat><joints>\n<joint name="r_elbo"/></joints></ecat>')
    with pytest.raises(InputError, match=r'old\.col:2: .* no joint "r_elbo"; did you mean "r_elbow"'):
        ecakit.render(Path("old.col"), "new.col", avatar=FIXTURES / "ace_figure.xml")


def test_a_scenes_camera_widens_for_a_taller_stand_in(model):
    Path("figure.gltf.toml").write_text("height = 2.0")
    camera = "position = [0, 1.5, 3]\nlook_at = [0, 1.3, 0]\nfov = 22"
    Path("scene.toml").write_text(f'[characters.me]\navatar = "mannequin"\n[camera]\n{camera}')
    ecakit.render(WAIT, "take.col", avatar=model, scene="scene.toml")
    camera = decoded("take.col")[0].stage.camera
    assert sighted(np.array([[0, 2.0, 0]]), camera)[0, 1] < np.tan(np.radians(camera.fov / 2)) < 0.26
