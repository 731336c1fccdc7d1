from dataclasses import replace
from pathlib import Path

import pytest

from bustle import bustle, person, standing
from ecakit_core.col import BinaryEncoder, Decoder, Header, XmlEncoder, latest_poses
from ecakit_core.errors import InputError
from ecakit_core.frame import ObjectPose
from ecakit_core.stage import Camera, Grip, SceneObject, Stage

both_forms = pytest.mark.parametrize("encoder", [XmlEncoder, BinaryEncoder])


def through(encoder, stage, frames, folder=None):
    writer = encoder(Header(stage))
    header, *frames = Decoder("a.col", folder).feed(writer.start() + writer.encode(frames) + writer.finish())
    return header.stage, frames


def by_hand(inside):
    start = XmlEncoder(Header(Stage((person(),)))).start()
    return Decoder("a.col").feed(start + f'<ecat t="0">{inside}</ecat>'.encode())[1].objects


@pytest.mark.parametrize("name", ["frozen-objects.col", "frozen-objects.colb"])
def test_files_of_version_2_keep_their_objects(name):
    folder = Path(__file__).resolve().parents[1] / "fixtures"
    header, frame = Decoder(name, folder).feed((folder / name).read_bytes())
    handle = Grip("handle", (0.05, 0, 0), (-1, 0, 0))
    cup = SceneObject("cup", (0.3, 1, 0.4), "cylinder", color=(1, 1, 1), facing=30, visible=False, grips=(handle,))
    lamp = SceneObject("lamp", (0, 0, 0), "cone", (0.2, 0.5, 0.2), (1, 1, 0), model=str(folder / "lamp.glb"))
    assert (header.stage.objects, header.stage.camera.follows) == ((cup,), "everyone")
    assert frame.objects == (ObjectPose("lamp", (1, 0.25, 0), (0, 1, 0, 0), visible=False, looks=lamp),)


@both_forms
def test_looks_visibility_holders_and_events_read_back_equal(encoder, tmp_path):
    stage, moments, _ = bustle(tmp_path)
    stage = replace(stage, objects=stage.objects[:2], camera=Camera(follows="everyone"))
    mug = SceneObject("mug", (1, 2, 3), facing=-30, visible=False, grips=(Grip("<a>", (1, 0, 0), (-1, 0, 0)),) * 2)
    frames = [frame for frames in moments for frame in frames]
    frames.append(standing(stage.characters[0], 4, objects=(ObjectPose("mug", (0, 0, 0), looks=mug),) * 2))
    read, again = through(encoder, stage, frames)
    assert (read.objects, read.camera) == (stage.objects, stage.camera)
    assert [(f.character, f.objects, f.events) for f in again] == [(f.character, f.objects, f.events) for f in frames]


@both_forms
@pytest.mark.parametrize("model", ["cup.glb", "../cup.glb", "ABSOLUTE", "link.glb", "//host/a", "c:a", "..\\a.glb"])
def test_a_model_is_kept_only_inside_the_folder_that_the_reader_names(encoder, model, tmp_path):
    (folder := tmp_path / "take").mkdir()
    (folder / "link.glb").symlink_to(tmp_path / "cup.glb")
    cup = SceneObject("cup", (0, 0, 0), model=model.replace("ABSOLUTE", str(tmp_path / "cup.glb")))
    stage, frames = Stage((person(),), (cup,)), [standing(person(), objects=(ObjectPose("cup", (0, 0, 0), looks=cup),))]
    for named, kept in ((None, None), (folder, str(folder.resolve() / model) if model == "cup.glb" else None)):
        read, (frame,) = through(encoder, stage, frames, named)
        assert read.objects[0].model == frame.objects[0].looks.model == kept


def test_a_prop_alone_in_a_frame_stands_where_it_says():
    (pose,) = by_hand('<prop id="a" position="1 2 3" facing="180"/>')
    assert (pose.position, pose.visible, pose.looks.shape) == ((1, 2, 3), True, "box")
    assert pose.rotation == pytest.approx((0, 1, 0, 0))


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ('<object id="a" position="0 0 0" visible="no"/>', 'visible must be "true" or "false"'),
        ('<prop id="a" shape="sfere"/>', 'did you mean "sphere"'),
        ('<prop id="a"><grip name="b"/></prop>', 'needs the attribute "position"'),
    ],
)
def test_faults_name_their_line(inside, cause):
    with pytest.raises(InputError, match=rf"a\.col:\d+: .*{cause}"):
        by_hand(inside)


def test_skipped_frames_leave_each_object_with_its_last_holder_and_looks(tmp_path):
    poses = latest_poses(frame for frames in bustle(tmp_path)[1] for frame in frames)
    (ball,) = poses["ben"]
    assert (ball.id, ball.holder, ball.looks.shape) == ("ball", "l_wrist", "cylinder")
    assert "ball" not in {pose.id for pose in poses["ada"]}
