"""Scene files and the camera."""

from dataclasses import replace

import numpy as np
import pytest

import ecakit
from ecakit._scene import framed, picture_camera
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.stage import Camera, SceneObject


@pytest.fixture
def stage_of(folder):
    def stage_of(text, encoding="utf-8"):
        (folder / "room.toml").write_bytes(text.encode(encoding))
        with ecakit.Realizer(scene="room.toml", avatar="mannequin") as realizer:
            return realizer.stage

    return stage_of


def sees(camera, point, aspect=16 / 9):
    ahead = np.subtract(camera.look_at, camera.position)
    right = np.cross(ahead, [0, 1, 0])
    axes = [axis / np.linalg.norm(axis) for axis in (right, np.cross(right, ahead), ahead)]
    x, y, depth = np.array(axes) @ np.subtract(point, camera.position)
    return max(abs(x) / aspect, abs(y)) < depth * np.tan(np.radians(camera.fov / 2))


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_scene_of_version_1_keeps_its_meaning(stage_of, fixtures, encoding, newline):
    stage = stage_of((fixtures / "scene.toml").read_text().replace("\n", newline), encoding)
    assert [(c.id, c.avatar, c.position, c.facing) for c in stage.characters] == [
        ("ann", "mannequin", (-0.6, 0, 0), 30),
        ("bo", "mannequin", (0.6, 0, 0), -30),
    ]
    box, lamp = stage.objects
    assert (box.id, box.shape, box.position, box.size) == ("bluebox", "box", (0, 1.1, 0.7), (0.1, 0.1, 0.1))
    assert box.color[2] > 2 * max(box.color[:2])
    assert lamp == SceneObject("lamp", (-1.2, 0.9, 0.4), "cone", (0.2, 0.3, 0.2), (1, 0.8, 0))
    assert stage.camera == Camera((0, 1.5, 3.5), (0, 1.2, 0), 30)


def test_a_scene_as_a_word_processor_or_a_model_leaves_it_is_the_same(stage_of):
    clean = stage_of('[objects.box]\nposition = [0, 1, 1]\nshape = "cone" # it\'s red\n[camera]\nfov = 25')
    saved = "[Objects.box]\nPosition =\u00a0[0, 1, 1]\nSHAPE = “Cone” # it’s red\n[CAMERA]\nfov = 25"
    stage = stage_of(f"Here’s the scene:\r\n```toml\r\n{saved}\n```\nEnjoy!", "cp1252")
    assert (stage.objects, stage.camera) == (clean.objects, clean.camera)


def test_a_scene_with_only_objects_has_ada_and_ids_suggest_colors(stage_of):
    stage = stage_of("".join(f"[objects.{n}]\nposition = [0, 1, 9]\n" for n in ("big_red_ball", "boxRed2", "shredder")))
    assert [(c.id, c.position) for c in stage.characters] == [("ada", (0, 0, 0))]
    assert [red > 2 * green for red, green, _ in (each.color for each in stage.objects)] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n[object.box]", 2, 'did you mean "objects"'),
        ("[objects.box]\n\npositon = [0, 1, 0]", 3, 'did you mean "position"'),
        ('[objects.box]\nposition = [\n0, 1, 0]\nshape = "shpere"', 4, 'did you mean "sphere"'),
        ('[objects.box]\nposition = [0, 1, 0]\ncolor = "bleu"', 3, 'did you mean "blue"'),
        ('[objects.box]\nposition = [0, 1, 0]\ncolor = "#12345"', 3, "hex digits"),
        ("[objects.box]\nposition = [0, 1, 0]\nsize = 0", 3, "above 0"),
        ("[objects.box]\nposition = [\n0,\n1]", 2, "three numbers"),
        ("[objects]\n\nbox = { position = [0, nan, 0] }", 3, "three numbers"),
        ("# Empty\n[objects.box]", 2, "needs a position"),
        ('[objects.lamp]\nposition = [0, 1, 0]\nmodel = "lamp.glb"', 3, "there is no file"),
        ("[objects.box]\nshape = box", 2, "needs quotes"),
        ("Sure!\n```toml\nVersion =\u00a02\n```", 3, "reads version 1"),
        ("[camera]\nfov = 20\nFOV = 30", 3, "keep one spelling"),
        ("[Objects.box]\n\nPosition = 1", 3, "three numbers"),
        ('version = "1"', 1, "without quotes"),
        ('[characters.a]\navatar = ""', 2, "avatar is empty"),
        ("[objects.camera]", 1, "viewer"),
        ("[objects.ada]", 1, "already the name of a character"),
        ('[[objects]]\nid = "box"', 1, r"\[objects.NAME\]"),
        ('[characters.a]\n[characters.b]\navatar = "adda"', 3, 'did you mean "ada"'),
        ('[characters.a]\nvoice = "nonesuch"', 2, "no voice"),
        ("[characters.a]\nfacing = true", 2, "must be a number"),
        ("[camera]\nfov = 200", 2, "fov must be"),
        ("version = 2", 1, "reads version 1"),
    ],
)
def test_faults_name_file_line_and_cause(stage_of, text, line, cause):
    with pytest.raises(ecakit.EcakitError, match=rf"^room\.toml:{line}: .*{cause}"):
        stage_of(text)


def test_each_preset_frames_its_part_of_the_body(stage_of):
    stage = stage_of("")
    joints = stage.characters[0].skeleton.rest_positions()
    names = ("l_eyeball_joint", "vt6", "l_hip", "l_knee", "l_midtarsal")
    for preset, count in (("face", 1), ("bust", 2), ("auto", 3), ("full", 5)):
        camera = framed(stage, preset)
        assert [sees(camera, joints[JOINT_INDEX[name]]) for name in names] == [True] * count + [False] * (5 - count)
        assert camera.position[1] == pytest.approx(joints[JOINT_INDEX["l_eyeball_joint"], 1], abs=0.01)
    assert stage.camera == framed(stage, "auto")


def test_near_objects_are_taken_in_and_far_ones_are_not(stage_of):
    plain, near = stage_of(""), stage_of("[objects.cat]\nposition = [0.9, 0.1, 0.5]")
    assert not sees(plain.camera, (0.9, 0.1, 0.5)) and sees(near.camera, (0.9, 0.1, 0.5))
    assert stage_of("[objects.moon]\nposition = [4, 5, 6]").camera == plain.camera


def test_a_tall_picture_keeps_the_gestures_but_the_users_own_lens_is_left_alone(stage_of):
    stage, hand = stage_of(""), (0.6, 1.3, 0.1)
    assert not sees(stage.camera, hand, 9 / 16) and sees(picture_camera(stage, (90, 160), 0), hand, 9 / 16)
    own = replace(stage, camera=Camera())
    assert picture_camera(own, (90, 160), 0) == Camera()
    assert picture_camera(own, (160, 90), 90).position == pytest.approx((2.6, 1.5, 0))
