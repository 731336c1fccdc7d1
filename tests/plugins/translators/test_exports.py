"""Exported files, as the Khronos validator, three.js and X_ITE read them."""

import csv
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import ecakit
from browsing import chromium, node
from ecakit._output.shots import projected
from ecakit_avatar import Morph, avatar_for
from ecakit_avatar._model import SpringBone, TwistBone, inverse_binds
from ecakit_avatar._swing import Swing
from ecakit_conformance._translator import streams
from ecakit_core.col import Decoder
from ecakit_core.frame import AudioCue
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about, multiply
from ecakit_core.speech import Sound
from ecakit_core.stage import Stage
from ecakit_glb import stage_glb
from ecakit_registry import Registry
from ecakit_takes import euler_angles, files_by_character
from performing import SCENE, bml

MILLIMETER = 0.001
SCRIPT = bml(
    '<speech id="s"><text>Bob saw a map.</text></speech><gesture id="g" lexeme="wave"/><head lexeme="NOD" id="h"/>'
)


def errors_in(report):
    return [message for message in report["messages"] if message["code"] != "NODE_SKINNED_MESH_NON_ROOT"]


def export(path, stage, moments):
    plugin = Registry().translator_for(path.suffix)
    with closing(plugin.factory(stage, Output(fps=streams.FPS, path=path))) as translator:
        for frames in moments:
            translator.apply(frames)
    return path


def skinned(avatar, frames):
    """Each mesh's points at the last of the frames."""
    swing = Swing(avatar)
    matrices = avatar.skin_matrices([swing.bone_rotations(frame) for frame in frames][-1], frames[-1].root)
    for mesh in avatar.meshes:
        points = np.column_stack([mesh.positions, np.ones(len(mesh.positions))])
        for morph in mesh.morphs:
            points[morph.vertices, :3] += frames[-1].face[FACE_INDEX[morph.name]] * morph.positions
        yield np.einsum("vk,vkij,vj->vi", mesh.weights, matrices[mesh.bones], points)[:, :3]


def assert_posed(found, character, frames):
    places = character.skeleton.pose(frames[-1].rotations, frames[-1].root)[1]
    assert np.linalg.norm([found["bones"][joint] for joint in JOINTS] - places, axis=1).max() < MILLIMETER
    for points, expected in zip(found["skins"], skinned(avatar_for(character), frames), strict=True):
        assert np.linalg.norm(points - expected[::23], axis=1).max() < MILLIMETER


@pytest.fixture
def odd_avatar(monkeypatch):
    """Stands in for the mannequin: modeled in a stride, with swinging hair, a blush and a jaw that drops a long way."""
    plain = avatar_for(streams.performer())
    frame, head = streams.pose_stream().moments[1][0], JOINT_INDEX["skullbase"]
    meshes = [replace(mesh, morphs=()) for mesh in plain.meshes]
    meshes = [
        replace(mesh, positions=points.astype("f4"))
        for mesh, points in zip(meshes, skinned(plain, [frame]), strict=True)
    ]
    rigid = np.flatnonzero((meshes[0].weights * (meshes[0].bones == head)).sum(1) > 0.99).astype("i4")[::-1]
    none = np.zeros((len(rigid), 3), "f4")
    jaw = Morph("jawOpen", rigid, none + np.float32([0.3, 0, 0]), none)
    meshes[0] = replace(
        meshes[0], morphs=(jaw, Morph("blush", rigid, none, none, np.full((len(rigid), 4), -0.1, "f4")))
    )
    # Unused slots that name a bone again, and normals of any length, are legal here but not in glTF.
    meshes[1] = replace(meshes[1], bones=0 * meshes[1].bones + 55, normals=meshes[1].normals * 3)
    turns, places = plain.skeleton.pose(frame.rotations, frame.root)
    bones = [*range(54), JOINT_INDEX["l_wrist"], head]
    avatar = replace(
        plain,
        meshes=tuple(meshes),
        inverse_binds=inverse_binds(turns[bones], places[bones]),
        twist_bones=(TwistBone("twist", JOINT_INDEX["l_wrist"], 0.5),),
        spring_bones=(SpringBone("1 <pony> tail", head, (0, 0, 0), (0, -0.2, 0)),),
    )
    monkeypatch.setattr("ecakit_avatar._library._mannequin", lambda _: avatar)
    return avatar


@pytest.fixture(scope="module")
def performance(tmp_path_factory):
    """One script in several formats: the folder, and the stage and frames of its COL file."""
    folder = tmp_path_factory.mktemp("exports")
    for name in ("a.colb", "a.glb", "b.bvh", "c.csv", "alone.wav"):
        ecakit.render(SCRIPT, folder / name, scene=SCENE, fps=20)
    header, *frames = Decoder("a.colb").feed((folder / "a.colb").read_bytes())
    return folder, header.stage, frames


def test_a_glb_is_valid_and_three_js_poses_it_as_the_col(performance):
    folder, stage, frames = performance
    moments = [0, 7, 18, 29, len(frames) - 1]
    report = node("glb.js", folder / "a.glb", *(frames[each].time for each in moments))
    assert errors_in(report) == []
    (character,) = stage.characters
    for moment, pose in zip(moments, report["poses"], strict=True):
        assert_posed(pose["characters"][character.id], character, frames[: moment + 1])
    sight = np.subtract(stage.camera.look_at, stage.camera.position)
    assert pose["camera"]["place"] == pytest.approx(stage.camera.position)
    assert pose["camera"]["ahead"] == pytest.approx(sight / np.linalg.norm(sight), abs=1e-5)


def test_a_glb_has_two_characters_hair_colors_and_a_carried_object(tmp_path, odd_avatar):
    carrying = streams.object_stream()
    anna = carrying.stage.characters[0]
    ben = replace(anna, id='l_wrist <"é">')
    faces = streams.face_stream().moments
    moments = [
        (first, replace(second, character=ben.id)) for (first,), (second,) in zip(carrying.moments, faces, strict=True)
    ]
    path = export(tmp_path / "two.glb", replace(carrying.stage, characters=(anna, ben)), moments)
    report = node("glb.js", path, *(first.time for first, _ in moments))
    assert errors_in(report) == []
    for count, pose in enumerate(report["poses"], 1):
        for index, character in enumerate((anna, ben)):
            assert_posed(pose["characters"][character.id], character, [frames[index] for frames in moments[:count]])
    assert pose["characters"]["anna"]["colorTargets"] == 2
    boxes = [(0.75, 0.7, 0.3), *(moments[each][0].objects[0].position for each in (1, 2, 3, 3))]
    assert np.allclose([pose["objects"]["box"] for pose in report["poses"]], boxes, atol=MILLIMETER)
    assert [file.name for file in tmp_path.iterdir()] == ["two.glb"]


def test_a_stage_at_rest_and_a_single_frame_are_valid(tmp_path, odd_avatar):
    stream = streams.object_stream()
    (tmp_path / "rest.glb").write_bytes(stage_glb(stream.stage))
    report = node("glb.js", tmp_path / "rest.glb", 0)
    assert errors_in(report) == []
    bones = report["poses"][0]["characters"]["anna"]["bones"]
    assert np.allclose([bones[joint] for joint in JOINTS], odd_avatar.skeleton.rest_positions(), atol=MILLIMETER)
    assert errors_in(node("glb.js", export(tmp_path / "one.glb", stream.stage, stream.moments[:1]))) == []


def test_the_sound_is_beside_each_export(performance):
    folder = performance[0]
    assert {(folder / f"{name}.wav").read_bytes() for name in "abc"} == {(folder / "alone.wav").read_bytes()}


def test_three_js_poses_a_bvh_as_the_col(performance):
    folder, stage, frames = performance
    for frame, pose in zip(frames[:-1], node("bvh.js", folder / "b.bvh", *(f.time for f in frames[:-1])), strict=True):
        places = stage.characters[0].skeleton.pose(frame.rotations, frame.root)[1]
        assert np.abs(np.array([pose[joint] for joint in JOINTS]) / 100 - places).max() < MILLIMETER


def test_bvh_angles_do_not_jump_as_a_joint_turns_round(tmp_path):
    character = streams.performer()
    poses = [{"HumanoidRoot": (0, 10 * step, 0), "l_wrist": (5 * step, 0, 0)} for step in range(40) if step != 18]
    path = export(tmp_path / "a.bvh", Stage((character,)), [(streams.posed(character, pose),) for pose in poses])
    assert np.abs(np.diff(np.loadtxt(path.read_text().splitlines()[-39:]), axis=0)).max() < 21


@pytest.mark.parametrize("order", ["ZXY", "YXZ"])
def test_euler_angles_give_the_turn_back_even_in_gimbal_lock(order):
    def composed(angles):
        return multiply(*(about(np.eye(3)["XYZ".index(axis)], angles[:, n]) for n, axis in enumerate(order)))

    angles = np.random.default_rng(1).uniform(-np.pi, np.pi, (200, 3))
    angles[:40, 1] = np.pi / 2 * np.sign(angles[:40, 1])
    turns = composed(angles)
    assert np.allclose(np.abs((composed(euler_angles(turns, order)) * turns).sum(-1)), 1)


def test_the_face_table_has_live_link_faces_layout_and_lips_that_move(performance):
    folder, _, frames = performance
    rows = list(csv.DictReader((folder / "c.csv").read_text().splitlines()))
    assert len(rows) == len(frames)
    headings = list(rows[0])
    assert len(set(headings)) == 63
    assert [headings[n] for n in (2, 19, 53, 54, 62)] == [
        "EyeBlinkLeft",
        "JawOpen",
        "TongueOut",
        "HeadYaw",
        "RightEyeRoll",
    ]
    assert (rows[21]["Timecode"], rows[21]["BlendShapeCount"]) == ("00:00:01:03.000", "61")
    gaps = np.array([float(row["JawOpen"]) - float(row["MouthClose"]) for row in rows])
    faces = np.array([frame.face for frame in frames])
    assert gaps[faces[:, FACE_INDEX["viseme_aa"]].argmax()] > 0.25
    assert gaps[faces[:, FACE_INDEX["viseme_PP"]].argmax()] < 0.06
    assert min(float(row["HeadPitch"]) for row in rows) < -0.05  # The nod.


def test_each_character_gets_a_file_of_its_own_in_the_folder(tmp_path):
    cast = tuple(replace(streams.performer(), id=name) for name in ("ada", "../Ben", "./ben"))
    files = files_by_character(Stage(cast), tmp_path / "a.bvh")
    assert list(files.values()) == [tmp_path / name for name in ("a.bvh", "a._Ben.bvh", "a._ben-3.bvh")]


def test_x_ite_plays_the_x3d(tmp_path, odd_avatar):
    stream, size = streams.pose_stream(), (320, 240)
    # It plays in real time, and must not be over before a busy machine has drawn a few frames.
    frames = [replace(frame, time=15.0 * number) for number, (frame,) in enumerate(stream.moments)]
    frames[0] = replace(frames[0], audio=(AudioCue("s", sound=Sound(np.full(8000, 99, np.int16), 8000)),))
    frames[2].face[FACE_INDEX["jawOpen"]] = 1
    path = export(tmp_path / 'a "#1".x3d', stream.stage, [(frame,) for frame in frames])
    report = node("x3d.js", chromium(), path, *size, 0, 30)
    assert report == {"running": True, "sounded": True, "soundSeconds": pytest.approx(30, abs=0.01), "complaints": []}
    for index, count in enumerate((1, 3)):
        drawing = Image.new("1", (4 * size[0], 4 * size[1]))
        pen = ImageDraw.Draw(drawing)
        for mesh, points in zip(odd_avatar.meshes, skinned(odd_avatar, frames[:count]), strict=True):
            for corners in projected(points, stream.stage.camera, drawing.size)[mesh.triangles]:
                pen.polygon(corners.ravel().tolist(), 1)
        expected = np.asarray(drawing)[2::4, 2::4]
        picture = np.asarray(Image.open(f"{path}.{index}.png"))
        shown = (picture != picture[0, 0]).any(-1)
        assert (shown & expected).sum() / (shown | expected).sum() > 0.95
